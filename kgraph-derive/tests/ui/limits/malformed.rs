use kgraph_core::Mapping;

#[derive(Mapping)]
struct Tile {
    #[kgraph(range = 1..4)]
    a: u32,
    #[kgraph(range(1, 4))]
    b: u32,
    #[kgraph(length())]
    c: String,
    #[kgraph(length(least = 1))]
    d: String,
    #[kgraph(range(min = 1, min = 2))]
    e: u32,
    #[kgraph(range(min = 1), length(min = 1))]
    f: u32,
    #[kgraph(with = kgraph_core::adapters::Text, range(min = 1))]
    g: u32,
}

fn main() {}
