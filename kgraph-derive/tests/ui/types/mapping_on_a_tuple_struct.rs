use kgraph_core::Mapping;

#[derive(Mapping)]
struct Tile(u32, u32);

fn main() {}
