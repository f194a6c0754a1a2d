//! The coordinates that an operation accesses, with the data-flow edges followed.

use indexmap::IndexMap;
use kgraph_core::NamedVariant;
use kgraph_core::graph::{AnyVariant, Id, NodeId};

use super::nesting::NestedSite;
use crate::graph::Effect;
use crate::graph::control::Operation;
use crate::graph::coordinates::DataFlow;
use crate::graph::semantics::Access;
use crate::graph::view_edges::{before_view, behind_view};

/// An operation's accesses, each once: what it reads before what it writes.
pub(crate) fn accesses(nested: &NestedSite<'_>) -> Vec<Access> {
    let site = &nested.site;
    let graph = site.graph;
    let follows_views = site.semantics().memory.is_some_and(|memory| memory.follows_views);
    let tracer_comes_here =
        !nested.is_in_loop_header && Operation::NAMES.contains(&site.operation.name());
    let mut found = IndexMap::<(Effect, Id), Access>::new();
    for touch in site.touches() {
        let coordinate = match touch.effect {
            Effect::Read if follows_views => behind_view(graph, touch.coordinate),
            Effect::Write if follows_views => before_view(graph, touch.coordinate),
            _ => touch.coordinate,
        };
        let is_traced = touch.is_traced && tracer_comes_here;
        let mut waiting = vec![Access { coordinate, is_traced, ..touch }];
        while let Some(access) = waiting.pop() {
            let key = (access.effect, access.coordinate);
            // Coming again, an access adds something only if it is traced where the first was not.
            if found.get(&key).is_some_and(|first| first.is_traced || !is_traced) {
                continue;
            }
            found.insert(key, access);
            if access.effect.reads() || access.effect.writes() {
                let wholes = graph.coordinates.successors(NodeId(access.coordinate.0), is_part_of);
                waiting.extend(wholes.map(|whole| Access {
                    coordinate: whole.into(),
                    is_partial: true,
                    ..access
                }));
            }
        }
    }
    let mut found: Vec<_> = found.into_values().collect();
    found.sort_by_key(|access| (access.effect, access.coordinate));
    found
}

fn is_part_of(edge: &AnyVariant<'_>) -> bool {
    matches!(edge.payload(), Some(DataFlow::Index { .. } | DataFlow::Segment { .. }))
}
