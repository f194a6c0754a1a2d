//! A lowered GEMM that stages its tiles in LDS, built through the public API.

use std::error::Error;

use kgraph_core::graph::{NodeId, Relation};
use kgraph_rocm::rocroller::control::{
    Assign, Barrier, ForLoopOp, Kernel, LoadLDSTile, LoadTiled, Multiply, Operation, SetCoordinate,
    StoreLDSTile, StoreTiled,
};
use kgraph_rocm::rocroller::coordinates::{
    DataFlow, Dimension, ElementNumber, ForLoop, LDS, Linear, MacroTile, MacroTileIndex,
    MacroTileNumber, SubDimension, Transform, Unroll, User, VGPR, Workgroup, Workitem,
};
use kgraph_rocm::rocroller::expression::{Binary, DataFlowTag, ExprKind};
use kgraph_rocm::rocroller::mapper::{NaryArgument, Role};
use kgraph_rocm::rocroller::{
    DataType, Expr, KernelEditor, KernelGraph, LayoutType, MemoryType, RegType,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The matrices are square.
const SIZE: u32 = 1024;
const TILE: u32 = 64;
const THREADS: u32 = 256;
/// In how many steps a tile is taken from LDS and multiplied.
const STEPS: u32 = 4;

/// A factor: its matrix, the registers that a tile passes through, and its buffer.
struct Factor {
    user: NodeId,
    staged: NodeId,
    buffer: NodeId,
    operand: NodeId,
}

struct Builder<'g> {
    editor: KernelEditor<'g>,
}

/// `D = A B`, in tiles of 64 by 64.
///
/// It has a race on purpose: no barrier ends the loop's body, so the next pass may overwrite a tile
/// that a slow wave has yet to read.
pub fn gemm() -> Result<KernelGraph> {
    let mut graph: KernelGraph = KernelGraph::default();
    let kernel = graph.control.add_node(Kernel::default())?;
    let mut builder = Builder { editor: graph.edit()? };

    let counter = builder.dimension(Linear::new(SIZE / TILE, 1_u32))?;
    let k = builder.dimension(ForLoop::new(SIZE / TILE, 1_u32))?;
    builder.editor.add_coordinate_edge(DataFlow::DataFlow, [counter], [k])?;
    let step = builder.dimension(Unroll::new(STEPS, 1_u32))?;
    let row = builder.dimension(Workgroup::new(0, SIZE / TILE, 1_u32))?;
    let column = builder.dimension(Workgroup::new(1, SIZE / TILE, 1_u32))?;
    let a = builder.factor("A", LayoutType::MatrixA, [row, k], step)?;
    let b = builder.factor("B", LayoutType::MatrixB, [k, column], step)?;
    let d = builder.matrix("D", [row, column], Direction::Store)?;
    let sum = builder.tile(LayoutType::MatrixAccumulator)?;

    builder.add(kernel, Assign::new(RegType::ACCVGPR, 0.0_f32, 16), [(Role::DEST, sum)])?;
    let k_loop = builder.counted_loop(kernel, counter)?;
    for factor in [&a, &b] {
        builder.add(
            k_loop,
            LoadTiled::new(DataType::Half),
            [role("User", factor.user), role("MacroTile", factor.staged)],
        )?;
        builder.add(
            k_loop,
            StoreLDSTile::new(DataType::Half),
            [role("MacroTile", factor.staged), role("LDS", factor.buffer)],
        )?;
    }
    let second_buffer = Role::TypeAndSubDimension { id: "LDS".into(), subdimension: 1 };
    builder.add(k_loop, Barrier::default(), [role("LDS", a.buffer), (second_buffer, b.buffer)])?;
    for value in 0..STEPS {
        for factor in [&a, &b] {
            let setter = builder.add(k_loop, SetCoordinate::new(value), [role("Unroll", step)])?;
            builder.add(
                setter,
                LoadLDSTile::new(DataType::Half),
                [role("LDS", factor.buffer), role("MacroTile", factor.operand)],
            )?;
        }
        let tile = |argument| Role::TypeAndNaryArgument { id: "MacroTile".into(), argument };
        let operands = [
            (tile(NaryArgument::Lhs), a.operand),
            (tile(NaryArgument::Rhs), b.operand),
            (tile(NaryArgument::Dest), sum),
        ];
        builder.add(k_loop, Multiply::default(), operands)?;
    }
    builder.add(
        kernel,
        StoreTiled::new(DataType::Float),
        [role("User", d), role("MacroTile", sum)],
    )?;
    Ok(graph)
}

/// The same with no race: a second barrier ends the loop's body.
pub fn with_second_barrier() -> Result<KernelGraph> {
    const K_LOOP: NodeId = NodeId(4);
    const FIRST_BARRIER: NodeId = NodeId(18);
    let mut graph = gemm()?;
    let mut editor = graph.edit()?;
    let last = *editor.children(K_LOOP, Relation::Body).last().ok_or("the loop is empty")?;
    editor.copy_after(FIRST_BARRIER, last)?;
    Ok(graph)
}

fn role(kind: &str, coordinate: NodeId) -> (Role, NodeId) {
    (Role::of_kind(kind), coordinate)
}

/// A load's transforms lead from memory to the threads, and a store's from the threads to memory.
#[derive(Clone, Copy)]
enum Direction {
    Load,
    Store,
}

impl Builder<'_> {
    fn dimension(&mut self, dimension: impl Into<Dimension>) -> Result<NodeId> {
        Ok(self.editor.add_dimension(dimension)?)
    }

    fn tile(&mut self, layout: LayoutType) -> Result<NodeId> {
        self.dimension(MacroTile::new(2, MemoryType::Wave, layout, [TILE.cast_signed(); 2]))
    }

    /// Adds an operation at the end of another's body.
    fn add(
        &mut self,
        parent: NodeId,
        operation: impl Into<Operation>,
        connections: impl IntoIterator<Item = (Role, NodeId)>,
    ) -> Result<NodeId> {
        let id = self.editor.append(parent, Relation::Body, operation)?;
        for (role, coordinate) in connections {
            self.editor.connect(id, coordinate, role)?;
        }
        Ok(id)
    }

    fn counted_loop(&mut self, parent: NodeId, counter: NodeId) -> Result<NodeId> {
        let count =
            || ExprKind::DataFlowTag(DataFlowTag::new(counter, RegType::SGPR, DataType::UInt32));
        let below_end = ExprKind::LessThan(Binary::new(count(), SIZE / TILE));
        let id = self.add(parent, ForLoopOp::new("KLoop", below_end), [(Role::DEST, counter)])?;
        let next = ExprKind::Add(Binary::new(count(), 1_u32));
        for (section, value) in
            [(Relation::Initialize, Expr::from(0_u32)), (Relation::Increment, next.into())]
        {
            let assign = self.editor.append(id, section, Assign::new(RegType::SGPR, value, 1))?;
            self.editor.connect(assign, counter, Role::DEST)?;
        }
        Ok(id)
    }

    /// Joins coordinates on memory's side to those on the threads' side. `load` is the transform
    /// that a load needs for that, and a store gets its inverse.
    fn join(
        &mut self,
        direction: Direction,
        load: Transform,
        memory: &[NodeId],
        threads: &[NodeId],
    ) -> Result<()> {
        let (transform, inputs, outputs) = match (direction, load) {
            (Direction::Load, transform) => (transform, memory, threads),
            (Direction::Store, Transform::Tile) => (Transform::Flatten, threads, memory),
            (Direction::Store, Transform::Flatten) => (Transform::Tile, threads, memory),
            (Direction::Store, Transform::Split) => (Transform::Join, threads, memory),
            (Direction::Store, transform) => (transform, threads, memory),
        };
        self.editor.add_coordinate_edge(
            transform,
            inputs.iter().copied(),
            outputs.iter().copied(),
        )?;
        Ok(())
    }

    /// Shares the elements of a tile, numbered by `flat`, among the threads.
    fn share(&mut self, direction: Direction, flat: NodeId) -> Result<()> {
        let element = self.dimension(ElementNumber::new(0, TILE * TILE / THREADS, 1_u32))?;
        let thread = self.dimension(Workitem::new(0, THREADS, 1_u32))?;
        self.join(direction, Transform::Tile, &[flat], &[element, thread])
    }

    /// A row-major matrix, of which `which` picks a tile.
    fn matrix(&mut self, name: &str, which: [NodeId; 2], direction: Direction) -> Result<NodeId> {
        let user = self.dimension(User::new(name))?;
        let mut axes = Vec::new();
        let mut indices = Vec::new();
        for (dim, stride, picker) in [(0, SIZE, which[0]), (1, 1, which[1])] {
            let axis = self.dimension(SubDimension::new(dim, SIZE, stride))?;
            let number = self.dimension(MacroTileNumber::new(dim, SIZE / TILE, 1_u32))?;
            let index = self.dimension(MacroTileIndex::new(dim, TILE, 1_u32))?;
            self.join(direction, Transform::Tile, &[axis], &[number, index])?;
            self.join(direction, Transform::PassThrough, &[number], &[picker])?;
            axes.push(axis);
            indices.push(index);
        }
        self.join(direction, Transform::Split, &[user], &axes)?;
        let flat = self.dimension(Linear::new(TILE * TILE, 1_u32))?;
        self.join(direction, Transform::Flatten, &indices, &[flat])?;
        self.share(direction, flat)?;
        Ok(user)
    }

    fn factor(
        &mut self,
        name: &str,
        layout: LayoutType,
        which: [NodeId; 2],
        step: NodeId,
    ) -> Result<Factor> {
        let user = self.matrix(name, which, Direction::Load)?;
        let buffer = self.dimension(LDS::default())?;
        self.share(Direction::Store, buffer)?;
        let thread = self.dimension(Workitem::new(0, THREADS, 1_u32))?;
        let register = self.dimension(VGPR::new(TILE * TILE / THREADS / STEPS, 1_u32))?;
        self.join(Direction::Load, Transform::Tile, &[buffer], &[step, thread, register])?;
        Ok(Factor { user, staged: self.tile(layout.clone())?, buffer, operand: self.tile(layout)? })
    }
}
