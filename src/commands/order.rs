//! `kgraph order`.

use kgraph_core::graph::{NodeId, OrderError, Ordering, Relation};
use kgraph_core::text::printable;
use kgraph_core::{EnumCase, Finding, NamedVariant, Path};
use kgraph_rocm::rocroller::KernelGraph;
use serde_json::json;

use super::walk::{operation_id, unwalkable};
use crate::args::{Order, Reading};
use crate::failure::Outcome;
use crate::output;
use crate::report::BOLD;
use crate::source::Source;

/// How many steps of a long way are shown at each end.
const END_STEPS: usize = 4;

pub(super) fn run(args: &Order, reading: Reading) -> Outcome {
    let source = Source::open(&args.file, reading)?;
    let graph = source.graph()?;
    let (left, right) = (operation_id(&graph, args.a)?, operation_id(&graph, args.b)?);
    let order = graph.control.order(left, right).map_err(|error| match error {
        OrderError::Fault(fault) => unwalkable(&source, &graph, &fault),
        other => {
            let finding = Finding::error("order", graph.control.path_of(left), other.to_string());
            source.fail(source.input.diagnose::<KernelGraph>(finding.under(&Path::of("control"))))
        }
    })?;
    if args.json {
        let way = |way: &[(Relation, NodeId)]| {
            way.iter()
                .map(|(edge, id)| json!({ "edge": edge.name(), "id": id }))
                .collect::<Vec<_>>()
        };
        let reason = order.reason.map(|it| json!({ "ancestor": it.ancestor, "toLeft": way(&it.to_left), "toRight": way(&it.to_right) }));
        return output::print_json(&json!({ "ordering": order.ordering, "reason": reason }));
    }
    let name =
        |id: NodeId| format!("{} #{id}", printable(&graph.control.kind(id).unwrap_or_default()));
    let (a, b) = (name(left), name(right));
    let meaning = match order.ordering {
        Ordering::LeftFirst => format!("{a} runs before {b}"),
        Ordering::RightFirst => format!("{b} runs before {a}"),
        Ordering::RightInBodyOfLeft => format!("{a} contains {b}"),
        Ordering::LeftInBodyOfRight => format!("{b} contains {a}"),
        Ordering::Undefined if left == right => "these are the same operation".into(),
        Ordering::Undefined => format!("nothing orders {a} and {b}"),
    };
    output::print(|out| {
        writeln!(out, "{BOLD}{}{BOLD:#}: {meaning}", order.ordering.name())?;
        let Some(reason) = &order.reason else {
            return if left == right {
                Ok(())
            } else {
                writeln!(out, "They have no common ancestor.")
            };
        };
        match (reason.to_left.first(), reason.to_right.first()) {
            (Some((one, _)), Some((other, _))) if one == other => {
                writeln!(
                    out,
                    "Their common ancestor reaches both through {} edges, and no Sequence edge joins them:",
                    one.name()
                )?;
            }
            (Some((one, _)), Some((other, _))) => {
                writeln!(
                    out,
                    "At their common ancestor, {} comes before {}:",
                    one.min(other).name(),
                    one.max(other).name()
                )?;
            }
            _ => writeln!(out, "By this path:")?,
        }
        for way in [&reason.to_left, &reason.to_right].into_iter().filter(|way| !way.is_empty()) {
            let mut steps: Vec<_> =
                way.iter().map(|(edge, id)| format!("-{}-> {}", edge.name(), name(*id))).collect();
            if let Some(hidden @ 2..) = way.len().checked_sub(2 * END_STEPS) {
                steps.splice(END_STEPS..END_STEPS + hidden, [format!("... {hidden} more ...")]);
            }
            writeln!(out, "  {} {}", name(reason.ancestor), steps.join(" "))?;
        }
        Ok(())
    })
}
