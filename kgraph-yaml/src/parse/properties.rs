//! Anchors and tags, as they stand before a node.

use kgraph_core::text::abridged;

use super::{Node, Parser, Span};
use crate::Result;
use crate::tag::{CORE, unescape};

impl Parser<'_> {
    /// Reads an anchor or a tag if one comes next, and says whether one did.
    pub(super) fn property(&mut self, node: &mut Node, in_flow: bool) -> Result<bool> {
        let start = self.at;
        let repeated = match self.peek() {
            b'&' => node.anchor.replace(self.name()?).is_some(),
            b'!' => node.tag.replace(self.tag()?).is_some(),
            _ => return Ok(false),
        };
        if repeated {
            return self.fail(start, "a node can have only one anchor and one tag");
        }
        if !self.separates(self.at, in_flow) || matches!(self.peek(), b'[' | b'{') {
            return self.unexpected("a space");
        }
        Ok(true)
    }

    /// The end of the anchor, alias or tag at `start`.
    pub(super) fn property_end(&self, start: usize) -> usize {
        let verbatim = self.bytes()[start..].starts_with(b"!<");
        let mut at = start + 1;
        while !self.separates(at, !verbatim) {
            at += 1;
            if verbatim && self.byte(at - 1) == b'>' {
                break;
            }
        }
        at
    }

    /// Reads the name after `&` or `*`.
    pub(super) fn name(&mut self) -> Result<Span> {
        let name = Span { start: self.at + 1, end: self.property_end(self.at) };
        self.at = name.end;
        if name.start == name.end { self.unexpected("an anchor's name") } else { Ok(name) }
    }

    fn tag(&mut self) -> Result<String> {
        let start = self.at;
        self.at = self.property_end(start);
        let written = &self.text[start..self.at];
        let (prefix, suffix) = match written.strip_prefix("!<") {
            Some(verbatim) => ("", verbatim.strip_suffix('>').unwrap_or_default()),
            None if written == "!" => return Ok(written.into()),
            None => {
                let (handle, suffix) =
                    written.split_at(written[1..].find('!').map_or(1, |end| end + 2));
                match (self.handles.get(handle), handle) {
                    (Some(prefix), _) => (prefix.as_str(), suffix),
                    (None, "!") => ("!", suffix),
                    (None, "!!") => (CORE, suffix),
                    _ => {
                        return self.fail(start, format!("no %TAG defines `{}`", abridged(handle)));
                    }
                }
            }
        };
        match unescape(suffix).filter(|suffix| !suffix.is_empty()) {
            Some(suffix) => Ok(format!("{prefix}{suffix}")),
            None => self.fail(start, format!("`{}` is not a valid tag", abridged(written))),
        }
    }
}
