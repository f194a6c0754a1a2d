//! The edits of single edges. None moves a node to another scope.

use foldhash::HashSet;

use super::{BinaryEdge, EditError, Editor};
use crate::graph::{ControlEdge, EdgeId, GraphError, NodeId, Relation, Scope};

impl<N, E: ControlEdge + From<Relation>> Editor<'_, N, E> {
    /// Makes `second` run after `first`, which is in the same scope.
    pub fn sequence(&mut self, first: NodeId, second: NodeId) -> Result<EdgeId, EditError> {
        let overtaken = self.admit(Relation::Sequence, first, second, None)?;
        let edge = self.link(Relation::Sequence, first, second)?;
        self.raise(overtaken, self.locations[&first].rank);
        Ok(edge)
    }

    /// Gives an edge other ends. Both must be where an edge of its kind needs them already.
    pub fn rewire(&mut self, edge: EdgeId, from: NodeId, to: NodeId) -> Result<(), EditError> {
        let wire = self.existing_edge(edge)?;
        let overtaken = self.admit(wire.relation, from, to, Some(wire))?;
        if to != wire.to {
            self.refuse_stranding(wire)?;
        }
        self.program.set_ends(edge, [from], [to])?;
        self.raise(overtaken, self.locations[&from].rank);
        Ok(())
    }

    /// Removes an edge, and with it the order that it alone gave.
    pub fn unlink(&mut self, edge: EdgeId) -> Result<E, EditError> {
        if let Some(wire) = self.binary_edge(edge) {
            self.refuse_stranding(wire)?;
        }
        Ok(self.program.remove_edge(edge)?)
    }

    fn existing_edge(&self, edge: EdgeId) -> Result<BinaryEdge, EditError> {
        self.program.edge(edge).ok_or(GraphError::NoEdge(edge))?;
        self.binary_edge(edge).ok_or(EditError::UnknownEdge(edge))
    }

    fn refuse_stranding(&self, wire: BinaryEdge) -> Result<(), EditError> {
        let has_another = self
            .program
            .incoming(wire.to)
            .any(|edge| edge != wire.id && self.binary_edge(edge).is_some());
        if has_another { Ok(()) } else { Err(EditError::Stranded(wire.to)) }
    }

    /// Checks a new edge, which may replace another. Gives the nodes whose rank it has to raise.
    fn admit(
        &self,
        relation: Relation,
        from: NodeId,
        to: NodeId,
        replaced: Option<BinaryEdge>,
    ) -> Result<HashSet<NodeId>, EditError> {
        let source = self.location(from)?;
        let actual = self.location(to)?.scope;
        let wanted = if relation == Relation::Sequence {
            source.scope
        } else {
            Scope::Within(from, relation)
        };
        if actual != wanted {
            return Err(EditError::OtherScope { node: to, actual, wanted });
        }
        if relation != Relation::Sequence {
            return Ok(HashSet::default());
        }
        let overtaken = self.following_up_to(vec![to], source.rank, replaced.map(|wire| wire.id));
        if overtaken.contains(&from) { Err(EditError::Cycle(from, to)) } else { Ok(overtaken) }
    }
}
