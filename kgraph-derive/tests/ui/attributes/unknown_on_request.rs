use kgraph_core::{Mapping, UnknownKeys};

#[derive(Mapping)]
struct NothingRequests {
    #[kgraph(unknown(on_request))]
    rest: UnknownKeys,
}

#[derive(Mapping)]
struct Misspelt {
    #[kgraph(unknown(on_demand))]
    rest: UnknownKeys,
}

fn main() {}
