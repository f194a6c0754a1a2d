//! One of each of rocRoller's kinds, by `Default` and by `new`, and how each is written.

use std::collections::BTreeSet;

use kgraph_core::graph::{NodeId, OrderTable};
use kgraph_core::{Finding, NamedVariant, Value, ValueExt, from_value, to_value};
use kgraph_rocm::rocroller::command::xop::{self, XOp};
use kgraph_rocm::rocroller::command::{self, Command, ScratchPolicy, SeedMode, Tag};
use kgraph_rocm::rocroller::coordinates::{self, CoordinateEdge, DataFlow, Dimension, Transform};
use kgraph_rocm::rocroller::expression::{self, ExprKind};
use kgraph_rocm::rocroller::mapper::Role;
use kgraph_rocm::rocroller::{
    DataType, Generation, GenerationError, KernelGraph, LayoutType, Literal, MemoryType, RegType,
    ScaleMode, control,
};
use serde::de::DeserializeOwned;

/// A value of one kind.
#[derive(Debug, Clone)]
#[expect(missing_docs, reason = "each variant is named for its payload")]
pub enum Sample {
    Operation(control::Operation),
    ControlEdge(control::Edge),
    Dimension(Dimension),
    Transform(Transform),
    DataFlow(DataFlow),
    Role(Role),
    Expression(ExprKind),
    Command(command::Operation),
    Step(XOp),
}

/// A sample as part of a document.
#[derive(Debug)]
pub struct Written {
    /// The whole document.
    pub text: String,
    /// The sample's own mapping.
    pub mapping: Value,
    /// What the document's `check` finds before it is saved.
    pub findings: Vec<Finding>,
}

/// Samples of every kind. It panics if one of the types has a kind that is not among them.
pub fn all() -> Vec<Sample> {
    let mut all = family(operations(), Sample::Operation);
    all.extend(family(without_keys(), Sample::ControlEdge));
    all.extend(family(dimensions(), Sample::Dimension));
    all.extend(family(transforms(), Sample::Transform));
    all.extend(family(data_flows(), Sample::DataFlow));
    all.extend(family(roles(), Sample::Role));
    all.extend(family(expressions(), Sample::Expression));
    all.extend(family(command_operations(), Sample::Command));
    all.extend(family(steps(), Sample::Step));
    all
}

/// A graph with no edges, which has each sample of an operation, and one with each of an expression.
pub fn graph() -> KernelGraph {
    let mut graph: KernelGraph = KernelGraph::default();
    let holders = expressions().into_iter().map(|kind| control::UnrollOp::new(kind).into());
    for operation in operations().into_iter().chain(holders) {
        graph.control.add_node(operation).unwrap();
    }
    graph
}

fn family<T: NamedVariant>(kinds: Vec<T>, wrap: fn(T) -> Sample) -> Vec<Sample> {
    let sampled: BTreeSet<_> = kinds.iter().map(T::name).collect();
    assert_eq!(sampled, T::NAMES.iter().copied().collect(), "each {} needs a sample", T::NAME);
    kinds.into_iter().map(wrap).collect()
}

/// The kinds that are their tag alone.
fn without_keys<T: NamedVariant + DeserializeOwned>() -> Vec<T> {
    let tag = |name: &&str| Value::from_entries([(T::TAG, *name)]);
    T::NAMES.iter().filter_map(|name| from_value(tag(name)).ok()).collect()
}

/// The default of each type and, where arguments follow it, what its `new` makes of them.
macro_rules! built {
    ($module:ident: $($type:ident $(($($argument:expr),*))?),* $(,)?) => {
        vec![$(
            $module::$type::default().into(),
            $($module::$type::new($($argument),*).into(),)?
        )*]
    };
}

fn operations() -> Vec<control::Operation> {
    use DataType::Half;
    built![control:
        Kernel, Scope, Block, NOP, Barrier, WaitZero, StoreLinear, StoreVGPR, SeedPRNG, Deallocate,
        ComputeIndex, TensorContraction, SetCoordinate(1_u32), UnrollOp(2_u32),
        ForLoopOp("K", true), DoWhileOp("K", true), ConditionalOp("C", true), AssertOp("A", true),
        Assign(RegType::SGPR, 1_u32, 1), Exchange(Half), LoadLinear(Half), LoadTiled(Half),
        LoadVGPR(Half, true), LoadSGPR(Half), LoadLDSTile(Half), LoadTileDirect2LDS(Half),
        LoadTiledTDMToLDS(Half), StoreTiled(Half), StoreSGPR(Half), StoreLDSTile(Half),
        Multiply(ScaleMode::None, ScaleMode::Separate),
    ]
}

fn dimensions() -> Vec<Dimension> {
    built![coordinates:
        ForLoop(4, 1), Lane(4, 1), Linear(4, 1), Unroll(4, 1), VGPR(4, 1), VGPRBlockNumber(4, 1),
        VGPRBlockIndex(4, 1), VGPRBlockSet(4, 1), SubDimension(0, 4, 1), ElementNumber(0, 4, 1),
        MacroTileIndex(0, 4, 1), MacroTileNumber(0, 4, 1), ThreadTileIndex(0, 4, 1),
        ThreadTileNumber(0, 4, 1), WaveTileIndex(0, 4, 1), WaveTileNumber(0, 4, 1),
        JammedWaveTileNumber(0, 4, 1), Wavefront(0, 4, 1), Workgroup(0, 4, 1), Workitem(0, 4, 1),
        Adhoc("lanes", 4, 1), User("A"), LDS, ThreadTile, WaveTile,
        MacroTile(2, MemoryType::Wave, LayoutType::MatrixA, [64, 64]),
    ]
}

fn transforms() -> Vec<Transform> {
    let mut kinds = without_keys();
    kinds.extend([
        Transform::PiecewiseAffineJoin(Default::default()),
        Transform::PairSwap(Default::default()),
        Transform::Rotate(Default::default()),
    ]);
    kinds
}

fn data_flows() -> Vec<DataFlow> {
    let mut kinds = without_keys();
    kinds.extend([DataFlow::Index { index: 0 }, DataFlow::Segment { index: 0 }]);
    kinds
}

fn roles() -> Vec<Role> {
    vec![
        Role::None,
        Role::NaryArgument { argument: Default::default() },
        Role::TypeAndSubDimension { id: "User".into(), subdimension: 0 },
        Role::TypeAndNaryArgument { id: "User".into(), argument: Default::default() },
        Role::ComputeIndex { argument: Default::default(), index: 0 },
        Role::UnrollStride { unroll_stride: "Stride".into(), unroll_dimension: 0 },
        Role::BaseOffset { base: "Offset".into(), subdimension: 0 },
    ]
}

fn expressions() -> Vec<ExprKind> {
    macro_rules! defaults {
        ($($kind:ident)*) => { vec![$(ExprKind::$kind(Default::default())),*] };
    }

    let mut kinds = defaults![
        Add Subtract Multiply MultiplyHigh Divide Modulo ShiftL LogicalShiftR ArithmeticShiftR
        BitwiseAnd BitwiseOr BitwiseXor GreaterThan GreaterThanEqual LessThan LessThanEqual Equal
        NotEqual LogicalAnd LogicalOr SrConvertFp8 SrConvertBf8 BitfieldCombine MagicMultiple
        MagicShifts MagicShiftAndSign Negate BitwiseNegate LogicalNot Exponential2 Exponential
        RandomNumber ToScalar Convert Reinterpret BitFieldExtract AddShiftL ShiftLAdd MultiplyAdd
        Conditional MatrixMultiply ScaledMatrixMultiply Concatenate CommandArgument KernelArgument
        DataFlowTag PositionalArgument WaveTile
    ];
    let coordinate = NodeId(1);
    kinds.extend([
        ExprKind::LiteralValue(Literal::Int32(1)),
        ExprKind::RegisterValue(Literal::Int32(1).into()),
        ExprKind::Negate(expression::Unary::new(1)),
        ExprKind::Add(expression::Binary::new(1, 2)),
        ExprKind::MultiplyAdd(expression::Ternary::new(1, 2, 3)),
        ExprKind::Convert(expression::Cast::new(1, DataType::Half)),
        ExprKind::DataFlowTag(expression::DataFlowTag::new(
            coordinate,
            RegType::SGPR,
            DataType::Half,
        )),
    ]);
    kinds
}

fn command_operations() -> Vec<command::Operation> {
    let tag = Tag(0);
    let mut kinds: Vec<command::Operation> = built![command:
        BlockScale(tag, 2, Some(tag)), Scratch(ScratchPolicy::None), Nop, Execute(Tag(1)),
        SubTileTranspose(tag, [64, 4, 2]), LoadLinear(tag), LoadScalar(tag), LoadTiled(tag),
        Mul(tag, tag), StoreLinear(tag, tag), StoreTiled(tag, tag),
        RandomNumberGenerator(tag, SeedMode::PerThread),
    ];
    // A default tensor or scalar has no type, and a command refuses it.
    kinds.extend([
        command::Tensor::new(DataType::Float, 2).into(),
        command::Scalar::new(DataType::Float).into(),
        command::Literal::new(1.0).into(),
    ]);
    kinds
}

fn steps() -> Vec<XOp> {
    let a = Tag(0);
    built![xop:
        Neg(a), Abs(a), Not(a), RandomNumber(a), Cvt(a), Add(a, a), Sub(a, a), Mul(a, a), Div(a, a),
        And(a, a), Or(a, a), GreaterThan(a, a), StochasticRoundingCvt(a, a), Conditional(a, a, a),
    ]
}

impl Sample {
    /// The names of its family and of its kind.
    pub fn names(&self) -> (&'static str, &str) {
        match self {
            Self::Operation(kind) => ("operation", kind.name()),
            Self::ControlEdge(kind) => ("control edge", kind.name()),
            Self::Dimension(kind) => ("dimension", kind.name()),
            Self::Transform(kind) => ("transform", kind.name()),
            Self::DataFlow(kind) => ("data flow", kind.name()),
            Self::Role(kind) => ("role", kind.name()),
            Self::Expression(kind) => ("expression", kind.name()),
            Self::Command(kind) => ("command", kind.name()),
            Self::Step(kind) => ("step", kind.name()),
        }
    }

    /// Adds it to a loaded document of one generation and, if asked, converts that to another.
    pub fn written(
        &self,
        loaded: Generation,
        converted: Option<Generation>,
    ) -> Result<Written, GenerationError> {
        if let Self::Command(_) | Self::Step(_) = self {
            let mut command: Command = reloaded(&super::vector_add(loaded));
            let locate = self.add_to_command(&mut command);
            if let Some(generation) = converted {
                command.set_generation(generation)?;
            }
            return Ok(Written::of(&command, locate, command.check()));
        }
        let mut graph: KernelGraph = KernelGraph::default();
        graph.control.add_node(control::Kernel::default()).unwrap();
        graph.coordinates.add_node(coordinates::VGPR::default()).unwrap();
        graph.set_generation(loaded)?;
        let mut graph = reloaded(&graph);
        graph.control.order_table = OrderTable::Omit;
        let locate = self.add_to_graph(&mut graph);
        if let Some(generation) = converted {
            graph.set_generation(generation)?;
        }
        Ok(Written::of(&graph, locate, graph.check()))
    }

    fn add_to_command(&self, command: &mut Command) -> Locate {
        match self.clone() {
            Self::Command(operation) => {
                command.add(operation).unwrap();
                |command| last(&command["operations"])
            }
            Self::Step(step) => {
                let mut execute = command::Execute::new(command.next_tag());
                execute.add(step).unwrap();
                command.add(execute).unwrap();
                |command| &last(&command["operations"])["xops"][0]
            }
            other => panic!("{other:?} is for a graph"),
        }
    }

    fn add_to_graph(&self, graph: &mut KernelGraph) -> Locate {
        let first = NodeId(1);
        let in_control: Locate = |graph| last(&graph["control"]["elements"]);
        let in_coordinates: Locate = |graph| last(&graph["coordinates"]["elements"]);
        let mut connect = |edge: CoordinateEdge| {
            graph.coordinates.connect(edge, [first], []).unwrap();
            in_coordinates
        };
        match self.clone() {
            Self::Transform(edge) => connect(edge.into()),
            Self::DataFlow(edge) => connect(edge.into()),
            Self::Operation(operation) => {
                graph.control.add_node(operation).unwrap();
                in_control
            }
            Self::ControlEdge(edge) => {
                graph.control.connect(edge, [first], []).unwrap();
                in_control
            }
            Self::Dimension(dimension) => {
                graph.coordinates.add_node(dimension).unwrap();
                in_coordinates
            }
            Self::Role(role) => {
                graph.mapper.connect(first, first, role);
                |graph| &graph["mapper"]["connections"][0]["connection"]
            }
            Self::Expression(kind) => {
                graph.control.add_node(control::UnrollOp::new(kind)).unwrap();
                |graph| &last(&graph["control"]["elements"])["size"]
            }
            other => panic!("{other:?} is for a command"),
        }
    }
}

/// Finds a sample in its document.
type Locate = fn(&Value) -> &Value;

fn last(list: &Value) -> &Value {
    list.as_sequence().unwrap().last().unwrap()
}

fn reloaded<T: serde::Serialize + DeserializeOwned>(document: &T) -> T {
    kgraph_yaml::from_str(&kgraph_yaml::to_string(document).unwrap()).unwrap()
}

impl Written {
    fn of(document: &impl serde::Serialize, locate: Locate, findings: Vec<Finding>) -> Self {
        let mapping = locate(&to_value(document).unwrap()).clone();
        Self { text: kgraph_yaml::to_string(document).unwrap(), mapping, findings }
    }
}

/// A tagged mapping's keys in order, less its tag and an element's id.
pub fn keys(mapping: &Value) -> Vec<String> {
    let mut keys = mapping.as_mapping().unwrap().iter().map(|(key, _)| key.to_string());
    keys.find(|key| key == "type").unwrap();
    keys.collect()
}
