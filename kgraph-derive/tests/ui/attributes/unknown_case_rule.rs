use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(rename_all = "camelcase")]
struct Tile {
    size: u32,
}

fn main() {}
