use kgraph_core::Mapping;

#[derive(Mapping)]
struct Tile {
    #[kgraph(flow, block)]
    sizes: Vec<u32>,
}

fn main() {}
