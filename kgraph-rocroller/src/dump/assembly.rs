//! The metadata block of an assembly file.

use std::ops::Range;
use std::path::Path;

use kgraph_file::{Document, Envelope, Error, Input, Limits, Position};
use kgraph_yaml::Location;
use serde::Serialize;

use crate::common_rules::{MORE_METADATA, NO_METADATA};

const OPENING: &str = ".amdgpu_metadata";

/// Assembly for AMD's GPUs, whose document is the YAML of its `.amdgpu_metadata` block.
pub(crate) static ASSEMBLY: Envelope = Envelope {
    name: "assembly",
    extensions: &["s", "amdgcn"],
    recognizes: |text| block(text).is_some(),
    // Within a YAML string, the keys of the block would be indented.
    is_misnamed: |text| block(text).is_some_and(|block| text[block].contains("\namdhsa.")),
    document: only_block,
};

/// Like [`kgraph_file::open`], for assembly too. Such a file gives its metadata, or its kernel's
/// graph or command.
///
/// ```no_run
/// use kgraph_rocroller::KernelGraph;
///
/// let graph: KernelGraph = kgraph_rocroller::open("gemm.s")?;
/// kgraph_rocroller::save("gemm.yaml.gz", &graph)?;
/// # Ok::<(), kgraph_file::Error>(())
/// ```
pub fn open<T: Document>(path: impl AsRef<Path>) -> Result<T, Error> {
    ASSEMBLY.unwrap(Input::open(path, Limits::default())?)?.load()
}

/// Like [`open`], but refuses the keys and names that a `T` does not know, and would keep.
pub fn open_strict<T: Document>(path: impl AsRef<Path>) -> Result<T, Error> {
    ASSEMBLY.unwrap(Input::open(path, Limits::default())?)?.load_strict()
}

/// Like [`kgraph_file::save`], but never writes over assembly, whose code would be lost.
pub fn save<T: Serialize + ?Sized>(path: impl AsRef<Path>, document: &T) -> Result<(), Error> {
    ASSEMBLY.refuse_to_write(path.as_ref())?;
    kgraph_file::save(path, document)
}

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

/// Where the YAML of the first whole block is.
fn block(text: &str) -> Option<Range<usize>> {
    let opening = directive(text, OPENING, 0)?.end;
    let start = opening + text[opening..].find(['\n', '\r'])?;
    Some(start..directive(text, ".end_amdgpu_metadata", start)?.start)
}

fn only_block(text: &str) -> Result<Range<usize>, Error> {
    let message =
        "this assembly has no whole block from `.amdgpu_metadata` to `.end_amdgpu_metadata`";
    let block = block(text).ok_or_else(|| Error::new(&NO_METADATA, message, None))?;
    if let Some(second) = directive(text, OPENING, block.end) {
        let message = "a second metadata block starts here; give each a file of its own";
        let position = Position::Text(Location::new(text, second.end));
        return Err(Error::new(&MORE_METADATA, message, Some(position)));
    }
    Ok(block)
}
