//! What a key is called, and what makes two keys one.

use itertools::Itertools;
use kgraph_core::value::resolve::Meaning;
use kgraph_core::{Number, NumberExt, Value, ValueExt};

use super::scalar::{self, Want};
use crate::parse::{Body, Collection, Context, Mark, Node, Parser};
use crate::{Result, tag};

/// The text by which a path names a key. A collection goes by its source.
pub(crate) fn key_name(parser: &mut Parser<'_>, key: Mark) -> String {
    parser.detour(key.cursor, |parser| {
        let Ok(node) = parser.resolved(key.context) else { return String::new() };
        let text = match node.body {
            Body::Scalar(text, _) => parser.str(text),
            Body::Collection(collection) => {
                let start = parser.cursor().at - usize::from(collection.is_bracketed());
                let skipped = parser.skip_members(collection.detached());
                let end = if skipped.is_ok() { parser.cursor().at } else { start };
                parser.source()[start..end].trim()
            }
            Body::Alias(_) => "",
        };
        match node.tag.as_deref().and_then(tag::local) {
            Some(tag) => format!("!{tag} {text}"),
            None => text.to_owned(),
        }
    })
}

/// What a key comes to for a type that asks for it as `want`. Two keys are one if these are equal:
/// `16` and `0x10` are one number, and two strings.
pub(crate) fn identity(parser: &mut Parser<'_>, key: Mark, want: Want) -> Result<Value> {
    parser.detour(key.cursor, |parser| value(parser, key.context, want))
}

// The reader itself would check the keys within a key, and so read twice as often at each level.
fn value(parser: &mut Parser<'_>, context: Context, want: Want) -> Result<Value> {
    let node = parser.resolved(context)?;
    if want == Want::Any
        && let Ok(Some(bytes)) = scalar::binary(parser, &node)
    {
        return Ok(Value::from_bytes(&bytes));
    }
    let content = match node.body {
        Body::Collection(collection) => members(parser, collection, want)?,
        Body::Scalar(text, _) => scalar_value(&node, parser.str(text), want),
        Body::Alias(_) => Value::Null,
    };
    let name = match node.tag.as_deref() {
        Some(tag) if want == Want::Any => tag::kept_name(tag),
        Some(tag) => tag::local(tag).map(str::to_owned),
        None => None,
    };
    Ok(match name {
        Some(name) => content.with_tag(name),
        None => content,
    })
}

fn members(parser: &mut Parser<'_>, collection: Collection, want: Want) -> Result<Value> {
    let mut members = Vec::new();
    parser.each_member(collection, |parser, member| {
        members.push(value(parser, member, want)?);
        Ok(())
    })?;
    if collection.is_map {
        Ok(Value::from_entries(members.into_iter().tuples::<(_, _)>()))
    } else {
        Ok(Value::Sequence(members))
    }
}

fn scalar_value(node: &Node, text: &str, want: Want) -> Value {
    match scalar::meaning(node, text, want).unwrap_or(Meaning::Text) {
        Meaning::Null => Value::Null,
        Meaning::Bool(value) => value.into(),
        other => Number::from_meaning(other, text).map_or_else(|| text.into(), Value::from),
    }
}
