use kgraph_core::Mapping;

struct Handle;

#[derive(Mapping)]
struct Load {
    source: Handle,
}

fn main() {}
