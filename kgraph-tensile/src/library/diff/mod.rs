//! What changed between two libraries, by size and kernel.
//!
//! Each library is taken apart into what a logic file has, so that one code compares both kinds.

mod attributes;
mod kernels;
mod name;
mod picks;
mod tables;

use foldhash::HashMap;
use kgraph_core::{Error, Path, Value, ValueExt, to_value};
use kgraph_file::diff::{Changes, Exact};

use self::kernels::KnownKernels;
pub(crate) use self::picks::{Picked, compare_picks};
use self::tables::SizeTable;
use super::{Solution, SolutionIndex, SolutionLibrary};
use crate::logic::retune::{Retune, Side, differences};
use crate::logic::{Contents, Position};

impl Retune {
    /// Compares two versions of a library's file. The shards that it names are not opened.
    pub fn between_libraries(
        mut before: SolutionLibrary,
        mut after: SolutionLibrary,
    ) -> Result<Self, Error> {
        let old_solutions = std::mem::take(before.solutions_mut());
        let new_solutions = std::mem::take(after.solutions_mut());
        let mut known = KnownKernels::default();
        let before = Parts::new(before, &old_solutions, &mut known)?;
        let after = Parts::new(after, &new_solutions, &mut known)?;
        let (mut old, mut new) = Side::pair(&before.kernels, &after.kernels);
        before.describe(&mut old);
        after.describe(&mut new);

        let attributes = |from, to| {
            let mut found = differences(before.isa(from), after.isa(to));
            found.retain(|it| it.before.is_some() && it.after.is_some());
            found.extend(attributes::compare(&old_solutions[from], &new_solutions[to]));
            found
        };
        let tables = tables::pair(&before.tables, &after.tables);
        let mut retune = Self::new(&old, &new, &tables, &attributes);
        let mut changes = Changes::default();
        changes.values("library", &Exact, &before.tree(&old)?, &after.tree(&new)?);
        retune.tree = changes.into_diff().changes;
        retune.paths.old_solutions = Path::new("solutions");
        retune.paths.new_solutions = Path::new("solutions");
        Ok(retune)
    }
}

/// A library, taken apart.
struct Parts {
    kernels: Contents,
    /// The index of each solution, and then those that the tree names but no solution has.
    indices: Vec<i32>,
    tables: Vec<SizeTable>,
    /// The library without its solutions and the entries of its tables.
    rest: SolutionLibrary,
    /// Where that still names a solution.
    references: Vec<Reference>,
}

struct Reference {
    /// The path of a list, or of a lone index.
    path: Path,
    /// Which member of the list it is.
    member: usize,
    solution: Position,
}

impl Parts {
    /// `solutions` have been taken out of `library`.
    fn new<'a>(
        mut library: SolutionLibrary,
        solutions: &'a [Solution],
        known: &mut KnownKernels<'a>,
    ) -> Result<Self, Error> {
        let mut indices: Vec<_> = solutions.iter().map(|solution| solution.index.0).collect();
        // Of several solutions with one index the last counts, as upstream.
        let mut positions: HashMap<_, _> = indices.iter().copied().zip(0..).collect();
        let mut position = |SolutionIndex(index)| {
            Position::from_index(*positions.entry(index).or_insert_with(|| {
                indices.push(index);
                indices.len() - 1
            }))
        };
        let tables = tables::take(&mut library.library, &mut position);
        let mut references = Vec::new();
        library.library.walk(|library, path, _| {
            library.references(|key, member, index| {
                let path = path.join(key);
                references.push(Reference { path, member, solution: position(index) });
            });
        });
        let kernels = known.as_logic(solutions)?;
        Ok(Self { kernels, indices, tables, rest: library, references })
    }

    /// Tells a side what only a library has.
    fn describe<'a>(&'a self, side: &mut Side<'a>) {
        side.indices = &self.indices;
        side.listed = self.references.iter().map(|reference| reference.solution).collect();
    }

    /// The architecture in a solution's name, which is no part of its kernel's identity.
    fn isa(&self, position: usize) -> HashMap<&str, &Value> {
        let isa = self.kernels.solutions[position].parameters.get("ISA");
        isa.map(|isa| ("ISA", isa)).into_iter().collect()
    }

    /// The rest of the library, with a kernel's name and fingerprint in place of each index.
    fn tree(&self, side: &Side<'_>) -> Result<Value, Error> {
        let mut tree = to_value(&self.rest)?;
        for reference in &self.references {
            if let Some(kernel) = self.kernels.kernel(reference.solution)
                && let Some(index) = reference.find(&mut tree["library"])
            {
                let fingerprint = side.kernel_at(reference.solution).0;
                *index = format!("{} ({fingerprint:016x})", kernel.short_name()).into();
            }
        }
        Ok(tree)
    }
}

impl Reference {
    fn find<'v>(&self, root: &'v mut Value) -> Option<&'v mut Value> {
        let mut value = root.at_mut(&self.path)?;
        if value.is_sequence() {
            value = value.get_mut(self.member)?;
        }
        match value.get("index") {
            _ if !value.is_mapping() => Some(value),
            Some(_) => value.get_mut("index"),
            None => value.get_mut("value"),
        }
    }
}
