use kgraph_core::Mapping;

#[derive(Mapping)]
struct Common {
    size: u32,
    added: u32,
}

#[derive(Mapping)]
#[kgraph(keys = ["size", "rank"])]
struct Tile {
    #[kgraph(flatten)]
    common: Common,
    rank: u32,
}

fn main() {}
