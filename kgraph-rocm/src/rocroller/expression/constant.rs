//! Working out constant integer expressions.

use super::{Expr, ExprKind};

impl Expr {
    /// The value, if this is integer arithmetic on literals alone. Widths are not applied.
    pub(crate) fn constant(&self) -> Option<i128> {
        let kind = self.kind()?;
        let operands: Vec<_> =
            kind.operands().into_iter().map(Self::constant).collect::<Option<_>>()?;
        let shift_left = |value: i128, places: i128| value.checked_shl(places.try_into().ok()?);
        match (kind, &operands[..]) {
            (_, []) => kind.literal()?.as_integer(),
            (ExprKind::Convert(_) | ExprKind::Reinterpret(_) | ExprKind::ToScalar(_), &[a]) => {
                Some(a)
            }
            (ExprKind::Negate(_), &[a]) => a.checked_neg(),
            (ExprKind::BitwiseNegate(_), &[a]) => Some(!a),
            (ExprKind::Add(_), &[a, b]) => a.checked_add(b),
            (ExprKind::Subtract(_), &[a, b]) => a.checked_sub(b),
            (ExprKind::Multiply(_), &[a, b]) => a.checked_mul(b),
            (ExprKind::Divide(_), &[a, b]) => a.checked_div(b),
            (ExprKind::Modulo(_), &[a, b]) => a.checked_rem(b),
            (ExprKind::ShiftL(_), &[a, b]) => shift_left(a, b),
            (ExprKind::LogicalShiftR(_) | ExprKind::ArithmeticShiftR(_), &[a, b]) => {
                a.checked_shr(b.try_into().ok()?)
            }
            (ExprKind::BitwiseAnd(_), &[a, b]) => Some(a & b),
            (ExprKind::BitwiseOr(_), &[a, b]) => Some(a | b),
            (ExprKind::BitwiseXor(_), &[a, b]) => Some(a ^ b),
            (ExprKind::MultiplyAdd(_), &[a, b, c]) => a.checked_mul(b)?.checked_add(c),
            (ExprKind::AddShiftL(_), &[a, b, c]) => shift_left(a.checked_add(b)?, c),
            (ExprKind::ShiftLAdd(_), &[a, b, c]) => shift_left(a, b)?.checked_add(c),
            _ => None,
        }
    }
}
