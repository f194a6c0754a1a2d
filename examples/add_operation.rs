//! Adds an operation of our own to a dump, saves it, reloads it and walks it.
//!
//! Give it the path of a rocRoller dump, or nothing for a GEMM graph from the samples.

use kgraph_core::graph::{Dispatch, Walker};
use kgraph_core::{EnumCase, Mapping, NamedVariant, Sequence};
use kgraph_rocm::rocroller::KernelGraph;
use kgraph_rocm::rocroller::control::{Edge, LoadTiled, Operation};

/// Starts a tile on its way into a cache.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase", keys = ["cacheLevel", "tile", "hints"], size = 56)]
struct Prefetch {
    cache_level: Level,
    tile: Tile,
    #[kgraph(default, flow)]
    hints: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, EnumCase)]
enum Level {
    L1,
    #[kgraph(rename = "L2$", alias = "L2")]
    L2,
}

#[derive(Debug, Clone, PartialEq, Sequence)]
#[kgraph(flow)]
struct Tile(Vec<u32>);

#[derive(Debug, Clone, PartialEq, NamedVariant)]
enum MyOperation {
    Prefetch(Prefetch),
    #[kgraph(flatten)]
    Builtin(Operation),
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut graph: KernelGraph<MyOperation> = match std::env::args_os().nth(1) {
        Some(path) => kgraph_rocm::open(path)?,
        None => kgraph_yaml::from_str(&kgraph_yaml::to_string(&kgraph_samples::gemm())?)?,
    };

    let is_load = |operation: &MyOperation| operation.payload::<LoadTiled>().is_some();
    let (load, _) =
        graph.control.nodes().find(|(_, node)| is_load(node)).ok_or("no LoadTiled to follow")?;
    let prefetch =
        Prefetch { cache_level: Level::L2, tile: Tile(vec![64, 32]), hints: vec!["stream".into()] };
    let prefetch = graph.control.add_node(MyOperation::Prefetch(prefetch))?;
    graph.control.connect(Edge::Sequence, [load], [prefetch])?;

    let text = kgraph_yaml::to_string(&graph)?;
    let reloaded: KernelGraph<MyOperation> = kgraph_yaml::from_str(&text)?;
    assert_eq!(reloaded, graph);
    reloaded.check().iter().for_each(|finding| println!("{finding}"));

    let mut visitor = Dispatch::<MyOperation>::new()
        .on(|step, prefetch: &Prefetch| println!("{}{prefetch:?}", "  ".repeat(step.depth)))
        .otherwise(|step| println!("{}{}", "  ".repeat(step.depth), step.node.name()));
    Ok(Walker::new(&reloaded.control).walk(&mut visitor)?)
}
