//! Stepping from one member of a collection to the next.

use super::{Collection, Context, Form, Leniency, Mark, Parser, Role};
use crate::Result;

impl Parser<'_> {
    /// Calls `consume` with each item, or with each key and its value in turn. It must move past
    /// the node that it is given.
    #[inline]
    pub(crate) fn each_member(
        &mut self,
        mut collection: Collection,
        mut consume: impl FnMut(&mut Self, Context) -> Result<()>,
    ) -> Result<()> {
        self.enter()?;
        if collection.is_map {
            while let Some(context) = self.next_key(&mut collection)? {
                let key = self.mark(context);
                consume(self, context)?;
                let value = self.value_context(key)?;
                consume(self, value)?;
            }
        } else {
            while let Some(item) = self.next_item(&mut collection)? {
                consume(self, item)?;
            }
        }
        self.leave();
        Ok(())
    }

    /// The context of a list's next item.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_item(&mut self, list: &mut Collection) -> Result<Option<Context>> {
        let form = list.form;
        let role = match form {
            Form::Block if self.indent == list.indent && self.at_indicator(b'-') => {
                self.at += 1;
                Role::Item
            }
            Form::Opened | Form::Flow if self.next_in_flow(list, b']')? => Role::FlowItem,
            Form::Dashed if self.next_dash(list.indent)? => Role::DashedItem,
            _ => return self.close(list).map(|()| None),
        };
        Ok(Some(Context::new(list.indent, role)))
    }

    /// The context of a mapping's next key.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_key(&mut self, map: &mut Collection) -> Result<Option<Context>> {
        let form = map.form;
        let role = match form {
            Form::Block if self.indent == map.indent => Role::Key,
            Form::Opened | Form::Flow if self.next_in_flow(map, b'}')? => Role::FlowKey,
            Form::Pair => {
                map.form = Form::PairRead;
                Role::FlowKey
            }
            _ => return self.close(map).map(|()| None),
        };
        // All that `unusual_key` looks for comes before the letters, so most keys cost one test.
        let role = if self.peek() < b'A' { self.unusual_key(role)? } else { role };
        Ok(Some(Context::new(map.indent, role)))
    }

    /// Skips the `?` of an explicit key, and refuses what can start no key.
    fn unusual_key(&mut self, role: Role) -> Result<Role> {
        if self.at_indicator(b'?') {
            self.at += 1;
            return Ok(if role == Role::Key { Role::Explicit } else { role });
        }
        if role == Role::FlowKey && self.at_tight_key_mark(false) {
            self.tolerate(Leniency::TightKey, self.at)?;
            self.at += 1;
            return Ok(role);
        }
        if matches!(self.peek(), b'\t' | b',') || role == Role::Key && self.at_indicator(b'-') {
            return self.unexpected("a key");
        }
        Ok(role)
    }

    /// The context of the value whose key, at `key`, has just been read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn value_context(&mut self, key: Mark) -> Result<Context> {
        // The key's last byte, and the two after it. They settle the usual cases at once.
        let around = self.bytes().get(self.at.wrapping_sub(1)..self.at + 2);
        let role = match (key.context.role(), around) {
            (Role::FlowKey, Some([_, b':', b' '] | [b'"', b':', _])) => Role::FlowValue,
            // A key in brackets may have run over several lines, which has to be checked.
            (Role::Key, Some([last, b':', ..=b' '])) if !matches!(last, b']' | b'}') => Role::Value,
            _ => return self.any_value_context(key),
        };
        self.at += 1;
        Ok(Context::new(key.context.indent(), role))
    }

    /// The general case of [`value_context`](Self::value_context). A key may have no value at all.
    fn any_value_context(&mut self, key: Mark) -> Result<Context> {
        let indent = key.context.indent();
        let role = match key.context.role() {
            Role::Explicit if self.indent == indent && self.at_indicator(b':') => Role::Explicit,
            Role::Explicit => return Ok(Context::ABSENT),
            Role::Key => {
                self.at = self.blanks_end(self.at);
                if !self.at_indicator(b':') {
                    return self.unexpected("`: ` after the key");
                }
                if self.text[key.cursor.at..self.at].contains(['\n', '\r']) {
                    return self.fail(key.cursor.at, "a key on several lines needs `? ` before it");
                }
                Role::Value
            }
            _ => {
                // Only after a key as JSON has them may the value touch the colon.
                let like_json = matches!(self.byte(self.at - 1), b'"' | b'\'' | b']' | b'}');
                self.flow_space(indent)?;
                if self.peek() != b':' {
                    return Ok(Context::ABSENT);
                }
                let is_explicit = self.byte(key.cursor.at.wrapping_sub(1)) == b'?';
                if !is_explicit && self.starts_shallow_line(indent) {
                    return self.fail(self.at, "indent this `:` further, or move it up to its key");
                }
                if !like_json && !matches!(self.byte(self.at + 1), 0..=b' ' | b',' | b']' | b'}') {
                    self.tolerate(Leniency::TightValue, self.at)?;
                }
                Role::FlowValue
            }
        };
        self.at += 1;
        Ok(Context::new(indent, role))
    }

    /// Skips a comma if one is due. Then either a member follows, or the bracket is skipped too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_in_flow(&mut self, collection: &mut Collection, closer: u8) -> Result<bool> {
        // No byte from `$` on is white space or starts a comment, so there is nothing to skip.
        match (collection.form, self.bytes().get(self.at..self.at + 3)) {
            (Form::Flow, Some(&[b',', b' ', next @ b'$'..=u8::MAX])) if next != closer => {
                self.at += 2;
                return Ok(true);
            }
            (Form::Flow, Some(&[next, _, _])) if next == closer => {
                self.at += 1;
                return Ok(false);
            }
            (Form::Opened, Some(&[next @ b'$'..=u8::MAX, _, _])) if next != closer => {
                collection.form = Form::Flow;
                return Ok(true);
            }
            _ => {}
        }
        self.any_next_in_flow(collection, closer)
    }

    fn any_next_in_flow(&mut self, collection: &mut Collection, closer: u8) -> Result<bool> {
        if collection.form == Form::Flow && self.peek() != closer {
            if self.peek() != b',' {
                self.flow_space(collection.indent)?;
            }
            match self.peek() {
                b',' => self.at += 1,
                found if found == closer => {}
                // A zero is the end of the text, for which `unexpected` has a better message.
                1.. if self.starts_shallow_line(collection.indent) => {
                    let message = "a `[` or `{` is still open: close it, or add a comma";
                    return self.fail(self.at, message);
                }
                _ if closer == b']' => return self.unexpected("`,` or `]`"),
                _ => return self.unexpected("`,` or `}`"),
            }
        }
        collection.form = Form::Flow;
        self.flow_space(collection.indent)?;
        let closes = self.peek() == closer;
        if closes {
            self.at += 1;
        }
        Ok(!closes)
    }

    /// Consumes the dash of the next block item inside flow, and says whether there was one.
    fn next_dash(&mut self, indent: i32) -> Result<bool> {
        self.flow_space(indent)?;
        let more = self.at_indicator(b'-');
        if more {
            self.at += 1;
        }
        Ok(more)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, collection: &mut Collection) -> Result<()> {
        match std::mem::replace(&mut collection.form, Form::Closed) {
            Form::Block if self.indent > collection.indent => return self.over_indented(),
            Form::Flow if collection.ends_line => self.end_line()?,
            _ => {}
        }
        if collection.aliased { self.finish(collection) } else { Ok(()) }
    }

    /// Closes a collection whose text has been consumed, perhaps by way of a detached copy, and
    /// returns to the alias that led to it.
    pub(crate) fn finish(&mut self, collection: &mut Collection) -> Result<()> {
        collection.form = Form::Closed;
        if std::mem::take(&mut collection.aliased) { self.return_to_alias() } else { Ok(()) }
    }

    #[cold]
    fn over_indented(&self) -> Result<()> {
        if self.peek() == b'\t' {
            return self.unexpected("a space");
        }
        self.fail(self.at, "this line's indentation matches that of no collection before it")
    }
}
