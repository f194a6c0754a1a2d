//! MessagePack's framing: whether bytes are one whole value.

use crate::{Diagnostic, Position, rules};
use kgraph_core::{Path, Rule};
use rmp::Marker;

/// Why bytes are not one sound value.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub(crate) offset: usize,
    /// The rule that they break.
    pub rule: &'static Rule,
    pub(crate) message: String,
    pub(crate) path: Path,
}

impl Fault {
    pub(super) fn new(offset: usize, rule: &'static Rule, message: String) -> Self {
        Self { offset, rule, message, path: Path::default() }
    }
}

impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Self {
        Self::new(fault.rule.at(fault.path, fault.message), Some(Position::Byte(fault.offset)))
    }
}

/// The start of a value.
pub(super) struct Head {
    /// Where its members, or else the next value, start.
    pub(super) end: usize,
    /// Keys count as members.
    pub(super) members: usize,
    pub(super) is_map: bool,
}

/// What skipping a value has shown.
#[derive(Debug)]
pub struct Scanned {
    pub(super) end: usize,
    pub(crate) has_nil_or_binary: bool,
}

#[inline]
pub(super) fn head(bytes: &[u8], offset: usize) -> Result<Head, Fault> {
    let fault = |message: String| Fault::new(offset, &rules::SYNTAX, message);
    let cut_short =
        || fault("the MessagePack ends in the middle of a value; is the file cut short?".into());
    let marker = Marker::from_u8(*bytes.get(offset).ok_or_else(cut_short)?);
    // The bytes of a length field or else the length itself, and the members that each unit has.
    let (field, fixed, members_each) = match marker {
        Marker::FixPos(_) | Marker::FixNeg(_) | Marker::Null | Marker::True | Marker::False => {
            (0, 0, 0)
        }
        Marker::U8 | Marker::I8 => (0, 1, 0),
        Marker::U16 | Marker::I16 => (0, 2, 0),
        Marker::U32 | Marker::I32 | Marker::F32 => (0, 4, 0),
        Marker::U64 | Marker::I64 | Marker::F64 => (0, 8, 0),
        Marker::FixStr(length) => (0, length, 0),
        Marker::Str8 | Marker::Bin8 => (1, 0, 0),
        Marker::Str16 | Marker::Bin16 => (2, 0, 0),
        Marker::Str32 | Marker::Bin32 => (4, 0, 0),
        Marker::FixArray(length) => (0, length, 1),
        Marker::Array16 => (2, 0, 1),
        Marker::Array32 => (4, 0, 1),
        Marker::FixMap(length) => (0, length, 2),
        Marker::Map16 => (2, 0, 2),
        Marker::Map32 => (4, 0, 2),
        _ => {
            return Err(fault(format!(
                "the byte {:#04x} starts no plain MessagePack value; is the file corrupt?",
                bytes[offset]
            )));
        }
    };
    let start = offset + 1 + field;
    let digits = bytes.get(offset + 1..start).ok_or_else(cut_short)?;
    let length =
        digits.iter().fold(usize::from(fixed), |length, &digit| length << 8 | usize::from(digit));
    let least = length.saturating_mul(members_each.max(1));
    let left = bytes.len() - start;
    if least > left {
        let unit = if members_each == 0 { "bytes" } else { "members" };
        return Err(fault(format!(
            "a length field promises {length} {unit}, but only {left} bytes follow; the file is cut short or corrupt"
        )));
    }
    let is_string =
        matches!(marker, Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32);
    // Nearly all strings are short and ASCII, which is quicker to see.
    let is_text = |string: &[u8]| string.is_ascii() || str::from_utf8(string).is_ok();
    if is_string && !is_text(&bytes[start..start + length]) {
        let message = "this MessagePack string is not UTF-8; is the file corrupt?";
        return Err(Fault::new(offset, &rules::ENCODING, message.into()));
    }
    Ok(Head {
        end: start + if members_each == 0 { length } else { 0 },
        members: length * members_each,
        is_map: members_each == 2,
    })
}

/// A short cut for most of a library: booleans, small unsigned integers and short ASCII strings.
#[inline]
fn size_of_short_scalar(bytes: &[u8], offset: usize) -> Option<usize> {
    // Near the end there is no such chunk, and so no short cut.
    let [marker, rest @ ..] = bytes.get(offset..)?.first_chunk::<33>()?;
    match marker {
        0x00..=0x7f | 0xc2 | 0xc3 => Some(1),
        0xcc => Some(2),
        0xcd => Some(3),
        0xa0..=0xbf => {
            let length = usize::from(marker & 0x1f);
            (ascii_length(rest) >= length).then_some(1 + length)
        }
        _ => None,
    }
}

/// How many of the first bytes are ASCII, found eight at a time.
#[inline]
fn ascii_length(bytes: &[u8; 32]) -> usize {
    for (index, word) in bytes.as_chunks().0.iter().enumerate() {
        let high_bits = u64::from_le_bytes(*word) & u64::from_le_bytes([0x80; 8]);
        if high_bits != 0 {
            return 8 * index + high_bits.trailing_zeros() as usize / 8;
        }
    }
    bytes.len()
}

/// Skips the value at `offset`.
pub(super) fn skip(bytes: &[u8], mut offset: usize, max_depth: usize) -> Result<Scanned, Fault> {
    let mut has_nil_or_binary = false;
    let mut left = 1_usize;
    let mut outer = Vec::new();
    loop {
        while left == 0 {
            let Some(more) = outer.pop() else {
                return Ok(Scanned { end: offset, has_nil_or_binary });
            };
            left = more;
        }
        left -= 1;
        if let Some(size) = size_of_short_scalar(bytes, offset) {
            offset += size;
            continue;
        }
        let Head { end, members, .. } = head(bytes, offset)?;
        has_nil_or_binary |= matches!(
            Marker::from_u8(bytes[offset]),
            Marker::Null | Marker::Bin8 | Marker::Bin16 | Marker::Bin32
        );
        if members > 0 {
            if outer.len() >= max_depth {
                let message =
                    format!("collections nest deeper than {max_depth} levels; raise `max_depth`");
                return Err(Fault::new(offset, &rules::MAX_DEPTH, message));
            }
            outer.push(std::mem::replace(&mut left, members));
        }
        offset = end;
    }
}

/// Makes sure that the bytes are one value, so that a reader can trust its lengths and its depth.
pub fn scan(bytes: &[u8], max_depth: usize) -> Result<Scanned, Fault> {
    let scanned = skip(bytes, 0, max_depth)?;
    if scanned.end == bytes.len() {
        return Ok(scanned);
    }
    let message = format!(
        "{} bytes follow the MessagePack value; is the file corrupt, or in another format?",
        bytes.len() - scanned.end
    );
    Err(Fault::new(scanned.end, &rules::SYNTAX, message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_passes_only_what_the_full_path_passes() {
        for marker in 0..=u8::MAX {
            // One byte that is not UTF-8, at each index in or after the value.
            for bad in 1..40 {
                let mut bytes = [b'a'; 40];
                bytes[0] = marker;
                bytes[bad] = 0xff;
                if let Some(size) = size_of_short_scalar(&bytes, 0) {
                    let head = head(&bytes, 0).unwrap();
                    assert_eq!((head.end, head.members), (size, 0), "{marker:#x}, {bad}");
                }
            }
        }
        assert_eq!(size_of_short_scalar(&[[0xa3].as_slice(), &[b'a'; 32]].concat(), 0), Some(4));
    }
}
