use kgraph_core::NamedVariant;

include!("../../../../tests/samples/five_hundred.rs");

#[derive(NamedVariant)]
enum More {
    V499,
    #[kgraph(flatten)]
    Many(Many),
}

fn main() {}
