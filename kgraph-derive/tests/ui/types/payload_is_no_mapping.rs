use kgraph_core::NamedVariant;

#[derive(NamedVariant)]
enum Op {
    Wait(u32),
}

fn main() {}
