use kgraph_core::NamedVariant;

#[derive(NamedVariant)]
struct Wait {
    cycles: u32,
}

fn main() {}
