//! Unrolls the last loop of a graph by two, folds its constants, and shows what changed.
//!
//! `cargo run --example passes -- IN OUT`, such as with `examples/tiled_gemm.yaml` for IN.

mod fold;
#[cfg(test)]
mod tests;
mod unroll;

use kgraph_core::NamedVariant;
use kgraph_rocm::answers::Diff;
use kgraph_rocm::rocroller::KernelGraph;
use kgraph_rocm::rocroller::control::ForLoopOp;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output] = &arguments[..] else {
        return Err("expected a graph to read, and a file to write".into());
    };
    let before: KernelGraph = kgraph_rocm::open(input)?;
    let mut graph = before.clone();

    let steps = before.control.walk()?;
    let last_loop = steps.iter().rfind(|step| step.node.payload::<ForLoopOp>().is_some());
    unroll::unroll_by_two(&mut graph.edit()?, last_loop.ok_or("the graph has no loop")?.id)?;
    let folded = fold::fold_constants(&mut graph)?;

    kgraph_rocm::save(output, &graph)?;
    println!("{}\nfolded {folded} expressions", Diff::of_graphs(&before.view(), &graph.view())?);
    Ok(())
}
