//! A mapper that is searched and changed in time that does not grow with it.

use std::collections::BTreeSet;

use kgraph_core::graph::{Id, NodeId};

use crate::graph::mapper::{Connection, Mapper, Role};

/// The list of connections is public, so an index of it can last only as long as a borrow.
#[derive(Debug)]
pub(super) struct IndexedMapper<'g> {
    mapper: &'g mut Mapper,
    by_operation: Index,
    by_coordinate: Index,
}

/// An id, and the position of a connection that has it.
#[derive(Debug)]
struct Index(BTreeSet<(Id, usize)>);

impl Index {
    fn positions(&self, id: Id) -> Vec<usize> {
        self.0.range((id, 0)..=(id, usize::MAX)).map(|&(_, position)| position).collect()
    }
}

impl<'g> IndexedMapper<'g> {
    pub(super) fn new(mapper: &'g mut Mapper) -> Self {
        let index =
            |id: fn(&Connection) -> Id| Index(mapper.connections.iter().map(id).zip(0..).collect());
        let by_operation = index(|connection| connection.control);
        let by_coordinate = index(|connection| connection.coordinate);
        Self { mapper, by_operation, by_coordinate }
    }

    fn in_role(&self, operation: Id, role: &Role) -> Vec<usize> {
        let mut positions = self.by_operation.positions(operation);
        positions.retain(|&position| self.mapper.connections[position].role == *role);
        positions
    }

    /// Of several connections in one role, rocRoller keeps the last.
    pub(super) fn coordinate(&self, operation: Id, role: &Role) -> Option<Id> {
        Some(self.mapper.connections[*self.in_role(operation, role).last()?].coordinate)
    }

    pub(super) fn operations_on(&self, coordinate: Id) -> BTreeSet<NodeId> {
        let positions = self.by_coordinate.positions(coordinate).into_iter();
        positions.map(|position| NodeId(self.mapper.connections[position].control.0)).collect()
    }

    pub(super) fn connect(&mut self, operation: Id, coordinate: Id, role: Role) {
        self.push(Connection::new(operation, coordinate, role));
    }

    pub(super) fn copy_operation(&mut self, original: Id, copy: Id) {
        for position in self.by_operation.positions(original) {
            self.push(Connection { control: copy, ..self.mapper.connections[position].clone() });
        }
    }

    pub(super) fn disconnect(&mut self, operation: Id, role: &Role) -> Option<Id> {
        let coordinate = self.coordinate(operation, role);
        self.remove(self.in_role(operation, role));
        coordinate
    }

    pub(super) fn remove_operation(&mut self, operation: Id) {
        self.remove(self.by_operation.positions(operation));
    }

    pub(super) fn remove_coordinate(&mut self, coordinate: Id) {
        self.remove(self.by_coordinate.positions(coordinate));
    }

    fn push(&mut self, connection: Connection) {
        self.mapper.connections.push(connection);
        self.list(self.mapper.connections.len() - 1);
    }

    /// The last connection fills each gap. Going from the back, that is never one still to be removed.
    fn remove(&mut self, positions: Vec<usize>) {
        for position in positions.into_iter().rev() {
            let last = self.mapper.connections.len() - 1;
            self.unlist(position);
            self.unlist(last);
            self.mapper.connections.swap_remove(position);
            if position != last {
                self.list(position);
            }
        }
    }

    fn list(&mut self, position: usize) {
        let connection = &self.mapper.connections[position];
        self.by_operation.0.insert((connection.control, position));
        self.by_coordinate.0.insert((connection.coordinate, position));
    }

    fn unlist(&mut self, position: usize) {
        let connection = &self.mapper.connections[position];
        self.by_operation.0.remove(&(connection.control, position));
        self.by_coordinate.0.remove(&(connection.coordinate, position));
    }
}
