use kgraph_core::{Mapping, NamedVariant};

#[derive(Mapping)]
struct Prefetch {
    id: u32,
}

#[derive(NamedVariant)]
enum MyOperation {
    Prefetch(Prefetch),
    #[kgraph(flatten)]
    Builtin(kgraph_rocm::rocroller::control::Operation),
}

fn main() {}
