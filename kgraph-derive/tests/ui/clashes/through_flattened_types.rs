use kgraph_core::{Mapping, NamedVariant, Nullable};

#[derive(Mapping)]
struct Typed {
    r#type: u8,
}

#[derive(NamedVariant)]
enum Numbered {
    Load { id: u8 },
}

#[derive(NamedVariant)]
#[kgraph(reserve = ["id"])]
enum Element {
    HasTheTag {
        #[kgraph(flatten)]
        typed: Typed,
    },
    Reserved {
        id: u8,
    },
    #[kgraph(flatten)]
    Numbered(Numbered),
}

#[derive(Mapping)]
struct Flag {
    #[kgraph(rename = "is-null")]
    null: bool,
}

kgraph_core::assert_guards!(Nullable<Flag>);

fn main() {}
