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

pub(crate) mod details;
pub(crate) mod evaluate;
pub(crate) mod formula;
mod infix;
mod kind;
pub(crate) mod meaning;
mod reads;
mod register;
mod result_type;
mod text;
mod text_key;
mod tree;

pub(crate) use self::reads::Reads;
pub use self::register::Register;
pub use self::result_type::{ResultType, TypeError};
pub(crate) use self::text_key::text_path;
pub use self::tree::*;
