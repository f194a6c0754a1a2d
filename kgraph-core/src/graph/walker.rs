//! The walk in program order.
//!
//! The order is that of repeated sweeps over a scope in ascending id, each of which takes the
//! nodes whose predecessors are done. A node that becomes ready joins this sweep if the sweep has
//! not passed its id, and the next one otherwise; a heap for each makes the sweeping needless.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::hypergraph::Hypergraph;
use super::ids::NodeId;
use super::scopes::{ControlEdge, Fault, Relation, Scope, Structure};
use super::visitor::{Flow, Step, Visitor};

/// Walks a control graph in program order, and visits no node twice, however many walks it makes.
#[derive(Debug)]
pub struct Walker<'g, N> {
    nodes: Vec<&'g N>,
    structure: Structure,
    visited: Vec<bool>,
    /// How many predecessors a node still waits for; `None` outside the scopes being walked.
    waits: Vec<Option<u32>>,
}

/// A scope being walked.
struct Frame {
    /// Which scope, unless it is where the walk started.
    section: Option<Scope>,
    this_sweep: BinaryHeap<Reverse<usize>>,
    next_sweep: BinaryHeap<Reverse<usize>>,
    /// The node whose contents are being walked, and its sections that are still to come.
    open: Option<(usize, &'static [Relation])>,
}

const SECTIONS: &[Relation] = Relation::ALL.split_at(4).0;

impl<'g, N> Walker<'g, N> {
    /// Prepares to walk a graph.
    pub fn new<E: ControlEdge>(graph: &'g Hypergraph<N, E>) -> Self {
        let structure = Structure::new(graph);
        let mut nodes = Vec::with_capacity(structure.ids.len());
        nodes.extend(graph.nodes().map(|(_, node)| node));
        Self { structure, visited: vec![false; nodes.len()], waits: vec![None; nodes.len()], nodes }
    }

    pub(super) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Walks the whole graph.
    pub fn walk(&mut self, visitor: &mut impl Visitor<'g, N>) -> Result<(), Fault> {
        self.report(visitor)?;
        self.walk_top(visitor);
        Ok(())
    }

    fn walk_top(&mut self, visitor: &mut impl Visitor<'g, N>) {
        let top =
            (0..self.nodes.len()).filter(|&node| self.structure.scopes[node] == Some(Scope::Top));
        let frame = self.enter(top.collect());
        self.run(frame, visitor);
    }

    /// Walks one node and what it contains, but not what follows it.
    pub fn walk_node(
        &mut self,
        id: NodeId,
        visitor: &mut impl Visitor<'g, N>,
    ) -> Result<(), Fault> {
        let node = self.structure.index(id)?;
        self.report(visitor)?;
        let ready = self.structure.scopes[node].map(|_| Reverse(node));
        self.run(Frame::new(ready.into_iter().collect()), visitor);
        Ok(())
    }

    fn report(&self, visitor: &mut impl Visitor<'g, N>) -> Result<(), Fault> {
        self.structure.faults.iter().try_for_each(|fault| visitor.fault(fault.clone()))
    }

    /// Finds all that follows the start nodes, and counts what each waits for.
    fn enter(&mut self, mut members: Vec<usize>) -> Frame {
        let scopes = &self.structure.scopes;
        members.retain(|&node| scopes[node].is_some() && self.waits[node].replace(0).is_none());
        let mut next = 0;
        while let Some(&node) = members.get(next) {
            for follower in followers(&self.structure, node) {
                if self.waits[follower].is_none() {
                    members.push(follower);
                }
                *self.waits[follower].get_or_insert(0) += 1;
            }
            next += 1;
        }
        Frame::new(
            members.into_iter().filter(|&node| self.waits[node] == Some(0)).map(Reverse).collect(),
        )
    }

    fn run(&mut self, first: Frame, visitor: &mut impl Visitor<'g, N>) {
        let mut stack = vec![first];
        while let Some((frame, outer)) = stack.split_last_mut() {
            match frame.open {
                Some((node, [section, later @ ..])) => {
                    frame.open = Some((node, later));
                    let scope = Some(Scope::Within(self.structure.ids[node], *section));
                    let starts: Vec<_> = self
                        .structure
                        .targets(node, *section)
                        .filter(|&to| self.structure.scopes[to] == scope)
                        .collect();
                    if !starts.is_empty() {
                        stack.push(Frame { section: scope, ..self.enter(starts) });
                    }
                }
                Some((node, [])) => self.leave(node, frame),
                None => match frame.pop() {
                    Some(node) => match self.visit(node, outer.len(), visitor) {
                        Flow::Continue => frame.open = Some((node, SECTIONS)),
                        Flow::Skip => self.leave(node, frame),
                        Flow::Stop => return self.waits.fill(None),
                    },
                    None => {
                        if let Some(scope) = frame.section {
                            visitor.leave(scope);
                        }
                        stack.pop();
                    }
                },
            }
        }
    }

    fn visit(&mut self, node: usize, depth: usize, visitor: &mut impl Visitor<'g, N>) -> Flow {
        if std::mem::replace(&mut self.visited[node], true) {
            return Flow::Continue;
        }
        let scope = self.structure.scopes[node].unwrap_or(Scope::Top);
        visitor.visit(Step { id: self.structure.ids[node], node: self.nodes[node], depth, scope })
    }

    /// Marks a node as done, which may make its followers ready.
    fn leave(&mut self, node: usize, frame: &mut Frame) {
        frame.open = None;
        self.waits[node] = None;
        for follower in followers(&self.structure, node) {
            let Some(waits) = &mut self.waits[follower] else { continue };
            *waits -= 1;
            if *waits == 0 {
                let sweep =
                    if follower > node { &mut frame.this_sweep } else { &mut frame.next_sweep };
                sweep.push(Reverse(follower));
            }
        }
    }
}

impl<N, E: ControlEdge> Hypergraph<N, E> {
    /// The nodes in program order, without those that a fault keeps from being reached.
    pub fn walk_despite_faults(&self) -> Vec<Step<'_, N>> {
        let mut steps = Vec::new();
        Walker::new(self).walk_top(&mut steps);
        steps
    }
}

impl Frame {
    fn new(ready: BinaryHeap<Reverse<usize>>) -> Self {
        Self { section: None, this_sweep: ready, next_sweep: BinaryHeap::new(), open: None }
    }

    fn pop(&mut self) -> Option<usize> {
        if self.this_sweep.is_empty() {
            std::mem::swap(&mut self.this_sweep, &mut self.next_sweep);
        }
        self.this_sweep.pop().map(|Reverse(node)| node)
    }
}

/// The nodes that a Sequence edge puts after this one, within its scope.
fn followers(structure: &Structure, node: usize) -> impl Iterator<Item = usize> {
    let targets = structure.targets(node, Relation::Sequence);
    targets.filter(move |&to| structure.scopes[to] == structure.scopes[node])
}
