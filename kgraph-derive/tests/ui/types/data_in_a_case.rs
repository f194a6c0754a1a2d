use kgraph_core::EnumCase;

#[derive(EnumCase)]
enum Level {
    L1,
    Other(u8),
}

fn main() {}
