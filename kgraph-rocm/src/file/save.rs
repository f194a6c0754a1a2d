//! Saving a document under a name.

use std::io::Write;
use std::path::Path;

use serde::Serialize;

use super::error::io_error;
use super::logic::write_styled;
use super::{Compression, Error, Format, Input, Limits, Refusal, write_file};
use crate::rules;
use crate::tensile::logic::LogicStyle;

/// Saves a document, in the format and with the compression that the file's name says: the
/// counterpart of [`open`](super::open). The file is replaced whole or not at all.
///
/// A name that says no format gets YAML. One that says a format which kgraph does not write, such
/// as `.toml` or `.s`, is refused. A logic file keeps
/// [its style](crate::tensile::logic::LogicFile::to_yaml), behind a pointer too.
///
/// ```no_run
/// use kgraph_rocm::rocroller::KernelGraph;
///
/// let graph: KernelGraph = kgraph_rocm::open("gemm.yaml")?;
/// kgraph_rocm::save("gemm.json.gz", &graph)?;
/// # Ok::<(), kgraph_rocm::file::Error>(())
/// ```
pub fn save<T: Serialize + ?Sized>(path: impl AsRef<Path>, document: &T) -> Result<(), Error> {
    let path = path.as_ref();
    let format = Format::to_write(path)?;
    let logic_style = if format == Format::Yaml { LogicStyle::of(document) } else { None };
    write_compressed(path, &|writer| match &logic_style {
        Some(style) => write_styled(writer, document, style, Limits::default()),
        None => format.write(writer, document, Limits::default()),
    })
}

/// Like [`write_file`], with the compression that the file's name says. An error of the system's
/// names the file. A file that holds assembly is refused, since its code would be lost.
pub fn write_compressed(
    path: &Path,
    write: &dyn Fn(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    if holds_assembly(path) {
        return Err(Refusal::WouldLoseTheRest { file: path.into() }.into());
    }
    let written = write_file(path, |writer| match Compression::of(path) {
        Some(compression) => compression.write(writer, write),
        None => write(writer),
    });
    match written {
        Err(Error::Io(why)) => Err(io_error("write", path, why)),
        other => other,
    }
}

/// Whether a file that its name says nothing of would be read as assembly.
fn holds_assembly(path: &Path) -> bool {
    if Format::of(path).is_some() || !path.is_file() {
        return false;
    }
    match Input::open(path, Limits::default()) {
        Ok(input) => input.format() == Format::Assembly,
        Err(error) => error.diagnostics().iter().any(|it| it.finding.is(&rules::MORE_METADATA)),
    }
}

impl Format {
    /// The format in which a file of this name is written.
    pub fn to_write(path: &Path) -> Result<Self, Error> {
        match (Self::of(path), Self::foreign(path)) {
            (Some(Self::Assembly), _) => Err(Refusal::WritingAssembly.into()),
            (_, Some(extension)) => Err(Refusal::ForeignFormat { extension }.into()),
            (named, None) => Ok(named.unwrap_or(Self::Yaml)),
        }
    }
}
