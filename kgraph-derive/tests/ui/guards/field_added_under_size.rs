use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(size = 8)]
#[repr(C)]
struct Wait {
    cycles: u64,
    added: u32,
}

fn main() {}
