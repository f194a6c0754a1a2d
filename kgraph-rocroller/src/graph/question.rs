//! What the questions about a graph share: their ids, and why one may have no answer.

use kgraph_core::graph::{Fault, Id, NodeId};
use kgraph_core::{Finding, Path};

use super::printed_id::PrintedId;
use super::rules::entries::WALK;
use super::semantics::Site;
use super::view::GraphView;

/// Why a question about a graph has no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unanswerable {
    /// The question does not fit the graph: it names what is not there, or is of another kind.
    #[error("{0}")]
    Misdirected(String),
    /// The graph has a fault, is past a limit, or has a part whose effect is unknown.
    #[error("{0}")]
    Faulty(Finding),
}

impl GraphView<'_> {
    /// The operation that an id names.
    pub fn operation(&self, id: impl Into<PrintedId>) -> Result<Site<'_>, Unanswerable> {
        let id = id.into();
        let (PrintedId::Plain(number) | PrintedId::Operation(number)) = id else {
            return Err(Unanswerable::Misdirected(format!(
                "{id} is a coordinate, not an operation"
            )));
        };
        self.site(NodeId(number.0)).ok_or_else(|| {
            Unanswerable::Misdirected(match self.control.kind(number) {
                Some(edge) => format!("{id} is a {edge} edge, not an operation"),
                None => format!("the control graph has no operation {id}"),
            })
        })
    }

    /// The id of a dimension or a coordinate edge.
    pub(crate) fn existing_coordinate(&self, id: PrintedId) -> Result<Id, Unanswerable> {
        let number = id.id();
        let refusal = match id {
            PrintedId::Operation(_) => {
                format!("{id} is an operation's id; a coordinate's is like c{number}")
            }
            _ if self.coordinates.contains(number) => return Ok(number),
            _ => format!("the graph has no coordinate c{number}"),
        };
        Err(Unanswerable::Misdirected(refusal))
    }

    pub(crate) fn unwalkable(&self, fault: &Fault) -> Unanswerable {
        let finding = WALK.at(self.control.path_of(fault.element()), fault.to_string());
        Unanswerable::Faulty(finding.under(&Path::new("control")))
    }
}
