//! Document markers and directives.

use super::space::BOM;
use super::{Leniency, OUTSIDE, Parser, Place, Role};
use crate::Result;

impl Place {
    /// Whether this root follows `---`.
    pub(crate) fn follows_marker(self) -> bool {
        self.role == Role::Value
    }
}

impl Parser<'_> {
    /// Calls `pass` with each document's root, which it must move past.
    pub(crate) fn each_document(
        &mut self,
        mut pass: impl FnMut(&mut Self, Place) -> Result<()>,
    ) -> Result<()> {
        while let Some(root) = self.start_document()? {
            pass(self, root)?;
            self.end_document()?;
        }
        Ok(())
    }

    /// The place of the next document's root.
    pub(crate) fn start_document(&mut self) -> Result<Option<Place>> {
        self.aliases.forget();
        (self.handles, self.extents) = Default::default();
        let (mut directives, mut versioned) = (false, false);
        loop {
            if self.text[self.at..].starts_with(BOM) && self.indent == OUTSIDE {
                self.start_line(self.at + BOM.len());
            } else if self.indent <= 0 && self.peek() == b'%' {
                self.directive(&mut versioned)?;
                directives = true;
            } else if self.pass_marker(b'-') {
                return Ok(Some(Place::new(OUTSIDE, Role::Value)));
            } else if directives {
                return self.unexpected("`---` after the directives");
            } else if self.pass_marker(b'.') {
                self.end_line()?;
            } else {
                return Ok((self.indent != OUTSIDE).then_some(Place::new(OUTSIDE, Role::Root)));
            }
        }
    }

    /// Ends a document whose root has been read, and says whether `...` ended it.
    pub(crate) fn end_document(&mut self) -> Result<bool> {
        if self.pass_marker(b'.') {
            return self.end_line().map(|()| true);
        }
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

    fn pass_marker(&mut self, character: u8) -> bool {
        let found = self.indent == OUTSIDE && self.peek() == character;
        self.at += if found { 3 } else { 0 };
        found
    }

    fn directive(&mut self, versioned: &mut bool) -> Result<()> {
        let (start, end) = (self.at, self.line_end(self.at));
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
            _ => None,
        };
        self.at = end;
        fault.map_or(Ok(()), |message| self.fail(start, message))?;
        self.end_line()
    }
}
