//! A control graph.

use educe::Educe;
use serde::{Deserializer, Serializer, ser};

use super::hypergraph::Hypergraph;
use super::ids::NodeId;
use super::listing::read_listing;
use super::order::Orderings;
use super::order_table::{OrderTable, Table};
use super::scopes::{ControlEdge, Fault, Structure};
use super::visitor::Step;
use super::walker::Walker;
use crate::description::Description;
use crate::rules::{CONTROL_EDGE, CYCLE, SCOPE, SINGLE_ROOT};
use crate::search::searches;
use crate::{Describe, Finding, Mapping, Path, Read, ReadMapping, Write, WriteMapping};

/// A [`Hypergraph`] whose edges give its nodes a program order.
///
/// It is written with an `orderTable`, unless it was read without one. The table is skipped on
/// reading and worked out afresh on writing.
#[derive(Debug, Clone, Educe)]
#[educe(Default(bound(false)), Deref, DerefMut, PartialEq(bound(*)))]
pub struct Program<N, E> {
    #[educe(Deref, DerefMut)]
    graph: Hypergraph<N, E>,
    /// Whether the table is written, and up to what size. Equality ignores this.
    #[educe(PartialEq(ignore))]
    pub order_table: OrderTable,
}

impl<N, E: ControlEdge> Program<N, E> {
    /// Every node, in program order.
    pub fn walk(&self) -> Result<Vec<Step<'_, N>>, Fault> {
        let mut walker = Walker::new(self);
        let mut steps = Vec::with_capacity(walker.node_count());
        walker.walk(&mut steps).map(|()| steps)
    }

    /// Reports all that keeps the graph from being walked, and a number of roots other than one.
    ///
    /// A graph that passes has no conflicting orderings either: its scopes form a tree.
    pub fn check(&self) -> Vec<Finding> {
        let faults = Structure::new(self).faults;
        let mut findings: Vec<_> = faults.iter().map(|fault| self.finding(fault)).collect();
        let roots: Vec<_> = self.roots().collect();
        if roots.len() != 1 {
            let path = roots.get(1).map_or(Path::new("elements"), |&root| self.path_of(root));
            findings.push(SINGLE_ROOT.at(path, wrong_roots(&roots)));
        }
        findings
    }

    /// A fault of this graph, under its rule and at its path.
    fn finding(&self, fault: &Fault) -> Finding {
        let rule = match fault {
            Fault::Cycle(_) => &CYCLE,
            Fault::NotBinary(_) => &CONTROL_EDGE,
            _ => &SCOPE,
        };
        rule.at(self.path_of(fault.element()), fault.to_string())
    }
}

fn wrong_roots(roots: &[NodeId]) -> String {
    const MOST_NAMED: usize = 10;
    let mut message = format!("the control graph needs one root, but has {}", roots.len());
    let named: Vec<_> = roots.iter().take(MOST_NAMED).map(|root| format!("#{root}")).collect();
    if !named.is_empty() {
        message += &format!(": {}", named.join(", "));
    }
    if roots.len() > MOST_NAMED {
        message += ", ...";
    }
    message
}

impl<N, E> From<Hypergraph<N, E>> for Program<N, E> {
    fn from(graph: Hypergraph<N, E>) -> Self {
        Self { graph, order_table: OrderTable::default() }
    }
}

impl<N: Mapping, E: Mapping> Describe for Program<N, E> {
    const GUARDS: () = Hypergraph::<N, E>::GUARDS;

    fn describe() -> Description {
        Hypergraph::<N, E>::describe()
    }

    searches!(|program, search| program.graph.search(search), program.graph.search_mut(search));
}

impl<'de, C, N: ReadMapping<'de, C>, E: ReadMapping<'de, C>> Read<'de, C> for Program<N, E> {
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        let listing = read_listing(deserializer, context)?;
        let order_table =
            if listing.has_order_table() { OrderTable::default() } else { OrderTable::Omit };
        Ok(Self { graph: listing.into_graph()?, order_table })
    }
}

impl<C, N: WriteMapping<C>, E: WriteMapping<C> + ControlEdge> Write<C> for Program<N, E> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        let nodes = self.nodes().count();
        let table = match self.order_table {
            OrderTable::Omit => None,
            OrderTable::UpTo(limit) if nodes <= limit => Some(Table(Orderings::new(self).ok())),
            OrderTable::UpTo(limit) => {
                return Err(ser::Error::custom(format!(
                    "{nodes} nodes are past the limit of {limit} for an `orderTable`; leave it out with \
                     `OrderTable::Omit`, or raise `OrderTable::UpTo`"
                )));
            }
        };
        self.write_listing(table.as_ref(), serializer, context)
    }
}

crate::impls::serde_through_kgraph!([N, E] Program<N, E>);
