use kgraph_core::{Mapping, NamedVariant};

#[derive(NamedVariant)]
#[kgraph(external, tag = "kind")]
enum Tagged {
    One,
}

struct Unmapped;

#[derive(NamedVariant)]
#[kgraph(external)]
enum Stage {
    #[kgraph(flatten)]
    Inner(Tagged),
    Opaque(Unmapped),
}

#[derive(Mapping)]
struct Pass {
    #[kgraph(flatten)]
    stage: Stage,
}

fn main() {}
