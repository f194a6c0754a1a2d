use kgraph_core::{Mapping, NamedVariant};

#[derive(Mapping)]
struct Load {}

#[derive(NamedVariant)]
enum Operation {
    Load(#[kgraph(skip_search)] Load),
}

fn main() {}
