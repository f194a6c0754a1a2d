//! What a walk calls.

use educe::Educe;

use super::ids::NodeId;
use super::scopes::{Fault, Scope};
use crate::NamedVariant;

/// One node of a walk.
#[derive(Debug, PartialEq, Educe)]
#[educe(Clone, Copy)]
#[non_exhaustive]
pub struct Step<'g, N> {
    /// The node's id.
    pub id: NodeId,
    /// The node.
    pub node: &'g N,
    /// How many nodes of this walk contain it.
    pub depth: usize,
    /// The scope that it is in.
    pub scope: Scope,
}

/// How a walk goes on after a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// Into what the node contains.
    Continue,
    /// Past what the node contains.
    Skip,
    /// Not at all.
    Stop,
}

/// A callback that returns nothing continues.
impl From<()> for Flow {
    fn from((): ()) -> Self {
        Self::Continue
    }
}

/// Is called for each node, before those that the node contains.
pub trait Visitor<'g, N> {
    /// Visits one node.
    fn visit(&mut self, step: Step<'g, N>) -> Flow;

    /// Is called after the last node of a section, such as a loop's body, and all that it contains.
    fn leave(&mut self, _scope: Scope) {}

    /// Is told of each fault before the walk starts. If it returns `Ok`, the walk goes on without
    /// the faulty edge, or without the nodes in and behind the cycle.
    fn fault(&mut self, fault: Fault) -> Result<(), Fault> {
        Err(fault)
    }
}

/// Collects the steps.
impl<'g, N> Visitor<'g, N> for Vec<Step<'g, N>> {
    fn visit(&mut self, step: Step<'g, N>) -> Flow {
        self.push(step);
        Flow::Continue
    }
}

type Handler<'a, 'g, N> = Box<dyn FnMut(Step<'g, N>) -> Option<Flow> + 'a>;

/// A visitor made of callbacks, each for one type of operation. The first that fits is called.
///
/// ```
/// # use kgraph_core::{Mapping, NamedVariant, graph::*};
/// #[derive(Mapping)]
/// struct Wait { cycles: u32 }
/// #[derive(NamedVariant)]
/// enum Op { Wait(Wait), Nop }
///
/// let mut program = Program::<Op, Relation>::default();
/// program.add_node(Op::Wait(Wait { cycles: 4 }))?;
/// program.add_node(Op::Nop)?;
///
/// let mut cycles = 0;
/// let mut others = 0;
/// Walker::new(&program).walk(
///     &mut Dispatch::new().on(|_, wait: &Wait| cycles += wait.cycles).otherwise(|_| others += 1),
/// )?;
/// assert_eq!((cycles, others), (4, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Dispatch<'a, 'g, N> {
    handlers: Vec<Handler<'a, 'g, N>>,
    on_leave: Box<dyn FnMut(Scope) + 'a>,
    on_fault: Box<dyn FnMut(Fault) -> Result<(), Fault> + 'a>,
}

impl<N> std::fmt::Debug for Dispatch<'_, '_, N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Dispatch").field("handlers", &self.handlers.len()).finish_non_exhaustive()
    }
}

impl<N> Default for Dispatch<'_, '_, N> {
    fn default() -> Self {
        Self { handlers: Vec::new(), on_leave: Box::new(drop), on_fault: Box::new(Err) }
    }
}

impl<'a, 'g, N> Dispatch<'a, 'g, N> {
    /// A visitor that does nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a callback for the nodes whose [payload](NamedVariant::payload) is a `T`.
    #[must_use]
    pub fn on<T: 'static, R: Into<Flow>>(
        mut self,
        mut call: impl FnMut(Step<'g, N>, &'g T) -> R + 'a,
    ) -> Self
    where
        N: NamedVariant + 'static,
    {
        self.handlers.push(Box::new(move |step| Some(call(step, step.node.payload()?).into())));
        self
    }

    /// Adds a callback for every node that no earlier one takes.
    #[must_use]
    pub fn otherwise<R: Into<Flow>>(mut self, mut call: impl FnMut(Step<'g, N>) -> R + 'a) -> Self {
        self.handlers.push(Box::new(move |step| Some(call(step).into())));
        self
    }

    /// Sets the hook of [`Visitor::leave`].
    #[must_use]
    pub fn on_leave(mut self, call: impl FnMut(Scope) + 'a) -> Self {
        self.on_leave = Box::new(call);
        self
    }

    /// Sets the hook of [`Visitor::fault`].
    #[must_use]
    pub fn on_fault(mut self, call: impl FnMut(Fault) -> Result<(), Fault> + 'a) -> Self {
        self.on_fault = Box::new(call);
        self
    }
}

impl<'g, N> Visitor<'g, N> for Dispatch<'_, 'g, N> {
    fn visit(&mut self, step: Step<'g, N>) -> Flow {
        self.handlers.iter_mut().find_map(|handler| handler(step)).unwrap_or(Flow::Continue)
    }

    fn leave(&mut self, scope: Scope) {
        (self.on_leave)(scope);
    }

    fn fault(&mut self, fault: Fault) -> Result<(), Fault> {
        (self.on_fault)(fault)
    }
}
