//! The rules that hold only after rocRoller's last pass.

use foldhash::HashSet;
use kgraph_core::graph::{AnyVariant, NodeId, Ordering, Orderings};
use kgraph_core::text::abridged;
use kgraph_core::{Finding, Tally, sort};

use super::RaceKind;
use crate::rocroller::control::Edge;
use crate::rocroller::coordinates::{
    JammedWaveTileNumber, MacroTile, PiecewiseAffineJoin, Transform,
};
use crate::rocroller::{GraphView, MemoryType};
use crate::rules::{
    AMBIGUOUS_ORDER, ARITY, CANNOT_TELL, DANGLING_JAMMED_NUMBER, LDS_TILE, MACRO_TILE_EDGE,
    UNEXPECTED_BODY,
};

impl GraphView<'_> {
    /// As [`KernelGraph::check_lowered`](crate::rocroller::KernelGraph::check_lowered).
    pub fn check_lowered(&self, orderings: Option<&Orderings>) -> Vec<Finding> {
        let mut findings = Vec::new();
        if let Some(orderings) = orderings {
            let problems = self.race_problems(orderings);
            findings.extend(problems.iter().map(|problem| problem.finding(self)));
            // The missing edge that leaves an access to LDS unordered has been reported by its harm.
            let unordered =
                problems.iter().filter(|problem| problem.closest.kind == RaceKind::Unordered);
            let reported =
                unordered.flat_map(|problem| problem.firsts.iter().chain(&problem.seconds));
            findings.extend(self.ambiguous_orders(orderings, &reported.map(|it| it.id).collect()));
        }
        findings.extend(self.unexpected_bodies());
        findings.extend(self.undescribed_operations());
        findings.extend(self.unlowered_dimensions());
        findings.extend(self.unlowered_edges());
        findings
    }

    /// One finding for each kind of memory operation of which two are in no order.
    fn ambiguous_orders(&self, orderings: &Orderings, reported: &HashSet<NodeId>) -> Vec<Finding> {
        let mut ordered = Vec::new();
        for site in self.sites().filter(|site| !reported.contains(&site.id)) {
            if site.semantics().memory.is_some_and(|memory| memory.is_ordered) {
                ordered.push((site.operation.kind(), site.id));
            }
        }
        let mut tally = Tally::default();
        for alike in sort::groups(&ordered, |(kind, _)| kind) {
            let (kind, _) = alike[0];
            let ids: Vec<_> = alike.iter().map(|(_, id)| *id).collect();
            for (place, &first) in ids.iter().enumerate() {
                for &second in &ids[place + 1..] {
                    if orderings.get(first, second) == Some(Ordering::Undefined) {
                        tally.add(kind, |kind| {
                            let message = format!("{kind} #{first} and #{second} are in no order");
                            AMBIGUOUS_ORDER.at(self.operation_path(first), message)
                        });
                    }
                }
            }
        }
        tally.into_findings()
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

    fn undescribed_operations(&self) -> Vec<Finding> {
        let mut tally = Tally::default();
        for site in self.sites().filter(|site| !site.semantics().is_described) {
            tally.add(site.operation.kind(), |kind| {
                let message =
                    format!("cannot tell what {} #{} reads and writes", abridged(kind), site.id);
                CANNOT_TELL.at(self.operation_path(site.id), message)
            });
        }
        tally.into_findings()
    }

    fn unlowered_dimensions(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (id, dimension) in self.coordinates.nodes() {
            if let Some(MacroTile { memory_type, .. }) = dimension.payload()
                && matches!(
                    memory_type,
                    MemoryType::LDS | MemoryType::WaveLds | MemoryType::WaveDirect2Lds
                )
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
