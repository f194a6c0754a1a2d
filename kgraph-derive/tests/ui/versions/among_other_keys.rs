use kgraph_core::{Mapping, NamedVariant};

#[derive(Mapping)]
#[kgraph(version = 2)]
struct Pipeline {}

#[derive(Mapping)]
struct Flattening {
    #[kgraph(flatten)]
    pipeline: Option<Pipeline>,
}

#[derive(NamedVariant)]
enum Holding {
    Pipeline(Pipeline),
}

#[derive(NamedVariant)]
#[kgraph(version = 2)]
enum Clashing {
    Tool { version: String },
}

fn main() {}
