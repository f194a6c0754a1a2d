use kgraph_core::Mapping;

struct Handle;

#[derive(Mapping)]
struct Load {
    sources: Vec<Handle>,
}

fn main() {}
