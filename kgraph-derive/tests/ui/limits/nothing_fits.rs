use kgraph_core::Mapping;

#[derive(Mapping)]
struct Tile {
    #[kgraph(range(min = 64, max = 1))]
    lanes: u32,
    #[kgraph(length(min = 4, max = 1))]
    name: String,
    #[kgraph(range(min = 1), default = 0)]
    depth: u32,
}

fn main() {}
