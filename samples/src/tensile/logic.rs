//! Logic files, built with the library's own types.

#![allow(dead_code, reason = "each user needs only some of them")]

use kgraph_core::Value;
use kgraph_rocm::tensile::logic::{
    Contents, Layout, LibraryType, LogicFile, Optional, Parameters, Position, Row, Solution,
};

fn list(numbers: &[i64]) -> Value {
    numbers.iter().copied().collect()
}

/// TN, Half x Half -> Half, accumulating in Float.
fn problem_type() -> Parameters {
    Parameters::from_iter([
        ("ComputeDataType", 0.into()),
        ("DataType", 4.into()),
        ("DestDataType", 4.into()),
        ("IndexAssignmentsA", list(&[3, 0, 2])),
        ("IndexAssignmentsB", list(&[3, 1, 2])),
        ("IndicesSummation", list(&[3])),
        ("NumIndicesC", 3.into()),
        ("TotalIndices", 4.into()),
        ("TransposeA", true.into()),
        ("TransposeB", false.into()),
        ("UseBeta", true.into()),
        ("UseBias", 0.into()),
        ("UseScaleAB", "".into()),
    ])
}

/// The tile is 32 x 64, 64 x 64 and so on, and the depth 32 and 64 in turn.
pub fn solution(index: usize) -> Solution {
    let mut solution = Solution::from(Parameters::from_iter([
        ("BufferLoad", true.into()),
        ("DepthU", (32 << (index % 2)).into()),
        ("GlobalSplitU", 1.into()),
        ("MacroTile0", (32 * (index + 1)).into()),
        ("MacroTile1", 64.into()),
        ("MatrixInstruction", list(&[16, 16, 16, 1])),
        ("PrefetchGlobalRead", 2.into()),
        ("PrefetchLocalRead", 1.into()),
        ("SolutionIndex", index.into()),
        ("SolutionNameMin", format!("kernel_{index}").into()),
        ("SubGroup0", 16.into()),
        ("ThreadTile0", (2 * (index + 1)).into()),
        ("WorkGroupMappingXCC", 8.into()),
    ]));
    solution.problem_type = Some(problem_type());
    solution
}

/// A sound list of TensileLite 2024. Row `r` has M = 64 (r + 1), and the solutions serve in turn.
pub fn logic_file(solutions: usize, rows: usize) -> LogicFile {
    let row = |row: usize| {
        Row::new([64 * (row as i64 + 1), 128, 1, 256], Position((row % solutions) as i64), 100.0)
    };
    let mut contents = Contents::default();
    contents.minimum_required_version = "4.33.0".into();
    contents.schedule_name = "aquavanjaram".into();
    contents.architecture_name = "gfx942".into();
    contents.cu_count = Optional::Given(80);
    contents.device_names = Optional::Given(["Device 0049"].into_iter().collect());
    contents.problem_type = problem_type();
    contents.solutions = (0..solutions).map(solution).collect();
    contents.index_order = Optional::Given(vec![2, 3, 0, 1]);
    contents.table = Optional::Given((0..rows).map(row).collect());
    contents.range_logic = Optional::Null;
    contents.tile_selection_indices = Optional::Null;
    contents.perf_metric = Optional::Given("DeviceEfficiency".into());
    contents.library_type = Optional::Given(LibraryType::Equality);
    LogicFile::new(Layout::List, contents)
}
