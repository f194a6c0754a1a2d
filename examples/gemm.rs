//! Builds the graph of a tiled matrix multiplication, `D = alpha A B`, and prints it as YAML.
//!
//! `samples/src/rocroller/gemm.rs` shows how it is built.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(kgraph_yaml::to_writer(std::io::stdout(), &kgraph_samples::gemm())?)
}
