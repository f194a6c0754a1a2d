//! A retune as text for a terminal.

use std::fmt;

use itertools::Itertools;
use kgraph_core::text::{abridged, printable};
use kgraph_core::{EnumCase, Value};
use kgraph_file::text::Styles;

use super::{Difference, Retune, Served, SizeAction, SizeChange};

/// The column after which a list of parameters goes on in the next line.
const WIDTH: usize = 100;

impl Retune {
    /// The labels and texts with which both forms start.
    pub(super) fn summary_lines(&self) -> Vec<(&'static str, String)> {
        let mut sizes = format!(
            "{} added, {} removed, {} moved",
            self.sizes_added.len(),
            self.sizes_removed.len(),
            self.sizes_moved.len()
        );
        for action in [SizeAction::Remeasured, SizeAction::Restrided] {
            let count = self.sizes.iter().filter(|change| change.action == action).count();
            if count > 0 {
                sizes += &format!(", {count} {}", action.name());
            }
        }
        let mut kernels = format!("{} added, {} removed", self.kernels_added, self.kernels_removed);
        if !self.kernels_changed.is_empty() {
            kernels += &format!(", {} changed", self.kernels_changed.len());
        }
        let mut lines = vec![
            ("sizes", sizes),
            ("kernels", kernels),
            ("parameters added", printable(&self.parameters_added.join(", ")).into()),
            ("parameters removed", printable(&self.parameters_removed.join(", ")).into()),
            ("header", self.header.iter().join("; ")),
            ("problem type", self.problem_type.iter().join("; ")),
        ];
        lines.retain(|(_, text)| !text.is_empty());
        lines
    }

    /// Merging drops the leading dimensions of all rows at once. Those sizes are only counted.
    pub(super) fn listed_sizes(&self) -> Vec<&SizeChange> {
        let is_listed = |change: &&SizeChange| {
            change.action != SizeAction::Restrided || change.leading_dimensions().is_some()
        };
        self.sizes.iter().filter(is_listed).collect()
    }
}

impl fmt::Display for Retune {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, .. } = Styles::new(f);
        if self.is_empty() {
            return writeln!(f, "no differences");
        }
        for (label, text) in self.summary_lines() {
            writeln!(f, "{bold}{label}{bold:#}: {text}")?;
        }
        for changes in self.listed_sizes().chunk_by(|a, b| a.action == b.action) {
            writeln!(f, "\n{bold}sizes {}{bold:#}", changes[0].action.name())?;
            for change in changes {
                write_change(f, change)?;
            }
        }
        if !self.kernels_changed.is_empty() {
            writeln!(f, "\n{bold}kernels changed{bold:#}")?;
        }
        for change in &self.kernels_changed {
            writeln!(f, "  ~ #{} {}", change.after, printable(&change.kernel))?;
            write_differences(f, &change.differences)?;
        }
        for (sign, action, kernels) in
            [('+', "added", &self.unused_added), ('-', "removed", &self.unused_removed)]
        {
            if !kernels.is_empty() {
                writeln!(f, "\n{bold}kernels {action} that no row names{bold:#}")?;
            }
            for unused in kernels {
                writeln!(f, "  {sign} #{} {}", unused.position, printable(&unused.kernel))?;
            }
        }
        Ok(())
    }
}

fn write_change(f: &mut fmt::Formatter<'_>, change: &SizeChange) -> fmt::Result {
    let styles = Styles::new(f);
    let (sign, colour) = match change.action {
        SizeAction::Added => ('+', styles.green),
        SizeAction::Removed => ('-', styles.red),
        _ => ('~', styles.yellow),
    };
    write!(
        f,
        "  {colour}{sign} {:?}{colour:#}: {}",
        change.size,
        change.transition(Served::kernel_text)
    )?;
    writeln!(f, ", speed {}", change.speeds())?;
    if let Some(dimensions) = change.leading_dimensions() {
        writeln!(f, "      {dimensions}")?;
    }
    write_differences(f, &change.parameters)
}

fn write_differences(f: &mut fmt::Formatter<'_>, differences: &[Difference]) -> fmt::Result {
    // The main parameters get lines of their own.
    for group in differences.chunk_by(|a, b| a.is_main() == b.is_main()) {
        let mut line = String::new();
        for text in group.iter().map(Difference::to_string) {
            if !line.is_empty() && line.len() + text.len() > WIDTH {
                writeln!(f, "      {};", std::mem::take(&mut line))?;
            }
            line += if line.is_empty() { "" } else { "; " };
            line += &text;
        }
        writeln!(f, "      {line}")?;
    }
    Ok(())
}

impl SizeChange {
    /// One aspect of the rows before and after, or just once if it is the same or one side has none.
    fn transition(&self, aspect: impl Fn(&Served) -> String) -> String {
        let before = listed(&self.before, &aspect);
        let after = listed(&self.after, &aspect);
        if after.is_empty() || before == after {
            before
        } else if before.is_empty() {
            after
        } else {
            format!("{before} => {after}")
        }
    }

    pub(super) fn speeds(&self) -> String {
        let mut text = self.transition(|row| abridged(&row.speed.to_string()));
        if let ([before], [after]) = (&self.before[..], &self.after[..])
            && let (Some(before), Some(after)) = (before.speed.as_f64(), after.speed.as_f64())
            // Files have 0 and infinity where nothing was measured.
            && before.is_normal()
            && after.is_normal()
            && before != after
        {
            text += &format!(" ({:+.1}%)", (after / before - 1.0) * 100.0);
        }
        text
    }

    /// The leading dimensions, if both tables give them and they differ.
    pub(super) fn leading_dimensions(&self) -> Option<String> {
        let are_given = |rows: &[Served]| rows.iter().any(|row| !row.leading_dimensions.is_empty());
        let text = |row: &Served| format!("{:?}", row.leading_dimensions);
        let differ = are_given(&self.before)
            && are_given(&self.after)
            && listed(&self.before, text) != listed(&self.after, text);
        differ.then(|| format!("leading dimensions {}", self.transition(text)))
    }
}

/// The distinct texts of a size's rows.
pub(super) fn listed(rows: &[Served], text: impl Fn(&Served) -> String) -> String {
    rows.iter().map(text).unique().join(" and ")
}

impl Served {
    pub(super) fn kernel_text(&self) -> String {
        match &self.kernel {
            Some(name) => printable(name).into(),
            None => format!("(no solution {})", self.position),
        }
    }
}

/// `DepthU 32 => 64`
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |value: &Option<Value>| match value {
            None => "(absent)".into(),
            Some(Value::String(text)) if text.is_empty() => "''".into(),
            Some(Value::String(text)) => printable(text).into_owned(),
            Some(value) => abridged(&value.to_string()),
        };
        let name = printable(&self.name);
        let before = text(&self.before);
        let after = text(&self.after);
        if before == after {
            write!(f, "{name} differs")
        } else {
            write!(f, "{name} {before} => {after}")
        }
    }
}
