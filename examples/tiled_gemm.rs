//! Builds a GEMM that stages its tiles in LDS, and prints it. This is `examples/tiled_gemm.yaml`.
//!
//! `samples/src/rocroller/tiled.rs` shows how it is built.

use kgraph_core::graph::OrderTable;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut graph = kgraph_samples::tiled::gemm()?;
    graph.control.order_table = OrderTable::Omit;
    Ok(kgraph_yaml::to_writer(std::io::stdout(), &graph)?)
}
