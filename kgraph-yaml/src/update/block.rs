//! Removing, moving and adding the members of a block collection.
//!
//! A member has its own lines, and the comments directly above them. All else between members, such
//! as empty lines and headings, stays in its position.

use super::editor::{Added, Editor, Step};
use super::model::Neighbours;
use super::syntax::Member;
use crate::Result;
use crate::lines;

/// The offsets of a member's lines.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    /// The start of the comments above it.
    pub(super) head: usize,
    /// The start of its first line, or its own start if it follows another's `-`.
    first: usize,
    pub(super) end: usize,
    /// The end of the comments below it that are indented further. They move with it, but they
    /// stay if it is removed.
    tail: usize,
}

/// A block collection that is being written.
struct Block<'m> {
    members: &'m [Member],
    lines: Vec<Lines>,
    column: usize,
    /// Whether the new text is at the first member's column, on the line of a `-`.
    is_mid_line: bool,
    is_first: bool,
    /// The first member whose lines before it have not been dealt with.
    next_position: usize,
    is_kept: Vec<bool>,
}

impl<'a> Editor<'a> {
    pub(super) fn block_lines(&self, members: &[Member]) -> Vec<Lines> {
        let text = self.text;
        let mut all: Vec<Lines> = Vec::with_capacity(members.len());
        for member in members {
            let line = lines::start(text, member.start);
            let column = member.start - line;
            let first = if lines::indent(&text[line..]) < column { member.start } else { line };
            let head = lines::comments_above(text, first, all.last().map_or(0, |last| last.tail));
            let end = self.syntax.lines_end(member.after);
            let mut tail = end;
            while lines::is_comment(&text[tail..]) && lines::indent(&text[tail..]) > column {
                tail = lines::next(text, tail);
            }
            all.push(Lines { head, first, end, tail });
        }
        all
    }

    pub(super) fn rearrange_block(&mut self, members: &[Member], steps: &[Step<'a>]) -> Result<()> {
        let lines = self.block_lines(members);
        let (Some(&first), Some(&last)) = (lines.first(), lines.last()) else { return Ok(()) };
        let column = lines::column(self.text, members[0].start);
        let mut block = Block {
            members,
            lines,
            column,
            is_mid_line: column > 0 && first.first == members[0].start,
            is_first: true,
            next_position: 0,
            is_kept: vec![false; members.len()],
        };
        for index in steps.iter().filter_map(Step::kept_index) {
            block.is_kept[index] = true;
        }
        // If an empty line comes between all members, then it does for a new one too.
        let is_spaced =
            members.len() > 1 && block.lines.windows(2).all(|pair| pair[0].tail < pair[1].head);
        let mut neighbours = Neighbours::new(members, Some(column));

        if !block.is_kept[0] && self.is_under_header(&members[0]) {
            block.lines[0].head = first.first;
        }
        self.copy_to(block.lines[0].head);
        let mut previous = 0;
        for step in steps {
            let position = match step {
                Step::Keep(_) => (block.next_position..members.len()).find(|&it| block.is_kept[it]),
                Step::Add(added) => added.successor_of,
            };
            let mut between = self.lines_up_to(&mut block, position.map_or(0, |it| it + 1))?;
            let is_copy = matches!(step, Step::Add(Added { successor_of: Some(_), .. }));
            if is_spaced && between.is_empty() && !block.is_first && !is_copy {
                between.push_str(self.out.line_break);
            }
            match step {
                Step::Keep(kept) => {
                    let member = &members[kept.index];
                    let lines = block.lines[kept.index];
                    between.push_str(&self.text[lines.head..lines.first]);
                    self.start_member(&mut block, &between);
                    self.at = member.start;
                    self.member(member, kept, true)?;
                    self.copy_to(lines.end);
                    self.copy_to(lines.tail);
                    previous = kept.index;
                }
                Step::Add(added) => {
                    self.start_member(&mut block, &between);
                    self.add_to_block(added, column, &mut neighbours, previous)?;
                }
            }
        }
        let rest = self.lines_up_to(&mut block, members.len())?;
        if rest.contains('#') {
            self.out.push(&rest);
        }
        self.at = last.tail;
        Ok(())
    }

    /// What is left of the text before the member at `end`, apart from the members that are kept.
    fn lines_up_to(&mut self, block: &mut Block<'_>, end: usize) -> Result<String> {
        let text = self.text;
        let mut left = String::new();
        for index in block.next_position..end {
            let lines = block.lines[index];
            if let Some(previous) = index.checked_sub(1) {
                let mut between = &text[block.lines[previous].tail..lines.head];
                // The empty lines on both sides of a removed member would add up.
                let last_line = lines::previous(&left, left.len());
                if last_line.map_or(block.is_first, |last| lines::is_blank(&left[last..])) {
                    between = lines::without_leading_blank_lines(between);
                }
                left.push_str(between);
            }
            if block.is_kept[index] {
                continue;
            }
            if self.settings.keeps_all_comments {
                let member = &block.members[index];
                let marks = member.key.into_iter().chain([member.value]);
                for comment in self.syntax.comments(lines.head..lines.end, marks)? {
                    left.extend([&" ".repeat(block.column), &text[comment], self.out.line_break]);
                }
            }
            left.push_str(&text[lines.end..lines.tail]);
        }
        block.next_position = block.next_position.max(end);
        Ok(left)
    }

    /// Writes the lines above a member, and its indentation.
    fn start_member(&mut self, block: &mut Block<'_>, above: &str) {
        block.is_first = false;
        if std::mem::take(&mut block.is_mid_line) {
            if above.is_empty() {
                return;
            }
            self.out.trim_blanks();
            self.out.end_line();
        }
        self.out.push(above);
        self.out.indent(block.column);
    }
}
