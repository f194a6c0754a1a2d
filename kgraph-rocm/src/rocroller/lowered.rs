//! The rules that hold only after rocRoller's last pass.

use kgraph_core::graph::{ControlEdge, Id, Ordering, Orderings, Relation};
use kgraph_core::{Finding, NamedVariant, Path};

use super::control::Operation;
use super::coordinates::{JammedWaveTileNumber, MacroTile, PiecewiseAffineJoin, Transform};
use super::{KernelGraph, MemoryType};

const MEMORY_OPERATIONS: [&str; 7] = [
    "LoadTiled",
    "StoreTiled",
    "LoadLDSTile",
    "StoreLDSTile",
    "LoadTileDirect2LDS",
    "LoadLinear",
    "StoreLinear",
];

const WITH_BODY: [&str; 8] =
    ["ConditionalOp", "DoWhileOp", "ForLoopOp", "Kernel", "NOP", "Block", "Scope", "SetCoordinate"];

impl<O: NamedVariant + 'static, D: NamedVariant + 'static, E: NamedVariant + 'static>
    KernelGraph<O, D, E>
{
    /// Warns of what a fully lowered graph should not have. Without the control graph's
    /// `orderings`, memory operations are not checked for being in a definite order.
    pub fn check_lowered(&self, orderings: Option<&Orderings>) -> Vec<Finding> {
        let mut findings: Vec<_> =
            orderings.into_iter().flat_map(|orderings| self.ambiguous(orderings)).collect();
        for (id, operation) in self.control.nodes() {
            let name = operation.name();
            let contains = self
                .control
                .successors(id, |edge| edge.relation() == Some(Relation::Body))
                .next()
                .is_some();
            if contains && Operation::NAMES.contains(&name) && !WITH_BODY.contains(&name) {
                findings.push(self.about_control(
                    "unexpected-body",
                    id.into(),
                    format!("{name} #{id} is not meant to have a body"),
                ));
            }
        }
        let mut report = |rule, id: Id, message: String| {
            findings.push(
                Finding::warning(rule, self.coordinates.path_of(id), message)
                    .under(&Path::of("coordinates")),
            );
        };
        for (id, dimension) in self.coordinates.nodes() {
            if let Some(MacroTile { memory_type, .. }) = dimension.payload()
                && matches!(
                    memory_type,
                    MemoryType::LDS | MemoryType::WaveLds | MemoryType::WaveDirect2Lds
                )
            {
                report(
                    "lds-tile",
                    id.into(),
                    format!("MacroTile c{id} still has the memory type {memory_type}"),
                );
            }
            let joined = self
                .coordinates
                .incoming(id)
                .next()
                .and(self.coordinates.outgoing(id).next())
                .is_some();
            if dimension.payload::<JammedWaveTileNumber>().is_some() && !joined {
                report(
                    "dangling-jammed-number",
                    id.into(),
                    format!("JammedWaveTileNumber c{id} needs an incoming and an outgoing edge"),
                );
            }
        }
        for (id, edge) in self.coordinates.edges() {
            let (inputs, outputs) =
                (self.coordinates.inputs(id).count(), self.coordinates.outputs(id).count());
            if let Some(Transform::ConstructMacroTile | Transform::DestructMacroTile) =
                edge.payload()
            {
                report(
                    "macro-tile-edge",
                    id.into(),
                    format!("{} c{id} has not been lowered", edge.kind()),
                );
            }
            if let Some(needs) = wrong_arity(edge, inputs, outputs) {
                report(
                    "arity",
                    id.into(),
                    format!(
                        "{} c{id} has {inputs} inputs and {outputs} outputs, but needs {needs}",
                        edge.kind()
                    ),
                );
            }
        }
        findings
    }

    fn about_control(&self, rule: &'static str, id: Id, message: String) -> Finding {
        Finding::warning(rule, self.control.path_of(id), message).under(&Path::of("control"))
    }

    /// One finding for each kind of memory operation of which two are in no order.
    fn ambiguous(&self, orderings: &Orderings) -> impl Iterator<Item = Finding> {
        MEMORY_OPERATIONS.into_iter().filter_map(move |name| {
            let ids: Vec<_> = self
                .control
                .nodes()
                .filter(|(_, node)| node.name() == name)
                .map(|(id, _)| id)
                .collect();
            let pairs = ids
                .iter()
                .enumerate()
                .flat_map(|(index, &a)| ids[index + 1..].iter().map(move |&b| (a, b)));
            let mut pairs =
                pairs.filter(|&(a, b)| orderings.get(a, b) == Some(Ordering::Undefined));
            let (a, b) = pairs.next()?;
            let mut finding = self.about_control(
                "ambiguous-order",
                a.into(),
                format!("{name} #{a} and #{b} are in no order"),
            );
            finding.count += pairs.count();
            Some(finding)
        })
    }
}

/// What the edge needs, if it does not have it.
fn wrong_arity<E: NamedVariant + 'static>(
    edge: &E,
    inputs: usize,
    outputs: usize,
) -> Option<&'static str> {
    let (fewer, more) = (inputs.min(outputs), inputs.max(outputs));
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
