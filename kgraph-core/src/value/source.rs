//! A `Value` as tokens, by the rules by which kgraph-yaml reads its text.

use std::borrow::Cow;

use serde::de::{Deserializer, Error as _, Unexpected};

use super::frames::{Frame, Node, Role};
use super::resolve::resolve;
use super::spelling::{self, Scalars};
use super::{Error, Number, NumberExt, TagExt, TaggedValue, Value, ValueExt};
use crate::ErrorExt;
use crate::description::VERSION_KEY;
use crate::signal::{self, TagForm};
use crate::text::repeated_key;
use crate::tokens::{Cursor, Newtype, Source, Token, Want};

/// What holds for the format that a value came from.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Origin {
    scalars: Scalars,
    human_readable: bool,
}

impl Origin {
    /// For a value that a caller gives. It no longer knows whether its `1.1` was written `1.10`.
    pub(super) const CALLER: Self = Self { scalars: Scalars::StrictStrings, human_readable: true };

    /// For what has been buffered from a deserializer.
    pub(crate) fn new<'de>(deserializer: &impl Deserializer<'de>) -> Self {
        Self { scalars: Scalars::Typed, human_readable: deserializer.is_human_readable() }
    }
}

impl From<Scalars> for Origin {
    fn from(scalars: Scalars) -> Self {
        Self { scalars, human_readable: scalars != Scalars::Typed }
    }
}

pub(crate) struct ValueSource<'a, 'de> {
    outermost: Frame<'a>,
    /// The frames within that, by depth. Those that have ended stay until another takes their depth.
    open: Vec<Frame<'a>>,
    human_readable: bool,
    /// The text of the last scalar that was wanted as a string and is none.
    spelled: String,
    /// The last binary data that was read.
    decoded: Vec<u8>,
    /// There if the value lives as long as what is read from it. Otherwise strings are copied, so
    /// that a buffer can replace input of any lifetime.
    borrow: Option<fn(&'a str) -> &'de str>,
}

impl<'de> ValueSource<'de, 'de> {
    /// A source whose strings can be borrowed.
    pub(super) fn borrowing(value: &'de Value) -> Self {
        Self { borrow: Some(|text| text), ..Self::new(value, Origin::CALLER) }
    }
}

impl<'a, 'de> ValueSource<'a, 'de> {
    pub(crate) fn new(value: &'a Value, origin: Origin) -> Self {
        Self::within(Frame::One(Node::alone(value, origin.scalars)), origin)
    }

    /// For [`Members::outermost`](crate::tokens::Members::outermost). Keys may repeat.
    pub(crate) fn from_entries(entries: &'a [(Value, Value)], origin: Origin) -> Self {
        Self::within(Frame::for_struct(entries, origin.scalars), origin)
    }

    fn within(outermost: Frame<'a>, origin: Origin) -> Self {
        Self {
            outermost,
            open: Vec::new(),
            human_readable: origin.human_readable,
            spelled: String::new(),
            decoded: Vec::new(),
            borrow: None,
        }
    }

    fn frame(&self, cursor: Cursor) -> Option<&Frame<'a>> {
        match cursor.depth.checked_sub(1) {
            None => Some(&self.outermost),
            Some(depth) => self.open.get(depth as usize),
        }
    }

    fn node(&self, cursor: Cursor) -> Option<Node<'a>> {
        self.frame(cursor)?.node(cursor.member)
    }

    fn text(&self, text: &'a str) -> Token<'a, 'de> {
        match self.borrow {
            Some(borrow) => Token::BorrowedText(borrow(text)),
            None => Token::Text(text),
        }
    }

    fn push(&mut self, cursor: Cursor, frame: Frame<'a>) {
        self.open.truncate(cursor.depth as usize);
        self.open.push(frame);
    }

    /// The value within any tags, as it is.
    #[inline(always)]
    fn plain(&mut self, cursor: Cursor, node: Node<'a>) -> Token<'_, 'de> {
        match node.value.untagged() {
            Value::Null => Token::Unit,
            Value::Bool(value) => Token::Bool(*value),
            Value::Number(number) => Token::Number(*number),
            Value::String(text) => self.text(text),
            // The only tag that is left is that of binary data.
            Value::Tagged(binary) => self.bytes(binary),
            Value::Sequence(items) => {
                self.push(cursor, Frame::Items(items, node.scalars));
                Token::List(items.len())
            }
            Value::Mapping(map) => {
                self.push(cursor, Frame::for_map(map.entries(), node.scalars));
                Token::Map(map.len())
            }
        }
    }

    #[cold]
    fn bytes(&mut self, binary: &TaggedValue) -> Token<'_, 'de> {
        let Some(bytes) = binary.bytes() else {
            return Token::Refused(Unexpected::Other("a `!!binary` that is not base64"));
        };
        self.decoded = bytes;
        Token::Bytes(&self.decoded)
    }

    /// Hands a tag over in the form that the visitor can take, as kgraph-yaml does.
    fn tagged(&mut self, cursor: Cursor, node: Node<'a>, form: TagForm) -> Token<'_, 'de> {
        let Some(tagged) = node.value.as_tagged() else { return self.plain(cursor, node) };
        let token = match form {
            TagForm::Entry if tagged.tag.is_local() => Token::Map(1),
            TagForm::Entry | TagForm::None => return self.plain(cursor, node),
            TagForm::Any | TagForm::Variant => Token::Variant,
        };
        let payload = Node::alone(&tagged.value, node.scalars);
        self.push(cursor, Frame::Named(tagged.tag.name().into(), payload));
        token
    }

    fn variant(&mut self, cursor: Cursor, node: Node<'a>) -> Token<'_, 'de> {
        let (name, payload) = match (as_variant(node.value), node.value.untagged()) {
            (Some((name, payload)), _) => (name.into(), payload),
            (_, Value::Mapping(map)) if let [(name, payload)] = map.entries() => {
                (name.untagged().key_text(), payload)
            }
            (_, value)
                if node.may_spell_a_name()
                    && let Some(name) = spelling::text(value) =>
            {
                return self.spelled_token(name);
            }
            // A number is an index only to a format that writes one.
            (_, Value::Number(_)) => return Token::Refused(Unexpected::Other("a number")),
            _ => return self.plain(cursor, node),
        };
        self.push(cursor, Frame::Named(name, Node::alone(payload, node.scalars)));
        Token::Variant
    }

    fn spelled_token(&mut self, text: String) -> Token<'_, 'de> {
        self.spelled = text;
        Token::Text(&self.spelled)
    }
}

impl<'de> Source<'de> for ValueSource<'_, 'de> {
    fn is_human_readable(&self) -> bool {
        self.human_readable
    }

    fn token(&mut self, cursor: Cursor, want: Want) -> Result<Token<'_, 'de>, Error> {
        let Some(node) = self.node(cursor) else {
            return match self.frame(cursor) {
                Some(Frame::Named(Cow::Borrowed(name), _)) => Ok(self.text(name)),
                Some(Frame::Named(name, _)) => Ok(Token::Text(name)),
                _ => Err(no_key()),
            };
        };
        match (want, node.value.untagged()) {
            (Want::Any, _) if node.value.as_tagged().is_some() => Ok(Token::Tagged),
            (Want::AnyWithTag(form), _) => Ok(self.tagged(cursor, node, form)),
            (Want::Ignored, _) => Ok(Token::Unit),
            (Want::Enum, _) => Ok(self.variant(cursor, node)),
            (Want::IntegerOrBool | Want::WideSigned | Want::WideUnsigned, Value::String(_)) => {
                Ok(match node.quoted()?.and_then(spelling::meaning) {
                    Some(Value::Bool(value)) => Token::Bool(value),
                    Some(Value::Number(number)) if !number.is_f64() => Token::Number(number),
                    _ => self.plain(cursor, node),
                })
            }
            (Want::Single | Want::Double, _) if let Some(number) = node.float()? => {
                if want == Want::Single && node.is_textual() && number.to_f64().is_finite() {
                    return Ok(Token::Number(Number::single(single(number)?)));
                }
                Ok(Token::Number(number.to_f64().into()))
            }
            (Want::Text, Value::Tagged(binary))
                if node.is_textual()
                    && let Some(digits) = binary.base64() =>
            {
                Ok(self.text(digits))
            }
            (Want::Text | Want::Bytes, value)
                if !value.is_string()
                    && node.scalars == Scalars::Textual
                    && let Some(text) = spelling::text(value) =>
            {
                node.refuse_ambiguous_key()?;
                Ok(self.spelled_token(text))
            }
            (Want::List, Value::Null) if node.is_textual() => {
                self.push(cursor, Frame::Items(&[], node.scalars));
                Ok(Token::List(0))
            }
            (Want::Map | Want::Struct, Value::Null) if node.is_textual() => {
                self.push(cursor, Frame::for_struct(&[], node.scalars));
                Ok(Token::Map(0))
            }
            (Want::Map | Want::Struct, Value::Sequence(_)) if node.is_textual() => {
                Ok(Token::Refused(Unexpected::Seq))
            }
            (Want::Struct, Value::Mapping(map)) => {
                self.push(cursor, Frame::for_struct(map.entries(), node.scalars));
                Ok(Token::Map(map.len()))
            }
            _ => Ok(self.plain(cursor, node)),
        }
    }

    fn take_null(&mut self, cursor: Cursor) -> Result<bool, Error> {
        // `!Unit` with nothing after it is a variant, and so `Some`.
        let is_null = |value: &Value| as_variant(value).is_none() && value.is_null();
        Ok(self.node(cursor).is_some_and(|node| is_null(node.value)))
    }

    fn newtype(&mut self, cursor: Cursor, name: &str) -> Result<Newtype, Error> {
        let Some(mut node) = self.node(cursor) else {
            let Some(Frame::Named(name, payload)) = self.frame(cursor) else {
                return Err(no_key());
            };
            self.push(cursor, Frame::Named(name.clone(), *payload));
            return Ok(Newtype::Content);
        };
        if let Role::ValueBefore(later) = node.role
            && let Some(wanted) = name.strip_prefix(signal::LOOK_AHEAD)
        {
            return Ok(match later.iter().find(|(key, _)| key.as_str() == Some(wanted)) {
                Some((_, tag)) if *tag != Value::Null => {
                    self.push(cursor, Frame::One(Node::alone(tag, node.scalars)));
                    Newtype::Reply
                }
                _ => Newtype::NoReply,
            });
        }
        if let Role::ValueBefore(later) = node.role
            && name == signal::VERSION_AHEAD
        {
            let Some((_, version)) =
                later.iter().find(|(key, _)| key.as_str() == Some(VERSION_KEY))
            else {
                return Ok(Newtype::NoReply);
            };
            self.push(cursor, Frame::One(Node::alone(version, node.scalars)));
            return Ok(Newtype::IntegerReply);
        }
        if name == signal::STRICT_STRINGS && node.is_textual() {
            node.scalars = Scalars::StrictStrings;
        }
        let is_collection = matches!(node.value.untagged(), Value::Sequence(_) | Value::Mapping(_));
        if name == signal::VERBATIM && !is_collection {
            node.value = node.value.untagged();
        }
        self.push(cursor, Frame::One(node));
        Ok(Newtype::Content)
    }

    fn can_skip_entries(&self) -> bool {
        true
    }

    fn locate(&self, cursor: Cursor, error: Error) -> Error {
        match self.frame(cursor).and_then(|frame| frame.step(cursor.member)) {
            Some(step) => error.under(step),
            None => error,
        }
    }
}

impl<'a> Node<'a> {
    fn is_textual(&self) -> bool {
        self.scalars != Scalars::Typed
    }

    /// Whether a scalar that is no string can name a variant by its usual spelling.
    fn may_spell_a_name(&self) -> bool {
        match self.scalars {
            Scalars::Textual => true,
            // `3.10` must not become the variant `3.1`.
            Scalars::StrictStrings => !self.value.is_f64(),
            Scalars::Typed => false,
        }
    }

    /// The text of a string that is wanted as a number or a boolean, if the origin allows that.
    fn quoted(&self) -> Result<Option<&'a str>, Error> {
        match self.value.untagged() {
            Value::String(text) if self.is_textual() => {
                self.refuse_ambiguous_key()?;
                Ok(Some(text))
            }
            _ => Ok(None),
        }
    }

    fn refuse_ambiguous_key(&self) -> Result<(), Error> {
        match self.role {
            Role::AmbiguousKey => Err(Error::custom(repeated_key(&self.value.key_text()))),
            _ => Ok(()),
        }
    }

    /// The number, where a float is wanted.
    fn float(&self) -> Result<Option<Number>, Error> {
        let Some(text) = self.quoted()? else { return Ok(self.value.as_number()) };
        Ok(Number::from_meaning(resolve(text).as_float(text), text))
    }
}

/// The digits are rounded once, and not by way of the `f64` that they gave.
fn single(number: Number) -> Result<f32, Error> {
    match number.to_string().parse::<f32>() {
        Ok(single) if single.is_finite() => Ok(single),
        _ => Err(Error::custom(format!("`{number}` is out of range for f32"))),
    }
}

fn no_key() -> Error {
    Error::custom("no key was read")
}

/// The name and the payload of a value that has a local tag.
fn as_variant(value: &Value) -> Option<(&str, &Value)> {
    let tagged = value.as_tagged()?;
    tagged.tag.is_local().then_some((tagged.tag.name(), &tagged.value))
}
