//! A table of kernels for a terminal, and for a spreadsheet.

use std::{fmt, io};

use kgraph_core::Value;
use kgraph_core::text::printable;

use super::KernelTable;
use kgraph_file::text::Styles;
use kgraph_file::text::{Align, Columns};

/// A cell as people write it: `128x64x32` for a tile.
pub(super) fn cell_text(column: &str, value: &Value) -> String {
    let listed = |items: &[Value], separator| {
        let text = |item: &Value| if item.is_null() { "?".into() } else { item.to_string() };
        items.iter().map(text).collect::<Vec<_>>().join(separator)
    };
    match (column, value) {
        (_, Value::Null) => String::new(),
        ("instruction", Value::Sequence(items))
            if items.len() == 4 && items[3].as_u64() == Some(1) =>
        {
            listed(&items[..3], "x")
        }
        ("tile" | "instruction", Value::Sequence(items)) => listed(items, "x"),
        ("types", Value::Sequence(items)) => listed(items, ","),
        // A spreadsheet would take `2/1` for a date. Old files have booleans for 0 and 1.
        ("prefetch", Value::Sequence(items)) => {
            let parts = ["PGR", "PLR"].into_iter().zip(items).filter(|(_, depth)| !depth.is_null());
            let text = |(name, depth): (&str, &Value)| match depth.as_bool() {
                Some(is_on) => format!("{name}{}", u8::from(is_on)),
                None => format!("{name}{depth}"),
            };
            parts.map(text).collect::<Vec<_>>().join(" ")
        }
        _ => value.to_string(),
    }
}

impl KernelTable {
    fn texts(&self, cells: &[Value]) -> Vec<String> {
        let columns = self.columns.iter().zip(cells);
        columns.map(|(column, cell)| printable(&cell_text(column, cell)).into_owned()).collect()
    }

    fn alignment(&self, column: usize) -> Align {
        let is_numeric =
            self.rows().all(|cells| matches!(cells[column], Value::Number(_) | Value::Null));
        if is_numeric { Align::Right } else { Align::Left }
    }

    /// Writes CSV with a header. Text that a spreadsheet would run as a formula gets a leading `'`.
    pub fn write_csv(&self, writer: &mut dyn io::Write) -> io::Result<()> {
        let inert = |text: &str| {
            let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
            if is_formula { format!("'{text}") } else { text.to_owned() }
        };
        let mut csv = csv::Writer::from_writer(writer);
        csv.write_record(self.columns.iter().map(|name| inert(&printable(name))))?;
        for cells in self.rows() {
            let fields = self.texts(cells).into_iter().zip(cells);
            let field = |(text, cell): (String, &Value)| {
                if cell.as_f64().is_some_and(f64::is_finite) { text } else { inert(&text) }
            };
            csv.write_record(fields.map(field))?;
        }
        csv.flush()
    }
}

impl fmt::Display for KernelTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, .. } = Styles::new(f);
        let header: Vec<_> = self.columns.iter().map(|name| printable(name).into_owned()).collect();
        let mut rows: Vec<_> = self.rows().map(|cells| self.texts(cells)).collect();
        for text in rows.iter_mut().flatten().filter(|text| text.is_empty()) {
            text.push('-');
        }
        let alignments = (0..header.len()).map(|column| self.alignment(column));
        let columns = Columns::new(alignments, rows.iter().chain([&header]));
        writeln!(f, "{bold}{}{bold:#}", columns.line(&header, ""))?;
        for row in &rows {
            writeln!(f, "{}", columns.line(row, ""))?;
        }
        Ok(())
    }
}
