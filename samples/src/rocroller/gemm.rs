//! A GEMM graph, built through the public API. The examples and the tests start from it.

use kgraph_core::graph::{GraphError, NodeId};
use kgraph_rocm::rocroller::control::{
    self, Assign, Edge, ForLoopOp, LoadTiled, Multiply, Operation, StoreTiled,
};
use kgraph_rocm::rocroller::coordinates::{
    self, DataFlow, MacroTile, MacroTileIndex, MacroTileNumber, SubDimension, Transform, User,
};
use kgraph_rocm::rocroller::expression::{Binary, DataFlowTag, ExprKind};
use kgraph_rocm::rocroller::mapper::{NaryArgument, Role};
use kgraph_rocm::rocroller::{
    DataType, Expr, KernelGraph, LayoutType, MemoryType, RegType, ScaleMode,
};

const TILE: u32 = 64;
const K: u32 = 1024;

/// A matrix in memory, and the tile of it that a workgroup holds.
struct Matrix {
    user: NodeId,
    tile: NodeId,
    /// Which tile, on each axis.
    numbers: [NodeId; 2],
}

pub(super) fn build() -> Result<KernelGraph, GraphError> {
    let mut graph = KernelGraph::default();
    let a = matrix(&mut graph, "A", LayoutType::MatrixA)?;
    let b = matrix(&mut graph, "B", LayoutType::MatrixB)?;
    let d = matrix(&mut graph, "D", LayoutType::MatrixAccumulator)?;
    let counter = graph.coordinates.add_node(coordinates::ForLoop::new(K / TILE, 1_u32))?;
    graph.coordinates.connect(Transform::PassThrough, [a.numbers[1]], [counter])?;
    graph.coordinates.connect(Transform::PassThrough, [b.numbers[0]], [counter])?;
    graph.coordinates.connect(DataFlow::DataFlow, [a.tile, b.tile], [d.tile])?;

    let k = || ExprKind::DataFlowTag(DataFlowTag::new(counter, RegType::SGPR, DataType::UInt32));
    let sum = ExprKind::DataFlowTag(DataFlowTag::new(d.tile, RegType::ACCVGPR, DataType::Float));
    let mut add = |operation: Operation, touches: &[(Role, NodeId)]| {
        let id = graph.control.add_node(operation)?;
        touches
            .iter()
            .for_each(|(role, coordinate)| graph.mapper.connect(id, *coordinate, role.clone()));
        Ok(id)
    };
    let operand = |argument| Role::NaryArgument { argument };
    let result = |coordinate| [(operand(NaryArgument::Dest), coordinate)];
    let named = |id: &str| Role::TypeAndSubDimension { id: id.into(), subdimension: 0 };
    let moves = |matrix: &Matrix| [(named("User"), matrix.user), (named("MacroTile"), matrix.tile)];

    let kernel = add(control::Kernel::default().into(), &[])?;
    let clear = add(Assign::new(RegType::ACCVGPR, 0.0_f32, 16).into(), &result(d.tile))?;
    let below_end = ExprKind::LessThan(Binary::new(k(), K / TILE));
    let k_loop = add(ForLoopOp::new("KLoop", below_end).into(), &[(named("ForLoop"), counter)])?;
    let start = add(Assign::new(RegType::SGPR, 0_u32, 1).into(), &result(counter))?;
    let load_a = add(LoadTiled::new(DataType::Half).into(), &moves(&a))?;
    let load_b = add(LoadTiled::new(DataType::Half).into(), &moves(&b))?;
    let factors = [(operand(NaryArgument::Lhs), a.tile), (operand(NaryArgument::Rhs), b.tile)];
    let multiply = Multiply::new(ScaleMode::None, ScaleMode::None);
    let multiply = add(multiply.into(), &[&factors[..], &result(d.tile)].concat())?;
    let step = add(
        Assign::new(RegType::SGPR, ExprKind::Add(Binary::new(k(), 1_u32)), 1).into(),
        &result(counter),
    )?;
    let scaled = ExprKind::Multiply(Binary::new(0.5_f32, sum));
    let scale = add(Assign::new(RegType::VGPR, scaled, 16).into(), &result(d.tile))?;
    let store = add(StoreTiled::new(DataType::Float).into(), &moves(&d))?;

    for (from, edge, to) in [
        (kernel, Edge::Body, clear),
        (clear, Edge::Sequence, k_loop),
        (k_loop, Edge::Initialize, start),
        (k_loop, Edge::Body, load_a),
        (k_loop, Edge::Body, load_b),
        (load_a, Edge::Sequence, multiply),
        (load_b, Edge::Sequence, multiply),
        (k_loop, Edge::ForLoopIncrement, step),
        (k_loop, Edge::Sequence, scale),
        (scale, Edge::Sequence, store),
    ] {
        graph.control.connect(edge, [from], [to])?;
    }
    Ok(graph)
}

fn matrix(graph: &mut KernelGraph, name: &str, layout: LayoutType) -> Result<Matrix, GraphError> {
    let coordinates = &mut graph.coordinates;
    let user = coordinates.add_node(User::new(name))?;
    let tile =
        coordinates.add_node(MacroTile::new(2, MemoryType::Wave, layout, [TILE as i32; 2]))?;
    let mut axis = |dim, stride: u32| {
        let axis = coordinates.add_node(SubDimension::new(dim, K, stride))?;
        let number = coordinates.add_node(MacroTileNumber::new(dim, K / TILE, Expr::default()))?;
        let index = coordinates.add_node(MacroTileIndex::new(dim, TILE, Expr::default()))?;
        coordinates.connect(Transform::Tile, [axis], [number, index]).map(|_| (axis, number))
    };
    let rows = axis(0, 1)?;
    let columns = axis(1, K)?;
    coordinates.connect(Transform::Split, [user], [rows.0, columns.0])?;
    coordinates.connect(DataFlow::DataFlow, [user], [tile])?;
    Ok(Matrix { user, tile, numbers: [rows.1, columns.1] })
}
