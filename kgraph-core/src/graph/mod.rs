//! Hypergraphs over any node and edge types, and control graphs that are walked in program order.
//!
//! ```
//! use kgraph_core::NamedVariant;
//! use kgraph_core::graph::{Ordering, Program, Relation};
//!
//! #[derive(NamedVariant)]
//! #[kgraph(reserve = ["id"])]
//! enum Step { Main, Print { text: String } }
//!
//! let mut program = Program::<Step, Relation>::default();
//! let main = program.add_node(Step::Main)?;
//! let second = program.add_node(Step::Print { text: "world".into() })?;
//! let first = program.add_node(Step::Print { text: "hello".into() })?;
//! program.connect(Relation::Body, [main], [first])?;
//! program.connect(Relation::Sequence, [first], [second])?;
//!
//! let walk: Vec<_> = program.walk()?.iter().map(|step| step.id).collect();
//! assert_eq!(walk, [main, first, second]);
//! assert_eq!(program.order(first, second)?.ordering, Ordering::LeftFirst);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjacency;
mod between;
mod children;
mod dot;
mod editor;
mod erased;
mod explain;
mod follow_form;
mod form;
mod hypergraph;
mod ids;
mod listing;
mod order;
mod order_table;
mod program;
mod scopes;
mod visitor;
mod walker;

pub use dot::{Dot, EdgeLook, Layer};
pub use editor::{Copies, EditError, Editor};
pub use erased::{AnyVariant, Named};
pub use explain::{Order, Reason};
pub use form::{Form, ListFlag};
pub use hypergraph::{GraphError, Hypergraph};
pub use ids::{EdgeId, Id, NodeId};
pub use listing::{UntypedElement, check_listing};
pub use order::{OrderError, Ordering, Orderings};
pub use order_table::{OrderTable, StoredOrderTable, StoredRows};
pub use program::Program;
pub use scopes::{ControlEdge, Fault, Relation, Scope};
pub use visitor::{Dispatch, Flow, Step, Visitor};
pub use walker::Walker;
