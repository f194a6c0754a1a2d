//! The tree of an expression: its nodes, their kinds and their operands.

use std::borrow::Cow;

use educe::Educe;
use kgraph_core::adapters::{Adapter, BoolOrInteger};
use kgraph_core::description::{Description, Link, Shape};
use kgraph_core::graph::NodeId;
use kgraph_core::spelled::Spelled;
use kgraph_core::{
    Describe, Mapping, NamedVariant, Nullable, UnknownKeys, UnknownVariant, Value, from_value,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::register::Register;
use crate::argument::Argument;
use crate::data_type::{DataType, VarType};
use crate::graph::coordinates::WaveTile;
use crate::literal::{HoldsLiteral, Literal, RoundedFloats, Spelling};
use crate::macros::constructors;
use crate::names::{DataDirection, RegType};

/// An expression, or null, which is the default. `Display` gives it in infix form.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(flow, block_items_in_flow, custom_document)]
pub struct Expr(Nullable<Box<Node>>);

#[derive(Debug, Clone, Mapping, Educe)]
#[educe(PartialEq)]
#[kgraph(rename = "Expression")]
pub(super) struct Node {
    #[kgraph(flatten)]
    pub(super) kind: Spelled<ExprKind, Spelling>,
    /// The `...Str` that was read with it, which may show comments that are stored nowhere else.
    #[kgraph(skip)]
    #[educe(PartialEq(ignore))]
    stored_text: Option<Box<str>>,
    #[kgraph(unknown)]
    pub(super) unknown: UnknownKeys,
}

impl Expr {
    pub(super) fn node(&self) -> Option<&Node> {
        let Self(Nullable(node)) = self;
        node.as_deref()
    }

    fn node_mut(&mut self) -> Option<&mut Node> {
        let Self(Nullable(node)) = self;
        node.as_deref_mut()
    }

    /// The root's kind and operands, unless this is null.
    pub fn kind(&self) -> Option<&ExprKind> {
        self.node().map(|node| &node.kind.value)
    }

    /// The root, to change. The text that was read with it is dropped.
    pub fn kind_mut(&mut self) -> Option<&mut ExprKind> {
        let node = self.node_mut()?;
        node.stored_text = None;
        Some(&mut node.kind.value)
    }

    /// Rewrites from the leaves up: `rule` sees each part once its operands have been rewritten, and
    /// may give another in its place. Says whether anything was replaced.
    ///
    /// ```
    /// use kgraph_rocroller::expression::{Binary, Expr, ExprKind};
    ///
    /// let zero = Expr::from(0_u32);
    /// let inner = ExprKind::Add(Binary::new(7_u32, 0_u32));
    /// let mut sum = Expr::from(ExprKind::Add(Binary::new(inner, 0_u32)));
    /// sum.rewrite(&mut |part| match part.kind()? {
    ///     ExprKind::Add(add) if add.rhs == zero => Some(add.lhs.clone()),
    ///     _ => None,
    /// });
    /// assert_eq!(sum.to_string(), "7");
    /// ```
    pub fn rewrite(&mut self, rule: &mut impl FnMut(&Self) -> Option<Self>) -> bool {
        let mut is_changed = false;
        if let Some(node) = self.node_mut() {
            let parts = match &mut node.kind.value {
                // It has no operand, but it carries the formula by which the host works it out.
                ExprKind::KernelArgument(argument) => vec![&mut argument.expression],
                kind => kind.operands_mut(),
            };
            for part in parts {
                is_changed |= part.rewrite(rule);
            }
            // The text that was read may show comments, so it stays unless it has become wrong.
            if is_changed {
                node.stored_text = None;
            }
        }
        let Some(replacement) = rule(self) else { return is_changed };
        *self = replacement;
        true
    }

    /// Notes how each literal within this was spelled.
    pub(crate) fn note_rounding(&self, floats: &mut RoundedFloats) {
        let Some(node) = self.node() else { return };
        match &node.kind.value {
            ExprKind::LiteralValue(_) => floats.add(&node.kind),
            ExprKind::RegisterValue(register) => floats.add(&register.literal_value),
            ExprKind::KernelArgument(argument) => argument.expression.note_rounding(floats),
            ExprKind::WaveTile(tile) => {
                if let Some(register) = &tile.vgpr.0 {
                    floats.add(&register.literal_value);
                }
            }
            kind => {
                for operand in kind.operands() {
                    operand.note_rounding(floats);
                }
            }
        }
    }

    /// The text for a `...Str` key: as it was read, unless the expression is new or has changed.
    ///
    /// An operation of your own can have such a key too:
    /// `computed(key = "sizeStr", of = size, with = Expr::written_text, keep = Expr::keep_text)`.
    pub fn written_text(&self) -> Cow<'_, str> {
        self.stored_text().map_or_else(|| self.render().text.into(), Cow::Borrowed)
    }

    /// Remembers the text that was read with this expression.
    pub fn keep_text(&mut self, text: String) {
        if let Some(node) = self.node_mut() {
            node.stored_text = Some(text.into());
        }
    }

    pub(super) fn stored_text(&self) -> Option<&str> {
        self.node()?.stored_text.as_deref()
    }
}

impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Self {
        Self(Nullable(Some(Box::new(Node {
            kind: Spelled { value: kind, spelling: Spelling::default() },
            stored_text: None,
            unknown: UnknownKeys::default(),
        }))))
    }
}

impl<T: Into<Literal>> From<T> for Expr {
    fn from(literal: T) -> Self {
        ExprKind::LiteralValue(literal.into()).into()
    }
}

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
    /// The position of the lowest bit that is taken.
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
    #[kgraph(with = BoolOrInteger)]
    pub src_is_zero: Option<bool>,
    /// Whether the destination's field is known to be zero.
    #[kgraph(with = BoolOrInteger)]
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
    /// Its offset among the kernel's arguments, in bytes.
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
            Self::LiteralValue(literal) => Some(literal),
            Self::RegisterValue(register) => Some(register.literal()),
            _ => None,
        }
    }
}

impl HoldsLiteral for ExprKind {
    fn held(&self) -> Option<&Literal> {
        if let Self::LiteralValue(literal) = self { Some(literal) } else { None }
    }
}
