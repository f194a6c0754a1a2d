use kgraph_core::Mapping;

#[derive(Mapping)]
struct Tile {
    #[kgraph(flaten)]
    size: u32,
}

fn main() {}
