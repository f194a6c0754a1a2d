//! rocRoller's expressions as formulas. The arithmetic is that of plain integers, with no widths.

use foldhash::HashMap;
use kgraph_core::NamedVariant;
use kgraph_core::graph::Id;

use super::formula::{Failure, Formula, Name, Operator};
use crate::rocroller::expression::{ExprKind, Ternary};
use crate::rocroller::{DataType, Expr};

/// What the leaves of an expression stand for.
#[derive(Clone, Copy)]
pub(super) struct Leaves<'a> {
    /// The values that were given.
    pub(super) given: &'a HashMap<Name, i128>,
    /// The formula for each PositionalArgument.
    pub(super) slots: &'a [Result<Formula, Failure>],
}

impl Leaves<'_> {
    /// A name's value, or else the name.
    pub(super) fn named(self, name: Name) -> Formula {
        self.given.get(&name).map_or_else(|| name.into(), |&value| value.into())
    }

    pub(super) fn formula(self, expression: &Expr) -> Result<Formula, Failure> {
        let kind = expression.kind().ok_or("it needs an expression that is null")?;
        if let Some(literal) = kind.literal() {
            return literal
                .as_integer()
                .map(Formula::from)
                .ok_or_else(|| format!("`{expression}` is no integer"));
        }
        match kind {
            ExprKind::CommandArgument(argument) => {
                Ok(self.named(Name::Argument(argument.name.clone())))
            }
            ExprKind::KernelArgument(argument) => {
                let own = self.named(Name::Argument(argument.name.clone()));
                // Its name reads better than its definition, unless that gives a number.
                let defined =
                    self.formula(&argument.expression).ok().filter(|it| it.as_constant().is_some());
                Ok(if own.as_constant().is_some() { own } else { defined.unwrap_or(own) })
            }
            ExprKind::DataFlowTag(value) => {
                Ok(self.named(Name::Coordinate(Id(value.tag.cast_unsigned()))))
            }
            ExprKind::PositionalArgument(argument) => {
                let slot =
                    usize::try_from(argument.slot).ok().and_then(|slot| self.slots.get(slot));
                slot.cloned()
                    .unwrap_or_else(|| Err(format!("nothing fills the slot `{expression}`")))
            }
            ExprKind::Conditional(Ternary { lhs, r1hs, r2hs }) => {
                self.formula(lhs)?.choice(self.formula(r1hs), self.formula(r2hs))
            }
            _ => {
                let operands: Result<Vec<_>, _> =
                    kind.operands().into_iter().map(|operand| self.formula(operand)).collect();
                operation(expression, kind, &operands?)
            }
        }
    }
}

fn operation(expression: &Expr, kind: &ExprKind, operands: &[Formula]) -> Result<Formula, Failure> {
    use Operator::{
        And, Divide, Equal, Less, LessOrEqual, Modulo, NotEqual, Or, ShiftLeft, ShiftRight, Xor,
    };
    let zero = Formula::from(0);
    match (kind, operands) {
        (ExprKind::Convert(_) | ExprKind::Reinterpret(_) | ExprKind::ToScalar(_), [a]) => {
            Ok(a.clone())
        }
        (ExprKind::Negate(_), [a]) => zero.minus(a),
        (ExprKind::BitwiseNegate(_), [a]) => Formula::from(-1).minus(a),
        (ExprKind::LogicalNot(_), [a]) => a.binary(Equal, &zero),
        (ExprKind::BitFieldExtract(field), [a]) => {
            let size = Formula::from(1).binary(ShiftLeft, &i128::from(field.width).into())?;
            a.binary(ShiftRight, &i128::from(field.offset).into())?
                .binary(And, &size.minus(&1.into())?)
        }
        (ExprKind::Add(_), [a, b]) => a.plus(b),
        (ExprKind::Subtract(_), [a, b]) => a.minus(b),
        (ExprKind::Multiply(_), [a, b]) => a.times(b),
        (ExprKind::MultiplyHigh(_), [a, b]) => {
            a.times(b)?.binary(ShiftRight, &width(expression)?.into())
        }
        (ExprKind::Divide(_), [a, b]) => a.binary(Divide, b),
        (ExprKind::Modulo(_), [a, b]) => a.binary(Modulo, b),
        (ExprKind::ShiftL(_), [a, b]) => a.binary(ShiftLeft, b),
        (ExprKind::LogicalShiftR(_) | ExprKind::ArithmeticShiftR(_), [a, b]) => {
            a.binary(ShiftRight, b)
        }
        (ExprKind::BitwiseAnd(_) | ExprKind::LogicalAnd(_), [a, b]) => a.binary(And, b),
        (ExprKind::BitwiseOr(_) | ExprKind::LogicalOr(_), [a, b]) => a.binary(Or, b),
        (ExprKind::BitwiseXor(_), [a, b]) => a.binary(Xor, b),
        (ExprKind::LessThan(_), [a, b]) | (ExprKind::GreaterThan(_), [b, a]) => a.binary(Less, b),
        (ExprKind::LessThanEqual(_), [a, b]) | (ExprKind::GreaterThanEqual(_), [b, a]) => {
            a.binary(LessOrEqual, b)
        }
        (ExprKind::Equal(_), [a, b]) => a.binary(Equal, b),
        (ExprKind::NotEqual(_), [a, b]) => a.binary(NotEqual, b),
        (ExprKind::MultiplyAdd(_), [a, b, c]) => a.times(b)?.plus(c),
        (ExprKind::AddShiftL(_), [a, b, c]) => a.plus(b)?.binary(ShiftLeft, c),
        (ExprKind::ShiftLAdd(_), [a, b, c]) => a.binary(ShiftLeft, b)?.plus(c),
        _ => Err(format!("cannot tell the value of a {}", kind.name())),
    }
}

/// How many bits of a product MultiplyHigh drops.
fn width(product: &Expr) -> Result<i128, Failure> {
    match product.result_type().map_err(|why| why.to_string())?.var_type.data_type {
        DataType::Int64 | DataType::UInt64 => Ok(64),
        _ => Ok(32),
    }
}
