//! The forms of a diff: text, Markdown and a mapping.

use std::fmt;

use itertools::Itertools;
use kgraph_core::EnumCase;
use kgraph_core::text::printable;

use super::change::{Action, Change, ChangedField, Diff, KindCount};
use super::comparison::{AnySerialize, Differences};
use crate::text::{Styles, markdown_text};

/// How many characters of a value are shown.
const VALUE_WIDTH: usize = 160;

impl Differences for Diff {
    fn is_equal(&self) -> bool {
        self.equal
    }

    fn mapping(&self) -> Box<dyn AnySerialize + '_> {
        Box::new(self)
    }

    fn write_markdown(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.equal {
            return writeln!(f, "No differences.");
        }
        writeln!(f, "| section | change | of | details |\n|---|---|---|---|")?;
        for change @ Change { section, action, subject, .. } in &self.changes {
            let details = change.markdown_details();
            let subject = markdown_text(subject);
            writeln!(f, "| {section} | {} | {subject} | {details} |", action.name())?;
        }
        Ok(())
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, .. } = Styles::new(f);
        if self.equal {
            return writeln!(f, "no differences");
        }
        for (section, counts) in &self.summary {
            let counts = counts
                .iter()
                .map(|(action, count)| format!("{count} {}", action.name()))
                .join(", ");
            writeln!(f, "{bold}{section}{bold:#}: {counts}")?;
            let kinds = self.kinds.iter().filter(|count| count.section == *section).join(", ");
            if !kinds.is_empty() {
                writeln!(f, "  {kinds}")?;
            }
        }
        if let Some(order) = &self.order {
            write!(f, "{bold}order{bold:#}: {order}")?;
        }
        for changes in self.changes.chunk_by(|one, next| one.section == next.section) {
            writeln!(f, "\n{bold}{}{bold:#}", changes[0].section)?;
            changes.iter().try_for_each(|change| change.fmt(f))?;
        }
        Ok(())
    }
}

/// `+12 Barrier`.
impl fmt::Display for KindCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.action == Action::Added { '+' } else { '-' };
        write!(f, "{sign}{} {}", self.count, printable(&self.kind))
    }
}

impl Change {
    /// What differs, or what the thing holds, for a cell of a table in Markdown.
    pub fn markdown_details(&self) -> String {
        let mut details: Vec<_> = self.fields.iter().map(ToString::to_string).collect();
        if !self.detail.is_empty() {
            details.push(self.detail.clone());
        }
        details.iter().map(|text| markdown_text(text)).join("<br>")
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let styles = Styles::new(f);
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
