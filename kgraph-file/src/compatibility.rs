//! Whether the files that fit a stored schema still load.

use std::fmt;
use std::path::Path;

use kgraph_core::schema::{Break, breaks_between};
use kgraph_core::{Describe, Mapping, Value, json_schema};

use crate::text::counted;
use crate::{Error, Input, Limits, Refusal};

/// What a change to a format does to the files that are stored in it.
#[derive(Debug, Clone, PartialEq, Eq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Compatibility {
    /// Each way in which a file would no longer load, or would load as something else.
    pub breaks: Vec<Break>,
}

impl Compatibility {
    /// Compares the schema in the file `old`, which may be compressed, with the schema `new`.
    pub fn new(old: impl AsRef<Path>, new: &Value, limits: Limits) -> Result<Self, Error> {
        let file = old.as_ref();
        let no_schema = |why| Error::from(Refusal::NoSchema { file: file.into(), why });
        let old: Value = match Input::open(file, limits).and_then(|input| input.load()) {
            Ok(old) => old,
            Err(error) if error.diagnostics().is_empty() => return Err(error),
            Err(fault) => return Err(no_schema(format!("not a schema: {fault}"))),
        };
        let breaks = breaks_between(&old, new).map_err(|why| no_schema(why.to_string()))?;
        Ok(Self { breaks })
    }
}

impl fmt::Display for Compatibility {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for found in &self.breaks {
            writeln!(f, "{found}")?;
        }
        match self.breaks.len() {
            0 => writeln!(f, "no breaks"),
            count => writeln!(f, "{}", counted(count, "break")),
        }
    }
}

/// For a test: asserts that every file that fits the schema stored at `old` still loads as a `T`,
/// and means the same.
///
/// ```no_run
/// #[derive(kgraph_core::Mapping)]
/// struct Pipeline {
///     lanes: u32,
/// }
///
/// kgraph_file::assert_compatible::<Pipeline>("schemas/1.0.json");
/// ```
///
/// # Panics
///
/// With the list of breaks if there is any, and with the reason if `old` is no schema of kgraph's.
#[track_caller]
pub fn assert_compatible<T: Describe + ?Sized>(old: impl AsRef<Path>) {
    let old = old.as_ref();
    match Compatibility::new(old, &json_schema::<T>(), Limits::default()) {
        Ok(found) if found.breaks.is_empty() => {}
        Ok(found) => panic!("files that fit {} would break:\n{found}", old.display()),
        Err(error) => panic!("{error}"),
    }
}
