//! Who reads and writes a coordinate.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use kgraph_core::graph::{Id, NodeId};
use kgraph_core::text::printable;
use kgraph_core::{EnumCase, Mapping};
use kgraph_file::diff::NamedOperation;
use kgraph_file::text::Styles;

use super::accesses::accesses;
use super::nesting::Nesting;
use crate::graph::gaps::{Concern, Gaps, refuse_gaps};
use crate::graph::{Effect, GraphView, PrintedId, Unanswerable};

/// The accesses to one coordinate, or to all.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Uses {
    /// The accesses, in program order.
    pub accesses: Vec<Use>,
    /// Why there may be more.
    pub gaps: Gaps,
    /// The name of each coordinate that was asked about or is accessed, such as `LDS c14`.
    #[kgraph(skip)]
    names: BTreeMap<Id, String>,
}

/// One access of an operation to a coordinate.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only, none_as_null, computed(key = "access", of = effect, with = access_name, after = coordinate))]
#[non_exhaustive]
pub struct Use {
    /// The operation.
    pub operation: NodeId,
    /// The dimension, or the coordinate edge.
    pub coordinate: Id,
    /// Whether rocRoller's tracer of 2025 reports it too.
    pub traced: bool,
    /// What the operation does. The key `access` has it as `read`, `write` or `readwrite`.
    pub effect: Effect,
    /// Whether the operation touches only a part of the coordinate, by way of an Index or a Segment.
    pub partial: bool,
    /// The operation's kind.
    #[kgraph(rename = "type")]
    pub kind: String,
    /// The innermost loop that the operation is in.
    #[kgraph(rename = "loop")]
    pub in_loop: Option<NodeId>,
}

fn access_name(effect: &Effect) -> &'static str {
    match effect {
        Effect::Read => "read",
        Effect::Update => "readwrite",
        Effect::Write | Effect::Bind | Effect::Free => "write",
    }
}

impl GraphView<'_> {
    /// Who reads and writes a coordinate or, without one, any coordinate. If it finds no access and
    /// cannot rule one out, that is an error.
    pub fn uses(&self, coordinate: Option<PrintedId>) -> Result<Uses, Unanswerable> {
        let wanted = coordinate.map(|id| self.existing_coordinate(id)).transpose()?;
        let nesting = Nesting::new(self).map_err(|fault| self.unwalkable(&fault))?;
        let gaps = self.gaps(Concern::AllAccesses);
        let accesses = find_uses(&nesting, wanted);
        if accesses.is_empty() {
            refuse_gaps(&gaps)?;
        }
        let mut names = BTreeMap::new();
        for id in wanted.into_iter().chain(accesses.iter().map(|access| access.coordinate)) {
            names.entry(id).or_insert_with(|| self.coordinate_name(id));
        }
        Ok(Uses { accesses, gaps, names })
    }
}

/// The accesses to the `wanted` coordinate, or to any, in program order.
pub(crate) fn find_uses(nesting: &Nesting<'_>, wanted: Option<Id>) -> Vec<Use> {
    let mut uses = Vec::new();
    for nested in &nesting.sites {
        for access in accesses(nested) {
            if wanted.is_some_and(|wanted| wanted != access.coordinate) {
                continue;
            }
            uses.push(Use {
                operation: nested.site.id,
                coordinate: access.coordinate,
                traced: access.is_traced,
                effect: access.effect,
                partial: access.is_partial,
                kind: nested.site.operation.kind(),
                in_loop: nesting.loops(nested).next().map(|region| region.owner),
            });
        }
    }
    uses
}

/// The accesses by coordinate, and for each in program order.
impl fmt::Display for Uses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, dim, .. } = Styles::new(f);
        if self.names.is_empty() {
            writeln!(f, "no accesses")?;
        }
        let mut by_coordinate = self.accesses.iter().into_group_map_by(|access| access.coordinate);
        for (id, name) in &self.names {
            let accesses = by_coordinate.remove(id).unwrap_or_default();
            let remark = if accesses.is_empty() { ": no accesses" } else { "" };
            writeln!(f, "{bold}{}{bold:#}{remark}", printable(name))?;
            for access in accesses {
                let operation = NamedOperation { id: access.operation, kind: access.kind.clone() };
                write!(f, "  {:<6}  {operation}", access.effect.name())?;
                if access.partial {
                    write!(f, ", a part")?;
                }
                if let Some(id) = access.in_loop {
                    write!(f, ", in loop #{id}")?;
                }
                if !access.traced {
                    write!(f, "  {dim}(not traced){dim:#}")?;
                }
                writeln!(f)?;
            }
        }
        self.gaps.fmt(f)
    }
}
