//! The text form of a listing.

use std::fmt;

use itertools::Itertools;
use kgraph_core::EnumCase;
use kgraph_core::text::printable;
use kgraph_file::text::Styles;

use super::operations::{ListedConnection, ListedOperation, Listing};

/// Deeper lines give their level as a number, which keeps the output linear in the graph's size.
const MOST_LEVELS: usize = 48;

/// However narrow the page and deep the scope, this much of what follows a kind is shown.
const LEAST_ROOM: usize = 12;

/// How a listing is laid out. By default each operation has a line, whole.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// Lines are cut to this many characters.
    pub width: Option<usize>,
    /// A run of like operations takes one line, such as `32 x LoadLDSTile`.
    pub is_folded: bool,
}

impl Listing {
    /// The text form in another layout than the default.
    pub fn text(&self, layout: Layout) -> impl fmt::Display {
        fmt::from_fn(move |f| layout.write(f, self))
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Layout::default().write(f, self)
    }
}

/// The last operation that was written at some depth.
struct Open<'a> {
    operation: &'a ListedOperation,
    /// Its indentation. A label such as `body:` takes a level of its own, so this may exceed its depth.
    level: usize,
}

impl Layout {
    fn write(self, f: &mut fmt::Formatter<'_>, listing: &Listing) -> fmt::Result {
        let Styles { dim, .. } = Styles::new(f);
        let operations = &listing.operations;
        let id_width =
            operations.iter().map(|operation| operation.id.to_string().len()).max().unwrap_or(0);
        let mut open: Vec<Open<'_>> = Vec::new();
        let runs = if self.is_folded { listing.runs() } else { Vec::new() };
        let mut runs = runs.into_iter().peekable();
        let mut index = 0;
        while let Some(operation) = operations.get(index) {
            let starts_section = open
                .get(operation.depth)
                .is_none_or(|last| last.operation.section != operation.section);
            open.truncate(operation.depth);
            let mut level = open.last().map_or(0, |parent| parent.level + 1);
            if let Some(section) = operation.section
                && open.last().is_some_and(|parent| parent.operation.has_sections)
            {
                if starts_section {
                    writeln!(
                        f,
                        "{:id_width$}  {}{dim}{}:{dim:#}",
                        "",
                        indent(level),
                        section.name()
                    )?;
                }
                level += 1;
            }
            open.push(Open { operation, level });
            let margin = format!("{dim}{:>id_width$}{dim:#}  {}", operation.id, indent(level));
            let margin_width = id_width + 2 + indent(level).len();
            f.write_str(&margin)?;
            match runs.next_if(|run| run.start == index) {
                Some(run) => {
                    let mut note = format!("to #{}", operations[run.end - 1].id);
                    if !run.wrappers.is_empty() {
                        note += &format!(", each in {}", run.wrappers.join(", "));
                    }
                    self.line(f, margin_width, &run.title, "", &note)?;
                    index = run.end;
                }
                None => {
                    let contents = if operation.is_cut { " { ... }" } else { "" };
                    let text = format!("{}{contents}", operation.text);
                    let connections = operation.connections.iter().join(", ");
                    self.line(f, margin_width, &operation.kind, text.trim_start(), &connections)?;
                    index += 1;
                }
            }
        }
        Ok(())
    }

    /// What follows the margin. The connections are cut first, and then the text.
    fn line(
        self,
        f: &mut fmt::Formatter<'_>,
        margin: usize,
        kind: &str,
        text: &str,
        connections: &str,
    ) -> fmt::Result {
        let Styles { bold, dim, .. } = Styles::new(f);
        let kind = printable(kind);
        write!(f, "{bold}{kind}{bold:#}")?;
        let used = margin + kind.chars().count();
        let mut room =
            self.width.map_or(usize::MAX, |width| width.saturating_sub(used).max(LEAST_ROOM));
        if !text.is_empty() {
            let text = within(&printable(text), room - " ".len());
            room -= " ".len() + text.chars().count();
            write!(f, " {text}")?;
        }
        if !connections.is_empty() && room >= "  [...]".len() {
            write!(f, "  {dim}[{}]{dim:#}", within(&printable(connections), room - "  []".len()))?;
        }
        writeln!(f)
    }
}

/// The text in at most `room` characters, of which there are at least three.
fn within(text: &str, room: usize) -> String {
    if text.chars().count() <= room {
        return text.to_owned();
    }
    text.chars().take(room - 3).chain("...".chars()).collect()
}

fn indent(level: usize) -> String {
    match level {
        ..=MOST_LEVELS => "  ".repeat(level),
        _ => format!("{}({level}) ", "  ".repeat(MOST_LEVELS)),
    }
}

/// `User c1`, or `DEST: MacroTile c26` where the role does not name the coordinate's kind.
impl fmt::Display for ListedConnection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = self.role.to_string();
        let kind = self.kind.as_deref().unwrap_or("missing");
        if role.contains(kind) {
            write!(f, "{role} c{}", self.coordinate)
        } else {
            write!(f, "{role}: {kind} c{}", self.coordinate)
        }
    }
}
