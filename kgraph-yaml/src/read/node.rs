//! One node as a serde `Deserializer`.

use kgraph_core::oddities;
use kgraph_core::signal::{self, TagForm};
use kgraph_core::value::resolve::{Meaning, resolve};
use serde::de::{Deserializer, Expected, Visitor};

use super::scalar::{self, Scalar, Want, visit, visit_text};
use super::untyped::{visit_collection, visit_node};
use super::{NodeDeserializer, Reader, list, map, tagged, text};
use crate::parse::{Body, Collection, Context, Node, QuickScalar, ScalarStyle, Text};
use crate::{Error, Result, tag};

impl Reader<'_> {
    fn scalar(&mut self, context: Context, want: Want, wanted: &dyn Expected) -> Result<Scalar> {
        let node = self.parser.resolved(context)?;
        self.last_want = want;
        match node.body {
            Body::Scalar(text, _) if want != Want::Text || self.is_valid_string(&node, text) => {
                let meaning = scalar::meaning(&node, self.parser.str(text), want)?;
                Ok(Scalar { text, meaning })
            }
            _ => Err(scalar::wrong_type(&self.parser, &node, wanted)),
        }
    }

    fn is_valid_string(&self, node: &Node, text: Text) -> bool {
        if !self.strict_strings && !self.parser.options.literal {
            return true;
        }
        let meaning = scalar::meaning(node, self.parser.str(text), Want::Any);
        if !matches!(meaning, Ok(Meaning::Text)) || node.tag.is_some() {
            self.note_coercion();
        }
        // Nothing but a string can hold a huge number.
        !self.strict_strings || matches!(meaning, Ok(Meaning::Text | Meaning::Huge))
    }

    /// The value that is being loaded will not show what the text has here.
    fn note_coercion(&self) {
        if self.parser.options.literal {
            oddities::note();
        }
    }

    /// A scalar that is wanted as a number or a boolean.
    fn typed(&mut self, context: Context, wanted: &dyn Expected) -> Result<Scalar> {
        match self.parser.quick_word(context) {
            Some(word) => Ok(Scalar::plain(&self.parser, word)),
            None => self.scalar(context, Want::Typed, wanted),
        }
    }

    #[inline(never)]
    fn text(&mut self, context: Context, wanted: &dyn Expected) -> Result<Text> {
        self.last_want = Want::Text;
        let start = self.parser.cursor();
        let takes_any = !self.strict_strings && !self.parser.options.literal;
        match self.parser.quick_flow_scalar(context) {
            Some((text, _)) if takes_any || resolve(self.parser.str(text)) == Meaning::Text => {
                return Ok(text);
            }
            // A scalar that will not do is read again, by the path that has the error for it.
            _ => self.parser.jump(start),
        }
        Ok(self.scalar(context, Want::Text, wanted)?.text)
    }

    /// Consumes the next node if it is a scalar that would be resolved, and gives its text.
    fn verbatim(&mut self, context: Context, wanted: &dyn Expected) -> Result<Option<Text>> {
        if let Some(word) = self.parser.quick_word(context) {
            return Ok(Some(Text::Source(word)));
        }
        let node = self.peek(context)?;
        match node.body {
            Body::Collection(_) => return Ok(None),
            Body::Scalar(_, style) if style != ScalarStyle::Plain && node.tag.is_none() => {
                return Ok(None);
            }
            _ => {}
        }
        // It is not wanted as a string, so `strict_strings` does not apply.
        let strict = std::mem::take(&mut self.strict_strings);
        let text = self.text(context, wanted);
        self.strict_strings = strict;
        text.map(Some)
    }

    /// Opens a mapping or a list, for which null will do as an empty one. `ANY_KEY` says whether the
    /// type could take a collection as a key. Most cannot, and their copy of this calls nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open<const ANY_KEY: bool>(
        &mut self,
        context: Context,
        is_map: bool,
        wanted: &dyn Expected,
    ) -> Result<Collection> {
        match self.quick_open::<ANY_KEY>(context, is_map) {
            Some(collection) => Ok(collection),
            None => self.open_any(context, is_map, wanted),
        }
    }

    /// Unlike a `Result`, this `Option` is returned in a register.
    #[inline(never)]
    fn quick_open<const ANY_KEY: bool>(
        &mut self,
        context: Context,
        is_map: bool,
    ) -> Option<Collection> {
        let start = self.parser.cursor();
        let collection = self.parser.quick_open(context, ANY_KEY)?;
        if collection.is_map != is_map {
            self.parser.jump(start);
            return None;
        }
        Some(collection)
    }

    #[inline(never)]
    fn open_any(
        &mut self,
        context: Context,
        is_map: bool,
        wanted: &dyn Expected,
    ) -> Result<Collection> {
        let node = self.parser.resolved(context)?;
        match node.body {
            Body::Collection(collection) if collection.is_map == is_map => Ok(collection),
            _ if scalar::is_null(&self.parser, &node) => {
                self.note_coercion();
                Ok(Collection::empty(is_map))
            }
            _ => Err(scalar::wrong_type(&self.parser, &node, wanted)),
        }
    }

    /// The next node, which is left to be read.
    pub(super) fn peek(&mut self, context: Context) -> Result<Node> {
        self.parser.detour(self.parser.cursor(), |parser| parser.resolved(context))
    }

    /// Consumes the next node if it is null, and says whether it was.
    fn take_null(&mut self, context: Context) -> Result<bool> {
        if self.parser.detour(self.parser.cursor(), |it| it.quick_open(context, true)).is_some() {
            return Ok(false);
        }
        let node = self.peek(context)?;
        // `!Unit` with nothing after it is a variant, and so `Some`.
        let is_variant = node.tag.as_deref().and_then(tag::local).is_some();
        if is_variant || !scalar::is_null(&self.parser, &node) {
            return Ok(false);
        }
        self.note_coercion();
        self.parser.skip(context)?;
        Ok(true)
    }
}

impl<'de> NodeDeserializer<'_, 'de> {
    #[inline]
    fn integer<V: Visitor<'de>>(self, wide: bool, visitor: V) -> Result<V::Value> {
        match self.reader.parser.quick_integer(self.context) {
            Some(number) => visitor.visit_u64(number),
            None => self.any_integer(wide, visitor),
        }
    }

    #[inline(never)]
    fn any_integer<V: Visitor<'de>>(self, wide: bool, visitor: V) -> Result<V::Value> {
        let Scalar { text, meaning } = self.reader.typed(self.context, &visitor)?;
        let meaning = scalar::as_integer(self.reader.parser.str(text), meaning, wide, &visitor)?;
        visit(&self.reader.parser, Scalar { text, meaning }, visitor)
    }

    #[inline(never)]
    fn any_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let scalar = self.reader.typed(self.context, &visitor)?;
        visit(&self.reader.parser, scalar, visitor)
    }

    #[inline(never)]
    fn any_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let text = self.reader.text(self.context, &visitor)?;
        visit_text(&self.reader.parser, text, visitor)
    }

    fn float<V: Visitor<'de>>(self, single: bool, visitor: V) -> Result<V::Value> {
        if !single && let Some(number) = self.reader.parser.quick_float(self.context) {
            return visitor.visit_f64(number);
        }
        let Scalar { text, meaning } = self.reader.typed(self.context, &visitor)?;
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
        let Self { reader, context } = self;
        if let Some(collection) = reader.parser.quick_open(context, true) {
            return visit_collection(reader, collection, visitor);
        }
        if let Some((text, style)) = reader.parser.quick_flow_scalar(context) {
            let is_plain = style == ScalarStyle::Plain;
            let meaning = if is_plain { resolve(reader.parser.str(text)) } else { Meaning::Text };
            return visit(&reader.parser, Scalar { text, meaning }, visitor);
        }
        if let Some(tag) = reader.parser.quick_tag(context) {
            let form = TagForm::taken_by(&visitor);
            return tagged::visit_quick(reader, tag, form, visitor);
        }
        match reader.parser.resolved_if(context, |_, node| node.tag.is_none())? {
            Some(node) => visit_node(reader, &node, visitor),
            None => tagged::visit_any(NodeDeserializer { reader, context }, visitor),
        }
    }
}

macro_rules! methods {
    ($($($method:ident($($argument:ty),*))+ => |$de:ident, $visitor:ident| $body:expr;)*) => {$($(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $(_: $argument,)* $visitor: V) -> Result<V::Value> {
            let $de = self;
            $body
        }
    )+)*};
}

impl<'de> Deserializer<'de> for NodeDeserializer<'_, 'de> {
    type Error = Error;

    methods! {
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64()
            => |de, visitor| de.integer(false, visitor);
        deserialize_i128() deserialize_u128() => |de, visitor| de.integer(true, visitor);
        deserialize_f32() => |de, visitor| de.float(true, visitor);
        deserialize_f64() => |de, visitor| de.float(false, visitor);
        deserialize_char() deserialize_string() deserialize_identifier()
            => |de, visitor| de.deserialize_str(visitor);
        deserialize_bytes() deserialize_byte_buf() => |de, visitor| tagged::visit_bytes(de, visitor);
        deserialize_unit_struct(&'static str) => |de, visitor| de.deserialize_unit(visitor);
        deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize)
            => |de, visitor| de.deserialize_seq(visitor);
        deserialize_enum(&'static str, &'static [&'static str])
            => |de, visitor| tagged::visit_enum(de, visitor);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.reader.last_want = Want::Any;
        let parser = &mut self.reader.parser;
        if parser.first_of_node().is_ascii_digit() {
            if let Some(number) = parser.quick_integer(self.context) {
                return visitor.visit_u64(number);
            }
            return match parser.quick_float(self.context) {
                Some(number) => visitor.visit_f64(number),
                None => self.any_node(visitor),
            };
        }
        match parser.quick_scalar(self.context) {
            Some(QuickScalar::Null) => visitor.visit_unit(),
            Some(QuickScalar::Negative(number)) => visitor.visit_i64(number),
            Some(QuickScalar::Float(number)) => visitor.visit_f64(number),
            Some(QuickScalar::Bool(value)) => visitor.visit_bool(value),
            Some(QuickScalar::Text(text)) => visitor.visit_borrowed_str(text),
            None => self.any_node(visitor),
        }
    }

    #[inline]
    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.reader.parser.quick_bool(self.context) {
            Some(value) => visitor.visit_bool(value),
            None => self.any_bool(visitor),
        }
    }

    #[inline]
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.reader.last_want = Want::Text;
        match self.reader.parser.quick_text(self.context) {
            Some(text) => visitor.visit_borrowed_str(text),
            None => self.any_str(visitor),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let scalar = self.reader.scalar(self.context, Want::Any, &visitor)?;
        visit(&self.reader.parser, scalar, visitor)
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        if !self.reader.parser.quick_not_null(self.context)
            && self.reader.take_null(self.context)?
        {
            return visitor.visit_none();
        }
        self.context = self.context.wrapped()?;
        visitor.visit_some(self)
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        let context = self.context.wrapped()?;
        let reader = self.reader;
        if name == signal::VERBATIM
            && let Some(text) = reader.verbatim(context, &visitor)?
        {
            return visit_text(&reader.parser, text, visitor);
        }
        if name == signal::LOCATION {
            let start = reader.parser.value_start(reader.parser.mark(context));
            signal::give_location(reader.locator.locate(reader.parser.source(), start));
        }
        if name == signal::TEXT && reader.parser.is_at_root() {
            return text::visit(NodeDeserializer { reader, context }, visitor);
        }
        // A signal holds for the newtype's content only.
        let outer_block_items = reader.parser.options.block_items_in_flow;
        let outer_strict_strings = reader.strict_strings;
        if name == signal::BLOCK_ITEMS_IN_FLOW && !reader.parser.options.strict {
            reader.parser.options.block_items_in_flow = true;
        }
        reader.strict_strings |= name == signal::STRICT_STRINGS;
        let value = visitor.visit_newtype_struct(NodeDeserializer { reader, context });
        reader.parser.options.block_items_in_flow = outer_block_items;
        reader.strict_strings = outer_strict_strings;
        value
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let list = self.reader.open::<false>(self.context, false, &visitor)?;
        list::visit(self.reader, list, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let map = self.reader.open::<true>(self.context, true, &visitor)?;
        map::visit::<V, true>(self.reader, map, &[], visitor)
    }

    /// A struct notices repeated keys itself.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let map = self.reader.open::<false>(self.context, true, &visitor)?;
        map::visit::<V, false>(self.reader, map, fields, visitor)
    }

    #[inline]
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.reader.last_want = Want::Any;
        self.reader.parser.skip(self.context)?;
        visitor.visit_unit()
    }
}
