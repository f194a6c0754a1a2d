//! Commands: the tensor programs from which kernels are made (upstream: `Operations/`).
//!
//! ```
//! use kgraph_rocroller::command::{Command, Execute, LoadLinear, StoreLinear, Tensor, xop};
//! use kgraph_rocroller::DataType;
//!
//! let mut command: Command = Command::default();
//! let tensor = command.add(Tensor::new(DataType::Float, 1))?;
//! let vector = command.add(LoadLinear::new(tensor))?;
//! let mut execute = Execute::new(command.next_tag());
//! let negated = execute.add(xop::Neg::new(vector))?;
//! command.add(execute)?;
//! command.add(StoreLinear::new(negated, tensor))?;
//!
//! assert!(command.text(None)?.contains("T_EXECUTE 1\n  E_Neg 2, 1\n"));
//! assert_eq!(command.check(), []);
//! # Ok::<(), kgraph_rocroller::command::CommandError>(())
//! ```

mod arguments;
mod behavior;
pub(crate) mod diff;
mod document;
mod error;
mod flow;
mod generation;
mod kind;
mod literal;
mod operations;
pub(crate) mod rules;
mod summary;
pub mod xop;

pub use self::arguments::{Allocator, ArgumentType};
pub use self::behavior::{Behavior, View};
pub use self::document::Command;
pub use self::error::CommandError;
pub use self::flow::{DataFlow, Tag, Tags, Use};
pub use self::literal::Literal;
pub use self::operations::*;
pub(crate) use self::summary::CommandSummary;
pub use crate::argument::Argument;
pub use crate::generation::Generation;
