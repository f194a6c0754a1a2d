//! Saving a document under a name.

use std::io::Write;
use std::path::Path;

use serde::Serialize;

use super::{system, write_file};
use crate::{Compression, Error, Format, Input, Limits};

/// Saves a document, in the format and with the compression that the file's name says: the
/// counterpart of [`open`](crate::open). The file is replaced whole or not at all.
///
/// A name that says no format gets YAML. One that says a format which kgraph does not write, such
/// as `.toml`, is refused.
///
/// If the file is YAML of the same type and has comments or anchors, it is edited, and keeps them.
pub fn save<T: Serialize + ?Sized>(path: impl AsRef<Path>, document: &T) -> Result<(), Error> {
    let path = path.as_ref();
    let format = Format::to_write(path)?;
    if format == Format::Yaml
        && let Some(old) = existing(path)
        && let Some(text) = old.overwritten(document)?
    {
        return write_compressed(path, &|writer| old.write_encoded(&text, writer));
    }
    write_compressed(path, &|writer| format.write(writer, document, Limits::default()))
}

/// The file that writing to a path would replace, if there is one and it can be read.
fn existing(path: &Path) -> Option<Input> {
    let is_replaced = path.is_file() && system::open_descriptor(path).ok()?.is_none();
    is_replaced.then(|| Input::open(path, Limits::default()).ok())?
}

/// Like [`write_file`], with the compression that the file's name says. An error of the system's
/// names the file.
pub fn write_compressed(
    path: &Path,
    write: &dyn Fn(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    match write_file(path, |writer| Compression::write_for(path, writer, write)) {
        Err(Error::Io(why)) => Err(Error::io("write", path, why)),
        other => other,
    }
}
