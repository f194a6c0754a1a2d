//! The types that a file can be loaded as.

use foldhash::HashSet;
use kgraph_core::adapters::{Adapter, BoolOrInteger};
use kgraph_core::graph::{Orderings, check_listing_with_prefix};
use kgraph_core::text::abridged;
use kgraph_core::{
    Describe, Finding, Mapping, NamedVariant, Nullable, Path, ReadMapping, Severity, Tally,
    UnknownKeys, Value,
};
use serde::de::DeserializeOwned;

use super::{Checks, Error, Input, Kind, Stored, likeness};
use crate::rocroller::command::Behavior;
use crate::rocroller::generation::names::Names;
use crate::rocroller::kernel::{COMMAND, GRAPH, Metadata, path as kernel};
use crate::rocroller::{Command, Expr, Generation, GenerationError, GraphView, KernelGraph};
use crate::rules;
use crate::tensile::{LibraryKind, SolutionLibrary, generations, logic};

/// What a file can be loaded and checked as: a [`KernelGraph`] or [`Command`], with built-in
/// operations or your own, an [`Expr`], [`Metadata`], a [`SolutionLibrary`], a
/// [`LogicFile`](logic::LogicFile), a [`LazyMapping`](logic::LazyMapping), or a [`Value`].
pub trait Document: Describe + DeserializeOwned {
    /// The kind of file that holds one.
    const KIND: Kind;

    /// Which rocRoller the document is written for, if anything in it tells.
    fn generation(&self) -> Option<Generation> {
        None
    }

    /// Has the document written for this rocRoller. If it holds what that one cannot express, or is
    /// not of rocRoller's, it stays as it was, and the error lists what is in the way.
    fn set_generation(&mut self, generation: Generation) -> Result<(), GenerationError> {
        GenerationError::unless_empty(self.obstacles(generation))
    }

    /// What `set_generation` would fail with.
    #[doc(hidden)]
    fn obstacles(&self, _generation: Generation) -> Vec<Finding> {
        let message = "only rocRoller's files have a generation to choose";
        vec![rules::GENERATION.at(Path::default(), message)]
    }

    #[doc(hidden)]
    fn load(input: &Input) -> Result<Self, Error> {
        input.read()
    }

    /// The document, if it is a logic file, which has a style of its own.
    #[doc(hidden)]
    fn as_logic_file(&self) -> Option<&logic::LogicFile> {
        None
    }

    /// Where the document stands within the file's value.
    #[doc(hidden)]
    fn root(_file: &Value) -> Path {
        Path::default()
    }

    /// Faults that keep the value from loading, and that its description does not show.
    #[doc(hidden)]
    fn stored_faults(_stored: &Value) -> Vec<Finding> {
        Vec::new()
    }

    #[doc(hidden)]
    fn faults(&self, stored: &Stored<'_>, input: &Input, checks: Checks) -> Vec<Finding>;
}

const NO_GRAPH: &str = "this kernel has no `.kernel_graph`; rocRoller writes it when ROCROLLER_SERIALIZE_KERNEL_GRAPH=1 is set";

/// As much of [`Metadata`] as it takes to reach one part of each kernel.
#[derive(Mapping)]
#[kgraph(block_items_in_flow)]
struct Kernels<K> {
    #[kgraph(rename = "amdhsa.kernels")]
    kernels: Vec<K>,
    #[kgraph(unknown)]
    others: UnknownKeys,
}

#[derive(Mapping)]
struct WithGraph<G: Mapping> {
    #[kgraph(rename = ".kernel_graph")]
    graph: Option<Nullable<G>>,
    #[kgraph(unknown)]
    others: UnknownKeys,
}

#[derive(Mapping)]
struct WithCommand<C: Mapping> {
    #[kgraph(rename = ".command")]
    command: Option<Nullable<C>>,
    #[kgraph(unknown)]
    others: UnknownKeys,
}

/// The paths and values of the kernels' graphs, or of their commands.
fn within_kernels<'a>(file: &'a Value, key: &'a str) -> impl Iterator<Item = (Path, &'a Value)> {
    let kernels = file["amdhsa.kernels"].items().iter().enumerate();
    let parts =
        kernels.filter_map(move |(index, value)| Some((kernel(index).join(key), value.get(key)?)));
    parts.filter(|(_, part)| !is_null(part))
}

fn is_null(part: &Value) -> bool {
    let flag = part.get("is-null").map(|flag| BoolOrInteger::read(flag, &()));
    matches!(flag, Some(Ok(true)))
}

/// The graph, or the command, of the one kernel that has it under `key`.
fn only<T>(
    parts: impl Iterator<Item = Option<Nullable<T>>>,
    key: &str,
    input: &Input,
    absent: &str,
) -> Result<T, Error> {
    let mut present = parts.enumerate().filter_map(|(index, part)| Some((index, part?.0?)));
    let (_, first) =
        present.next().ok_or_else(|| input.error(rules::MISSING_KEY.at(kernel(0), absent)))?;
    let Some((index, _)) = present.next() else { return Ok(first) };
    let message = format!("a second kernel has a `{key}`; give each kernel a file of its own");
    Err(input.error(rules::MORE_DOCUMENTS.at(kernel(index).join(key), message)))
}

fn present<T>(part: &Option<Nullable<T>>) -> Option<&T> {
    part.as_ref()?.0.as_ref()
}

fn under(findings: Vec<Finding>, path: Path) -> impl Iterator<Item = Finding> {
    findings.into_iter().map(move |finding| finding.under(&path))
}

impl<O, D, E> Document for KernelGraph<O, D, E>
where
    O: NamedVariant + for<'de> ReadMapping<'de> + 'static,
    D: NamedVariant + for<'de> ReadMapping<'de> + 'static,
    E: NamedVariant + for<'de> ReadMapping<'de> + 'static,
{
    const KIND: Kind = Kind::Graph;

    fn generation(&self) -> Option<Generation> {
        Some(self.generation())
    }

    fn set_generation(&mut self, generation: Generation) -> Result<(), GenerationError> {
        self.set_generation(generation)
    }

    fn obstacles(&self, generation: Generation) -> Vec<Finding> {
        self.unwritten_view().names().obstacles(generation)
    }

    fn load(input: &Input) -> Result<Self, Error> {
        let loaded = match input.kind() {
            Kind::Kernel => input.read::<Kernels<WithGraph<Self>>>().and_then(|it| {
                only(it.kernels.into_iter().map(|it| it.graph), GRAPH, input, NO_GRAPH)
            }),
            _ => input.read(),
        };
        // A faulty incidence shows only once its graph has been read, and so has no place of its own.
        loaded.map_err(|error| {
            let fault = input.value().ok().and_then(|value| {
                Self::stored_faults(value.at(&Self::root(&value))?).into_iter().next()
            });
            fault.map_or(error, |fault| input.diagnose::<Self>(fault))
        })
    }

    fn root(file: &Value) -> Path {
        within_kernels(file, GRAPH).next().map(|found| found.0).unwrap_or_default()
    }

    fn stored_faults(stored: &Value) -> Vec<Finding> {
        [("control", "#"), ("coordinates", "c")]
            .into_iter()
            .flat_map(|(key, prefix)| {
                under(check_listing_with_prefix(&stored[key], prefix), Path::of(key))
            })
            .collect()
    }

    fn faults(&self, stored: &Stored<'_>, input: &Input, checks: Checks) -> Vec<Finding> {
        graph_faults(&self.unwritten_view(), stored, input.limits.max_order_nodes, checks)
    }
}

fn graph_faults(
    graph: &GraphView<'_>,
    stored: &Stored<'_>,
    limit: usize,
    checks: Checks,
) -> Vec<Finding> {
    let mut findings = graph.check();
    findings.extend(graph.missing_keys(stored.value));
    // rocRoller leaves the table empty when it cannot order a graph, which has been reported.
    let forbids_order = |finding: &Finding| {
        [&rules::CYCLE, &rules::SCOPE, &rules::CONTROL_EDGE].iter().any(|rule| finding.is(rule))
    };
    let table = if findings.iter().any(forbids_order) { None } else { stored.order_table() };
    let nodes = graph.control.nodes().count();
    let mut orderings = None;
    let needs_orderings = table.is_some() || checks.lowered;
    if needs_orderings && nodes > limit {
        let message = format!(
            "the orderings are not checked: {nodes} nodes are past the limit of {limit}; raise `max_order_nodes`"
        );
        // It weighs as much as the worst finding that it may hide.
        let severity = if table.is_some() { Severity::Error } else { Severity::Warning };
        findings
            .push(rules::MAX_ORDER_NODES.at(Path::of("control"), message).with_severity(severity));
    } else if needs_orderings {
        orderings = Orderings::new(&graph.control).ok();
    }
    if let (Some(orderings), Some(table)) = (&orderings, table) {
        findings.extend(under(orderings.check_stored(&table), Path::of("control")));
    }
    if checks.lowered {
        findings.extend(graph.check_lowered(orderings.as_ref()));
    }
    findings
}

impl<O: NamedVariant + Behavior + for<'de> ReadMapping<'de> + 'static> Document for Command<O> {
    const KIND: Kind = Kind::Command;

    fn generation(&self) -> Option<Generation> {
        Some(self.generation())
    }

    fn set_generation(&mut self, generation: Generation) -> Result<(), GenerationError> {
        self.set_generation(generation)
    }

    fn obstacles(&self, generation: Generation) -> Vec<Finding> {
        self.conversion(generation).err().map(|error| error.findings).unwrap_or_default()
    }

    fn load(input: &Input) -> Result<Self, Error> {
        if input.kind() != Kind::Kernel {
            return input.read();
        }
        let kernels = input.read::<Kernels<WithCommand<Self>>>()?.kernels;
        only(
            kernels.into_iter().map(|kernel| kernel.command),
            COMMAND,
            input,
            "this kernel has no `.command`",
        )
    }

    fn root(file: &Value) -> Path {
        within_kernels(file, COMMAND).next().map(|found| found.0).unwrap_or_default()
    }

    fn faults(&self, _: &Stored<'_>, _: &Input, _: Checks) -> Vec<Finding> {
        self.check()
    }
}

impl<G, C> Document for Metadata<G, C>
where
    G: Document + for<'de> ReadMapping<'de>,
    C: Document + for<'de> ReadMapping<'de>,
{
    const KIND: Kind = Kind::Kernel;

    fn generation(&self) -> Option<Generation> {
        self.kernels.iter().find_map(|kernel| {
            let of_graph = present(&kernel.graph).and_then(G::generation);
            of_graph.or_else(|| present(&kernel.command)?.generation())
        })
    }

    fn set_generation(&mut self, generation: Generation) -> Result<(), GenerationError> {
        // All parts are asked first, so that a refusal changes none.
        GenerationError::unless_empty(self.obstacles(generation))?;
        for kernel in &mut self.kernels {
            if let Some(Nullable(Some(graph))) = &mut kernel.graph {
                graph.set_generation(generation)?;
            }
            if let Some(Nullable(Some(command))) = &mut kernel.command {
                command.set_generation(generation)?;
            }
        }
        Ok(())
    }

    fn obstacles(&self, generation: Generation) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (index, found) in self.kernels.iter().enumerate() {
            findings.extend(under(found.names().obstacles(generation), kernel(index)));
            if let Some(graph) = present(&found.graph) {
                findings.extend(under(graph.obstacles(generation), kernel(index).join(GRAPH)));
            }
            if let Some(command) = present(&found.command) {
                findings.extend(under(command.obstacles(generation), kernel(index).join(COMMAND)));
            }
        }
        findings
    }

    fn stored_faults(stored: &Value) -> Vec<Finding> {
        within_kernels(stored, GRAPH)
            .flat_map(|(path, graph)| under(G::stored_faults(graph), path))
            .collect()
    }

    fn faults(&self, stored: &Stored<'_>, input: &Input, checks: Checks) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (index, found) in self.kernels.iter().enumerate() {
            findings.extend(under(Tally::by_message(found.missing_keys()), kernel(index)));
            findings.extend(under(found.names().unreadable(), kernel(index)));
            if let Some(Nullable(Some(graph))) = &found.graph {
                let path = kernel(index).join(GRAPH);
                findings.extend(under(graph.faults(&stored.part(&path), input, checks), path));
            } else if checks.lowered && found.is_rocrollers() && self.custom_config.is_none() {
                let message = format!("cannot tell whether there is a race: {NO_GRAPH}");
                findings.push(rules::CANNOT_TELL.at(kernel(index), message));
            }
            if let Some(Nullable(Some(command))) = &found.command {
                let path = kernel(index).join(COMMAND);
                findings.extend(under(command.faults(&stored.part(&path), input, checks), path));
            }
        }
        // TensileLite keeps such a kernel for itself, and rocRoller will not read it again.
        if self.custom_config.is_some() {
            let for_its_reader = [&rules::MISSING_KEY, &rules::UNREADABLE_NAME, &rules::GENERATION];
            findings.retain(|finding| !for_its_reader.iter().any(|rule| finding.is(rule)));
        }
        findings
    }
}

impl Document for Expr {
    const KIND: Kind = Kind::Expression;

    /// An expression is written alike for both, so only a name that is new in 2026 tells.
    fn generation(&self) -> Option<Generation> {
        let is_new = !self.obstacles(Generation::Of2025).is_empty();
        is_new.then_some(Generation::Of2026)
    }

    fn obstacles(&self, generation: Generation) -> Vec<Finding> {
        Names::within(self).obstacles(generation)
    }

    fn faults(&self, _: &Stored<'_>, _: &Input, _: Checks) -> Vec<Finding> {
        let mut findings = Names::within(self).unreadable();
        if let Err(fault) = self.result_type() {
            findings.push(rules::OPERAND_TYPES.at(Path::default(), fault.to_string()));
        }
        findings
    }
}

impl Document for SolutionLibrary {
    const KIND: Kind = Kind::Tensile;

    fn load(input: &Input) -> Result<Self, Error> {
        let stored: crate::tensile::Unexpanded = input.read()?;
        stored.expand(input.limits.max_depth).map_err(|fault| input.explain::<Self>(fault))
    }

    fn faults(&self, _: &Stored<'_>, input: &Input, _: Checks) -> Vec<Finding> {
        let mut findings = self.check();
        findings.extend(generations::missing_keys(self));
        findings.extend(under(shard_faults(self, input), Path::of("library")));
        findings
    }
}

/// The placeholders whose files do not load, have errors or repeat an index.
fn shard_faults(parent: &SolutionLibrary, input: &Input) -> Vec<Finding> {
    let indices_of = |library: &SolutionLibrary| -> HashSet<_> {
        library.solutions().iter().map(|solution| solution.index).collect()
    };
    let mut findings = Vec::new();
    let mut opened = HashSet::default();
    let mut indices = indices_of(parent);
    parent.library.walk(|library, path, _| {
        let LibraryKind::Placeholder { value: name } = &library.kind else { return };
        if !opened.insert(name.as_str()) {
            return;
        }
        let mut report = |severity, fault: String| {
            let message = format!("the shard `{}` {fault}", abridged(name));
            findings
                .push(rules::PLACEHOLDER.at(path.join("value"), message).with_severity(severity));
        };
        let shard: SolutionLibrary = match input.shard(name).and_then(|shard| shard.load()) {
            Ok(shard) => shard,
            Err(why) => return report(Severity::Error, format!("does not load: {why}")),
        };
        if let Some(error) = shard.check().into_iter().find(Finding::is_error) {
            report(Severity::Error, format!("is faulty: {error}"));
        }
        if let Some(index) = indices_of(&shard).into_iter().filter(|it| !indices.insert(*it)).min()
        {
            report(
                Severity::Warning,
                format!("repeats the solution index {index} of another file"),
            );
        }
    });
    findings
}

impl Document for Value {
    const KIND: Kind = Kind::Any;

    fn faults(&self, _: &Stored<'_>, _: &Input, checks: Checks) -> Vec<Finding> {
        let mut findings = logic::mixed_types(self);
        findings.extend(checks.expects_a_kind.then(|| likeness::finding(self)));
        findings
    }
}
