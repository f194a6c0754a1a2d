use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(max_size = 8)]
struct Cell<T> {
    value: T,
}

kgraph_core::assert_guards!(Cell<u64>);

fn main() {
    assert!(kgraph_core::to_value(&Cell { value: 1_u64 }).is_ok());
}
