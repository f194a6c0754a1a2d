use kgraph_core::NamedVariant;

#[derive(NamedVariant)]
enum MyOperation {
    Barrier,
    #[kgraph(flatten)]
    Builtin(kgraph_rocm::rocroller::control::Operation),
}

fn main() {}
