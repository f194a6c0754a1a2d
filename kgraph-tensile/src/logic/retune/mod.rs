//! What changed between two versions of a logic file or of a library, by size and kernel.

mod attributes;
mod compare;
mod header;
mod json;
mod logic_attributes;
mod markdown;
mod side;
mod sizes;
mod text;

use std::sync::Arc;

use kgraph_core::{EnumCase, Mapping, Path, Value};
use kgraph_file::diff::Change;

pub(crate) use self::side::{Side, differences};
pub(crate) use self::sizes::{Table, TablePair};
pub(crate) use self::text::write_differences;
use super::row::Position;

/// The parameters that people look at first.
const MAIN_PARAMETERS: [&str; 17] = [
    "MacroTile0",
    "MacroTile1",
    "DepthU",
    "MatrixInstruction",
    "MIWaveTile",
    "ThreadTile",
    "WorkGroup",
    "GlobalSplitU",
    "GlobalSplitUAlgorithm",
    "StreamK",
    "WorkGroupMapping",
    "PrefetchGlobalRead",
    "PrefetchLocalRead",
    "GlobalReadVectorWidthA",
    "GlobalReadVectorWidthB",
    "StaggerU",
    "CustomKernelName",
];

/// What changed between two versions of a logic file or of a library.
///
/// Kernels are matched by their parameters, so a new number, name or position is no change. Nor is a
/// new layout.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Retune {
    /// The sizes that only the later table has, in ascending order.
    pub sizes_added: Vec<Vec<i64>>,
    /// The sizes that only the earlier table has.
    pub sizes_removed: Vec<Vec<i64>>,
    /// The sizes that another kernel now serves.
    pub sizes_moved: Vec<Vec<i64>>,
    /// How many distinct kernels only the later file has.
    pub kernels_added: usize,
    /// How many distinct kernels only the earlier file has.
    pub kernels_removed: usize,
    /// The kernels that both files have, but with another problem type, ISA or the like.
    pub kernels_changed: Vec<KernelChange>,
    /// The parameters that only solutions of the later file have.
    pub parameters_added: Vec<String>,
    /// The parameters that only solutions of the earlier file have.
    pub parameters_removed: Vec<String>,
    /// What differs outside the problem type, the solutions and the table.
    pub header: Vec<Difference>,
    /// What differs in the problem type.
    pub problem_type: Vec<Difference>,
    /// Each size that changed, by action and then in ascending order.
    pub sizes: Vec<SizeChange>,
    /// The added kernels that no row names.
    pub unused_added: Vec<UnusedKernel>,
    /// The removed kernels that no row named.
    pub unused_removed: Vec<UnusedKernel>,
    /// What differs in a library outside its solutions and the entries of its tables.
    #[kgraph(skip)]
    pub tree: Vec<Change>,
    #[kgraph(skip)]
    pub(crate) paths: Paths,
}

/// Where the parts are, which depends on each file's layout.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Paths {
    /// Of each difference of the header, in the later file.
    header: Vec<Path>,
    problem_type: Path,
    pub(crate) old_solutions: Path,
    pub(crate) new_solutions: Path,
    old_tables: Vec<Path>,
    new_tables: Vec<Path>,
}

/// A key whose value differs.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Difference {
    /// The key.
    pub name: String,
    /// Its earlier value, if it had one.
    pub before: Option<Value>,
    /// Its later value, if it has one.
    pub after: Option<Value>,
}

/// What happened to a size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumCase)]
#[kgraph(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SizeAction {
    /// Only the later table has it.
    Added,
    /// Only the earlier table has it.
    Removed,
    /// Another kernel serves it.
    Moved,
    /// The same kernels serve it, at other speeds.
    Remeasured,
    /// Only its leading dimensions differ, which selection ignores.
    Restrided,
}

/// A size whose rows differ.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct SizeChange {
    /// What happened.
    pub action: SizeAction,
    /// M, N, the batch and K.
    pub size: Vec<i64>,
    /// The table that it is in, if a library has several.
    pub table: Option<Arc<str>>,
    /// Its rows in the earlier table. A size rarely has more than one.
    pub before: Vec<Served>,
    /// Its rows in the later table.
    pub after: Vec<Served>,
    /// If it moved, how the kernels differ, with the main parameters first.
    pub parameters: Arc<[Difference]>,
    #[kgraph(skip)]
    table_index: usize,
}

/// What one row says of its size.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Served {
    /// The row's index in its table.
    pub row: usize,
    /// The solution's position in its file.
    pub position: Position,
    /// Its index, if the file is a library.
    pub index: Option<i32>,
    /// The kernel's short name, unless the file has no such solution.
    pub kernel: Option<String>,
    /// The row's speed, or null if it has none.
    pub speed: Value,
    /// The row's members after the size, which are leading dimensions.
    pub leading_dimensions: Vec<i64>,
}

/// A kernel that runs as it did, but of which its solution says something else.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct KernelChange {
    /// The solution's position in the earlier file.
    pub before: Position,
    /// The solution's position in the later file.
    pub after: Position,
    /// Its index in the later file, if that is a library.
    pub index: Option<i32>,
    /// The kernel's short name.
    pub kernel: String,
    /// The keys that differ, such as `ISA` or `ProblemType.TransposeA`.
    pub differences: Vec<Difference>,
}

/// A kernel that is in the list of solutions, but not in the table.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct UnusedKernel {
    /// The solution's position in its file.
    pub position: Position,
    /// Its index, if the file is a library.
    pub index: Option<i32>,
    /// The kernel's short name.
    pub kernel: String,
}

impl Retune {
    /// Whether nothing changed.
    pub fn is_empty(&self) -> bool {
        *self == Self { paths: self.paths.clone(), ..Self::default() }
    }
}

impl Difference {
    /// Whether this is one of the parameters that people look at first, such as the tile.
    fn is_main(&self) -> bool {
        MAIN_PARAMETERS.contains(&self.name.as_str())
    }
}
