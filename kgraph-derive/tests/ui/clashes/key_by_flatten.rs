use kgraph_core::Mapping;

#[derive(Mapping)]
struct Common {
    size: u32,
}

#[derive(Mapping)]
struct Tile {
    size: u32,
    #[kgraph(flatten)]
    common: Common,
}

fn main() {}
