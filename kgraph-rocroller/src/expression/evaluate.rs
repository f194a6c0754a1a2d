//! The value of an integer expression, as a formula (upstream: `Expression_evaluate.cpp`).
//!
//! Constants wrap around at the width of their type. So does a formula, wherever it may be negative
//! in an unsigned type or too large for a narrow one. Its names are taken not to overflow 32 bits.

use foldhash::HashMap;
use kgraph_core::NamedVariant;
use kgraph_core::graph::Id;

use super::formula::Operator::{
    And, Divide, Equal, Less, LessOrEqual, Modulo, NotEqual, Or, ShiftLeft, ShiftRight, Xor,
};
use super::formula::{Failure, Formula, Name, Operator, Width};
use super::result_type::ResultType;
use super::tree::{BitFieldExtract, Expr, ExprKind, Ternary};
use crate::data_type::{Class, DataType, VarType};

impl Expr {
    /// The value, if this is integer arithmetic on literals alone.
    pub(crate) fn constant(&self) -> Result<i128, Failure> {
        let not_constant = || format!("`{self}` depends on more than literals");
        if !self.has_only_literals() {
            return Err(not_constant());
        }
        let leaves = Leaves { given: &HashMap::default(), slots: &[] };
        leaves.formula(self)?.as_constant().ok_or_else(not_constant)
    }

    fn has_only_literals(&self) -> bool {
        let Some(kind) = self.kind() else { return true };
        let is_name = matches!(
            kind,
            ExprKind::CommandArgument(_) | ExprKind::KernelArgument(_) | ExprKind::DataFlowTag(_)
        );
        !is_name && kind.operands().into_iter().all(Self::has_only_literals)
    }
}

/// What the leaves of an expression represent.
#[derive(Clone, Copy)]
pub(crate) struct Leaves<'a> {
    /// The values that were given.
    pub(crate) given: &'a HashMap<Name, i128>,
    /// The formula for each PositionalArgument.
    pub(crate) slots: &'a [Result<Formula, Failure>],
}

/// The value of a part of an expression.
struct Typed {
    /// Right in the bits that the type has. Sums and products need no more, so the wrapping waits
    /// for an operator that does, and `x - 1 + 1` stays `x`.
    low_bits: Formula,
    result_type: ResultType,
}

impl Typed {
    /// A dump often leaves a type out, and then this is unknown.
    fn width(&self) -> Option<Width> {
        width_of(&self.result_type.var_type)
    }

    fn exact(&self) -> Result<Formula, Failure> {
        self.at(self.width())
    }

    /// The value once it is converted to a type of this width.
    fn at(&self, width: Option<Width>) -> Result<Formula, Failure> {
        let value = self.low_bits_at(width)?;
        match width {
            Some(width) => value.wrapped(width),
            None => Ok(value),
        }
    }

    /// A formula that is right in as many bits as a type of this width has.
    fn low_bits_at(&self, width: Option<Width>) -> Result<Formula, Failure> {
        match self.width() {
            Some(own) if width.is_none_or(|wanted| wanted.bits > own.bits) => {
                self.low_bits.wrapped(own)
            }
            _ => Ok(self.low_bits.clone()),
        }
    }

    fn truth(&self) -> Result<Formula, Failure> {
        self.exact()?.truth()
    }
}

impl Leaves<'_> {
    /// A name's value, or else the name.
    pub(crate) fn named(self, name: Name) -> Formula {
        self.given.get(&name).map_or_else(|| name.into(), |&value| value.into())
    }

    pub(crate) fn formula(self, expression: &Expr) -> Result<Formula, Failure> {
        self.evaluate(expression)?.exact()
    }

    fn evaluate(self, expression: &Expr) -> Result<Typed, Failure> {
        let kind = expression.kind().ok_or("it needs an expression that is null")?;
        if let ExprKind::Conditional(branches) = kind {
            return self.conditional(branches);
        }
        let operands: Vec<_> =
            kind.operands().into_iter().map(|it| self.evaluate(it)).collect::<Result<_, _>>()?;
        let types: Vec<_> = operands.iter().map(|operand| operand.result_type.clone()).collect();
        let result_type = kind.result_type(&types).unwrap_or_default();
        if is_float(&result_type.var_type) {
            return Err(format!("`{expression}` is no integer"));
        }
        let width = width_of(&result_type.var_type);
        let low_bits = if operands.is_empty() {
            self.leaf(expression, kind, width)?
        } else {
            operation(kind, &operands, width)?
        };
        let mut result = Typed { low_bits, result_type };
        if result.low_bits.as_constant().is_some() {
            result.low_bits = result.exact()?;
        }
        Ok(result)
    }

    fn leaf(
        self,
        expression: &Expr,
        kind: &ExprKind,
        width: Option<Width>,
    ) -> Result<Formula, Failure> {
        let named = |name| {
            let formula = self.named(name);
            match formula.as_constant().zip(width) {
                Some((value, width)) if !width.range().contains(&value) => {
                    Err(format!("{value} does not fit the type of `{expression}`"))
                }
                _ => Ok(formula),
            }
        };
        match kind {
            _ if let Some(literal) = kind.literal() => literal
                .as_integer()
                .map(Formula::from)
                .ok_or_else(|| format!("`{expression}` is no integer")),
            ExprKind::CommandArgument(argument) => named(Name::Argument(argument.name.clone())),
            ExprKind::KernelArgument(argument) => {
                let own = named(Name::Argument(argument.name.clone()))?;
                // Its name reads better than its definition, unless that gives a number.
                let defined =
                    self.formula(&argument.expression).ok().filter(|it| it.as_constant().is_some());
                Ok(if own.as_constant().is_some() { own } else { defined.unwrap_or(own) })
            }
            ExprKind::DataFlowTag(value) => named(Name::Coordinate(Id(value.tag.cast_unsigned()))),
            ExprKind::PositionalArgument(argument) => {
                let slot =
                    usize::try_from(argument.slot).ok().and_then(|slot| self.slots.get(slot));
                slot.cloned()
                    .unwrap_or_else(|| Err(format!("nothing fills the slot `{expression}`")))
            }
            _ => Err(no_value(kind)),
        }
    }

    /// A branch that a constant condition rules out need not have a value.
    fn conditional(self, Ternary { lhs, r1hs, r2hs }: &Ternary) -> Result<Typed, Failure> {
        let condition = self.formula(lhs)?;
        let then = self.evaluate(r1hs);
        let otherwise = self.evaluate(r2hs);
        let result_type = match (&then, &otherwise) {
            (Ok(one), Ok(other)) if one.result_type.var_type != other.result_type.var_type => {
                ResultType::default()
            }
            (Ok(branch), _) | (_, Ok(branch)) => branch.result_type.clone(),
            _ => ResultType::default(),
        };
        let exact = |branch: Result<Typed, Failure>| branch?.exact();
        Ok(Typed { low_bits: condition.choice(exact(then), exact(otherwise))?, result_type })
    }
}

/// What an operator gives, in as many bits as its result's type has.
fn operation(
    kind: &ExprKind,
    operands: &[Typed],
    width: Option<Width>,
) -> Result<Formula, Failure> {
    let low = |operand: &Typed| operand.low_bits_at(width);
    let amount = |operand: &Typed| shift_count(operand, width);
    match (kind, operands) {
        (ExprKind::Convert(cast), [a]) if cast.data_type == DataType::Bool => a.truth(),
        (ExprKind::Convert(_) | ExprKind::Reinterpret(_) | ExprKind::ToScalar(_), [a]) => low(a),
        (ExprKind::Negate(_), [a]) => Formula::from(0).minus(&low(a)?),
        (ExprKind::BitwiseNegate(_), [a]) => Formula::from(-1).minus(&low(a)?),
        (ExprKind::BitFieldExtract(field), [a]) => bit_field(field, a),
        (ExprKind::Add(_), [a, b]) => low(a)?.plus(&low(b)?),
        (ExprKind::Subtract(_), [a, b]) => low(a)?.minus(&low(b)?),
        (ExprKind::Multiply(_), [a, b]) => low(a)?.times(&low(b)?),
        (ExprKind::MultiplyHigh(_), [a, b]) => {
            let dropped = width.ok_or_else(|| no_width(kind))?.bits;
            a.exact()?.times(&b.exact()?)?.binary(ShiftRight, &i128::from(dropped).into())
        }
        (ExprKind::Divide(_), [a, b]) => a.at(width)?.binary(Divide, &b.at(width)?),
        (ExprKind::Modulo(_), [a, b]) => a.at(width)?.binary(Modulo, &b.at(width)?),
        (ExprKind::ShiftL(_), [a, b]) => low(a)?.binary(ShiftLeft, &amount(b)?),
        (ExprKind::ArithmeticShiftR(_), [a, b]) => {
            let signed = a.at(a.width().map(|width| Width { is_signed: true, ..width }))?;
            signed.binary(ShiftRight, &amount(b)?)
        }
        (ExprKind::LogicalShiftR(_), [a, b]) => {
            let bits = a.at(a.width().map(|width| Width { is_signed: false, ..width }))?;
            if !bits.is_natural() {
                return Err(no_width(kind));
            }
            bits.binary(ShiftRight, &amount(b)?)
        }
        (ExprKind::BitwiseAnd(_), [a, b]) => low(a)?.binary(And, &low(b)?),
        (ExprKind::BitwiseOr(_), [a, b]) => low(a)?.binary(Or, &low(b)?),
        (ExprKind::BitwiseXor(_), [a, b]) => low(a)?.binary(Xor, &low(b)?),
        (ExprKind::LogicalNot(_), [a]) => a.exact()?.binary(Equal, &0.into()),
        (ExprKind::LogicalAnd(_), [a, b]) => a.truth()?.binary(And, &b.truth()?),
        (ExprKind::LogicalOr(_), [a, b]) => a.truth()?.binary(Or, &b.truth()?),
        (ExprKind::LessThan(_), [a, b]) | (ExprKind::GreaterThan(_), [b, a]) => compare(a, Less, b),
        (ExprKind::LessThanEqual(_), [a, b]) | (ExprKind::GreaterThanEqual(_), [b, a]) => {
            compare(a, LessOrEqual, b)
        }
        (ExprKind::Equal(_), [a, b]) => compare(a, Equal, b),
        (ExprKind::NotEqual(_), [a, b]) => compare(a, NotEqual, b),
        (ExprKind::MultiplyAdd(_), [a, b, c]) => {
            let product = low(a)?.times(&low(b)?)?;
            let result_type = common_type(a, b);
            low(&Typed { low_bits: product, result_type })?.plus(&low(c)?)
        }
        (ExprKind::AddShiftL(_), [a, b, c]) => {
            low(a)?.plus(&low(b)?)?.binary(ShiftLeft, &amount(c)?)
        }
        (ExprKind::ShiftLAdd(_), [a, b, c]) => {
            let shifted = a.low_bits.binary(ShiftLeft, &shift_count(b, a.width())?)?;
            low(&Typed { low_bits: shifted, result_type: a.result_type.clone() })?.plus(&low(c)?)
        }
        _ => Err(no_value(kind)),
    }
}

/// Both sides are converted to one type first, so a signed -1 is above any unsigned number.
fn compare(a: &Typed, operator: Operator, b: &Typed) -> Result<Formula, Failure> {
    let width = width_of(&common_type(a, b).var_type);
    a.at(width)?.binary(operator, &b.at(width)?)
}

fn common_type(a: &Typed, b: &Typed) -> ResultType {
    a.result_type.promoted_with(&b.result_type).unwrap_or_default()
}

/// The field of a signed operand is signed too.
fn bit_field(field: &BitFieldExtract, operand: &Typed) -> Result<Formula, Failure> {
    let Ok(bits @ 1..=64) = u32::try_from(field.width) else {
        return Err(format!("a bit field cannot be {} bits wide", field.width));
    };
    let is_signed = operand.width().is_some_and(|width| width.is_signed);
    let shifted = operand.exact()?.binary(ShiftRight, &i128::from(field.offset).into())?;
    shifted.cut_to(Width { bits, is_signed })
}

/// C++ and the GPU disagree about a shift by the whole width or more.
fn shift_count(operand: &Typed, width: Option<Width>) -> Result<Formula, Failure> {
    let amount = operand.exact()?;
    match amount.as_constant().zip(width) {
        Some((amount, Width { bits, .. })) if !(0..i128::from(bits)).contains(&amount) => {
            Err(format!("it shifts {bits} bits by {amount} places"))
        }
        _ => Ok(amount),
    }
}

fn width_of(var_type: &VarType) -> Option<Width> {
    let facts = var_type.data_type.facts()?;
    // A Bool is promoted before any arithmetic, so it never wraps.
    let wraps = !var_type.is_pointer() && facts.class == Class::Integral && facts.bits > 1;
    wraps.then_some(Width { bits: facts.bits, is_signed: facts.signed })
}

fn is_float(var_type: &VarType) -> bool {
    let is_untyped_or_mask =
        matches!(var_type.data_type, DataType::None | DataType::Bool32 | DataType::Bool64);
    let facts = var_type.data_type.facts();
    !var_type.is_pointer()
        && !is_untyped_or_mask
        && facts.is_some_and(|facts| facts.class != Class::Integral)
}

fn no_value(kind: &ExprKind) -> Failure {
    format!("cannot tell the value of a {}", kind.name())
}

fn no_width(kind: &ExprKind) -> Failure {
    format!("cannot tell the value of a {} whose operand has no type", kind.name())
}
