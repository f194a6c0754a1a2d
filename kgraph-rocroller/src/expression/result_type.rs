//! The type of an expression's result (upstream: `Expression_resultType.cpp`).

use std::cmp::Reverse;

use itertools::Itertools;
use kgraph_core::NamedVariant;

use super::tree::{Expr, ExprKind};
use crate::data_type::{Class, DataType, VarType};
use crate::literal::Literal;
use crate::names::RegType;

/// Where a result is held, and its type. Both are unset for null.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ResultType {
    /// The kind of register.
    pub reg_type: RegType,
    /// The type of the value.
    pub var_type: VarType,
}

impl Default for ResultType {
    fn default() -> Self {
        Self { reg_type: RegType::Unset, var_type: DataType::Unset.into() }
    }
}

impl ResultType {
    /// The type in which arithmetic on the two is done.
    pub(super) fn promoted_with(&self, other: &Self) -> Option<Self> {
        let reg_type = reg(&self.reg_type, &other.reg_type)?;
        Some(Self { reg_type, var_type: var(&self.var_type, &other.var_type)? })
    }
}

/// An operator has operands that rocRoller would refuse.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{operator} cannot take {operands}")]
pub struct TypeError {
    operator: String,
    operands: String,
}

impl Expr {
    /// The type of the result. That of a positional argument is not in the file, and is unset.
    pub fn result_type(&self) -> Result<ResultType, TypeError> {
        let Some(kind) = self.kind() else { return Ok(ResultType::default()) };
        let operands: Result<Vec<_>, _> =
            kind.operands().into_iter().map(Self::result_type).collect();
        kind.result_type(&operands?)
    }
}

impl ExprKind {
    pub(super) fn result_type(&self, operands: &[ResultType]) -> Result<ResultType, TypeError> {
        self.infer(operands)
            .map(|(reg_type, var_type)| ResultType { reg_type, var_type })
            .ok_or_else(|| {
                let mut types =
                    operands.iter().map(|it| format!("({} in {})", it.var_type, it.reg_type));
                TypeError { operator: self.name().into(), operands: types.join(" and ") }
            })
    }

    fn infer(&self, operands: &[ResultType]) -> Option<(RegType, VarType)> {
        let literal_type = |literal: &Literal| (RegType::Literal, literal.var_type());
        let unset = || (RegType::Unset, DataType::Unset.into());
        let both = |a: &ResultType, b: &ResultType| {
            a.promoted_with(b).map(|promoted| (promoted.reg_type, promoted.var_type))
        };
        let typed =
            |a: &ResultType, data_type: &DataType| (a.reg_type.clone(), data_type.clone().into());
        Some(match (self, operands) {
            (Self::CommandArgument(argument), _) => {
                (RegType::Literal, argument.variable_type.clone())
            }
            (Self::KernelArgument(argument), _) => (RegType::SGPR, argument.variable_type.clone()),
            (Self::DataFlowTag(tag), _) => (tag.reg_type.clone(), tag.var_type.clone()),
            (Self::WaveTile(tile), _) => {
                tile.vgpr.0.as_ref().map_or_else(unset, |vgpr| literal_type(vgpr.literal()))
            }
            (Self::Concatenate(parts), _) => {
                let allowed =
                    |it: &RegType| matches!(it, RegType::Literal | RegType::SGPR | RegType::VGPR);
                let widest = operands
                    .iter()
                    .try_fold(RegType::Literal, |all, it| reg(&all, &it.reg_type).filter(allowed));
                (widest?, parts.data_type.clone())
            }
            (_, []) => self.literal().map_or_else(unset, literal_type),
            (Self::Convert(cast) | Self::Reinterpret(cast), [a]) => typed(a, &cast.data_type),
            (Self::BitFieldExtract(field), [a]) => typed(a, &field.data_type),
            (Self::MagicShifts(_), [a]) => typed(a, &DataType::Int32),
            (Self::MagicShiftAndSign(_), [a]) => typed(a, &DataType::UInt32),
            (Self::ToScalar(_), [a]) => (RegType::SGPR, a.var_type.clone()),
            (Self::LogicalNot(_), [a])
                if a.reg_type != RegType::SGPR || a.var_type != DataType::Raw32.into() =>
            {
                boolean(a.reg_type.clone(), a.var_type.clone())?
            }
            (_, [a]) => (a.reg_type.clone(), a.var_type.clone()),
            (Self::SrConvertFp8(_), [a, _]) => typed(a, &DataType::FP8),
            (Self::SrConvertBf8(_), [a, _]) => typed(a, &DataType::BF8),
            (Self::ShiftL(_) | Self::LogicalShiftR(_) | Self::ArithmeticShiftR(_), [a, b])
            | (Self::BitfieldCombine(_), [b, a]) => {
                (reg(&a.reg_type, &b.reg_type)?, a.var_type.clone())
            }
            (Self::Subtract(_), [a, b]) if same_pointer(a, b) => {
                (reg(&a.reg_type, &b.reg_type)?, DataType::Int64.into())
            }
            (
                Self::GreaterThan(_)
                | Self::GreaterThanEqual(_)
                | Self::LessThan(_)
                | Self::LessThanEqual(_)
                | Self::Equal(_)
                | Self::NotEqual(_),
                [a, b],
            ) => comparison(a, b)?,
            (Self::LogicalAnd(_) | Self::LogicalOr(_), [a, b]) => {
                let comparable = alike(a, b) || wide_bool(&a.var_type, &b.var_type).is_some();
                if !comparable {
                    return None;
                }
                let (reg_type, var_type) = both(a, b)?;
                boolean(reg_type, var_type)?
            }
            (Self::Conditional(_), [test, a, b]) => {
                let per_lane = is_wide_bool(&test.var_type)
                    || operands.iter().any(|it| it.reg_type == RegType::VGPR);
                (
                    if per_lane { RegType::VGPR } else { RegType::SGPR },
                    Some(b.var_type.clone()).filter(|it| *it == a.var_type)?,
                )
            }
            (_, [a, b]) | (Self::AddShiftL(_), [a, b, _]) | (Self::ShiftLAdd(_), [a, _, b]) => {
                both(a, b)?
            }
            (_, [a, b, c, ..]) => both(&a.promoted_with(b)?, c)?,
        })
    }
}

fn same_pointer(a: &ResultType, b: &ResultType) -> bool {
    a.var_type == b.var_type && a.var_type.is_pointer()
}

fn alike(a: &ResultType, b: &ResultType) -> bool {
    a.var_type == b.var_type || a.reg_type == RegType::Literal || b.reg_type == RegType::Literal
}

fn is_wide_bool(var_type: &VarType) -> bool {
    !var_type.is_pointer() && matches!(var_type.data_type, DataType::Bool32 | DataType::Bool64)
}

/// The wide one, of a `Bool` and a `Bool32` or `Bool64`.
fn wide_bool<'a>(a: &'a VarType, b: &'a VarType) -> Option<&'a VarType> {
    let narrow = DataType::Bool.into();
    [(a, b), (b, a)]
        .into_iter()
        .find(|(wide, other)| is_wide_bool(wide) && **other == narrow)
        .map(|(wide, _)| wide)
}

fn boolean(reg_type: RegType, var_type: VarType) -> Option<(RegType, VarType)> {
    let narrow = var_type == DataType::Bool.into();
    let allowed = reg_type == RegType::SGPR && (narrow || is_wide_bool(&var_type))
        || reg_type == RegType::Literal && narrow;
    allowed.then_some((reg_type, var_type))
}

fn comparison(a: &ResultType, b: &ResultType) -> Option<(RegType, VarType)> {
    if !alike(a, b) {
        return None;
    }
    let reg_type = reg(&a.reg_type, &b.reg_type)?;
    let untyped = DataType::None.into();
    if !same_pointer(a, b) && var(&a.var_type, &b.var_type)? == untyped {
        return Some((reg_type, untyped));
    }
    match reg_type {
        RegType::Literal | RegType::SGPR => Some((reg_type, DataType::Bool.into())),
        // The mask's width follows the wavefront's, which no file holds.
        RegType::VGPR => Some((RegType::SGPR, untyped)),
        _ => None,
    }
}

fn reg(a: &RegType, b: &RegType) -> Option<RegType> {
    use RegType::{ACCVGPR, Literal, M0, SGPR, TTMP7, TTMP9, Unset, VGPR};
    Some(match (a, b) {
        _ if a == b => a.clone(),
        (ACCVGPR, _) | (_, ACCVGPR) => ACCVGPR,
        (VGPR, _) | (_, VGPR) => VGPR,
        (SGPR, _) | (_, SGPR) | (TTMP7 | TTMP9, Literal) | (Literal, TTMP7 | TTMP9) => SGPR,
        (M0, Literal) | (Literal, M0) => M0,
        (Unset, _) | (_, Unset) => Unset,
        _ => return None,
    })
}

fn var(a: &VarType, b: &VarType) -> Option<VarType> {
    let untyped =
        |it: &VarType| !it.is_pointer() && matches!(it.data_type, DataType::None | DataType::Unset);
    let chosen = match (a, b) {
        _ if a.is_pointer() && b.is_pointer() => return None,
        _ if a == b => a,
        _ if untyped(a) || untyped(b) => return Some(DataType::None.into()),
        (pointer, offset) | (offset, pointer) if pointer.is_pointer() => {
            if offset.data_type.facts()?.class != Class::Integral {
                return None;
            }
            pointer
        }
        (raw, other) | (other, raw) if raw.data_type == DataType::Raw32 => other,
        _ => wide_bool(a, b).or_else(|| wider(a, b))?,
    };
    Some(chosen.clone())
}

fn wider<'a>(a: &'a VarType, b: &'a VarType) -> Option<&'a VarType> {
    let left = a.data_type.facts()?;
    let right = b.data_type.facts()?;
    let same_element = left.element == right.element;
    let rank = |bits: u32, packing: u32| (if same_element { 0 } else { bits }, Reverse(packing));
    let order = rank(left.bits, left.count).cmp(&rank(right.bits, right.count));
    (left.class == right.class).then_some(if order.is_lt() || order.is_eq() && !right.signed {
        b
    } else {
        a
    })
}
