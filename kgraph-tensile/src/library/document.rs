//! A whole library file (upstream: `MasterSolutionLibrary`).

use std::collections::BTreeSet;

use kgraph_core::{Finding, Mapping, Path, UnknownKeys};
use kgraph_file::rules::INVALID_VALUE;

use super::blob::Blob;
use super::indexed;
use super::solution::Solution;
use super::tree::{Library, LibraryKind};

/// Solutions, and the tree that picks one for a problem and a GPU.
///
/// A file in the indexed layout (`format_version` 2) is expanded on reading, and so is written in
/// the plain one. Where a string belongs, YAML's `false` or `4` is an error: reading it as text
/// would change its type.
///
/// ```no_run
/// use kgraph_tensile::SolutionLibrary;
///
/// let library: SolutionLibrary = kgraph_file::open("TensileLibrary_gfx942.dat")?;
/// for solution in library.solutions() {
///     println!("{} {}", solution.index, solution.name);
/// }
/// # Ok::<(), kgraph_file::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(try_from = StoredLibrary, custom_document)]
pub struct SolutionLibrary {
    /// Free text.
    pub version: Option<String>,
    /// 1, if the file stated that.
    format_version: Option<i32>,
    /// The solutions.
    solutions: Vec<Solution>,
    /// The tree.
    pub library: Library,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

impl SolutionLibrary {
    /// Makes a library.
    pub fn new(solutions: Vec<Solution>, library: impl Into<Library>) -> Self {
        Self {
            version: None,
            format_version: None,
            solutions,
            library: library.into(),
            unknown: UnknownKeys::default(),
        }
    }

    /// The solutions.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// The solutions, to change.
    pub fn solutions_mut(&mut self) -> &mut Vec<Solution> {
        &mut self.solutions
    }

    /// The names of the files that its placeholders have, which are beside its own.
    pub fn placeholders(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        self.library.walk(|library, _, _| {
            if let LibraryKind::Placeholder { value } = &library.kind {
                names.insert(value.as_str());
            }
        });
        names
    }
}

/// A library's file in either layout. The schema has these keys.
#[derive(Mapping)]
#[kgraph(rename = "SolutionLibrary", strict_strings)]
pub(super) struct StoredLibrary {
    /// Free text.
    version: Option<String>,
    /// 1, or 2 for the indexed layout.
    format_version: Option<i32>,
    /// The solutions. Only the indexed layout does without this key.
    solutions: Option<Vec<Solution>>,
    /// In the indexed layout, the solutions in MessagePack, end to end.
    solutions_blob: Option<Blob>,
    /// In the indexed layout, each solution's index, offset and length.
    solutions_index: Option<Vec<usize>>,
    /// The tree.
    library: Library,
    #[kgraph(unknown)]
    unknown: UnknownKeys,
}

impl StoredLibrary {
    /// The library in the plain layout. `max_depth` limits the nesting within a blob.
    pub(super) fn expand(self, max_depth: usize) -> Result<SolutionLibrary, Finding> {
        let invalid = |message: &str| Err(INVALID_VALUE.at(Path::default(), message));
        let solutions = match (
            self.format_version,
            self.solutions,
            self.solutions_blob,
            self.solutions_index,
        ) {
            (None | Some(..=1), Some(solutions), None, None) => solutions,
            (Some(2), None, Some(Blob(blob)), Some(index)) => {
                indexed::unpack(&blob, &index, max_depth)?
            }
            (None | Some(..=1), None, ..) => return invalid("missing key `solutions`"),
            (Some(version @ 3..), ..) => {
                return invalid(&format!(
                    "`format_version` {version} is newer than 2, the last that is known"
                ));
            }
            _ => {
                return invalid(
                    "`format_version` 2 takes a binary `solutions_blob` and a `solutions_index` \
                     in place of `solutions`",
                );
            }
        };
        Ok(SolutionLibrary {
            version: self.version,
            format_version: self.format_version.filter(|&version| version != 2),
            solutions,
            library: self.library,
            unknown: self.unknown,
        })
    }
}

/// Expands within the default limit on depth, which is all that `Deserialize` can know of.
impl TryFrom<StoredLibrary> for SolutionLibrary {
    type Error = String;

    fn try_from(stored: StoredLibrary) -> Result<Self, String> {
        stored.expand(kgraph_yaml::Options::DEPTH).map_err(|fault| fault.message)
    }
}
