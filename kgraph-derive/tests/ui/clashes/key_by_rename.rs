use kgraph_core::Mapping;

#[derive(Mapping)]
struct Tile {
    rows: u32,
    #[kgraph(rename = "rows")]
    height: u32,
}

fn main() {}
