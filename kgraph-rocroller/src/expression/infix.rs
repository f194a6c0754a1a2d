//! Expressions as people write them. `c7` is the value of coordinate 7.

use std::fmt;

use kgraph_core::NamedVariant;

use super::tree::{Expr, ExprKind};
use crate::literal::Literal;

/// How tightly an operator binds. Bit operators get parentheses beside arithmetic, since few
/// remember how they rank.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Choice,
    Logic,
    Comparison,
    Bits,
    Sum,
    Product,
    Tight,
}

impl ExprKind {
    /// The text between each operand and the next, if this is written as an operator.
    fn operators(&self) -> Option<(Binding, &'static [&'static str])> {
        use Binding::{Bits, Choice, Comparison, Logic, Product, Sum};
        Some(match self {
            Self::Conditional(_) => (Choice, &[" ? ", " : "]),
            Self::LogicalAnd(_) => (Logic, &[" && "]),
            Self::LogicalOr(_) => (Logic, &[" || "]),
            Self::GreaterThan(_) => (Comparison, &[" > "]),
            Self::GreaterThanEqual(_) => (Comparison, &[" >= "]),
            Self::LessThan(_) => (Comparison, &[" < "]),
            Self::LessThanEqual(_) => (Comparison, &[" <= "]),
            Self::Equal(_) => (Comparison, &[" == "]),
            Self::NotEqual(_) => (Comparison, &[" != "]),
            Self::BitwiseAnd(_) => (Bits, &[" & "]),
            Self::BitwiseOr(_) => (Bits, &[" | "]),
            Self::BitwiseXor(_) => (Bits, &[" ^ "]),
            Self::ShiftL(_) => (Bits, &[" << "]),
            Self::ArithmeticShiftR(_) => (Bits, &[" >> "]),
            Self::LogicalShiftR(_) => (Bits, &[" >>> "]),
            Self::Add(_) => (Sum, &[" + "]),
            Self::Subtract(_) => (Sum, &[" - "]),
            Self::Multiply(_) => (Product, &[" * "]),
            Self::Divide(_) => (Product, &[" / "]),
            Self::Modulo(_) => (Product, &[" % "]),
            _ => return None,
        })
    }
}

impl Expr {
    fn write_operand(
        &self,
        f: &mut fmt::Formatter<'_>,
        outer: Binding,
        first: bool,
    ) -> fmt::Result {
        let own = self
            .kind()
            .and_then(ExprKind::operators)
            .map_or(Binding::Tight, |(binding, _)| binding);
        let bare = match outer {
            _ if own == Binding::Tight => true,
            Binding::Bits => false,
            Binding::Comparison => own >= Binding::Sum,
            _ => own > outer || own == outer && first && own >= Binding::Sum,
        };
        if bare { write!(f, "{self}") } else { write!(f, "({self})") }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(kind) = self.kind() else { return f.write_str("null") };
        let operands = kind.operands();
        if let Some((binding, operators)) = kind.operators() {
            for (index, (operand, operator)) in
                operands.iter().zip([""].iter().chain(operators)).enumerate()
            {
                f.write_str(operator)?;
                operand.write_operand(f, binding, index == 0)?;
            }
            return Ok(());
        }
        let prefixed = |f: &mut fmt::Formatter<'_>, sign: &str, operand: &Self| {
            f.write_str(sign)?;
            operand.write_operand(f, Binding::Tight, false)
        };
        match kind {
            _ if let Some(literal) = kind.literal() => match (literal, literal.as_float()) {
                (Literal::Bool(value), _) => value.fmt(f),
                (Literal::Double(number), _) => write!(f, "{number:?}"),
                (_, Some(number)) => write!(f, "{:?}", number as f32),
                _ => f.write_str(literal.to_string().trim_end()),
            },
            ExprKind::DataFlowTag(value) => write!(f, "c{}", value.tag),
            ExprKind::PositionalArgument(argument) => write!(f, "${}", argument.slot),
            ExprKind::CommandArgument(argument) => f.write_str(&argument.name),
            ExprKind::KernelArgument(argument) => f.write_str(&argument.name),
            ExprKind::Negate(it) => prefixed(f, "-", &it.arg),
            ExprKind::BitwiseNegate(it) => prefixed(f, "~", &it.arg),
            ExprKind::LogicalNot(it) => prefixed(f, "!", &it.arg),
            ExprKind::Convert(cast) => write!(f, "{}({})", cast.data_type, cast.arg),
            ExprKind::Reinterpret(cast) => {
                write!(f, "Reinterpret<{}>({})", cast.data_type, cast.arg)
            }
            ExprKind::BitFieldExtract(it) => {
                write!(f, "BitFieldExtract({}, offset {}, width {})", it.arg, it.offset, it.width)
            }
            _ if operands.is_empty() => f.write_str(kind.name()),
            _ => {
                f.write_str(kind.name())?;
                for (index, operand) in operands.iter().enumerate() {
                    write!(f, "{}{operand}", if index == 0 { "(" } else { ", " })?;
                }
                f.write_str(")")
            }
        }
    }
}
