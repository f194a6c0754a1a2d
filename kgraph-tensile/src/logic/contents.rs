//! What a logic file holds, whichever layout it has.

use kgraph_core::{Mapping, UnknownKeys, Value, names};

use super::generation::Generation;
use super::kernel::Kernel;
use super::optional::{Optional, ReadWith};
use super::parameters::{Parameters, Solution};
use super::problem::Problem;
use super::reading::Solutions;
use super::row::{Position, Row};
use super::unquoted::Unquoted;

/// M, N, the batch and K.
pub(super) const GEMM_INDICES: usize = 4;

/// How many leading dimensions may follow a size: those of D, C, A and B.
pub(super) const LEADING_DIMENSIONS: usize = 4;

/// The parts of a logic file, under the keys of the mapping layout.
///
/// A mapping whose `LibraryType` is `Matching` has its index order, its table and its library type
/// within `Library`, as `indexOrder`, `table` and `distance`. Loading moves them to their fields.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename = "logic file", rename_all = "PascalCase")]
#[non_exhaustive]
pub struct Contents {
    /// The least version of Tensile that builds the file.
    pub minimum_required_version: String,
    /// The GPU's code name.
    pub schedule_name: String,
    /// `gfx942` or the like, or `fallback` for any GPU.
    pub architecture_name: String,
    /// The number of compute units that the file is tuned for.
    #[kgraph(rename = "CUCount", with = ReadWith<Unquoted<u32>>)]
    pub cu_count: Optional<u32>,
    /// Whether the GPU shares memory with the CPU (classic).
    #[kgraph(rename = "IsAPU")]
    pub is_apu: Optional<Value>,
    /// A list of devices, or `fallback`.
    pub device_names: Optional<Value>,
    /// The problem that all solutions solve.
    pub problem_type: Parameters,
    /// The parameters of solutions that leave them out (2026).
    pub default_solution: Optional<Parameters>,
    /// The kernels, each with its launch settings.
    #[kgraph(with = Solutions)]
    pub solutions: Vec<Solution>,
    /// The order of the problem's indices.
    #[kgraph(with = ReadWith<Vec<Unquoted<u32>>>)]
    pub index_order: Optional<Vec<u32>>,
    /// The table of sizes.
    #[kgraph(rename = "ExactLogic")]
    pub table: Optional<Vec<Row>>,
    /// Nested ranges of sizes, which upstream has retired.
    pub range_logic: Optional<Value>,
    /// A mapping whose one key of the same name lists solutions to choose from by tile.
    pub tile_selection_indices: Optional<Value>,
    /// What the tuning aimed at.
    pub perf_metric: Optional<String>,
    /// How a size is looked up.
    pub library_type: Optional<LibraryType>,
    /// A model that replaces the table.
    pub library: Optional<Value>,
    /// Whether the kernels use the alternative half-precision format (classic).
    pub fp16_alt_impl: Optional<Value>,
    /// Whether they round to that format (classic).
    pub fp16_alt_impl_round: Optional<Value>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

names! {
    /// How a built library finds the solution for a size.
    LibraryType {
        #[default] Euclidean, Equality, GridBased, Range, JSD, Manhattan, Ratio, Random, FreeSize,
        Prediction, DecisionTree, MLPClassification, Matching,
    }
}

impl Contents {
    /// Which Tensile the file is for, by its version and by a key that only TensileLite has.
    pub fn generation(&self) -> Generation {
        let major = self.minimum_required_version.split('.').next().unwrap_or_default();
        if major.parse().is_ok_and(|major: u32| major >= 5) {
            Generation::TensileLite2026
        } else if self.problem_type.get("UseBias").is_some() {
            Generation::TensileLite2024
        } else {
            Generation::Classic
        }
    }

    /// The problem type, with its codes resolved.
    pub fn problem(&self) -> Problem<'_> {
        Problem::new(&self.problem_type, self.generation())
    }

    /// The table's rows; none if there is no table.
    pub fn rows(&self) -> &[Row] {
        self.table.get().map_or(&[], Vec::as_slice)
    }

    /// The table's rows, to change.
    pub fn rows_mut(&mut self) -> &mut Vec<Row> {
        self.table.get_or_insert_default()
    }

    /// The field, or `Euclidean` if the file names none.
    pub fn library_type(&self) -> LibraryType {
        self.library_type.get().cloned().unwrap_or_default()
    }

    /// Whether any solution may serve any size. Upstream then does not look at the table.
    pub(super) fn offers_all_solutions(&self) -> bool {
        matches!(self.library_type(), LibraryType::FreeSize | LibraryType::Prediction)
    }

    /// The field, or `DeviceEfficiency` if the file names none.
    pub(crate) fn perf_metric(&self) -> &str {
        self.perf_metric.get().map_or("DeviceEfficiency", String::as_str)
    }

    /// The solutions, each with the file's defaults.
    pub fn kernels(&self) -> impl ExactSizeIterator<Item = Kernel<'_>> {
        self.solutions.iter().map(|solution| Kernel::new(solution, self.default_solution.get()))
    }

    /// The solution that a row names, with the file's defaults.
    pub fn kernel(&self, position: Position) -> Option<Kernel<'_>> {
        Some(self.kernel_at(position.within(self.solutions.len())?))
    }

    /// The same by an index that is known to be in the list.
    pub(super) fn kernel_at(&self, index: usize) -> Kernel<'_> {
        Kernel::new(&self.solutions[index], self.default_solution.get())
    }

    /// How many of a row's first members are its size. Selection ignores the rest.
    pub(crate) fn size_length(&self) -> usize {
        let stated = self.problem_type.get("TotalIndices").and_then(Value::as_u64);
        let stated = stated.and_then(|count| usize::try_from(count).ok());
        if self.library_type() == LibraryType::Range {
            // Its index order may count the bounds, so that does not say how many sizes there are.
            return stated.unwrap_or(GEMM_INDICES).saturating_mul(2);
        }
        stated.or(self.index_order.get().map(Vec::len)).unwrap_or(GEMM_INDICES)
    }
}
