use kgraph_core::Mapping;

struct Handle;

#[derive(Mapping)]
#[kgraph(size = 1, renme_all = "camelCase")]
struct Load {
    #[kgraph(skip, flatten)]
    first: u64,
    #[kgraph(rename = "source")]
    second: u64,
    source: Handle,
}

fn main() {}
