use kgraph_core::Mapping;

#[derive(Mapping)]
struct Tile {
    rows: u32,
    #[kgraph(alias = "rows")]
    height: u32,
}

fn main() {}
