use kgraph_core::{Mapping, Sequence};

#[derive(Sequence)]
struct Size(u32);

struct Gpu;

#[derive(Mapping)]
#[kgraph(context = Gpu)]
struct Shuffle {
    lane: u32,
}

#[derive(Mapping)]
struct NamesNoContext {
    shuffle: Shuffle,
}

fn main() {}
