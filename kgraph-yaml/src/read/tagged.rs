//! What tags mean to serde: enum variants and binary data.

use kgraph_core::signal::TagForm;
use serde::de::value::MapAccessDeserializer;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer, MapAccess,
    VariantAccess, Visitor,
};

use super::scalar::{binary, visit_text};
use super::untyped::visit_node;
use super::{NodeDeserializer, Reader, map};
use crate::parse::{Body, Context, QuickTag, Text};
use crate::tag::{self, CORE};
use crate::{Error, Result};

/// `deserialize_any`, for a node that may have a tag.
#[cold]
pub(super) fn visit_any<'de, V: Visitor<'de>>(
    de: NodeDeserializer<'_, 'de>,
    visitor: V,
) -> Result<V::Value> {
    let tag = de.reader.peek(de.context)?.tag.unwrap_or_default();
    let form = TagForm::taken_by(&visitor);
    let is_binary = tag.strip_prefix(CORE) == Some("binary");
    let name = match form {
        TagForm::Any | TagForm::Entry if is_binary => return visit_bytes(de, visitor),
        TagForm::Any => tag::kept_name(&tag),
        TagForm::Entry | TagForm::Variant => tag::local(&tag).map(str::to_owned),
        TagForm::None => None,
    };
    match name {
        Some(name) if form == TagForm::Entry => visitor.visit_map(Tagged::new(name, de)),
        Some(name) => visitor.visit_enum(Tagged::new(name, de)),
        None => {
            let node = de.reader.parser.resolved(de.context)?;
            visit_node(de.reader, &node, visitor)
        }
    }
}

/// Hands over a tag that the parser has consumed, and the content after it.
pub(super) fn visit_quick<'de, V: Visitor<'de>>(
    reader: &mut Reader<'de>,
    tag: QuickTag,
    form: TagForm,
    visitor: V,
) -> Result<V::Value> {
    let name = reader.parser.str(Text::Source(tag.name)).to_owned();
    let content = reader.parser.mark(tag.content);
    let de = NodeDeserializer { reader, context: tag.content };
    let value = match form {
        TagForm::Any | TagForm::Variant => visitor.visit_enum(Tagged::new(name, de)),
        TagForm::Entry => visitor.visit_map(Tagged::new(name, de)),
        TagForm::None => de.deserialize_any(visitor),
    }?;
    reader.skip_if_unread(content)?;
    Ok(value)
}

/// Takes `!!binary`, a list of numbers, or the bytes of a string.
pub(super) fn visit_bytes<'de, V: Visitor<'de>>(
    de: NodeDeserializer<'_, 'de>,
    visitor: V,
) -> Result<V::Value> {
    let node = de.reader.parser.resolved(de.context)?;
    de.reader.last_want = super::Want::Any;
    match (binary(&de.reader.parser, &node)?, node.body) {
        (Some(bytes), _) => visitor.visit_byte_buf(bytes),
        (None, Body::Scalar(text, _)) => visit_text(&de.reader.parser, text, visitor),
        (None, _) => visit_node(de.reader, &node, visitor),
    }
}

/// Takes `!Variant payload`, `{Variant: payload}`, or a unit variant's name.
pub(super) fn visit_enum<'de, V: Visitor<'de>>(
    de: NodeDeserializer<'_, 'de>,
    visitor: V,
) -> Result<V::Value> {
    let parser = &mut de.reader.parser;
    de.reader.last_want = super::Want::Text;
    if let Some(name) = parser.quick_text(de.context) {
        return visitor.visit_enum(name.into_deserializer());
    }
    if let Some((name, _)) = parser.quick_flow_scalar(de.context) {
        return visitor.visit_enum(parser.str(name).into_deserializer());
    }
    if let Some(tag) = parser.quick_tag(de.context) {
        return visit_quick(de.reader, tag, TagForm::Variant, visitor);
    }
    let node = de.reader.peek(de.context)?;
    if let Some(name) = node.tag.as_deref().and_then(tag::local) {
        return visitor.visit_enum(Tagged::new(name.to_owned(), de));
    }
    let node = de.reader.parser.resolved(de.context)?;
    match node.body {
        Body::Scalar(text, _) => visitor.visit_enum(de.reader.parser.str(text).into_deserializer()),
        Body::Collection(entry) if entry.is_map => {
            map::visit::<_, false>(de.reader, entry, &[], OneEntry { visitor })
        }
        _ => Err(super::scalar::wrong_type(&de.reader.parser, &node, &visitor)),
    }
}

/// Hands a mapping of one entry to an enum's visitor, as a variant and its payload.
struct OneEntry<V> {
    visitor: V,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for OneEntry<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.visitor.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.visitor.visit_enum(MapAccessDeserializer::new(map))
    }
}

/// A tag's name, until it has been read, and its node.
struct Tagged<'r, 'de> {
    name: Option<String>,
    payload: NodeDeserializer<'r, 'de>,
}

impl<'r, 'de> Tagged<'r, 'de> {
    fn new(name: String, mut payload: NodeDeserializer<'r, 'de>) -> Self {
        payload.context = payload.context.with_tag_taken();
        Self { name: Some(name), payload }
    }
}

impl<'de> MapAccess<'de> for Tagged<'_, 'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(name) = self.name.take() else { return Ok(None) };
        seed.deserialize(name.into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let context = std::mem::replace(&mut self.payload.context, Context::ABSENT);
        seed.deserialize(NodeDeserializer { reader: self.payload.reader, context })
    }
}

impl<'r, 'de> EnumAccess<'de> for Tagged<'r, 'de> {
    type Error = Error;
    type Variant = NodeDeserializer<'r, 'de>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, NodeDeserializer<'r, 'de>)> {
        let name = IntoDeserializer::<Error>::into_deserializer(self.name.unwrap_or_default());
        Ok((seed.deserialize(name)?, self.payload))
    }
}

impl<'de> VariantAccess<'de> for NodeDeserializer<'_, 'de> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        Deserialize::deserialize(self)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_struct("", fields, visitor)
    }
}
