use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(rename_all = "camelCase")]
struct Tile {
    size_0: u32,
    size0: u32,
}

fn main() {}
