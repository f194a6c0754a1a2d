//! The values of expressions, as `address` and `check` work them out.

use kgraph_core::graph::NodeId;
use kgraph_rocroller::control::SetCoordinate;
use kgraph_rocroller::expression::ExprKind::{self, *};
use kgraph_rocroller::expression::{self, Binary, Cast, Ternary, Unary};
use kgraph_rocroller::{DataType, Expr, KernelGraph, RegType};
use kgraph_samples::arithmetic::evaluate;
use kgraph_samples::tiled;
use proptest::prelude::*;

const SETTER: NodeId = NodeId(20);
const LOAD: NodeId = NodeId(22);
const COUNTER: NodeId = NodeId(1);

/// The sample, in which the step that a load from LDS takes has this value.
fn with_step(value: impl Into<Expr>) -> KernelGraph {
    let mut graph = tiled::gemm().unwrap();
    graph.edit().unwrap().payload_mut::<SetCoordinate>(SETTER).unwrap().value = value.into();
    graph
}

/// The step as a formula: the load's address where its other indices are 0, which is 1024 steps.
fn steps(graph: &KernelGraph, settings: &[&str]) -> Result<String, String> {
    let settings = ["Workitem.x=0", "c29=0"].iter().chain(settings);
    let settings: Vec<_> = settings.map(|setting| setting.parse().unwrap()).collect();
    let found = graph.view().address(LOAD, &settings).map_err(|why| why.to_string())?;
    Ok(format!("({}) / 1024", found.targets[0].expression))
}

fn value(graph: &KernelGraph, settings: &[&str]) -> i128 {
    evaluate(&steps(graph, settings).unwrap(), &|name| panic!("{name} has no value"))
}

fn counter(data_type: DataType) -> ExprKind {
    DataFlowTag(expression::DataFlowTag::new(COUNTER, RegType::SGPR, data_type))
}

fn field(operand: impl Into<Expr>, offset: i32, width: i32) -> ExprKind {
    let mut field = expression::BitFieldExtract::default();
    field.arg = operand.into();
    field.data_type = DataType::Int32;
    field.offset = offset;
    field.width = width;
    BitFieldExtract(field)
}

#[test]
fn a_constant_has_the_width_of_its_type_for_address_and_check_alike() {
    let cases = [
        (LogicalShiftR(Binary::new(BitwiseNegate(Unary::new(0_u32)), 28_u32)), 15),
        (LogicalShiftR(Binary::new(-1_i32, 28_u32)), 15),
        (LogicalShiftR(Binary::new(-1_i64, 60_u32)), 15),
        (ArithmeticShiftR(Binary::new(-16_i32, 2_u32)), -4),
        (ArithmeticShiftR(Binary::new(0x8000_0000_u32, 28_u32)), 0xffff_fff8),
        (Conditional(Ternary::new(LessThan(Binary::new(1_u32, 2_u32)), 2_u32, 1_u32)), 2),
        (Conditional(Ternary::new(LessThan(Binary::new(-1_i32, 2_u32)), 2_u32, 1_u32)), 1),
        (Conditional(Ternary::new(LogicalAnd(Binary::new(2_u32, 1_u32)), 2_u32, 1_u32)), 2),
        (Add(Binary::new(u32::MAX, 3_u32)), 2),
        (Add(Binary::new(u32::MAX, 3_i64)), 4_294_967_298),
        (Divide(Binary::new(Subtract(Binary::new(0_u32, 1_u32)), 1_u32 << 30)), 3),
        (Modulo(Binary::new(-7_i32, 4_i32)), -3),
        (ShiftL(Binary::new(3_u32, 31_u32)), 1 << 31),
        (MultiplyHigh(Binary::new(1_u32 << 31, 6_u32)), 3),
        (MultiplyAdd(Ternary::new(1_u32 << 31, 2_u32, 5_i64)), 5),
        (Convert(Cast::new(259_u32, DataType::UInt8)), 3),
        (Convert(Cast::new(u32::MAX, DataType::Int32)), -1),
        (Convert(Cast::new(4_u32, DataType::Bool)), 1),
        (field(0xf0_u32, 4, 4), 15),
        (field(0xf0_i32, 4, 4), -1),
    ];
    for (expression, expected) in cases {
        let expression = Expr::from(expression);
        let graph = with_step(expression.clone());
        assert_eq!(value(&graph, &[]), expected, "{expression}");
        assert_eq!(graph.check(), [], "{expression}");
    }
}

#[test]
fn a_value_that_cannot_be_known_is_not_guessed() {
    let untyped = Subtract(Binary::new(counter(DataType::None), 1_u32));
    let halved = Divide(Binary::new(Convert(Cast::new(7_u32, DataType::Float)), 2_u32));
    for (expression, cause) in [
        (LogicalShiftR(Binary::new(untyped, 28_u32)), "whose operand has no type"),
        (ShiftL(Binary::new(1_u32, 32_u32)), "it shifts 32 bits by 32 places"),
        (halved, "`Float(7)` is no integer"),
    ] {
        let graph = with_step(expression);
        assert!(steps(&graph, &[]).unwrap_err().ends_with(cause), "{cause}");
        assert_eq!(graph.check()[0].rule, "set-coordinate");
    }
    let graph = with_step(counter(DataType::UInt32));
    assert!(steps(&graph, &["c1=-1"]).unwrap_err().ends_with("-1 does not fit the type of `c1`"));
}

#[test]
fn a_formula_is_cut_only_where_it_may_leave_its_type() {
    let less_one = || Subtract(Binary::new(counter(DataType::UInt32), 1_u32));
    let formula = |expression| steps(&with_step(expression), &[]).unwrap();
    assert_eq!(formula(Add(Binary::new(less_one(), 1_u32))), "(1024 * Linear.c1) / 1024");
    assert_eq!(formula(less_one()), "(1024 * ((Linear.c1 - 1) & 4294967295)) / 1024");
}

/// An operator, and what the hardware does for it.
type Operator = (fn(Binary) -> ExprKind, fn(u32, u32) -> u32);

const OPERATORS: [Operator; 8] = [
    (Add, u32::wrapping_add),
    (Subtract, u32::wrapping_sub),
    (Multiply, u32::wrapping_mul),
    (Divide, |a, b| a / b),
    (Modulo, |a, b| a % b),
    (LogicalShiftR, |a, b| a >> b),
    (BitwiseXor, |a, b| a ^ b),
    (BitwiseAnd, |a, b| a & b),
];

proptest! {
    /// A formula takes its names not to overflow, so it may differ only once a step has gone past
    /// the greatest value. Going below 0 must never matter, and a value that is set is always exact.
    #[test]
    fn formulas_and_set_values_agree_with_32_bit_arithmetic(
        start in 0_u32..40,
        chain in proptest::collection::vec((0..OPERATORS.len(), 1_u32..32), 1..6),
    ) {
        let mut expression = counter(DataType::UInt32);
        let mut expected = start;
        let mut went_large = false;
        for (which, operand) in chain {
            let (kind, apply) = OPERATORS[which];
            expression = kind(Binary::new(expression, operand));
            went_large |= expected > 1 << 26 && matches!(expression, Add(_) | Multiply(_));
            expected = apply(expected, operand);
        }
        let graph = with_step(expression);
        prop_assert_eq!(value(&graph, &[&format!("c1={start}")]), i128::from(expected));
        if !went_large {
            let formula = steps(&graph, &[]).unwrap();
            prop_assert_eq!(evaluate(&formula, &|_| start.into()), i128::from(expected), "{}", formula);
        }
    }
}
