//! Documents of any size, built through the public API, for tests, benchmarks and fuzzing.

#![allow(dead_code, reason = "each user needs only some of them")]

pub(crate) mod arithmetic;
pub(crate) mod kinds;
pub(crate) mod logic;
pub(crate) mod mutants;
#[path = "../../examples/support/mod.rs"]
mod support;
#[path = "../../examples/support/tiled.rs"]
pub(crate) mod tiled;

use kgraph_core::{Value, to_value};
use kgraph_rocm::rocroller::command::{self, Command, Execute, Generation, Scalar, Tensor, xop};
use kgraph_rocm::rocroller::control::{Assign, Edge, ForLoopOp, Kernel, LoadTiled, Operation};
use kgraph_rocm::rocroller::coordinates::{Transform, VGPR};
use kgraph_rocm::rocroller::expression::{Binary, DataFlowTag, ExprKind};
use kgraph_rocm::rocroller::mapper::{NaryArgument, Role};
use kgraph_rocm::rocroller::{DataType, KernelGraph, PointerType, RegType, VarType};
use kgraph_rocm::tensile::{
    self, Gpu, Hardware, LibraryKind, Logic, Matching, MatchingEntry, Problem, Row, SizeProperty,
    Solution, SolutionIndex, SolutionLibrary,
};

pub(crate) fn gemm() -> KernelGraph {
    support::gemm().unwrap()
}

/// A kernel of loops in a row, each with a body of 19 operations.
pub(crate) fn graph(nodes: usize) -> KernelGraph {
    let mut graph: KernelGraph = KernelGraph::default();
    let mut last_loop = graph.control.add_node(Kernel::default()).unwrap();
    let (mut last, mut register) =
        (last_loop, graph.coordinates.add_node(VGPR::default()).unwrap());
    for index in 0..nodes.saturating_sub(1) {
        let operands = Binary::new(
            ExprKind::DataFlowTag(DataFlowTag::new(register, RegType::SGPR, DataType::UInt32)),
            index as u32,
        );
        let operation: Operation = match index % 20 {
            0 => ForLoopOp::new("Loop", ExprKind::LessThan(operands)).into(),
            1 | 5 | 9 => LoadTiled::new(DataType::Half).into(),
            _ => Assign::new(RegType::VGPR, ExprKind::Add(operands), 1).into(),
        };
        let id = graph.control.add_node(operation).unwrap();
        let (from, edge) = match index % 20 {
            0 => (
                std::mem::replace(&mut last_loop, id),
                if index == 0 { Edge::Body } else { Edge::Sequence },
            ),
            1 => (last, Edge::Body),
            _ => (last, Edge::Sequence),
        };
        graph.control.connect(edge, [from], [id]).unwrap();
        let next = graph.coordinates.add_node(VGPR::new(4_u32, 1_u32)).unwrap();
        graph.coordinates.connect(Transform::PassThrough, [register], [next]).unwrap();
        graph.mapper.connect(id, next, Role::NaryArgument { argument: NaryArgument::Dest });
        (last, register) = (id, next);
    }
    graph
}

/// `alpha x + beta y`.
pub(crate) fn vector_add(generation: Generation) -> Command {
    let mut command = Command::new(generation);
    let [x, y] = [(); 2].map(|()| {
        let tensor = command.add(Tensor::new(DataType::Float, 1)).unwrap();
        command.add(command::LoadLinear::new(tensor)).unwrap()
    });
    let [alpha, beta] = [PointerType::PointerGlobal, PointerType::Value].map(|pointer| {
        let scalar = command.add(Scalar::new(VarType::new(DataType::Float, pointer))).unwrap();
        command.add(command::LoadScalar::new(scalar)).unwrap()
    });
    let mut execute = Execute::new(command.next_tag());
    let terms = [(x, alpha), (y, beta)]
        .map(|(vector, scale)| execute.add(xop::Mul::new(vector, scale)).unwrap());
    let sum = execute.add(xop::Add::new(terms[0], terms[1])).unwrap();
    command.add(execute).unwrap();
    let result = command.add(Tensor::new(DataType::Float, 1)).unwrap();
    command.add(command::StoreLinear::new(sum, result)).unwrap();
    command
}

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
pub(crate) fn table() -> Matching {
    let mut table = Matching::default();
    table.properties = vec![
        SizeProperty::FreeSizeA { index: 0 }.into(),
        SizeProperty::FreeSizeB { index: 0 }.into(),
        SizeProperty::BoundSize { index: 0 }.into(),
    ];
    table
}

pub(crate) fn entry(sizes: [i64; 3], solution: i32, speed: f64) -> MatchingEntry {
    let mut entry = MatchingEntry::default();
    entry.key = sizes.into();
    entry.index = Some(SolutionIndex(solution));
    entry.speed = Some(speed.into());
    entry
}

pub(crate) fn for_gfx942(library: LibraryKind) -> LibraryKind {
    let processor = Logic::Test(Gpu::Processor(tensile::Processor::Gfx942));
    let gpu = Hardware::AMDGPU(Box::new(processor.into()));
    LibraryKind::Hardware { rows: vec![Row::new(Logic::Test(gpu), library)] }
}

/// A library with one table, under five levels of rows.
pub(crate) fn library(solutions: usize, rows: usize) -> SolutionLibrary {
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

/// YAML with sorted keys, as Python writes it: a tag comes after what it governs.
pub(crate) fn with_sorted_keys(document: &impl serde::Serialize) -> String {
    fn sorted(value: Value) -> Value {
        match value {
            Value::Sequence(items) => items.into_iter().map(sorted).collect(),
            Value::Mapping(map) => {
                let mut entries: Vec<_> =
                    map.into_iter().map(|(key, value)| (key, sorted(value))).collect();
                entries.sort_by_cached_key(|(key, _)| key.to_string());
                Value::from_entries(entries)
            }
            scalar => scalar,
        }
    }

    kgraph_yaml::to_string(&sorted(to_value(document).unwrap())).unwrap()
}
