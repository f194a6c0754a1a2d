//! Editing, removing, moving and adding the documents of a stream.

use super::change::Change;
use super::data::{Data, Tape};
use super::editor::{Editor, Lead};
use super::pairing;
use crate::Result;
use crate::lines;
use crate::parse::{Cursor, Mark};

/// The offsets of a document.
#[derive(Clone, Copy)]
struct Document {
    /// Where the parser starts on it.
    cursor: Cursor,
    /// The start of its first line, or of the comments directly above its `---`.
    start: usize,
    /// The end of its root's lines.
    root_end: usize,
    /// The end of its `...`, or else the start of the next.
    end: usize,
    has_marker: bool,
    has_directives: bool,
    has_end_marker: bool,
}

impl<'a> Editor<'a> {
    /// Visits all documents and changes no value.
    pub(super) fn visit_stream(&mut self) -> Result<()> {
        while let Some(root) = self.syntax.parser.start_document()? {
            self.document(self.syntax.parser.mark(root), None, true)?;
        }
        self.copy_to(self.text.len());
        Ok(())
    }

    pub(super) fn edit_stream(&mut self, old_tape: &'a Tape, new_tape: &'a Tape) -> Result<()> {
        let old: Vec<_> = old_tape.values().collect();
        let new: Vec<_> = new_tape.values().collect();
        let origins = pairing::origins(&old, &new);
        if !origins.iter().copied().eq((0..old.len()).map(Some)) {
            return self.rearrange_stream(&old, &new, origins);
        }
        for (index, (&old, &new)) in old.iter().zip(&new).enumerate() {
            let Some(root) = self.syntax.parser.start_document()? else {
                // A text with no document loads as null, or as a type's defaults.
                self.copy_to(self.text.len());
                if old != new {
                    let value = self.value_to_write(Some(old), new);
                    self.add_document(value.data(), false)?;
                }
                break;
            };
            let has_next = index + 1 < origins.len();
            self.document(self.syntax.parser.mark(root), Some(Change { old, new }), has_next)?;
        }
        self.copy_to(self.text.len());
        Ok(())
    }

    /// Edits a document and, if `has_next`, moves the parser past it.
    fn document(&mut self, root: Mark, change: Option<Change<'a>>, has_next: bool) -> Result<()> {
        let lead = if root.context.follows_marker() { Lead::Marker } else { Lead::Root };
        self.visit(root, lead, change)?;
        if has_next {
            self.syntax.parser.jump(root.cursor);
            self.syntax.parser.skip(root.context)?;
            let next = self.syntax.parser.cursor().at;
            // A directive with no `...` before it could pass for more of a new scalar.
            if self.text[next..].starts_with('%') && change.is_some_and(Change::differs) {
                self.splice(next..next, "...\n");
            }
            self.syntax.parser.end_document()?;
        }
        Ok(())
    }

    fn rearrange_stream(
        &mut self,
        old: &[Data<'a>],
        new: &[Data<'a>],
        origins: Vec<Option<usize>>,
    ) -> Result<()> {
        let documents = self.documents()?;
        let mut is_removed = vec![true; documents.len()];
        for &index in origins.iter().flatten() {
            if let Some(is_removed) = is_removed.get_mut(index) {
                *is_removed = false;
            }
        }
        self.copy_to(documents.first().map_or(self.text.len(), |first| first.start));
        let marks_first = documents.first().is_some_and(|first| first.has_marker);
        let mut is_ended = true;
        let mut next_position = 0;
        for (count, (&value, origin)) in new.iter().zip(origins).enumerate() {
            let Some(index) = origin.filter(|&index| index < documents.len()) else {
                self.add_document(value, count > 0 || marks_first)?;
                is_ended = false;
                continue;
            };
            while is_removed.get(next_position) == Some(&true) {
                self.keep_last_comments(&documents[next_position]);
                next_position += 1;
            }
            next_position += 1;
            let document = documents[index];
            if document.has_directives && !is_ended {
                self.out.push_fresh("...\n");
            }
            if !document.has_marker && count > 0 {
                self.out.push_fresh("---\n");
            }
            self.syntax.parser.restart(document.cursor, self.syntax.parser.options);
            self.at = document.start;
            if let Some(root) = self.syntax.parser.start_document()? {
                let change = Change { old: old[index], new: value };
                self.document(self.syntax.parser.mark(root), Some(change), false)?;
            }
            self.copy_to(document.end);
            is_ended = document.has_end_marker;
        }
        for document in documents.iter().skip(next_position) {
            self.keep_last_comments(document);
        }
        self.at = self.text.len();
        Ok(())
    }

    /// The comments after a removed document are no part of it.
    fn keep_last_comments(&mut self, document: &Document) {
        for line in lines::split(&self.text[document.root_end..document.end]) {
            if lines::is_comment(line) {
                self.out.push(line);
            }
        }
    }

    fn documents(&mut self) -> Result<Vec<Document>> {
        let text = self.text;
        let mut documents: Vec<Document> = Vec::new();
        loop {
            let cursor = self.syntax.parser.cursor();
            let Some(root) = self.syntax.parser.start_document()? else { return Ok(documents) };
            let has_marker = root.follows_marker();
            let after_marker = self.syntax.parser.cursor().at;
            self.syntax.parser.skip(root)?;
            let root_end = self.syntax.lines_end(self.syntax.parser.cursor().at);
            let has_end_marker = self.syntax.parser.end_document()?;

            let first_token = if has_marker { cursor.at } else { after_marker };
            let mut start = lines::start(text, self.syntax.parser.token_from(first_token));
            if text[start..].starts_with(lines::BOM) {
                start = lines::start(text, self.syntax.parser.token_from(start + lines::BOM.len()));
            }
            let has_directives = text[start..].starts_with('%');
            // Comments that start the text, or come before its first `---`, are about the file.
            if let Some(last) = documents.last_mut() {
                start = lines::comments_above(text, start, last.root_end);
                last.end = start;
            } else if !has_marker {
                let comments = lines::comments_above(text, start, 0);
                if !lines::starts_text(text, comments) {
                    start = comments;
                }
            }
            let end = text.len();
            documents.push(Document {
                cursor,
                start,
                root_end,
                end,
                has_marker,
                has_directives,
                has_end_marker,
            });
        }
    }

    fn add_document(&mut self, value: Data<'_>, has_marker: bool) -> Result<()> {
        let mut fresh = self.fresh();
        fresh.block_node(value, "", Lead::Root, 0, None)?;
        let marker = if has_marker { "---\n" } else { "" };
        fresh.text = [marker, fresh.text.trim_start_matches([' ', '\n'])].concat();
        self.push_lines(&fresh);
        Ok(())
    }
}
