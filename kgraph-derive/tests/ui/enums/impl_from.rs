use kgraph_core::NamedVariant;

#[derive(NamedVariant)]
enum Arith {
    Add,
}

#[derive(NamedVariant)]
enum Memory {
    Load,
}

#[derive(NamedVariant)]
enum Operation {
    #[kgraph(impl_from)]
    Yield,
    #[kgraph(flatten, impl_from)]
    Arith(Arith),
    #[kgraph(flatten, impl_from)]
    Memory(Memory),
}

fn main() {}
