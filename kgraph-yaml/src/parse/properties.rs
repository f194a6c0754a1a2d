//! Anchors and tags, which come before a node.

use kgraph_core::ErrorExt;
use kgraph_core::text::abridged;

use super::{Leniency, Node, Parser};
use crate::Result;
use crate::tag::{CORE, unescape};

impl Parser<'_> {
    /// Reads an anchor or a tag if one comes next, and says whether one did.
    pub(super) fn property(&mut self, node: &mut Node, in_flow: bool) -> Result<bool> {
        let start = self.at;
        let repeated = match self.peek() {
            b'&' => {
                let name = self.name(self.anchor_or_tag_end(start, in_flow))?;
                node.anchor.replace(name).is_some()
            }
            b'!' => node.tag.replace(self.tag()?).is_some(),
            _ => return Ok(false),
        };
        if repeated {
            return self.fail(start, "a node can have only one anchor and one tag");
        }
        if self.byte(start) == b'&' && matches!(self.peek(), b':' | b'?') {
            self.tolerate(Leniency::ShortAnchor, self.at)?;
        } else if !self.separates(self.at, in_flow) || matches!(self.peek(), b'[' | b'{') {
            return self.unexpected("a space");
        }
        Ok(true)
    }

    /// The end of the anchor, alias or tag at `start`.
    pub(super) fn property_end(&self, start: usize) -> usize {
        // Within `!<...>`, commas and brackets are part of the tag.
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

    /// Reads a tag, and gives it in full, with its handle replaced by the prefix that it represents.
    fn tag(&mut self) -> Result<String> {
        let start = self.at;
        self.at = self.property_end(start);
        let is_foreign = |it: char| !it.is_ascii() || "\"\\^`|".contains(it);
        if let Some(foreign) = self.text[start..self.at].find(is_foreign) {
            self.tolerate(Leniency::TagCharacter, start + foreign)?;
        }
        let written = &self.text[start..self.at];
        let (prefix, suffix) = match written.strip_prefix("!<") {
            Some(verbatim) => ("", verbatim.strip_suffix('>').unwrap_or_default()),
            None if written == "!" => return Ok(written.into()),
            None => {
                // The handle is `!name!`, `!!`, or else the first `!` alone.
                let handle_end = written[1..].find('!').map_or(1, |second| second + 2);
                let (handle, suffix) = written.split_at(handle_end);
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
        let Some(suffix) = unescape(suffix).filter(|suffix| !suffix.is_empty()) else {
            return self.fail(start, format!("`{}` is not a valid tag", abridged(written)));
        };
        let tag = format!("{prefix}{suffix}");
        self.pay_for_prefix(prefix.len()).map_err(|error| error.at(start))?;
        Ok(tag)
    }
}
