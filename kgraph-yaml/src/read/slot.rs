//! One node as a serde `Deserializer`.

use kgraph_core::signal;
use kgraph_core::value::resolve::{Meaning, resolve};
use serde::de::{Deserializer, Expected, Visitor};

use super::scalar::{self, Scalar, Want, visit, visit_text};
use super::untyped::{visit_collection, visit_node};
use super::{Reader, Slot, list, map, tagged};
use crate::parse::{Body, Collection, Node, Place, QuickScalar, ScalarStyle, Text};
use crate::{Error, Result, tag};

impl Reader<'_> {
    fn scalar(&mut self, place: Place, want: Want, wanted: &dyn Expected) -> Result<Scalar> {
        let node = self.parser.resolved(place)?;
        self.last_want = want;
        match node.body {
            Body::Scalar(text, _) if want != Want::Text || self.does_as_string(&node, text) => {
                let meaning = scalar::meaning(&node, self.parser.str(text), want)?;
                Ok(Scalar { text, meaning })
            }
            _ => Err(scalar::wrong_type(&self.parser, &node, wanted)),
        }
    }

    fn does_as_string(&self, node: &Node, text: Text) -> bool {
        if !self.strict_strings && !self.parser.options.literal {
            return true;
        }
        match scalar::meaning(node, self.parser.str(text), Want::Any) {
            Ok(Meaning::Text) => node.tag.is_none() || !self.parser.options.literal,
            // Nothing else can hold it.
            Ok(Meaning::Huge) => !self.parser.options.literal,
            _ => false,
        }
    }

    /// A scalar that is wanted as a number or a boolean.
    fn typed(&mut self, place: Place, wanted: &dyn Expected) -> Result<Scalar> {
        match self.parser.quick_word(place) {
            Some(word) => Ok(Scalar::plain(&self.parser, word)),
            None => self.scalar(place, Want::Typed, wanted),
        }
    }

    #[inline(never)]
    fn text(&mut self, place: Place, wanted: &dyn Expected) -> Result<Text> {
        self.last_want = Want::Text;
        let start = self.parser.cursor();
        let takes_any = !self.strict_strings && !self.parser.options.literal;
        match self.parser.quick_word(place).map(Text::Source) {
            Some(word) if takes_any || resolve(self.parser.str(word)) == Meaning::Text => {
                return Ok(word);
            }
            // A word that will not do is read again, by the path that has the error for it.
            _ => self.parser.jump(start),
        }
        Ok(self.scalar(place, Want::Text, wanted)?.text)
    }

    /// Passes the next node if it is a scalar that would be resolved, and gives its text.
    fn verbatim(&mut self, place: Place, wanted: &dyn Expected) -> Result<Option<Text>> {
        if let Some(word) = self.parser.quick_word(place) {
            return Ok(Some(Text::Source(word)));
        }
        let node = self.peek(place)?;
        match node.body {
            Body::Collection(_) => return Ok(None),
            Body::Scalar(_, style) if style != ScalarStyle::Plain && node.tag.is_none() => {
                return Ok(None);
            }
            _ => {}
        }
        // It is not wanted as a string, so `strict_strings` does not apply.
        let strict = std::mem::take(&mut self.strict_strings);
        let text = self.text(place, wanted);
        self.strict_strings = strict;
        text.map(Some)
    }

    /// Opens a mapping or a list, for which null will do as an empty one. `ANY_KEY` says whether the
    /// type could take a collection as a key. Most cannot, and their copy of this calls nothing.
    #[inline(never)]
    fn open<const ANY_KEY: bool>(
        &mut self,
        place: Place,
        is_map: bool,
        wanted: &dyn Expected,
    ) -> Result<Collection> {
        let start = self.parser.cursor();
        match self.parser.quick_open(place, ANY_KEY) {
            Some(collection) if collection.is_map == is_map => Ok(collection),
            _ => {
                self.parser.jump(start);
                self.open_any(place, is_map, wanted)
            }
        }
    }

    /// Apart from [`open`](Self::open), which then needs no room on the stack for a node.
    #[inline(never)]
    fn open_any(
        &mut self,
        place: Place,
        is_map: bool,
        wanted: &dyn Expected,
    ) -> Result<Collection> {
        let node = self.parser.resolved(place)?;
        match node.body {
            Body::Collection(collection) if collection.is_map == is_map => Ok(collection),
            _ if scalar::is_null(&self.parser, &node) && !self.parser.options.literal => {
                Ok(Collection::empty(is_map))
            }
            _ => Err(scalar::wrong_type(&self.parser, &node, wanted)),
        }
    }

    /// The next node, which is left to be read.
    pub(super) fn peek(&mut self, place: Place) -> Result<Node> {
        self.parser.detour(self.parser.cursor(), |parser| parser.resolved(place))
    }

    /// Passes the next node if it is null, and says whether it was.
    fn pass_null(&mut self, place: Place) -> Result<bool> {
        let node = self.peek(place)?;
        // `!Unit` with nothing after it is a variant, and so `Some`.
        let is_variant = node.tag.as_deref().and_then(tag::local).is_some();
        if is_variant || !scalar::is_null(&self.parser, &node) {
            return Ok(false);
        }
        if self.parser.options.literal {
            return Err(scalar::wrong_type(&self.parser, &node, &"a value"));
        }
        self.parser.skip(place)?;
        Ok(true)
    }
}

impl<'de> Slot<'_, 'de> {
    #[inline]
    fn integer<V: Visitor<'de>>(self, wide: bool, visitor: V) -> Result<V::Value> {
        match self.reader.parser.quick_integer(self.place) {
            Some(number) => visitor.visit_u64(number),
            None => self.any_integer(wide, visitor),
        }
    }

    #[inline(never)]
    fn any_integer<V: Visitor<'de>>(self, wide: bool, visitor: V) -> Result<V::Value> {
        let Scalar { text, meaning } = self.reader.typed(self.place, &visitor)?;
        let meaning = scalar::as_integer(self.reader.parser.str(text), meaning, wide, &visitor)?;
        visit(&self.reader.parser, Scalar { text, meaning }, visitor)
    }

    #[inline(never)]
    fn any_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let scalar = self.reader.typed(self.place, &visitor)?;
        visit(&self.reader.parser, scalar, visitor)
    }

    #[inline(never)]
    fn any_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let text = self.reader.text(self.place, &visitor)?;
        visit_text(&self.reader.parser, text, visitor)
    }

    fn float<V: Visitor<'de>>(self, single: bool, visitor: V) -> Result<V::Value> {
        if !single && let Some(number) = self.reader.parser.quick_float(self.place) {
            return visitor.visit_f64(number);
        }
        let Scalar { text, meaning } = self.reader.typed(self.place, &visitor)?;
        let digits = self.reader.parser.str(text);
        match meaning.as_float(digits) {
            Meaning::Float(double) if single => {
                visitor.visit_f32(scalar::as_single(digits, double)?)
            }
            Meaning::Huge => Err(scalar::out_of_range(digits, if single { "f32" } else { "f64" })),
            meaning => visit(&self.reader.parser, Scalar { text, meaning }, visitor),
        }
    }

    #[inline(never)]
    fn any_node<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Self { reader, place } = self;
        if let Some(collection) = reader.parser.quick_open(place, true) {
            return visit_collection(reader, collection, visitor);
        }
        if let Some(word) = reader.parser.quick_word(place) {
            return visit(&reader.parser, Scalar::plain(&reader.parser, word), visitor);
        }
        let start = reader.parser.cursor();
        let node = reader.parser.node(place)?;
        // An alias may lead to a tag. Both are rare, so the node is simply read again.
        if matches!(node.body, Body::Alias(_)) || node.tag.is_some() {
            reader.parser.jump(start);
            return tagged::visit_any(Slot { reader, place }, visitor);
        }
        visit_node(reader, &node, visitor)
    }
}

macro_rules! methods {
    ($($($method:ident($($argument:ty),*))+ => |$slot:ident, $visitor:ident| $body:expr;)*) => {$($(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $(_: $argument,)* $visitor: V) -> Result<V::Value> {
            let $slot = self;
            $body
        }
    )+)*};
}

impl<'de> Deserializer<'de> for Slot<'_, 'de> {
    type Error = Error;

    methods! {
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64()
            => |slot, visitor| slot.integer(false, visitor);
        deserialize_i128() deserialize_u128() => |slot, visitor| slot.integer(true, visitor);
        deserialize_f32() => |slot, visitor| slot.float(true, visitor);
        deserialize_f64() => |slot, visitor| slot.float(false, visitor);
        deserialize_char() deserialize_string() deserialize_identifier()
            => |slot, visitor| slot.deserialize_str(visitor);
        deserialize_bytes() deserialize_byte_buf() => |slot, visitor| tagged::visit_bytes(slot, visitor);
        deserialize_unit_struct(&'static str) => |slot, visitor| slot.deserialize_unit(visitor);
        deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize)
            => |slot, visitor| slot.deserialize_seq(visitor);
        deserialize_enum(&'static str, &'static [&'static str])
            => |slot, visitor| tagged::visit_enum(slot, visitor);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.reader.last_want = Want::Any;
        match self.reader.parser.quick_scalar(self.place) {
            Some(QuickScalar::Integer(number)) => visitor.visit_u64(number),
            Some(QuickScalar::Float(number)) => visitor.visit_f64(number),
            Some(QuickScalar::Bool(value)) => visitor.visit_bool(value),
            Some(QuickScalar::Text(text)) => visitor.visit_borrowed_str(text),
            None => self.any_node(visitor),
        }
    }

    #[inline]
    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.reader.parser.quick_bool(self.place) {
            Some(value) => visitor.visit_bool(value),
            None => self.any_bool(visitor),
        }
    }

    #[inline]
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.reader.last_want = Want::Text;
        match self.reader.parser.quick_text(self.place) {
            Some(text) => visitor.visit_borrowed_str(text),
            None => self.any_str(visitor),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let scalar = self.reader.scalar(self.place, Want::Any, &visitor)?;
        visit(&self.reader.parser, scalar, visitor)
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        if !self.reader.parser.quick_not_null(self.place) && self.reader.pass_null(self.place)? {
            return visitor.visit_none();
        }
        self.place = self.place.wrapped()?;
        visitor.visit_some(self)
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        let place = self.place.wrapped()?;
        let reader = self.reader;
        if name == signal::VERBATIM
            && let Some(text) = reader.verbatim(place, &visitor)?
        {
            return visit_text(&reader.parser, text, visitor);
        }
        // A signal holds for the newtype's content only.
        let outer_block_items = reader.parser.options.block_items_in_flow;
        let outer_strict_strings = reader.strict_strings;
        if name == signal::BLOCK_ITEMS_IN_FLOW && !reader.parser.options.strict {
            reader.parser.options.block_items_in_flow = true;
        }
        reader.strict_strings |= name == signal::STRICT_STRINGS;
        let value = visitor.visit_newtype_struct(Slot { reader, place });
        reader.parser.options.block_items_in_flow = outer_block_items;
        reader.strict_strings = outer_strict_strings;
        value
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let list = self.reader.open::<false>(self.place, false, &visitor)?;
        list::visit(self.reader, list, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let map = self.reader.open::<true>(self.place, true, &visitor)?;
        map::visit::<V, true>(self.reader, map, visitor)
    }

    /// A struct notices repeated keys itself.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let map = self.reader.open::<false>(self.place, true, &visitor)?;
        map::visit::<V, false>(self.reader, map, visitor)
    }

    #[inline]
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.reader.last_want = Want::Any;
        self.reader.parser.skip(self.place)?;
        visitor.visit_unit()
    }
}
