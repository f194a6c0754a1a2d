//! The metadata block of an assembly file.

use std::ops::Range;

use kgraph_yaml::Location;

use super::{Error, Position};
use crate::rules;

const OPENING: &str = ".amdgpu_metadata";

/// From the start of the next line that has this directive alone, to the directive.
fn directive(text: &str, name: &str, from: usize) -> Option<Range<usize>> {
    let mut found =
        memchr::memmem::find_iter(&text.as_bytes()[from..], name).map(|offset| from + offset);
    found.find_map(|offset| {
        let before = text[..offset].trim_end_matches([' ', '\t', '\u{feff}']);
        let alone = (before.is_empty() || before.ends_with(['\n', '\r']))
            && !text[offset + name.len()..].starts_with(|c: char| !c.is_whitespace());
        alone.then_some(before.len()..offset)
    })
}

/// Where the YAML of the first whole block stands.
pub(super) fn block(text: &str) -> Option<Range<usize>> {
    let opening = directive(text, OPENING, 0)?.end;
    let start = opening + text[opening..].find(['\n', '\r'])?;
    Some(start..directive(text, ".end_amdgpu_metadata", start)?.start)
}

/// Whether a text that was taken for YAML is assembly. Within a YAML string, the keys of the block
/// would be indented.
pub(super) fn is_misnamed(text: &str) -> bool {
    block(text).is_some_and(|block| text[block].contains("\namdhsa."))
}

/// What an assembly file has outside its metadata block.
pub(super) fn code(text: &str) -> Option<String> {
    let block = block(text)?;
    Some([&text[..block.start], "\n", &text[block.end..]].concat().replace('\u{feff}', ""))
}

/// The YAML of an assembly file, after as many empty lines as stand before it.
pub(super) fn metadata(text: &str) -> Result<String, Error> {
    let message =
        "this assembly has no whole block from `.amdgpu_metadata` to `.end_amdgpu_metadata`";
    let block = block(text).ok_or_else(|| Error::new(&rules::NO_METADATA, message, None))?;
    if let Some(second) = directive(text, OPENING, block.end) {
        let message = "a second metadata block starts here; give each a file of its own";
        let position = Position::Text(Location::of(text, second.end));
        return Err(Error::new(&rules::MORE_METADATA, message, Some(position)));
    }
    Ok("\n".repeat(Location::of(text, block.start).line() - 1) + &text[block])
}
