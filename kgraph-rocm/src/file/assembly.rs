//! The metadata block of an assembly file.

use kgraph_yaml::Location;

/// The YAML of an assembly file, after as many empty lines as stand before it.
pub(super) fn metadata_block(text: &str) -> Option<String> {
    let directive = |name: &str, from: usize| {
        let mut found =
            memchr::memmem::find_iter(&text.as_bytes()[from..], name).map(|offset| from + offset);
        found.find_map(|offset| {
            let before = text[..offset].trim_end_matches([' ', '\t', '\u{feff}']);
            let alone = (before.is_empty() || before.ends_with(['\n', '\r']))
                && !text[offset + name.len()..].starts_with(|c: char| !c.is_whitespace());
            alone.then_some((before.len(), offset))
        })
    };
    let opening = directive(".amdgpu_metadata", 0)?.1;
    let start = opening + text[opening..].find(['\n', '\r'])?;
    let end = directive(".end_amdgpu_metadata", start)?.0;
    Some("\n".repeat(Location::of(text, start).line() - 1) + &text[start..end])
}
