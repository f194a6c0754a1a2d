use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(tag = "kind")]
struct Tile {
    size: u32,
}

fn main() {}
