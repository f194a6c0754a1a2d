//! Handing a scalar to a visitor, as the type that was asked for.

use base64::prelude::{BASE64_STANDARD, Engine};
use kgraph_core::text::abridged;
use kgraph_core::value::resolve::{self, Meaning, resolve};
use kgraph_core::{ErrorExt, Number};
use serde::de::{Deserializer, Error as _, Expected, Unexpected, Visitor};

use crate::parse::{Body, Leniency, Node, Parser, Span, Text};
use crate::tag::CORE;
use crate::{Error, ErrorKind, Result, ScalarStyle};

/// What a type asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Want {
    Any,
    Text,
    /// A number or a boolean, which may be in quotes.
    Typed,
}

/// A scalar that has been read.
#[derive(Clone, Copy)]
pub(super) struct Scalar {
    pub(super) text: Text,
    pub(super) meaning: Meaning,
}

impl Scalar {
    /// A plain scalar with no tag.
    #[inline]
    pub(super) fn plain(parser: &Parser<'_>, word: Span) -> Self {
        let text = Text::Source(word);
        Self { text, meaning: resolve(parser.str(text)) }
    }
}

/// What a scalar node means.
pub(super) fn meaning(node: &Node, text: &str, want: Want) -> Result<Meaning> {
    let plain = matches!(node.body, Body::Scalar(_, ScalarStyle::Plain));
    let core = node.tag.as_deref().map(|tag| tag.strip_prefix(CORE).unwrap_or(tag));
    let meaning = match (want, core) {
        (Want::Text, _) | (Want::Any, Some("str" | "!" | "binary")) => return Ok(Meaning::Text),
        (_, Some("null" | "bool" | "int" | "float")) => resolve(text),
        // The type says that this is a number or a boolean, so quotes make no difference.
        (Want::Typed, _) if !text.is_empty() => return Ok(resolve(text)),
        _ => return Ok(if plain { resolve(text) } else { Meaning::Text }),
    };
    // A tag has stated the type, and the text has to fit it.
    let is_integer = matches!(meaning, Meaning::Unsigned(_) | Meaning::Negative(_) | Meaning::Wide);
    let fitting = match (core, meaning) {
        (Some("null"), Meaning::Null) | (Some("bool"), Meaning::Bool(_)) => Some(meaning),
        (Some("int"), _) if is_integer => Some(meaning),
        (Some("float"), _) => resolve::float(text).map(Meaning::Float),
        _ => None,
    };
    let tag = || format!("a value for the tag `!!{}`", core.unwrap_or_default());
    fitting.ok_or_else(|| Error::invalid_value(Unexpected::Str(text), &tag().as_str()))
}

#[inline]
pub(super) fn visit_text<'de, V: Visitor<'de>>(
    parser: &Parser<'de>,
    text: Text,
    visitor: V,
) -> Result<V::Value> {
    match parser.borrowed_str(text) {
        Some(text) => visitor.visit_borrowed_str(text),
        None => visitor.visit_str(parser.str(text)),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn visit<'de, V: Visitor<'de>>(
    parser: &Parser<'de>,
    Scalar { text, meaning }: Scalar,
    visitor: V,
) -> Result<V::Value> {
    match meaning {
        Meaning::Text => visit_text(parser, text, visitor),
        Meaning::Null => visitor.visit_unit(),
        Meaning::Bool(value) => visitor.visit_bool(value),
        Meaning::Unsigned(number) => visitor.visit_u64(number),
        Meaning::Negative(number) => visitor.visit_i64(number),
        Meaning::Float(number) => visitor.visit_f64(number),
        Meaning::Wide => visit_wide(parser.str(text), visitor),
        Meaning::Huge => visit_huge(parser, text, visitor),
    }
}

#[cold]
fn visit_wide<'de, V: Visitor<'de>>(text: &str, visitor: V) -> Result<V::Value> {
    text.parse::<Number>()?.deserialize_any(visitor)
}

/// No type of serde's holds the number, and as a string or an infinity it would be another value.
/// serde_yaml settles for that.
#[cold]
fn visit_huge<'de, V: Visitor<'de>>(
    parser: &Parser<'de>,
    text: Text,
    visitor: V,
) -> Result<V::Value> {
    let digits = parser.str(text);
    if !resolve::is_huge_float_text(digits) {
        if parser.options.like_serde_yaml && !parser.options.strict {
            return match resolve::float(digits) {
                Some(nearest) => visitor.visit_f64(nearest),
                None => visit_text(parser, text, visitor),
            };
        }
        let range = if resolve::is_integer(digits) { "128 bits" } else { "f64" };
        return Err(out_of_range(digits, &format!("{range}; quote it if it is a string")));
    }
    if parser.options.strict {
        return Err(Leniency::HugeFloat.error());
    }
    visit_text(parser, text, visitor)
}

/// Whether a node is a float that only leniency makes a string.
pub(crate) fn huge_float_as_text(parser: &Parser<'_>, node: &Node) -> bool {
    let Body::Scalar(text, _) = node.body else { return false };
    let text = parser.str(text);
    resolve::is_huge_float_text(text) && matches!(meaning(node, text, Want::Any), Ok(Meaning::Huge))
}

#[cold]
pub(super) fn out_of_range(text: &str, range: &str) -> Error {
    let message = format!("`{}` is out of range for {range}", abridged(text));
    Error::new(ErrorKind::InvalidValue, message)
}

/// Refuses, with the reason, digits that an integer type would otherwise see as something else.
pub(super) fn as_integer(
    text: &str,
    meaning: Meaning,
    wide: bool,
    wanted: &dyn Expected,
) -> Result<Meaning> {
    let meaning = meaning.as_integer(text);
    let message = match meaning {
        Meaning::Text if resolve::has_leading_zero(text) => {
            "is octal to YAML 1.1 and decimal to YAML 1.2; drop the zero, or write `0o`".into()
        }
        Meaning::Huge if resolve::is_integer(text) => format!("is out of range for {wanted}"),
        Meaning::Wide if !wide => format!("is out of range for {wanted}"),
        _ => return Ok(meaning),
    };
    Err(Error::new(ErrorKind::InvalidValue, format!("integer `{}` {message}", abridged(text))))
}

/// Rounds the digits once, rather than by way of the `f64` that they gave.
pub(super) fn as_single(text: &str, double: f64) -> Result<f32> {
    let single = text.parse().unwrap_or(double as f32);
    if single.is_finite() != double.is_finite() {
        return Err(out_of_range(text, "f32"));
    }
    Ok(single)
}

/// The error for a node of another type than was wanted.
#[cold]
pub(super) fn wrong_type(parser: &Parser<'_>, node: &Node, wanted: &dyn Expected) -> Error {
    let found = match node.body {
        Body::Scalar(text, _) => match meaning(node, parser.str(text), Want::Any) {
            Ok(Meaning::Null) => Unexpected::Unit,
            Ok(Meaning::Bool(value)) => Unexpected::Bool(value),
            Ok(Meaning::Unsigned(number)) => Unexpected::Unsigned(number),
            Ok(Meaning::Negative(number)) => Unexpected::Signed(number),
            Ok(Meaning::Float(number)) => Unexpected::Float(number),
            _ => Unexpected::Str(parser.str(text)),
        },
        Body::Collection(collection) if collection.is_map => Unexpected::Map,
        _ => Unexpected::Seq,
    };
    Error::invalid_type(found, wanted)
}

/// The bytes of a node that has the tag `!!binary`.
pub(super) fn binary(parser: &Parser<'_>, node: &Node) -> Result<Option<Vec<u8>>> {
    let core = node.tag.as_deref().and_then(|tag| tag.strip_prefix(CORE));
    if core != Some("binary") {
        return Ok(None);
    }
    let Body::Scalar(text, _) = node.body else { return Ok(None) };
    let digits: String = parser.str(text).split_ascii_whitespace().collect();
    let malformed =
        |why| Error::new(ErrorKind::InvalidValue, format!("`!!binary` needs base64: {why}"));
    BASE64_STANDARD.decode(digits).map(Some).map_err(malformed)
}

/// Whether a node is null, with no tag that makes it something else.
pub(super) fn is_null(parser: &Parser<'_>, node: &Node) -> bool {
    let Body::Scalar(text, _) = node.body else { return false };
    matches!(meaning(node, parser.str(text), Want::Any), Ok(Meaning::Null))
}
