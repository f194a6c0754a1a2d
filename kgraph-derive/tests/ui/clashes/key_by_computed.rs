use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(computed(key = "text", of = size, with = u32::to_string))]
struct Tile {
    size: u32,
    text: String,
}

fn main() {}
