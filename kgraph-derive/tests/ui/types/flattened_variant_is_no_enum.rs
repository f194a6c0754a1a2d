use kgraph_core::{Mapping, NamedVariant};

#[derive(Mapping)]
struct Wait {
    cycles: u32,
}

#[derive(NamedVariant)]
enum Op {
    #[kgraph(flatten)]
    Wait(Wait),
}

fn main() {}
