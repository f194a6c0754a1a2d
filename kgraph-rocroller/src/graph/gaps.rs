//! What keeps an analysis from knowing all that a graph does.

use std::cell::OnceCell;
use std::fmt;

use foldhash::HashSet;
use kgraph_core::description::Description;
use kgraph_core::graph::{EdgeId, Id};
use kgraph_core::text::{abridged, printable};
use kgraph_core::{Describe, Finding, NamedVariant, Severity, Tally, UnknownVariant, Write};
use serde::Serializer;

use super::edge::Edge;
use super::mapper::{Connection, Role};
use super::question::Unanswerable;
use super::rules::entries::{CANNOT_TELL, MISSING_CONNECTION};
use super::semantics::{Connections, Declared, Effect, Site};
use super::view::GraphView;
use super::view_edges::buffer_behind;

/// The reasons for which an answer may be incomplete. Its text has a line for each.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gaps {
    /// One for each cause and kind of element, with a count.
    pub findings: Vec<Finding>,
}

impl Gaps {
    /// Whether the answer is complete.
    pub fn is_empty(&self) -> bool {
        self.findings.is_empty()
    }
}

/// They are written as the lines of their text.
impl Describe for Gaps {
    fn describe() -> Description {
        Vec::<String>::describe()
    }
}

impl<C> Write<C> for Gaps {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.to_string().lines())
    }
}

impl fmt::Display for Gaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Finding { message, count, .. } in &self.findings {
            f.write_str(&printable(message))?;
            if *count > 1 {
                write!(f, " (and {} more of its kind)", count - 1)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// The accesses that an analysis has to know.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Concern {
    AllAccesses,
    LdsAccesses,
}

/// Like gaps are counted as one: those with the same cause, in elements of one kind.
#[derive(PartialEq, Eq, Hash)]
enum Cause {
    Undescribed,
    OpaqueExpression,
    HiddenExpression,
    DanglingExpression,
    MissingConnection,
    UndeclaredBuffer,
    UnknownRole,
    NoBuffer,
    UnknownControlEdge,
    UnknownCoordinateEdge,
}

/// Gathers the gaps in parts of a graph.
pub(crate) struct GapSearch<'g> {
    graph: &'g GraphView<'g>,
    concern: Concern,
    /// The kinds of dimension that the graph has.
    kinds: HashSet<&'g str>,
    /// Each kind of operation, with the roles in which at least one of that kind is connected.
    /// Only a graph that lacks a connection needs it.
    connected: OnceCell<HashSet<(&'g str, Connections)>>,
    tally: Tally<(Cause, String)>,
}

impl GraphView<'_> {
    /// The gaps in the whole graph.
    pub(crate) fn gaps(&self, concern: Concern) -> Gaps {
        let mut search = GapSearch::new(self, concern);
        for site in self.sites() {
            search.operation(&site);
        }
        search.control_edges();
        search.coordinate_edges();
        search.finish()
    }
}

impl<'g> GapSearch<'g> {
    pub(crate) fn new(graph: &'g GraphView<'g>, concern: Concern) -> Self {
        let kinds = graph.coordinates.nodes().map(|(_, dimension)| dimension.name()).collect();
        Self { graph, concern, kinds, connected: OnceCell::new(), tally: Tally::default() }
    }

    pub(crate) fn finish(self) -> Gaps {
        Gaps { findings: self.tally.into_findings() }
    }

    pub(crate) fn operation(&mut self, site: &Site<'_>) {
        if !site.semantics().is_described {
            self.add(site, Cause::Undescribed, |name| {
                format!("cannot tell what {name} reads and writes")
            });
            return;
        }
        let reads = site.reads();
        if self.concern == Concern::AllAccesses
            && let Some(id) = reads.coordinates().find(|&id| !self.graph.coordinates.contains(id))
        {
            self.add(site, Cause::DanglingExpression, |name| {
                format!("cannot tell what {name} reads: c{id} does not exist")
            });
        }
        if let Some(hidden) = reads.hidden {
            self.add(site, Cause::HiddenExpression, |name| {
                format!("cannot tell what {name} reads: {hidden}")
            });
        }
        if let Some(kind) = reads.opaque_kind {
            self.add(site, Cause::OpaqueExpression, |name| {
                let kind = abridged(&kind);
                format!("cannot tell what {name} reads: it has an expression of the kind `{kind}`")
            });
        }
        self.missing_connections(site);
        self.unknown_roles(site);
        self.false_buffers(site);
        self.undeclared_buffers(site);
    }

    pub(crate) fn missing_connections(&mut self, site: &Site<'_>) {
        // A newer rocRoller may have the connection in a role of its own.
        if site.connections().iter().any(|it| matches!(it.role, Role::Unknown(_))) {
            return;
        }
        let mut missing = Vec::new();
        for declared in site.declared() {
            let roles = declared.connections;
            if site.connected_in(roles).next().is_none() && self.is_needed(site, declared) {
                missing.push(match roles {
                    Connections::All => "connection".to_owned(),
                    roles => format!("`{roles}` connection"),
                });
            }
        }
        if !missing.is_empty() {
            self.add(site, Cause::MissingConnection, |name| {
                let roles = missing.join(" or ");
                format!("{name} has no {roles}, so cannot tell what it accesses")
            });
        }
    }

    /// A graph may be only an outline, with no tiles or tensors to connect to. Yet an access to LDS
    /// always needs its buffer, or races would go unseen.
    fn is_needed(&self, site: &Site<'_>, declared: &Declared) -> bool {
        let semantics = site.semantics();
        match declared.connections {
            Connections::Role(LDS_ROLE, Some(_)) => true,
            _ if self.concern == Concern::LdsAccesses => false,
            Connections::Role(kind, Some(_)) => {
                semantics.memory.is_some() && self.kinds.contains(kind)
            }
            Connections::Role(_, None) => false,
            // Real dumps have barriers and deallocations that are connected to nothing.
            Connections::All if semantics.is_barrier || declared.effect == Effect::Free => false,
            roles @ (Connections::All | Connections::Operand(..)) => {
                let connected = self.connected.get_or_init(|| connected_roles(self.graph));
                connected.contains(&(site.operation.name(), roles))
            }
        }
    }

    fn unknown_roles(&mut self, site: &Site<'_>) {
        let mut declared = site.declared().map(|declared| declared.connections).peekable();
        let names_roles =
            declared.peek().is_some() && declared.all(|it| !matches!(it, Connections::All));
        for connection in site.connections() {
            if let Role::Unknown(role) = &connection.role
                && names_roles
                && (self.concern == Concern::AllAccesses || self.is_buffer(connection.coordinate))
            {
                self.add(site, Cause::UnknownRole, |name| {
                    let role = abridged(role.name());
                    let coordinate = connection.coordinate;
                    format!("cannot tell what {name} does with c{coordinate} in the role `{role}`")
                });
            }
        }
    }

    fn false_buffers(&mut self, site: &Site<'_>) {
        let roles = site.declared().map(|declared| declared.connections);
        for role in roles.filter(|role| matches!(role, Connections::Role(LDS_ROLE, _))) {
            for coordinate in site.connected_in(role) {
                if !self.is_buffer(coordinate) {
                    self.add(site, Cause::NoBuffer, |name| {
                        let found = abridged(&site.graph.coordinate_name(coordinate));
                        format!("cannot tell which buffer {name} accesses: its LDS is {found}")
                    });
                }
            }
        }
    }

    /// A load or a store may well access a buffer that it has in a role which it does not declare.
    fn undeclared_buffers(&mut self, site: &Site<'_>) {
        if site.semantics().memory.is_none() {
            return;
        }
        for Connection { role, coordinate, .. } in site.connections() {
            let is_declared = site.declared().any(|declared| declared.connections.include(role));
            if !is_declared && !matches!(role, Role::Unknown(_)) && self.is_buffer(*coordinate) {
                self.add(site, Cause::UndeclaredBuffer, |name| {
                    format!("cannot tell what {name} does with the buffer c{coordinate}")
                });
            }
        }
    }

    /// An unknown edge may order two operations, or put one in a loop.
    pub(crate) fn control_edges(&mut self) {
        for (id, edge) in self.graph.control.edges() {
            if let Edge::Unknown(_) = edge {
                let kind = edge.kind();
                let message = format!("cannot tell what the edge {} #{id} does", abridged(&kind));
                let finding = CANNOT_TELL.at(self.graph.operation_path(id), message);
                self.tally.push((Cause::UnknownControlEdge, kind), finding);
            }
        }
    }

    /// An unknown edge that is no transform may make two coordinates share their storage.
    fn coordinate_edges(&mut self) {
        let coordinates = &self.graph.coordinates;
        for (id, edge) in coordinates.edges() {
            let is_unknown =
                edge.payload::<UnknownVariant>().is_some() && edge.name() != "Transform";
            if is_unknown && (self.concern == Concern::AllAccesses || self.ends_at_buffer(id)) {
                let kind = edge.kind();
                let message = format!("cannot tell what the edge {} c{id} does", abridged(&kind));
                let finding = CANNOT_TELL.at(self.graph.coordinate_path(id), message);
                self.tally.push((Cause::UnknownCoordinateEdge, kind), finding);
            }
        }
    }

    fn ends_at_buffer(&self, edge: EdgeId) -> bool {
        let coordinates = &self.graph.coordinates;
        coordinates
            .inputs(edge)
            .chain(coordinates.outputs(edge))
            .any(|end| self.is_buffer(end.into()))
    }

    fn is_buffer(&self, coordinate: Id) -> bool {
        buffer_behind(self.graph, coordinate).is_some()
    }

    /// `message` is given the operation's name.
    fn add(&mut self, site: &Site<'_>, cause: Cause, message: impl FnOnce(&str) -> String) {
        let rule = match cause {
            Cause::MissingConnection => &MISSING_CONNECTION,
            _ => &CANNOT_TELL,
        };
        let kind = site.operation.kind();
        let name = format!("{} #{}", abridged(&kind), site.id);
        let finding = rule.at(site.graph.operation_path(site.id), message(&name));
        self.tally.push((cause, kind), finding);
    }
}

fn connected_roles<'g>(graph: &'g GraphView<'g>) -> HashSet<(&'g str, Connections)> {
    let mut connected = HashSet::default();
    for site in graph.sites() {
        let roles = site.declared().map(|declared| declared.connections);
        let filled = roles.filter(|&roles| site.connected_in(roles).next().is_some());
        connected.extend(filled.map(|roles| (site.operation.name(), roles)));
    }
    connected
}

/// The role in which an operation has its buffer.
const LDS_ROLE: &str = "LDS";

/// To be called where nothing was found: that would pass for an all-clear, so it is no answer if
/// there are gaps.
pub(crate) fn refuse_gaps(gaps: &Gaps) -> Result<(), Unanswerable> {
    let Some(first) = gaps.findings.first() else { return Ok(()) };
    let count = gaps.findings.iter().map(|gap| gap.count).sum();
    Err(Unanswerable::Faulty(first.clone().with_severity(Severity::Error).with_count(count)))
}
