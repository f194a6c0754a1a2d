use kgraph_core::{Mapping, NamedVariant, Nullable};

fn one() -> Vec<u8> {
    vec![1]
}

fn some() -> Option<u8> {
    Some(1)
}

#[derive(Mapping)]
struct Omitted {
    #[kgraph(omit_empty, default = one)]
    empty: Vec<u8>,
    #[kgraph(default = one, omit_if = Vec::is_empty)]
    spelt_out: Vec<u8>,
    #[kgraph(omit_if = Option::is_none, default = some)]
    none: Option<u8>,
}

#[derive(NamedVariant)]
#[kgraph(content = "value")]
enum Content {
    List(#[kgraph(omit_empty, default = one)] Vec<u8>),
}

#[derive(Mapping)]
struct Adhoc {
    #[kgraph(tail)]
    name: String,
}

#[derive(Mapping)]
struct FlattenedTail {
    #[kgraph(flatten)]
    adhoc: Adhoc,
}

kgraph_core::assert_guards!(Nullable<Adhoc>);

fn suffix<T>(_: &T) -> &'static str {
    "x"
}

#[derive(NamedVariant)]
enum TwoTails {
    #[kgraph(tail = suffix)]
    Field(Adhoc),
    #[kgraph(tail = suffix)]
    Nested(Content),
}

fn main() {}
