use kgraph_core::{Mapping, NamedVariant};

#[derive(Mapping)]
struct Load {
    r#type: String,
}

#[derive(NamedVariant)]
enum Op {
    Load(Load),
}

fn main() {}
