//! Short cuts for the commonest nodes.
//!
//! Each gives what [`Parser::node`] would, or gives nothing and leaves the parser where it was.
//! Those that are marked `inline(never)` serve every type, so one copy stays in the cache.

use kgraph_core::value::resolve::POWERS_OF_TEN;

use super::window::{Window, starts_word};
use super::{Collection, Context, Cursor, Form, Mark, Parser, Role, Span, Text};
use crate::{ScalarStyle, search};

/// A key of one word, which the parser has consumed together with its colon.
pub(crate) struct QuickKey {
    pub(crate) key: Mark,
    pub(crate) word: Span,
    pub(crate) value: Context,
}

/// A local tag, which the parser has consumed.
#[derive(Clone, Copy)]
pub(crate) struct QuickTag {
    pub(crate) name: Span,
    /// The context in which the rest of the node is a node of its own.
    pub(crate) content: Context,
}

/// A scalar whose type shows at a glance.
#[derive(Clone, Copy)]
pub(crate) enum QuickScalar<'de> {
    Null,
    Negative(i64),
    Float(f64),
    Bool(bool),
    Text(&'de str),
}

/// Whether a node with this first byte plainly has content, and no anchor or tag before that.
#[inline(always)]
fn starts_content(first: u8) -> bool {
    first.is_ascii_alphanumeric() || matches!(first, b'[' | b'{' | b'"' | b'\'')
}

// Each of these gives the value at `start`, and its end.

#[inline(always)]
fn integer(window: Window<'_>, start: usize) -> Option<(u64, usize)> {
    let (value, end) = window.digits(start)?;
    // A leading zero leaves the radix in doubt. `|` spares a branch that is hard to predict.
    let is_canonical = (end == start + 1) | (window.byte(start)? != b'0');
    is_canonical.then_some((value, end))
}

#[inline(always)]
fn float(window: Window<'_>, start: usize) -> Option<(f64, usize)> {
    let is_negative = window.byte(start)? == b'-';
    let (whole, dot) = window.digits(start + usize::from(is_negative))?;
    if window.byte(dot)? != b'.' {
        return None;
    }
    let (fraction, end) = window.digits(dot + 1)?;
    // With at most 14 digits, the product and the sum are exact, and one division rounds correctly.
    let scale = POWERS_OF_TEN.get(end - dot - 1)?;
    let size = (f64::from(whole as u32) * scale + f64::from(fraction as u32)) / scale;
    // Setting the sign's bit spares a branch that is hard to predict.
    Some((f64::from_bits(size.to_bits() | u64::from(is_negative) << 63), end))
}

#[inline(always)]
fn boolean(window: Window<'_>, start: usize) -> Option<(bool, usize)> {
    let first = window.bytes(start)?;
    if first == *b"true" {
        return Some((true, start + 4));
    }
    (first == *b"fals" && window.byte(start + 4)? == b'e').then_some((false, start + 5))
}

impl<'de> Parser<'de> {
    /// Consumes the next node if `read` finds a value in it, and the node has nothing more.
    #[inline(always)]
    fn take_scalar<T>(
        &mut self,
        context: Context,
        read: impl FnOnce(Window<'_>, usize) -> Option<(T, usize)>,
    ) -> Option<T> {
        let window = self.window()?;
        let (value, end) = read(window, window.token_start()?)?;
        self.advance(window.after_word(end, context, self.indent)?);
        Some(value)
    }

    /// The plain scalar at `start`, as far as it has no blank, colon or flow indicator.
    #[inline]
    pub(crate) fn word(&self, start: usize) -> Option<Span> {
        if !starts_word([self.byte(start), self.byte(start + 1)]) {
            return None;
        }
        Some(Span { start, end: search::word_end(self.bytes(), start) })
    }

    /// A plain scalar of one word. It may be longer than a window, as a kernel's name is.
    #[inline(never)]
    pub(crate) fn quick_word(&mut self, context: Context) -> Option<Span> {
        let word = self.word(self.at + self.window()?.token_start()?)?;
        let next = self.window_at(word.end)?.after_word(0, context, self.indent)?;
        self.at = word.end;
        self.advance(next);
        Some(word)
    }

    /// A word that can only be a string, if it can be borrowed.
    #[inline(never)]
    pub(crate) fn quick_text(&mut self, context: Context) -> Option<&'de str> {
        let window = self.window()?;
        let start = window.token_start()?;
        let end = window.text_end(start)?;
        let next = window.after_word(end, context, self.indent)?;
        let text =
            self.borrowed_str(Text::Source(Span { start: self.at + start, end: self.at + end }))?;
        self.advance(next);
        Some(text)
    }

    /// A short decimal integer with no sign.
    #[inline(never)]
    pub(crate) fn quick_integer(&mut self, context: Context) -> Option<u64> {
        self.take_scalar(context, integer)
    }

    /// A float with a dot.
    #[inline(never)]
    pub(crate) fn quick_float(&mut self, context: Context) -> Option<f64> {
        self.take_scalar(context, float).or_else(|| self.long_float(context))
    }

    /// A finite float that has a few digits, a dot, and then any digits or exponent.
    #[inline(never)]
    fn long_float(&mut self, context: Context) -> Option<f64> {
        let window = self.window()?;
        let start = window.token_start()?;
        let (_, dot) = window.digits(start + usize::from(window.byte(start)? == b'-'))?;
        if window.byte(dot)? != b'.' {
            return None;
        }
        let end = window.word_end(start)?;
        let next = window.after_word(end, context, self.indent)?;
        let number: f64 = self.text.get(self.at + start..self.at + end)?.parse().ok()?;
        if !number.is_finite() {
            return None;
        }
        self.advance(next);
        Some(number)
    }

    /// `true` or `false`.
    #[inline(never)]
    pub(crate) fn quick_bool(&mut self, context: Context) -> Option<bool> {
        self.take_scalar(context, boolean)
    }

    /// A scalar that starts with no digit: a text, a negative float or a boolean as the calls above
    /// would give it, or else null, a short negative integer, or a short text in quotes.
    #[inline(never)]
    pub(crate) fn quick_scalar(&mut self, context: Context) -> Option<QuickScalar<'de>> {
        let window = self.window()?;
        let start = window.token_start()?;
        let text = |start: usize, end: usize| {
            self.borrowed_str(Text::Source(Span { start: self.at + start, end: self.at + end }))
        };
        let (scalar, end) = if window.byte(start)? == b'-' {
            let (size, end) = integer(window, start + 1)?;
            if window.byte(end)? == b'.' {
                return self.quick_float(context).map(QuickScalar::Float);
            }
            (size > 0).then_some((QuickScalar::Negative(-size.cast_signed()), end))?
        } else if let Some((value, end)) = boolean(window, start) {
            (QuickScalar::Bool(value), end)
        } else if let Some(end) = window.text_end(start) {
            (QuickScalar::Text(text(start, end)?), end)
        } else if let Some(quote) = window.closing_quote(start) {
            (QuickScalar::Text(text(start + 1, quote)?), quote + 1)
        } else {
            (window.bytes(start)? == *b"null").then_some((QuickScalar::Null, start + 4))?
        };
        self.advance(window.after_word(end, context, self.indent)?);
        Some(scalar)
    }

    /// A plain or quoted scalar that starts on this line, with no anchor or tag.
    ///
    /// The general path first looks along the line for a colon, which would make the scalar a key.
    /// This reads the scalar at once, and gives up if a colon follows it.
    #[inline(never)]
    pub(crate) fn quick_flow_scalar(&mut self, context: Context) -> Option<(Text, ScalarStyle)> {
        let start = self.cursor();
        let scalar = self.try_flow_scalar(context);
        if scalar.is_none() {
            self.jump(start);
        }
        scalar
    }

    #[inline(always)]
    fn try_flow_scalar(&mut self, context: Context) -> Option<(Text, ScalarStyle)> {
        if matches!(context.role(), Role::Absent | Role::DashedItem) {
            return None;
        }
        self.at += self.window()?.token_start()?;
        let start = self.at;
        let scalar = match self.peek() {
            b'"' => (self.quoted(context).ok()?, ScalarStyle::DoubleQuoted),
            b'\'' => (self.quoted(context).ok()?, ScalarStyle::SingleQuoted),
            // 0xef may start a byte order mark.
            first
                if starts_word([first, self.byte(start + 1)])
                    || matches!(first, b'.' | 0x80..0xef) =>
            {
                self.at = self.plain_line(start, context.in_flow());
                let line = Text::Source(Span { start, end: self.at });
                if self.end_scalar(context).is_some() {
                    return Some((line, ScalarStyle::Plain));
                }
                self.at = start;
                (self.plain(context).ok()?, ScalarStyle::Plain)
            }
            _ => return None,
        };
        if self.end_scalar(context).is_none() {
            let is_key = matches!(context.role(), Role::Key | Role::FlowKey);
            if !is_key && self.byte(self.blanks_end(self.at)) == b':' {
                return None;
            }
            if context.ends_line() {
                self.end_line().ok()?;
            }
        }
        Some(scalar)
    }

    /// Moves on from the end of a scalar, if that is plainly the end of its node.
    #[inline(always)]
    fn end_scalar(&mut self, context: Context) -> Option<()> {
        self.advance(self.window()?.after_word(0, context, self.indent)?);
        Some(())
    }

    /// A mapping's next key, if it is one word and a string. The parser moves on to its value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quick_key(&mut self, map: &mut Collection) -> Option<QuickKey> {
        let window = self.window()?;
        let in_block = map.form == Form::Block;
        let start = if in_block {
            (self.indent == map.indent).then_some(0)?
        } else if map.form == Form::Flow {
            match window.bytes(0)? {
                [b',', b' '] => 2,
                // PyYAML breaks a long mapping after a comma.
                [b',', _] => window.next_line(1).filter(|line| line.indent > map.indent)?.at,
                _ => return None,
            }
        } else if map.form == Form::Opened {
            usize::from(window.byte(0)? == b' ')
        } else {
            return None;
        };
        let end = window.text_end(start).filter(|&end| window.is_key_end(end))?;
        let word = Span { start: self.at + start, end: self.at + end };
        let key_role = if in_block { Role::Key } else { Role::FlowKey };
        let value_role = if in_block { Role::Value } else { Role::FlowValue };
        let key = Mark {
            cursor: Cursor { at: word.start, indent: self.indent },
            context: Context::new(map.indent, key_role),
        };
        if !in_block {
            map.form = Form::Flow;
        }
        self.at = word.end + 1;
        Some(QuickKey { key, word, value: Context::new(map.indent, value_role) })
    }

    /// The text of the key from `start` up to here and whether it is quoted, if it is a scalar on
    /// one line with no escape.
    #[inline]
    pub(crate) fn key_as_written(&self, start: usize) -> Option<(Span, bool)> {
        let first = self.byte(start);
        if matches!(first, b'"' | b'\'') {
            let end = search::control_or(self.bytes(), start + 1, [first, b'\\']);
            return (end + 1 == self.at).then_some((Span { start: start + 1, end }, true));
        }
        let is_plain = starts_word([first, self.byte(start + 1)])
            && self.byte(self.at) == b':'
            && search::plain_stop(self.bytes(), start, false) == self.at;
        is_plain.then_some((Span { start, end: self.at }, false))
    }

    /// The context of a list's next item, if that plainly follows.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quick_item(&mut self, list: &mut Collection) -> Option<Context> {
        // No byte from `$` on is white space or starts a comment.
        let starts_item = |byte: u8| byte >= b'$' && byte != b']';
        let &[first, second, third] = self.bytes().get(self.at..)?.first_chunk()?;
        let role = if list.form == Form::Flow && [first, second] == *b", " && starts_item(third) {
            self.at += 2;
            Role::FlowItem
        } else if list.form == Form::Opened && starts_item(first) {
            list.form = Form::Flow;
            Role::FlowItem
        } else if list.form == Form::Block
            && self.indent == list.indent
            && [first, second] == *b"- "
        {
            self.at += 1;
            Role::Item
        } else {
            return None;
        };
        Some(Context::new(list.indent, role))
    }

    /// Closes a collection that plainly has no more members.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quick_close(&mut self, collection: &mut Collection) -> bool {
        let closer = if collection.is_map { b'}' } else { b']' };
        // The way back to an alias can fail, which a short cut cannot report.
        let closes = !collection.aliased
            && match collection.form {
                Form::Block => self.indent < collection.indent,
                Form::Opened | Form::Flow => {
                    self.take_closer(closer, collection.ends_line).is_some()
                }
                _ => false,
            };
        if closes {
            collection.form = Form::Closed;
        }
        closes
    }

    #[inline(always)]
    fn take_closer(&mut self, closer: u8, ends_line: bool) -> Option<()> {
        let window = self.window().filter(|window| window.byte(0) == Some(closer))?;
        if ends_line {
            self.advance(window.next_line(1)?);
        } else {
            self.at += 1;
        }
        Some(())
    }

    /// The number of items in a list that has just been opened, if it is one of numbers, on one line.
    /// A very short list is not worth counting, as it fits the room that a `Vec` starts with.
    #[inline]
    pub(crate) fn quick_length(&self, list: &Collection) -> Option<usize> {
        if list.form != Form::Opened {
            return None;
        }
        let window = self.window()?;
        if search::has_closing_bracket(window.bytes(0)?) {
            return None;
        }
        search::count_numbers(window.bytes(0)?)
    }

    /// A local tag of one word, on a node that has content and no anchor.
    #[inline(never)]
    pub(crate) fn quick_tag(&mut self, context: Context) -> Option<QuickTag> {
        let window = self.window()?;
        let start = window.token_start()?;
        if window.byte(start)? != b'!' || context.is_tag_taken() || !self.handles.is_empty() {
            return None;
        }
        let letters: [u8; 32] = window.bytes(start + 1)?;
        let length = letters.iter().position(|byte| !byte.is_ascii_alphanumeric())?;
        let end = start + 1 + length;
        let role = match context.role() {
            Role::Item | Role::Value => Role::Value,
            Role::FlowItem | Role::FlowValue => Role::FlowValue,
            _ => return None,
        };
        let is_on_this_line = window.byte(end)? == b' ';
        let content = if is_on_this_line {
            end + 1
        } else {
            window
                .next_line(end)
                .filter(|line| context.ends_line() && line.indent > context.indent())?
                .at
        };
        if length == 0 || !starts_content(window.byte(content)?) {
            return None;
        }
        // In `- !Tag a: 1` the tag is the key's.
        if is_on_this_line && matches!(context.role(), Role::Item | Role::FlowItem) {
            let content = Cursor { at: self.at + content, indent: self.indent };
            if self.detour(content, |parser| parser.at_implicit_key(context.in_flow())) {
                return None;
            }
        }
        let name = Span { start: self.at + start + 1, end: self.at + end };
        self.at = name.end;
        Some(QuickTag { name, content: Context::new(context.indent(), role) })
    }

    /// The first byte of the next node, if at most one space comes before it.
    #[inline(always)]
    pub(crate) fn first_of_node(&self) -> u8 {
        if self.peek() == b' ' { self.byte(self.at + 1) } else { self.peek() }
    }

    /// Whether the next node is plainly not null.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quick_not_null(&self, context: Context) -> bool {
        let first = self.first_of_node();
        starts_content(first) && !matches!(first, b'n' | b'N') && context.role() != Role::Absent
    }

    /// A collection with no anchor or tag.
    ///
    /// With `may_be_key` off, a flow collection is not checked for being the first key of a
    /// mapping. That is for callers to whom such a mapping would be an error in any case.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quick_open(&mut self, context: Context, may_be_key: bool) -> Option<Collection> {
        let window = self.window().filter(|_| context.role() != Role::Absent)?;
        let start = window.token_start()?;
        if matches!(window.byte(start)?, b'[' | b'{') {
            let bracket = self.at + start;
            let is_value = matches!(context.role(), Role::Value | Role::FlowValue);
            if may_be_key && !is_value && !self.is_keyless(bracket) {
                return None;
            }
            return Some(self.open_flow(bracket, context));
        }
        // The first token of what may be a block collection.
        let first = match context.role() {
            Role::Value => window.next_line(start)?,
            // In `- a: 1` the dash and the spaces after it count as indentation.
            Role::Item => Cursor { at: start, indent: context.indent() + 1 + start as i32 },
            Role::Root if start == 0 => Cursor { at: 0, indent: self.indent },
            _ => return None,
        };
        let is_list = window.bytes(first.at)? == *b"- ";
        // A list's dashes may be in the column of its key. A mapping has to be deeper.
        if first.indent + i32::from(is_list) <= context.indent() {
            return None;
        }
        if !is_list && !window.is_key_end(window.word_end(first.at)?) {
            return None;
        }
        self.advance(first);
        Some(Collection::new(first.indent, !is_list, Form::Block))
    }
}
