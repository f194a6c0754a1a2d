//! The text form of a diff.

use std::fmt;

use kgraph_core::EnumCase;
use kgraph_core::text::printable;

use super::{Action, Change, ChangedField, Diff};
use crate::answers::style::Styles;

/// How many characters of a value are shown.
const VALUE_WIDTH: usize = 160;

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, .. } = Styles::of(f);
        if self.equal {
            return writeln!(f, "no differences");
        }
        for (area, counts) in &self.summary {
            let counts = counts.iter().map(|(action, count)| format!("{count} {}", action.name()));
            let counts = counts.collect::<Vec<_>>().join(", ");
            writeln!(f, "{bold}{}{bold:#}: {counts}", area.name())?;
            let kinds = self.kinds.iter().filter(|count| count.area == *area);
            let kinds = kinds.map(ToString::to_string).collect::<Vec<_>>().join(", ");
            if !kinds.is_empty() {
                writeln!(f, "  {kinds}")?;
            }
        }
        if let Some(order) = &self.order {
            write!(f, "{bold}order{bold:#}: {order}")?;
        }
        for changes in self.changes.chunk_by(|one, next| one.area == next.area) {
            writeln!(f, "\n{bold}{}{bold:#}", changes[0].area.name())?;
            changes.iter().try_for_each(|change| change.fmt(f))?;
        }
        Ok(())
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let styles = Styles::of(f);
        let (sign, colour) = match self.action {
            Action::Added => ('+', styles.green),
            Action::Removed => ('-', styles.red),
            Action::Changed => ('~', styles.yellow),
            Action::Rewired => ('>', styles.cyan),
        };
        write!(f, "  {colour}{sign} {}{colour:#}", printable(&self.subject))?;
        if !self.detail.is_empty() {
            write!(f, ": {}", window(&self.detail, 0))?;
        }
        writeln!(f)?;
        self.fields.iter().try_for_each(|field| writeln!(f, "      {field}"))
    }
}

impl fmt::Display for ChangedField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = self.from.as_deref().unwrap_or("(absent)");
        let to = self.to.as_deref().unwrap_or("(absent)");
        let common = from.chars().zip(to.chars()).take_while(|(a, b)| a == b).count();
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        write!(f, "{}  =>  {}", window(from, common), window(to, common))
    }
}

/// The part of a long text that has the character at `focus`.
fn window(text: &str, focus: usize) -> String {
    let length = text.chars().count();
    let is_in_sight = focus < VALUE_WIDTH * 3 / 4 || length <= VALUE_WIDTH;
    let start = if is_in_sight { 0 } else { focus - VALUE_WIDTH / 4 };
    let dots = |cut: bool| if cut { "..." } else { "" };
    let shown: String = text.chars().skip(start).take(VALUE_WIDTH).collect();
    format!("{}{}{}", dots(start > 0), printable(&shown), dots(start + VALUE_WIDTH < length))
}
