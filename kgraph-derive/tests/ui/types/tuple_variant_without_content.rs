use kgraph_core::NamedVariant;

#[derive(NamedVariant)]
enum Op {
    Copy(u32, u32),
}

fn main() {}
