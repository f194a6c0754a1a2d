use kgraph_core::Mapping;

#[derive(Mapping)]
struct Tile {
    #[kgraph(range(min = 1))]
    name: String,
    #[kgraph(length(max = 4))]
    lanes: u32,
    #[kgraph(range(min = 0))]
    scale: f32,
}

fn main() {}
