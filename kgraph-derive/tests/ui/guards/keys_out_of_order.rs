use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(keys = ["rows", "columns"])]
struct Tile {
    columns: u32,
    rows: u32,
}

fn main() {}
