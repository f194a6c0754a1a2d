use kgraph_core::Mapping;

#[derive(Mapping)]
struct Tile {
    #[kgraph(flatten)]
    sizes: Vec<u32>,
}

fn main() {}
