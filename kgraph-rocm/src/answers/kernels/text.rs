//! A table of kernels for a terminal, and for a spreadsheet.

use std::{fmt, io};

use kgraph_core::Value;
use kgraph_core::text::printable;

use super::KernelTable;
use crate::answers::style::Styles;

/// A cell as people write it: `128x64x32` for a tile.
pub(super) fn cell_text(column: &str, value: &Value) -> String {
    let listed = |items: &[Value], separator| {
        let text = |item: &Value| if item.is_null() { "?".into() } else { item.to_string() };
        items.iter().map(text).collect::<Vec<_>>().join(separator)
    };
    match (column, value) {
        (_, Value::Null) => String::new(),
        ("instruction", Value::List(items)) if items.len() == 4 && items[3].as_u64() == Some(1) => {
            listed(&items[..3], "x")
        }
        ("tile" | "instruction", Value::List(items)) => listed(items, "x"),
        ("types", Value::List(items)) => listed(items, ","),
        // A spreadsheet would take `2/1` for a date. Old files have booleans for 0 and 1.
        ("prefetch", Value::List(items)) => {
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
        let Styles { bold, .. } = Styles::of(f);
        let header: Vec<_> = self.columns.iter().map(|name| printable(name).into_owned()).collect();
        let rows: Vec<_> = self.rows().map(|cells| self.texts(cells)).collect();
        let mut widths = vec![0; header.len()];
        for texts in rows.iter().chain([&header]) {
            for (width, text) in widths.iter_mut().zip(texts) {
                *width = text.chars().count().clamp(*width, WIDEST);
            }
        }
        let is_numeric = |column: usize| {
            self.rows().all(|cells| matches!(cells[column], Value::Number(_) | Value::Null))
        };
        let numeric: Vec<_> = (0..header.len()).map(is_numeric).collect();
        let line = |texts: &[String]| {
            let mut line = String::new();
            for ((text, &width), &is_numeric) in texts.iter().zip(&widths).zip(&numeric) {
                let text = if text.is_empty() { "-" } else { text };
                line += &if is_numeric {
                    format!("{text:>width$}  ")
                } else {
                    format!("{text:width$}  ")
                };
            }
            line.trim_end().to_owned()
        };
        writeln!(f, "{bold}{}{bold:#}", line(&header))?;
        rows.iter().try_for_each(|texts| writeln!(f, "{}", line(texts)))
    }
}

/// A longer cell is shown whole, but does not widen the other rows.
const WIDEST: usize = 200;
