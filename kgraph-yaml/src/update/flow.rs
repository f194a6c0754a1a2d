//! Removing, moving and adding the members of a flow collection.
//!
//! A member that has its lines to itself also has the comments directly above it and after it. All
//! other comments, and the spacing, stay in their positions.

use super::editor::{Editor, Step};
use super::model::Neighbours;
use super::syntax::{Member, Node};
use crate::Result;
use crate::lines::{self, BREAKS};

/// What comes between two members, or beside a bracket.
#[derive(Clone, Default)]
struct Gap {
    /// The blanks between the member before and a comma on its line.
    before_comma: String,
    /// The comment that ends the line of the member before.
    trailing: String,
    /// Comments that are no member's, and line breaks. It is empty, or ends with a line break.
    lines: String,
    /// The comments above the next member.
    head: String,
    /// The blanks before the next member, and the comma if that starts its line.
    blanks: String,
}

impl Gap {
    fn new(text: &str) -> Self {
        let (lines, blanks) = text.split_at(text.rfind(BREAKS).map_or(0, |last| last + 1));
        Self { lines: lines.into(), blanks: blanks.into(), ..Self::default() }
    }

    fn has_break(&self) -> bool {
        !self.lines.is_empty()
    }

    fn has_comment(&self) -> bool {
        self.lines.contains('#')
    }

    fn spacing(&self, line_break: &str) -> Self {
        let lines = if self.has_break() { line_break } else { "" };
        Self { lines: lines.into(), blanks: self.blanks.clone(), ..Self::default() }
    }

    /// Joins this with the next gap, when the member between them is removed.
    fn join(&mut self, next: &Self, is_closing: bool) {
        if next.has_comment() && self.has_comment() {
            self.lines.push_str(lines::without_leading_blank_lines(&next.lines));
        } else if next.has_comment() || !self.has_comment() && (is_closing || !self.has_break()) {
            self.lines.clone_from(&next.lines);
        }
        if next.has_break() || !self.has_break() {
            self.blanks.clone_from(&next.blanks);
        }
    }
}

/// The gaps of a collection: one before each member, and one before the closing bracket.
struct Layout {
    gaps: Vec<Gap>,
    ends: Vec<usize>,
    has_last_comma: bool,
}

impl<'a> Editor<'a> {
    pub(super) fn rearrange_flow(
        &mut self,
        node: &Node<'a>,
        members: &[Member],
        steps: &[Step<'a>],
    ) -> Result<()> {
        // `[a: 1]` is short for `[{a: 1}]`, which has room for more.
        let is_pair = node.collection().is_some_and(|collection| collection.is_pair());
        let bracket = usize::from(!is_pair);
        let inside = node.extent.content + bracket..self.syntax.end(node)? - bracket;
        let Layout { gaps, ends, has_last_comma } = self.flow_layout(inside.clone(), members)?;
        let line_break = self.out.line_break;
        let mut is_kept = vec![false; members.len()];
        for index in steps.iter().filter_map(Step::kept_index) {
            is_kept[index] = true;
        }
        let least_indent = node.mark.context.parent_column().map_or(0, |column| column + 1);
        let mut opening = gaps[0].spacing(line_break);
        if members.is_empty() && opening.has_break() {
            opening.blanks.push_str("  ");
        }
        let separator = match &gaps[..members.len()] {
            [_, .., last] if gaps[1].has_break() => last.spacing(line_break),
            [_, second, ..] => second.spacing(line_break),
            _ if opening.has_break() => opening.clone(),
            _ => Gap::new(" "),
        };
        let mut neighbours = Neighbours::new(members, None);

        self.copy_to(inside.start);
        self.out.push(if is_pair { "{" } else { "" });
        let mut position = 0;
        let mut previous = 0;
        let mut trailing = "";
        for (count, step) in steps.iter().enumerate() {
            let mut gap = if count == 0 { opening.clone() } else { separator.clone() };
            if step.kept_index().is_some() {
                let own = (position..members.len()).find(|&it| is_kept[it]).unwrap_or(position);
                let joined = self.joined(&gaps[position..=own], false);
                // The spacing after the bracket and that after a comma do not change places.
                if joined.has_comment() || (count > 0 && position > 0) || own == 0 && count == 0 {
                    gap = joined;
                }
                position = own + 1;
            }
            if let Some(index) = step.kept_index() {
                gap.head.clone_from(&gaps[index].head);
            }
            self.write_gap(count > 0, trailing, &gap, least_indent);
            trailing = "";
            match step {
                Step::Keep(kept) => {
                    self.at = members[kept.index].start;
                    self.member(&members[kept.index], kept, false)?;
                    self.copy_to(ends[kept.index]);
                    // A `?` marks an empty key only before white space.
                    if &self.text[members[kept.index].start..ends[kept.index]] == "?" {
                        self.out.push(" ");
                    }
                    trailing = &gaps[kept.index + 1].trailing;
                    previous = kept.index;
                }
                Step::Add(added) => self.add_to_flow(added, &mut neighbours, previous)?,
            }
        }
        let closing = self.joined(&gaps[position..], true);
        if !steps.is_empty() || closing.has_comment() {
            let indent = if closing.has_break() { 0 } else { least_indent };
            self.write_gap(has_last_comma && !steps.is_empty(), trailing, &closing, indent);
        }
        self.out.push(if is_pair { "}" } else { "" });
        self.at = inside.end;
        Ok(())
    }

    /// One gap for several, between which the members are removed.
    fn joined(&self, gaps: &[Gap], is_closing: bool) -> Gap {
        let Some((first, others)) = gaps.split_first() else { return Gap::default() };
        let mut joined = Gap { trailing: String::new(), head: String::new(), ..first.clone() };
        for (before, gap) in gaps.iter().zip(others) {
            if self.settings.keeps_all_comments {
                joined.lines.push_str(&before.head);
                if !gap.trailing.is_empty() {
                    let comment = gap.trailing.trim_start();
                    joined.lines.extend([&before.blanks, comment, self.out.line_break]);
                }
            }
            joined.join(gap, is_closing);
        }
        joined
    }

    fn write_gap(&mut self, has_comma: bool, trailing: &str, gap: &Gap, least_indent: usize) {
        if has_comma && !gap.blanks.contains(',') {
            self.out.push(&gap.before_comma);
            self.out.push(",");
        }
        self.out.push(trailing);
        let needs_break = !trailing.is_empty() || !gap.head.is_empty();
        if needs_break && !gap.has_break() {
            self.out.end_line();
        }
        if gap.lines.starts_with('#') {
            self.out.push(" ");
        }
        self.out.push(&gap.lines);
        self.out.push(&gap.head);
        if needs_break || gap.has_break() {
            self.out.indent(least_indent.saturating_sub(lines::indent(&gap.blanks)));
        }
        self.out.push(&gap.blanks.replace(',', if has_comma { "," } else { " " }));
    }

    fn flow_layout(
        &mut self,
        inside: std::ops::Range<usize>,
        members: &[Member],
    ) -> Result<Layout> {
        let ends = members.iter().map(|member| self.syntax.end_in_flow(member));
        let ends: Vec<_> = ends.collect::<Result<_>>()?;
        let froms = std::iter::once(inside.start).chain(ends.iter().copied());
        let tos = members.iter().map(|member| member.start).chain([inside.end]);
        let mut gaps = Vec::with_capacity(members.len() + 1);
        let mut has_last_comma = false;
        for (from, to) in froms.zip(tos) {
            let comma = self.syntax.parser.token_from(from);
            has_last_comma = comma < to;
            let before = &self.text[from..comma.min(to)];
            gaps.push(match self.text.get(comma + 1..to) {
                Some(after) if !before.contains(BREAKS) => {
                    Gap { before_comma: before.into(), ..Gap::new(after) }
                }
                Some(after) if after.contains(BREAKS) => Gap::new(&[before, after].concat()),
                Some(_) => Gap::new(&self.text[from..to]),
                None => Gap::new(before),
            });
        }
        for index in 0..members.len() {
            if !gaps[index].has_break() || !gaps[index + 1].has_break() {
                continue;
            }
            let before = &mut gaps[index];
            let second_line = lines::next(&before.lines, 0);
            let head = lines::comments_above(&before.lines, before.lines.len(), second_line);
            before.head = before.lines.split_off(head);
            let after = &mut gaps[index + 1];
            if lines::is_comment(&after.lines) {
                after.trailing = after.lines.drain(..lines::end(&after.lines, 0)).collect();
            }
        }
        Ok(Layout { gaps, ends, has_last_comma })
    }
}
