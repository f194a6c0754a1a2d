//! A table of kernels for a terminal, and for a spreadsheet.

use std::{fmt, io};

use kgraph_core::Value;
use kgraph_core::text::printable;
use kgraph_file::text::{Align, Columns, Styles};

use super::cell::cell_text;
use super::table::KernelTable;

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
