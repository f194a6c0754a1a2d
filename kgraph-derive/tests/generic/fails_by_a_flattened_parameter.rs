use kgraph_core::Mapping;

#[derive(Mapping)]
struct Numbered<T> {
    id: u32,
    #[kgraph(flatten)]
    inner: T,
}

#[derive(Mapping)]
struct Load {
    id: u32,
}

kgraph_core::assert_guards!(Numbered<Load>);

fn main() {}
