//! Where the files are that a Tensile library's placeholders name.

use std::path::{Path, PathBuf};

use kgraph_core::text::{abridged, printable};
use kgraph_file::{Compression, Error, Format, Input, Limits};

use super::rules::entries::PLACEHOLDER;

/// All that is needed of a file to find its shards, which is little beside its content.
#[derive(Debug)]
pub(crate) struct Shards {
    parent: PathBuf,
    extension: String,
    pub(crate) limits: Limits,
}

impl Shards {
    pub(crate) fn new(input: &Input) -> Self {
        let parent = input.path();
        let plain = match Compression::from_path(parent) {
            Some(_) => parent.with_extension(""),
            None => parent.to_owned(),
        };
        let extension = match (Format::from_path(&plain).and(plain.extension()), input.format()) {
            (Some(own), _) => own.to_string_lossy().into_owned(),
            (None, Format::MessagePack) => "dat".into(),
            (None, _) => "yaml".into(),
        };
        Self { parent: parent.to_owned(), extension, limits: input.limits() }
    }

    pub(crate) fn open(&self, name: &str) -> Result<Input, Error> {
        Input::open(self.find(name)?, self.limits)
    }

    /// The file of a placeholder: beside its parent, with the same extension, perhaps compressed.
    pub(crate) fn find(&self, name: &str) -> Result<PathBuf, Error> {
        if Path::new(name).file_name().is_none_or(|file| file != name) {
            let message = format!("`{}` is not the name of a file", abridged(name));
            return Err(Error::new(&PLACEHOLDER, message, None));
        }
        let extension = &self.extension;
        for compression in [".zlib", "", ".gz"] {
            let path = self.parent.with_file_name(format!("{name}.{extension}{compression}"));
            if path.is_file() {
                return Ok(path);
            }
        }
        // Real names are long, and differ at their ends.
        let message = format!("there is no file `{}.{extension}` beside this one", shown(name));
        Err(Error::new(&PLACEHOLDER, message, None))
    }
}

/// A name in whole, unless no file could have one so long.
fn shown(name: &str) -> String {
    const LONGEST_FILE_NAME: usize = 255;
    if name.len() > LONGEST_FILE_NAME { abridged(name) } else { printable(name).into_owned() }
}
