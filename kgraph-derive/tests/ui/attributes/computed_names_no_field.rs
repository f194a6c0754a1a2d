use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(computed(key = "sizeStr", of = sise, with = u32::to_string))]
struct Tile {
    size: u32,
}

fn main() {}
