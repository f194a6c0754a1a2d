//! The bytes of scalars and of the starts of collections, which serde_json and rmp give.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use kgraph_core::tokens::{Scalar, Shape};
use rmp::encode;

pub(super) fn is_finite(scalar: Scalar<'_>) -> bool {
    match scalar {
        Scalar::Single(number) => number.is_finite(),
        Scalar::Double(number) => number.is_finite(),
        _ => true,
    }
}

pub(super) fn write_json(scalar: Scalar<'_>, out: &mut impl Write) -> io::Result<()> {
    let written = match scalar {
        Scalar::Null | Scalar::UnitStruct => serde_json::to_writer(out, &()),
        Scalar::Bool(value) => serde_json::to_writer(out, &value),
        Scalar::Signed(number) => serde_json::to_writer(out, &number),
        Scalar::Unsigned(number) => serde_json::to_writer(out, &number),
        Scalar::WideSigned(number) => serde_json::to_writer(out, &number),
        Scalar::WideUnsigned(number) => serde_json::to_writer(out, &number),
        Scalar::Single(number) => serde_json::to_writer(out, &number),
        Scalar::Double(number) => serde_json::to_writer(out, &number),
        Scalar::Text(text) => serde_json::to_writer(out, text),
        Scalar::Bytes(bytes) => serde_json::to_writer(out, BASE64_STANDARD.encode(bytes).as_str()),
    };
    Ok(written?)
}

pub(super) fn write_message_pack(scalar: Scalar<'_>, out: &mut impl Write) -> io::Result<()> {
    match scalar {
        Scalar::Null => encode::write_nil(out)?,
        // As rmp-serde writes it.
        Scalar::UnitStruct => write_length(Shape::List, 0, out)?,
        Scalar::Bool(value) => encode::write_bool(out, value)?,
        Scalar::Signed(number) => drop(encode::write_sint(out, number)?),
        Scalar::Unsigned(number) => drop(encode::write_uint(out, number)?),
        // MessagePack has no integers of 128 bits, and their bytes represent them.
        Scalar::WideSigned(number) => encode::write_bin(out, &number.to_be_bytes())?,
        Scalar::WideUnsigned(number) => encode::write_bin(out, &number.to_be_bytes())?,
        Scalar::Single(number) => encode::write_f32(out, number)?,
        Scalar::Double(number) => encode::write_f64(out, number)?,
        Scalar::Text(text) => encode::write_str(out, text)?,
        Scalar::Bytes(bytes) => encode::write_bin(out, bytes)?,
    }
    Ok(())
}

/// JSON's opening and closing bracket.
pub(super) fn brackets(shape: Shape) -> [u8; 2] {
    match shape {
        Shape::List => *b"[]",
        Shape::Map => *b"{}",
    }
}

/// Writes the start of a MessagePack collection.
pub(super) fn write_length(shape: Shape, length: usize, out: &mut impl Write) -> io::Result<()> {
    let length = u32::try_from(length).map_err(io::Error::other)?;
    match shape {
        Shape::List => encode::write_array_len(out, length)?,
        Shape::Map => encode::write_map_len(out, length)?,
    };
    Ok(())
}
