//! The rules that hold only after rocRoller's last pass.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use itertools::Itertools;
use kgraph_core::graph::{AnyVariant, NodeId};
use kgraph_core::{Finding, Tally};

use super::nesting::Nesting;
use super::precedence::Precedence;
use super::races::answer::RaceKind;
use crate::generation::Generation;
use crate::graph::GraphView;
use crate::graph::control::{Edge, LoadTiled, Multiply, StoreLDSTile};
use crate::graph::coordinates::{JammedWaveTileNumber, MacroTile, PiecewiseAffineJoin, Transform};
use crate::graph::gaps::Concern;
use crate::graph::rules::entries::{
    AMBIGUOUS_ORDER, ARITY, CANNOT_TELL, DANGLING_JAMMED_NUMBER, LDS_TILE, MACRO_TILE_EDGE,
    UNEXPECTED_BODY,
};
use crate::names::MemoryType;

impl GraphView<'_> {
    /// Warns of what a fully lowered graph should not have. The rules that need an order are not
    /// applied to a graph that cannot be walked, or has more than `max_order_nodes` operations.
    pub fn check_lowered(&self, max_order_nodes: usize) -> Vec<Finding> {
        let mut findings = Vec::new();
        if let Ok(nesting) = Nesting::new(self)
            && nesting.sites.len() <= max_order_nodes
        {
            findings.extend(self.order_faults(&nesting));
        }
        findings.extend(self.unexpected_bodies());
        // The rules of any graph have the missing connections.
        let gaps = self.gaps(Concern::AllAccesses).findings;
        findings.extend(gaps.into_iter().filter(|gap| gap.is(&CANNOT_TELL)));
        findings.extend(self.unlowered_dimensions());
        findings.extend(self.unlowered_tdm_loads());
        findings.extend(self.unlowered_edges());
        findings
    }

    fn order_faults(&self, nesting: &Nesting<'_>) -> Vec<Finding> {
        let precedence = &Precedence::new(nesting);
        let (mut findings, races) = self.barrier_faults(nesting, precedence);
        // The missing edge that leaves an access to LDS unordered has been reported by its harm.
        let unordered = races.iter().filter(|it| it.closest.kind == RaceKind::Unordered);
        let reported = unordered.flat_map(|problem| problem.firsts.iter().chain(&problem.seconds));
        let reported = reported.map(|it| it.id).collect();
        findings.extend(self.ambiguous_orders(nesting, precedence, &reported));
        if self.generation() == Generation::Of2026 {
            findings.extend(self.unordered_multiplies(nesting, precedence));
        }
        findings
    }

    /// The walk follows the order, so siblings are all ordered if each is with the one before it.
    fn unordered_multiplies(&self, nesting: &Nesting<'_>, precedence: &Precedence) -> Vec<Finding> {
        let mut tally = Tally::default();
        let mut last_by_parent = HashMap::default();
        for nested in &nesting.sites {
            if nested.site.operation.payload::<Multiply>().is_some()
                && let Some(previous) = last_by_parent.insert(nested.parent, nested)
                && precedence.is_unordered(previous, nested)
            {
                tally.add((), |()| self.in_no_order("Multiply", previous.site.id, nested.site.id));
            }
        }
        tally.into_findings()
    }

    fn in_no_order(&self, kind: &str, first: NodeId, second: NodeId) -> Finding {
        let message = format!("{kind} #{first} and #{second} are in no order");
        AMBIGUOUS_ORDER.at(self.operation_path(first), message)
    }

    /// One finding for each kind of memory operation of which two are in no order.
    fn ambiguous_orders(
        &self,
        nesting: &Nesting<'_>,
        precedence: &Precedence,
        reported: &HashSet<NodeId>,
    ) -> Vec<Finding> {
        let mut by_kind = IndexMap::<_, Vec<_>>::new();
        for site in self.sites().filter(|site| !reported.contains(&site.id)) {
            if site.semantics().memory.is_some_and(|memory| memory.is_ordered) {
                by_kind.entry(site.operation.kind()).or_default().push(nesting.get(site.id));
            }
        }
        let mut findings = Vec::new();
        for (kind, operations) in &by_kind {
            let ranks: Vec<_> = operations.iter().map(|it| precedence.rank(it)).sorted().collect();
            let partners =
                |operation| precedence.unordered(operation, &ranks).map(<[_]>::len).sum::<usize>();
            if let Some(first) = operations.iter().find(|it| partners(it) > 0)
                && let Some(second) =
                    operations.iter().find(|it| precedence.is_unordered(first, it))
            {
                let pairs = operations.iter().map(|it| partners(it)).sum();
                findings
                    .push(self.in_no_order(kind, first.site.id, second.site.id).with_count(pairs));
            }
        }
        findings
    }

    fn unexpected_bodies(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for site in self.sites() {
            let semantics = site.semantics();
            let has_body =
                self.control.successors(site.id, |edge| *edge == Edge::Body).next().is_some();
            if has_body && semantics.is_described && semantics.body.is_none() {
                let message =
                    format!("{} is not meant to have a body", self.operation_name(site.id));
                findings.push(UNEXPECTED_BODY.at(self.operation_path(site.id), message));
            }
        }
        findings
    }

    /// Lowering replaces the load and the store of such a tile with one LoadTiledTDMToLDS.
    fn unlowered_tdm_loads(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for site in self.sites() {
            let is_replaced = site.operation.payload::<LoadTiled>().is_some()
                || site.operation.payload::<StoreLDSTile>().is_some();
            if is_replaced
                && let Some(MacroTile { memory_type: MemoryType::WaveTdmToLds, .. }) =
                    site.dimension("MacroTile")
            {
                let name = self.operation_name(site.id);
                let message = format!("{name} still has a tile of the memory type WAVE_TDMToLDS");
                findings.push(LDS_TILE.at(self.operation_path(site.id), message));
            }
        }
        findings
    }

    fn unlowered_dimensions(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (id, dimension) in self.coordinates.nodes() {
            if let Some(MacroTile { memory_type, .. }) = dimension.payload()
                && is_replaced_by_lds(memory_type, self.generation())
            {
                let message = format!("MacroTile c{id} still has the memory type {memory_type}");
                findings.push(LDS_TILE.at(self.coordinate_path(id), message));
            }
            let is_joined = self.coordinates.incoming(id).next().is_some()
                && self.coordinates.outgoing(id).next().is_some();
            if dimension.payload::<JammedWaveTileNumber>().is_some() && !is_joined {
                let message =
                    format!("JammedWaveTileNumber c{id} needs an incoming and an outgoing edge");
                findings.push(DANGLING_JAMMED_NUMBER.at(self.coordinate_path(id), message));
            }
        }
        findings
    }

    fn unlowered_edges(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (id, &edge) in self.coordinates.edges() {
            if let Some(Transform::ConstructMacroTile | Transform::DestructMacroTile) =
                edge.payload()
            {
                let message = format!("{} has not been lowered", self.coordinate_name(id));
                findings.push(MACRO_TILE_EDGE.at(self.coordinate_path(id), message));
            }
            let inputs = self.coordinates.inputs(id).count();
            let outputs = self.coordinates.outputs(id).count();
            if let Some(needs) = wrong_arity(edge, inputs, outputs) {
                let name = self.coordinate_name(id);
                let message =
                    format!("{name} has {inputs} inputs and {outputs} outputs, but needs {needs}");
                findings.push(ARITY.at(self.coordinate_path(id), message));
            }
        }
        findings
    }
}

fn is_replaced_by_lds(memory_type: &MemoryType, generation: Generation) -> bool {
    match memory_type {
        MemoryType::LDS | MemoryType::WaveLds | MemoryType::WaveLdsFromGlobal => true,
        MemoryType::WaveDirect2Lds => generation == Generation::Of2025,
        _ => false,
    }
}

/// What the edge needs, if it does not have it.
fn wrong_arity(edge: AnyVariant<'_>, inputs: usize, outputs: usize) -> Option<&'static str> {
    let fewer = inputs.min(outputs);
    let more = inputs.max(outputs);
    if let Some(PiecewiseAffineJoin { strides, .. }) = edge.payload() {
        let fits = fewer == 1 && strides.iter().all(|strides| strides.len() == more);
        return (!fits).then_some("one on one side, and one for each stride on the other");
    }
    match edge.payload()? {
        Transform::Tile | Transform::Split if inputs != 1 => Some("one input"),
        Transform::Flatten | Transform::Join if outputs != 1 => Some("one output"),
        Transform::PassThrough if (inputs, outputs) != (1, 1) => Some("one of each"),
        Transform::Sunder if fewer != 1 || more < 2 => {
            Some("one on one side, and two or more on the other")
        }
        _ => None,
    }
}
