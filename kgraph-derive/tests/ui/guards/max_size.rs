use kgraph_core::NamedVariant;

#[derive(NamedVariant)]
#[kgraph(max_size = 8)]
enum Op {
    Fill { pattern: [u8; 64] },
}

fn main() {}
