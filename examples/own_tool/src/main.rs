//! The whole `kgraph` command line, for graphs that have one more operation.

use kgraph_core::{Finding, Mapping, NamedVariant};
use kgraph_rocm::rocroller::control::Operation;
use kgraph_rocm::rocroller::coordinates::LDS;
use kgraph_rocm::rocroller::{Expr, KernelGraph, Site};

/// Fills a buffer in LDS with one value.
#[derive(Mapping)]
#[kgraph(rename_all = "camelCase")]
#[kgraph(memory, writes(LDS), verify = has_buffer, text = "with {value}, {bytes_per_lane} bytes a lane")]
struct FillLDS {
    /// What every element becomes.
    value: Expr,
    /// How much each thread writes at a time.
    bytes_per_lane: u8,
}

fn has_buffer(fill: &FillLDS, site: &Site<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    if site.dimension::<LDS>("LDS").is_none() {
        findings.push(site.error("", "a FillLDS needs a connection to an LDS coordinate"));
    }
    if !fill.bytes_per_lane.is_power_of_two() {
        findings.push(site.error("bytesPerLane", "this is not a power of two"));
    }
    findings
}

#[derive(NamedVariant)]
enum MyOperation {
    FillLDS(FillLDS),
    #[kgraph(flatten)]
    Builtin(Operation),
}

/// A pass, for `run --pass widen`.
fn widen(graph: &mut KernelGraph<MyOperation>) -> Result<(), &'static str> {
    let ids: Vec<_> = graph.control.nodes().map(|(id, _)| id).collect();
    for id in ids {
        if let Some(MyOperation::FillLDS(fill)) = graph.control.node_mut(id) {
            fill.bytes_per_lane = fill.bytes_per_lane.checked_mul(2).ok_or("a fill is too wide")?;
        }
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    let tool = kgraph::Tool::<MyOperation>::new();
    tool.with_pass("widen", "Doubles what each FillLDS writes at a time", widen)
        .run(std::env::args_os())
        .into()
}
