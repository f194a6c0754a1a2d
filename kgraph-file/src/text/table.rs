//! Text in aligned columns.

/// A longer cell is shown whole, but does not widen its column past this.
const WIDEST: usize = 200;

/// The side of its column at which a cell is written.
#[derive(Debug, Clone, Copy)]
pub enum Align {
    /// For words.
    Left,
    /// For numbers.
    Right,
}

/// The columns of a table, each as wide as its widest cell.
#[derive(Debug)]
pub struct Columns {
    columns: Vec<Column>,
}

#[derive(Debug)]
struct Column {
    align: Align,
    width: usize,
}

impl Columns {
    /// Measures the rows, of which the header is one.
    pub fn new<'a>(
        alignments: impl IntoIterator<Item = Align>,
        rows: impl IntoIterator<Item = &'a Vec<String>>,
    ) -> Self {
        let mut columns: Vec<_> =
            alignments.into_iter().map(|align| Column { align, width: 0 }).collect();
        for row in rows {
            for (column, cell) in columns.iter_mut().zip(row) {
                column.width = cell.chars().count().clamp(column.width, WIDEST);
            }
        }
        Self { columns }
    }

    /// A row's cells and then a remark, which is not aligned and may be empty. A row may have fewer
    /// cells than there are columns.
    pub fn line(&self, cells: &[String], remark: &str) -> String {
        let mut line = String::new();
        for (&Column { align, width }, cell) in self.columns.iter().zip(cells) {
            line += &match align {
                Align::Left => format!("{cell:<width$}  "),
                Align::Right => format!("{cell:>width$}  "),
            };
        }
        line += remark;
        line.truncate(line.trim_end().len());
        line
    }
}
