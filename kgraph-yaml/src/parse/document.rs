//! Document markers and directives.

use super::{Context, Cursor, Leniency, OUTSIDE, Parser, Role, forget};
use crate::lines::{self, BOM};
use crate::{Options, Result};

impl Context {
    /// Whether this root follows `---`.
    pub(crate) fn follows_marker(self) -> bool {
        self.role() == Role::Value
    }
}

impl Parser<'_> {
    /// Calls `consume` with each document's root, which it must move past.
    pub(crate) fn each_document(
        &mut self,
        mut consume: impl FnMut(&mut Self, Context) -> Result<()>,
    ) -> Result<()> {
        while let Some(root) = self.start_document()? {
            consume(self, root)?;
            self.end_document()?;
        }
        Ok(())
    }

    /// Goes to a position between documents, from one where collections may still be open.
    pub(crate) fn restart(&mut self, start: Cursor, options: Options) {
        self.jump(start);
        self.depth = 0;
        self.options = options;
    }

    /// The context of the next document's root.
    pub(crate) fn start_document(&mut self) -> Result<Option<Context>> {
        // Anchors and tag handles hold for one document only.
        self.aliases.forget();
        forget(&mut self.handles);
        forget(&mut self.extents);
        let mut directives = false;
        let mut versioned = false;
        loop {
            if self.text[self.at..].starts_with(BOM) && self.indent == OUTSIDE {
                self.start_line(self.at + BOM.len());
            } else if self.indent <= 0 && self.peek() == b'%' {
                self.directive(&mut versioned)?;
                directives = true;
            } else if self.take_marker(b'-') {
                return Ok(Some(Context::new(OUTSIDE, Role::Value)));
            } else if directives {
                return self.unexpected("`---` after the directives");
            } else if self.take_marker(b'.') {
                self.end_line()?;
            } else if self.indent == OUTSIDE {
                // With markers and directives ruled out, this is the end of the text.
                return Ok(None);
            } else {
                return Ok(Some(Context::new(OUTSIDE, Role::Root)));
            }
        }
    }

    /// Ends a document whose root has been read, and says whether `...` ended it.
    pub(crate) fn end_document(&mut self) -> Result<bool> {
        if self.take_marker(b'.') {
            self.end_line()?;
            return Ok(true);
        }
        // A byte order mark may start the next document, but only before its marker.
        let stray_mark =
            self.text[self.at..].starts_with(BOM) && !self.is_marker(self.at + BOM.len());
        if self.indent != OUTSIDE || stray_mark {
            return self.unexpected("the end of the document, or a line indented like those above");
        }
        if self.peek() == b'%' {
            self.tolerate(Leniency::UnendedDocument, self.at)?;
        }
        Ok(false)
    }

    /// Consumes `---` or `...`, given by its character, and says whether it was here.
    fn take_marker(&mut self, character: u8) -> bool {
        // A line that starts so is `OUTSIDE` only if it has the whole marker.
        let found = self.indent == OUTSIDE && self.peek() == character;
        if found {
            self.at += 3;
        }
        found
    }

    fn directive(&mut self, versioned: &mut bool) -> Result<()> {
        let start = self.at;
        let end = lines::end(&self.text, start);
        let words = self.text[start..end].split_ascii_whitespace();
        let words: Vec<_> = words.take_while(|word| !word.starts_with('#')).collect();
        let is_handle = |word: &str| word.starts_with('!') && word.ends_with('!');
        let is_minor = |minor: &str| minor.parse::<u32>().is_ok();
        let fault = match words[..] {
            ["%YAML", ..] if std::mem::replace(versioned, true) => Some("a second %YAML directive"),
            ["%YAML", version] if version.strip_prefix("1.").is_some_and(is_minor) => None,
            ["%YAML", ..] => Some("%YAML takes one version, which must be 1.x"),
            ["%TAG", handle, prefix] if is_handle(handle) => {
                let earlier = self.handles.insert(handle.into(), prefix.into());
                earlier.map(|_| "a second %TAG directive for this handle")
            }
            ["%TAG", ..] => Some("%TAG takes a handle, such as `!e!`, and a prefix"),
            // YAML reserves other directives, and has readers skip them.
            _ => None,
        };
        self.at = end;
        match fault {
            Some(message) => self.fail(start, message),
            None => self.end_line(),
        }
    }
}
