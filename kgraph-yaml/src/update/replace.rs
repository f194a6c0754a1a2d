//! Writing another value in place of a node. The node's anchor and comments stay.

use std::ops::Range;

use super::change::Change;
use super::data::{Data, Kind, Tape};
use super::editor::{Editor, Lead};
use super::form::{Form, Quoting};
use super::model::Model;
use super::syntax::{Node, Shape};
use crate::Result;
use crate::lines::{self, BLANKS};

/// How many levels of the old node serve as a model for the new one.
const MODEL_DEPTH: usize = 2;

/// What takes a node's place.
struct Replacement<'r> {
    /// The anchor, and a tag that stays.
    properties: String,
    /// Whether those are all that the node has, so that their text can stay as it is.
    keeps_properties: bool,
    value: Data<'r>,
    model: Model,
}

impl<'a> Editor<'a> {
    pub(super) fn replace(
        &mut self,
        node: &Node<'_>,
        lead: Lead,
        change: Change<'_>,
    ) -> Result<()> {
        if self.strip_last_break(node, change.new) {
            return Ok(());
        }
        let value = self.value_to_write(node.is_empty().then_some(change.old), change.new);
        let change = Change { new: value.data(), ..change };
        let mut replacement = self.replacement(node, change)?;
        let quoted;
        if let Form::Quoted(_) = replacement.model.form
            && is_number_or_bool(change.old)
            && is_number_or_bool(change.new)
            && node.tag.is_none()
        {
            // The type has read a number in quotes, so it will read another.
            let text = super::scalar::other(change.new, &Form::None, &self.settings)?;
            quoted = Tape::record([text], self.settings.options)?;
            replacement.value = quoted.data();
        }
        let end = self.syntax.end(node)?;
        if matches!(lead, Lead::Flow | Lead::Entry) {
            self.replace_inline(node, end, lead, &replacement)
        } else {
            self.replace_in_block(node, end, lead, &replacement, change)
        }
    }

    /// Gives a block scalar a `-`, if that is all that it takes. A text's last scalar needs one once
    /// a line follows it, if it had no line break.
    fn strip_last_break(&mut self, node: &Node<'_>, new: Data<'_>) -> bool {
        let Shape::Scalar(_, old) = &node.shape else { return false };
        let is_enough = node.is_block_scalar()
            && new.kind() == Kind::String
            && old.trim_end_matches('\n') == new.text()
            && old != new.text();
        if is_enough {
            let at = node.extent.content + 1;
            let digit = usize::from(self.text[at..].starts_with(|it: char| it.is_ascii_digit()));
            let sign = usize::from(self.text[at + digit..].starts_with('+'));
            self.splice(at + digit..at + digit + sign, "-");
        }
        is_enough
    }

    fn replacement<'r>(&mut self, node: &Node<'_>, change: Change<'r>) -> Result<Replacement<'r>> {
        let mut value = change.new;
        let keeps_tag = match (node.tag_name(), change.new.tagged()) {
            (Some(old), Some((new, content))) if old == new && content.tagged().is_none() => {
                value = content;
                true
            }
            (_, Some(_)) => false,
            // A tag that the type does not see is none of its business.
            (Some(name), None) => change.old.tagged().is_none() && !name.starts_with('!'),
            // `!!str` and its like are true only of a value of the same kind.
            (None, None) => change.old.kind() == change.new.kind(),
        };
        let mut properties: Vec<_> = node.anchor.iter().map(|name| format!("&{name}")).collect();
        if keeps_tag && let Some(tag) = node.extent.tag.clone() {
            properties.push(self.text[tag].into());
        }
        let had_properties = node.extent.start < node.extent.properties_end;
        let keeps_properties = value.tagged().is_none()
            && (keeps_tag || node.tag.is_none())
            && had_properties != properties.is_empty();

        let column = node.mark.context.parent_column().unwrap_or(0);
        let mut model = Model::new(&mut self.syntax, node, column, MODEL_DEPTH)?;
        match &mut model.form {
            Form::Quoted(Quoting { is_habit, .. }) => *is_habit = true,
            // A root's block scalar need not be indented, but its lines could then end the document.
            Form::BlockScalar { offset: offset @ 0, .. } => *offset = 2,
            _ => {}
        }
        Ok(Replacement { properties: properties.join(" "), keeps_properties, value, model })
    }

    fn replace_inline(
        &mut self,
        node: &Node<'_>,
        end: usize,
        lead: Lead,
        new: &Replacement<'_>,
    ) -> Result<()> {
        let start = node.extent.start;
        let mut fresh = self.fresh();
        if self.text[..start].ends_with([':', '?']) {
            fresh.text.push(' ');
        }
        let indent = " ".repeat(node.mark.context.parent_column().map_or(0, |column| column + 2));
        let comments = self.syntax.comments(start..end, [node.mark])?;
        fresh.inline_node(new.value, &new.properties, lead == Lead::Flow, Some(&new.model))?;
        if new.value.kind() == Kind::Verbatim && new.value.text().starts_with('*') {
            fresh.text.push(' ');
        }
        // Only a key in quotes or brackets may have its value directly after the colon.
        let mut end = end;
        if self.text[end..].starts_with(':') && !self.text[end + 1..].starts_with([' ', '\n', '\r'])
        {
            fresh.text.push_str(": ");
            end += 1;
        }
        for comment in comments {
            fresh.text.extend([" ", &self.text[comment], "\n", &indent]);
        }
        self.splice(start..end, &fresh.text);
        Ok(())
    }

    fn replace_in_block(
        &mut self,
        node: &Node<'_>,
        end: usize,
        lead: Lead,
        new: &Replacement<'_>,
        change: Change<'_>,
    ) -> Result<()> {
        let text = self.text;
        let column = node.mark.context.parent_column().unwrap_or(0);
        let due = node.mark.cursor.at;
        let mut fresh = self.fresh();

        // Mostly one line's worth takes the place of another, and nothing around it moves.
        let is_inline = !node.is_block_collection() && !node.is_block_scalar() && !node.is_empty();
        let content = node.extent.content;
        if is_inline
            && new.keeps_properties
            && self.syntax.comments(content..end, [node.mark])?.is_empty()
        {
            fresh.block_node(new.value, "", Lead::Key, column, Some(&new.model))?;
            if !fresh.text.contains('\n') {
                self.splice(content..end, fresh.text.trim_start_matches(' '));
                return Ok(());
            }
            fresh = self.fresh();
        }

        let region = due..lines::next(text, end.max(due));
        let mut comments =
            self.comments_that_stay(node, region.clone(), change)?.into_iter().peekable();
        fresh.block_node(new.value, &new.properties, lead, column, Some(&new.model))?;
        let mut written = fresh.text.as_str();
        if lead == Lead::Root {
            written = written.trim_start_matches([' ', '\n']);
        }
        let (first_line, other_lines) =
            written.split_at(written.find('\n').unwrap_or(written.len()));
        let mut lines = first_line.to_owned();
        if let Some(comment) = comments.next_if(|comment| comment.start < lines::end(text, due)) {
            let blanks = &text[text[..comment.start].trim_end_matches(BLANKS).len()..comment.start];
            lines.extend([if blanks.is_empty() { " " } else { blanks }, &text[comment]]);
        }
        let mut other_comments = String::new();
        for comment in comments {
            let before = &text[lines::start(text, comment.start)..comment.start];
            let indent = if lines::is_blank(before) { before.len() } else { column };
            other_comments.extend([&" ".repeat(indent), &text[comment], "\n"]);
        }
        lines.extend([other_lines, "\n"]);
        let start = if lead == Lead::Root { lines::start(text, due) } else { due };
        self.splice(start..region.end, &lines);
        self.out.open_scalar = fresh.open_scalar;
        self.out.push_fresh(&other_comments);
        Ok(())
    }

    /// All comments in a node's lines, but for those of the members that it loses.
    fn comments_that_stay(
        &mut self,
        node: &Node<'_>,
        region: Range<usize>,
        change: Change<'_>,
    ) -> Result<Vec<Range<usize>>> {
        let mut comments = self.syntax.comments(region, [node.mark])?;
        let loses_members = change.old.has_members() && !change.new.has_members();
        if loses_members && node.is_block_collection() && !self.settings.keeps_all_comments {
            let members = self.syntax.members(node)?;
            let owners = self.block_lines(&members);
            comments.retain(|comment| {
                let next = owners.partition_point(|lines| lines.end <= comment.start);
                owners.get(next).is_none_or(|lines| comment.start < lines.head)
            });
        }
        Ok(comments)
    }
}

fn is_number_or_bool(data: Data<'_>) -> bool {
    matches!(data.kind(), Kind::Bool | Kind::Integer | Kind::Float | Kind::Single)
}
