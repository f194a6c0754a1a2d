//! Handing a node to a visitor that takes any type.

use serde::de::Visitor;

use super::scalar::{self, Scalar, Want, visit};
use super::{Reader, list, map};
use crate::Result;
use crate::parse::{Body, Collection, Node, Text};

pub(super) fn visit_collection<'de, V: Visitor<'de>>(
    reader: &mut Reader<'de>,
    collection: Collection,
    visitor: V,
) -> Result<V::Value> {
    if collection.is_map {
        map::visit::<V, true>(reader, collection, &[], visitor)
    } else {
        list::visit(reader, collection, visitor)
    }
}

pub(super) fn visit_node<'de, V: Visitor<'de>>(
    reader: &mut Reader<'de>,
    node: &Node,
    visitor: V,
) -> Result<V::Value> {
    let text = match node.body {
        Body::Collection(collection) => return visit_collection(reader, collection, visitor),
        Body::Scalar(text, _) => text,
        Body::Alias(name) => Text::Source(name),
    };
    let meaning = scalar::meaning(node, reader.parser.str(text), Want::Any)?;
    visit(&reader.parser, Scalar { text, meaning }, visitor)
}
