//! The kinds of expression, and their operands.

use kgraph_core::adapters::{Adapter, BoolOrInteger};
use kgraph_core::description::{Description, Link, Shape};
use kgraph_core::graph::NodeId;
use kgraph_core::{Describe, Mapping, NamedVariant, UnknownVariant, Value, from_value};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Expr, Register};
use crate::command::Argument;
use crate::graph::coordinates::WaveTile;
use crate::literal::HoldsLiteral;
use crate::macros::constructors;
use crate::{DataDirection, DataType, Literal, RegType, VarType};

/// The root of an expression. Reinterpret, BitfieldCombine and Concatenate are of 2026.
#[derive(Debug, Clone, PartialEq, NamedVariant)]
#[kgraph(rename = "expression kind")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the operators have upstream's names")]
pub enum ExprKind {
    Add(Binary),
    Subtract(Binary),
    Multiply(Binary),
    MultiplyHigh(Binary),
    Divide(Binary),
    Modulo(Binary),
    ShiftL(Binary),
    LogicalShiftR(Binary),
    ArithmeticShiftR(Binary),
    BitwiseAnd(Binary),
    BitwiseOr(Binary),
    BitwiseXor(Binary),
    GreaterThan(Binary),
    GreaterThanEqual(Binary),
    LessThan(Binary),
    LessThanEqual(Binary),
    Equal(Binary),
    NotEqual(Binary),
    LogicalAnd(Binary),
    LogicalOr(Binary),
    /// Stochastic rounding of `lhs`, with the seed `rhs`.
    #[kgraph(rename = "SRConvert_FP8")]
    SrConvertFp8(Binary),
    #[kgraph(rename = "SRConvert_BF8")]
    SrConvertBf8(Binary),
    BitfieldCombine(BitfieldCombine),
    MagicMultiple(Unary),
    MagicShifts(Unary),
    MagicShiftAndSign(Unary),
    Negate(Unary),
    BitwiseNegate(Unary),
    LogicalNot(Unary),
    Exponential2(Unary),
    Exponential(Unary),
    RandomNumber(Unary),
    ToScalar(Unary),
    Convert(Cast),
    Reinterpret(Cast),
    BitFieldExtract(BitFieldExtract),
    AddShiftL(Ternary),
    ShiftLAdd(Ternary),
    MultiplyAdd(Ternary),
    Conditional(Ternary),
    MatrixMultiply(Ternary),
    ScaledMatrixMultiply(ScaledMatrixMultiply),
    Concatenate(Concatenate),
    /// Its type is named twice, and `dataType` is the one that counts.
    #[kgraph(tail = Literal::name)]
    LiteralValue(Literal),
    CommandArgument(Box<Argument>),
    #[kgraph(rename = "Kernel Argument")]
    KernelArgument(Box<KernelArgument>),
    RegisterValue(Register),
    DataFlowTag(DataFlowTag),
    PositionalArgument(PositionalArgument),
    WaveTile(Box<WaveTile>),
    /// A kind that kgraph does not know.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

/// One operand.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct Unary {
    /// The operand.
    pub arg: Expr,
}

/// Two operands.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct Binary {
    /// The first operand.
    pub lhs: Expr,
    /// The second operand.
    pub rhs: Expr,
}

/// Three operands.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct Ternary {
    /// The first operand.
    pub lhs: Expr,
    /// The second operand.
    pub r1hs: Expr,
    /// The third operand.
    pub r2hs: Expr,
}

/// An operand, as another type.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Cast {
    /// The operand.
    pub arg: Expr,
    /// The result's type.
    pub data_type: DataType,
}

/// Some of an operand's bits.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BitFieldExtract {
    /// The operand.
    pub arg: Expr,
    /// The result's type.
    pub data_type: DataType,
    /// How many bits.
    pub width: i32,
    /// The place of the lowest bit that is taken.
    pub offset: i32,
}

/// Bits of one operand, put into another.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BitfieldCombine {
    /// The source.
    pub lhs: Expr,
    /// The destination.
    pub rhs: Expr,
    /// The lowest bit taken from the source.
    pub src_offset: u32,
    /// Where it goes in the destination.
    pub dst_offset: u32,
    /// How many bits.
    pub width: u32,
    /// Whether the source's other bits are known to be zero.
    #[kgraph(with = BoolOrInteger, omit_if = Option::is_none)]
    pub src_is_zero: Option<bool>,
    /// Whether the destination's field is known to be zero.
    #[kgraph(with = BoolOrInteger, omit_if = Option::is_none)]
    pub dst_is_zero: Option<bool>,
}

/// A product of block-scaled matrices, added to a third.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ScaledMatrixMultiply {
    /// The left factor.
    pub mat_a: Expr,
    /// The right factor.
    pub mat_b: Expr,
    /// The addend.
    pub mat_c: Expr,
    /// The left factor's scales.
    pub scale_a: Expr,
    /// The right factor's scales.
    pub scale_b: Expr,
}

/// Operands side by side, as one value.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Concatenate {
    /// The parts.
    pub operands: Vec<Expr>,
    /// The result's type. A bare data type is read too.
    #[kgraph(with = MaybeBare)]
    pub data_type: VarType,
}

enum MaybeBare {}

impl Adapter<VarType> for MaybeBare {
    fn describe() -> Description {
        Description::new(Shape::OneOf(const { &[VarType::describe as Link, DataType::describe] }))
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D, (): &()) -> Result<VarType, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let read = if value.as_str().is_some() {
            from_value::<DataType>(value).map(VarType::from)
        } else {
            from_value(value)
        };
        read.map_err(serde::de::Error::custom)
    }

    fn write<S: Serializer>(value: &VarType, serializer: S, (): &()) -> Result<S::Ok, S::Error> {
        value.serialize(serializer)
    }
}

/// An argument of the kernel.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct KernelArgument {
    /// Its name in the assembly.
    pub name: String,
    /// Its type.
    pub variable_type: VarType,
    /// What the kernel does with it.
    pub data_direction: DataDirection,
    /// How the host works it out.
    pub expression: Expr,
    /// Its place among the kernel's arguments, in bytes.
    pub offset: i32,
    /// Its size in bytes.
    pub size: i32,
}

/// The value that a coordinate holds.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DataFlowTag {
    /// The coordinate's id.
    pub tag: i32,
    /// The kind of register that holds it.
    pub reg_type: RegType,
    /// Its type.
    pub var_type: VarType,
}

impl DataFlowTag {
    /// The value of a coordinate.
    pub fn new(coordinate: NodeId, reg_type: RegType, var_type: impl Into<VarType>) -> Self {
        Self { tag: coordinate.0.cast_signed(), reg_type, var_type: var_type.into() }
    }
}

/// A placeholder. Its type is not written.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct PositionalArgument {
    /// The argument's position, from 0.
    pub slot: i32,
}

constructors! {
    Unary(arg: impl Into<Expr>);
    Binary(lhs: impl Into<Expr>, rhs: impl Into<Expr>);
    Ternary(lhs: impl Into<Expr>, r1hs: impl Into<Expr>, r2hs: impl Into<Expr>);
    Cast(arg: impl Into<Expr>, data_type: DataType);
}

impl ExprKind {
    /// The operands, in the order of their keys. An argument or a tile is a leaf.
    pub fn operands(&self) -> Vec<&Expr> {
        if let Some(Unary { arg }) = self.payload() {
            return vec![arg];
        }
        if let Some(Binary { lhs, rhs }) = self.payload() {
            return vec![lhs, rhs];
        }
        if let Some(Ternary { lhs, r1hs, r2hs }) = self.payload() {
            return vec![lhs, r1hs, r2hs];
        }
        match self {
            Self::Convert(cast) | Self::Reinterpret(cast) => vec![&cast.arg],
            Self::BitFieldExtract(field) => vec![&field.arg],
            Self::BitfieldCombine(field) => vec![&field.lhs, &field.rhs],
            Self::ScaledMatrixMultiply(it) => {
                vec![&it.mat_a, &it.mat_b, &it.mat_c, &it.scale_a, &it.scale_b]
            }
            Self::Concatenate(parts) => parts.operands.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The [operands](Self::operands), to change.
    pub fn operands_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::Convert(cast) | Self::Reinterpret(cast) => vec![&mut cast.arg],
            Self::BitFieldExtract(field) => vec![&mut field.arg],
            Self::BitfieldCombine(field) => vec![&mut field.lhs, &mut field.rhs],
            Self::ScaledMatrixMultiply(ScaledMatrixMultiply {
                mat_a,
                mat_b,
                mat_c,
                scale_a,
                scale_b,
            }) => {
                vec![mat_a, mat_b, mat_c, scale_a, scale_b]
            }
            Self::Concatenate(parts) => parts.operands.iter_mut().collect(),
            other => match other.operands().len() {
                1 => other.payload_mut().map_or(Vec::new(), |Unary { arg }| vec![arg]),
                2 => other.payload_mut().map_or(Vec::new(), |Binary { lhs, rhs }| vec![lhs, rhs]),
                _ => other
                    .payload_mut()
                    .map_or(Vec::new(), |Ternary { lhs, r1hs, r2hs }| vec![lhs, r1hs, r2hs]),
            },
        }
    }

    /// The literal, if this is one or a register that holds one.
    pub fn literal(&self) -> Option<&Literal> {
        match self {
            Self::LiteralValue(literal)
            | Self::RegisterValue(Register { literal_value: literal, .. }) => Some(literal),
            _ => None,
        }
    }
}

impl HoldsLiteral for ExprKind {
    fn held(&self) -> Option<&Literal> {
        if let Self::LiteralValue(literal) = self { Some(literal) } else { None }
    }
}
