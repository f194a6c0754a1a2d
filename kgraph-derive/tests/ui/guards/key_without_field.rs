use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(keys = ["cycles", "removed"])]
struct Wait {
    cycles: u32,
}

fn main() {}
