//! Expressions (upstream: `Expression.hpp`).
//!
//! ```
//! use kgraph_rocroller::expression::{Binary, Expr, ExprKind};
//!
//! let sum = Expr::from(ExprKind::Add(Binary::new(3_u32, 4_u32)));
//! assert_eq!(sum.text()?, "Add(3:U32, 4:U32)U32");
//! assert_eq!(sum.to_string(), "3 + 4");
//! # Ok::<(), kgraph_rocroller::expression::TypeError>(())
//! ```

pub(crate) mod evaluate;
pub(crate) mod formula;
mod infix;
mod kind;
mod kinds;
mod reads;
mod register;
mod result_type;
mod text;
mod text_key;

use std::borrow::Cow;

use kgraph_core::spelled::Spelled;
use kgraph_core::{Mapping, Nullable, UnknownKeys};
pub use kinds::*;
pub(crate) use reads::Reads;
pub use register::Register;
pub use result_type::{ResultType, TypeError};
pub(crate) use text_key::{is_expression, is_text_key, text_path};

use crate::Literal;
use crate::literal::{RoundedFloats, Spelling};

/// An expression, or null, which is the default. `Display` gives it in infix form.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(flow, block_items_in_flow, custom_document)]
pub struct Expr(Nullable<Box<Node>>);

#[derive(Debug, Clone, Mapping)]
#[kgraph(rename = "Expression")]
struct Node {
    #[kgraph(flatten)]
    kind: Spelled<ExprKind, Spelling>,
    /// The `...Str` that was read with it, which may show comments that are stored nowhere else.
    #[kgraph(skip)]
    stored_text: Option<Box<str>>,
    #[kgraph(unknown)]
    unknown: UnknownKeys,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.kind.value == other.kind.value && self.unknown == other.unknown
    }
}

impl Expr {
    /// The root's kind and operands, unless this is null.
    pub fn kind(&self) -> Option<&ExprKind> {
        self.0.0.as_ref().map(|node| &node.kind.value)
    }

    /// The root, to change. The text that was read with it is dropped.
    pub fn kind_mut(&mut self) -> Option<&mut ExprKind> {
        let node = self.0.0.as_mut()?;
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
        if let Some(node) = &mut self.0.0 {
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
        let Some(node) = &self.0.0 else { return };
        match &node.kind.value {
            ExprKind::LiteralValue(literal) => floats.add(literal, node.kind.spelling),
            ExprKind::RegisterValue(register) => register.note_rounding(floats),
            ExprKind::KernelArgument(argument) => argument.expression.note_rounding(floats),
            ExprKind::WaveTile(tile) => {
                if let Some(register) = &tile.vgpr.0 {
                    register.note_rounding(floats);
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
        self.stored_text().map_or_else(|| self.render().0.into(), Cow::Borrowed)
    }

    /// Remembers the text that was read with this expression.
    pub fn keep_text(&mut self, text: String) {
        if let Some(node) = &mut self.0.0 {
            node.stored_text = Some(text.into());
        }
    }

    fn stored_text(&self) -> Option<&str> {
        self.0.0.as_ref()?.stored_text.as_deref()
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
