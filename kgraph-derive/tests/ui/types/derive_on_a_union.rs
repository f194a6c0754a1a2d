use kgraph_core::Mapping;

#[derive(Mapping)]
union Bits {
    word: u32,
}

fn main() {}
