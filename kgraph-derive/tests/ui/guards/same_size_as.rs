use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(same_size_as = u32)]
struct Load {
    address: u64,
}

fn main() {}
