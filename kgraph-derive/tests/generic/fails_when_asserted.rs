use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(max_size = 8)]
struct Cell<T> {
    value: T,
}

kgraph_core::assert_guards!(Cell<u128>);

fn main() {}
