use kgraph_core::{EnumCase, Mapping, NamedVariant, UnknownCase, UnknownKeys, UnknownVariant};

#[derive(Mapping)]
struct Fields {
    #[kgraph(unknown)]
    rest: UnknownKeys,
    #[kgraph(unknown)]
    more: UnknownKeys,
    #[kgraph(tail)]
    name: String,
    #[kgraph(tail)]
    surname: String,
}

#[derive(NamedVariant)]
enum Variants {
    #[kgraph(unknown)]
    First(UnknownVariant),
    #[kgraph(unknown)]
    Second(UnknownVariant),
}

#[derive(EnumCase)]
enum Cases {
    #[kgraph(unknown)]
    First(UnknownCase),
    #[kgraph(unknown)]
    Second(UnknownCase),
}

fn main() {}
