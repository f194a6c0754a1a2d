use kgraph_core::Mapping;

#[derive(Mapping)]
struct Tile {
    #[kgraph(rename = "a", rename = "b")]
    size: u32,
}

fn main() {}
