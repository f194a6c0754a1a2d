use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(keys = ["cycles"])]
struct Wait {
    cycles: u32,
    added: u32,
}

fn main() {}
