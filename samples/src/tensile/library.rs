//! Solution libraries.

use kgraph_rocm::tensile::{
    self, Gpu, Hardware, LibraryKind, Logic, Matching, MatchingEntry, Problem, Row, SizeProperty,
    Solution, SolutionIndex, SolutionLibrary,
};

fn solution(index: usize) -> Solution {
    let mut solution = Solution::default();
    solution.name = format!("Cijk_Ailk_Bljk_SB_MT{}x64x8_SN_GSU1_WGM{index}", 32 << (index % 3));
    solution.index = SolutionIndex(index as i32);
    let tests = [
        Problem::StrideAEqual { index: 0, value: 1 },
        Problem::Free0SizeMultiple { index: 0, value: 8 },
        Problem::OperationIdentifierEqual("Contraction_l_Ailk_Bljk_Cijk_Dijk".into()),
        Problem::TypesEqual(vec![tensile::DataType::Float; 4]),
        Problem::HighPrecisionAccumulate(false),
        Problem::KernelLanguageCompatible(tensile::KernelLanguage::Assembly),
    ];
    solution.problem_predicate =
        Logic::And(tests.map(|test| Logic::Test(test).into()).into()).into();
    solution.size_mapping.work_group = [16, 16, 1].into();
    solution.size_mapping.macro_tile = [32 << (index % 3), 64, 1].into();
    solution.size_mapping.depth_u = 8;
    solution.size_mapping.persistent_kernel = Some(0);
    solution.size_mapping.persistent_kernel_along_batch = Some(false);
    solution.size_mapping.source_swap = Some(false);
    solution.problem_type.operation_identifier = "Contraction_l_Ailk_Bljk_Cijk_Dijk".into();
    solution
}

/// A table of M, N and K, with no entries yet.
pub fn table() -> Matching {
    let mut table = Matching::default();
    table.properties = vec![
        SizeProperty::FreeSizeA { index: 0 }.into(),
        SizeProperty::FreeSizeB { index: 0 }.into(),
        SizeProperty::BoundSize { index: 0 }.into(),
    ];
    table
}

/// An entry of a [`table`].
pub fn entry(sizes: [i64; 3], solution: i32, speed: f64) -> MatchingEntry {
    let mut entry = MatchingEntry::default();
    entry.key = sizes.into();
    entry.index = Some(SolutionIndex(solution));
    entry.speed = Some(speed.into());
    entry
}

/// Puts a library under a row that only gfx942 takes.
pub fn for_gfx942(library: LibraryKind) -> LibraryKind {
    let processor = Logic::Test(Gpu::Processor(tensile::Processor::Gfx942));
    let gpu = Hardware::AMDGPU(Box::new(processor.into()));
    LibraryKind::Hardware { rows: vec![Row::new(Logic::Test(gpu), library)] }
}

/// A library with one table, under five levels of rows.
pub fn library(solutions: usize, rows: usize) -> SolutionLibrary {
    let mut matching = table();
    for row in 0..rows {
        let sizes = [64 * (1 + row as i64 / 100), 32 * (1 + row as i64 % 100), 256];
        let speed = (row * 7919 % 1_000_000) as f64 / 100.0;
        matching.table.push(entry(sizes, (row % solutions) as i32, speed));
    }
    let nest = |inner, _| LibraryKind::Problem { rows: vec![Row::new(Logic::TruePred, inner)] };
    let tree = for_gfx942((0..4).fold(LibraryKind::Matching(matching), nest));
    SolutionLibrary::new((0..solutions).map(solution).collect(), tree)
}
