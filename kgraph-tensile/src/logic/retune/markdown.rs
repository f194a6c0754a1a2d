//! A retune as Markdown, to paste into a review.

use std::fmt;

use itertools::Itertools;
use kgraph_core::EnumCase;
use kgraph_file::text::markdown_text;

use super::text::listed;
use super::{Difference, Retune, Served, SizeChange};

impl Retune {
    /// The summary, and a table with a row for each size, in GitHub's Markdown.
    pub(super) fn fmt_markdown(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return writeln!(f, "No differences.");
        }
        for (label, text) in self.summary_lines() {
            writeln!(f, "- **{label}:** {}", markdown_text(&text))?;
        }
        let sizes = self.listed_sizes();
        let kernels =
            self.kernels_changed.len() + self.unused_added.len() + self.unused_removed.len();
        if sizes.is_empty() && kernels == 0 && self.tree.is_empty() {
            return Ok(());
        }
        writeln!(f, "\n| size | change | before | after | speed | parameters |")?;
        writeln!(f, "|---|---|---|---|--:|---|")?;
        for change in sizes {
            writeln!(
                f,
                "| {} | {} | {} | {} | {} | {} |",
                change.size.iter().join(", "),
                markdown_text(&change.action_text()),
                markdown_text(&listed(&change.before, Served::kernel_text)),
                markdown_text(&listed(&change.after, Served::kernel_text)),
                markdown_text(&change.speeds().unwrap_or_default()),
                parameters(change),
            )?;
        }
        for change in self.changed_kernels() {
            let kernel = markdown_text(&change.kernel);
            let differences =
                change.differences.iter().map(|it| markdown_text(&it.to_string())).join("<br>");
            writeln!(f, "| | kernel changed | {kernel} | {kernel} | | {differences} |")?;
        }
        for unused in &self.unused_added {
            writeln!(f, "| none | kernel added | | {} | | |", markdown_text(&unused.kernel))?;
        }
        for unused in &self.unused_removed {
            writeln!(f, "| none | kernel removed | {} | | | |", markdown_text(&unused.kernel))?;
        }
        for change in &self.tree {
            let subject = markdown_text(&change.subject);
            let details = change.markdown_details();
            writeln!(f, "| | tree {} | | | | {subject}<br>{details} |", change.action.name())?;
        }
        Ok(())
    }
}

/// The main parameters, and the others folded away: most of those are derived from the main ones.
fn parameters(change: &SizeChange) -> String {
    let lines = |is_main: bool| -> Vec<String> {
        let chosen = change.parameters.iter().filter(|it| it.is_main() == is_main);
        chosen.map(Difference::to_string).map(|text| markdown_text(&text)).collect()
    };
    let mut shown = lines(true);
    shown.extend(change.leading_dimensions().map(|text| markdown_text(&text)));
    let others = lines(false);
    let folded = match others.len() {
        0 => String::new(),
        _ if shown.is_empty() => return others.join("<br>"),
        count => {
            format!("<details><summary>{count} more</summary>{}</details>", others.join("<br>"))
        }
    };
    shown.join("<br>") + &folded
}
