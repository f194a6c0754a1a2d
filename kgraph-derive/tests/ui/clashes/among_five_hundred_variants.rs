use kgraph_core::NamedVariant;

include!("../../samples/five_hundred.rs");

#[derive(NamedVariant)]
enum More {
    V499,
    #[kgraph(flatten)]
    Many(Many),
}

#[derive(NamedVariant)]
enum Thrice<T> {
    #[kgraph(flatten)]
    First(T),
    #[kgraph(flatten)]
    Second(T),
    #[kgraph(flatten)]
    Third(T),
}

const PAST_THE_LIMIT: &[&str] = Thrice::<Many>::NAMES;

fn main() {}
