use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(max_size = 8)]
struct Cell<T> {
    value: T,
}

fn main() {
    kgraph_core::to_value(&Cell { value: 1_u128 }).ok();
}
