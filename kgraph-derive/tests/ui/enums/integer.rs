use kgraph_core::{EnumCase, NamedVariant, UnknownCase};

#[derive(EnumCase)]
#[kgraph(integer, ignore_case)]
enum Level {
    #[kgraph(alias = "off")]
    Off,
    #[kgraph(unknown)]
    Unknown(UnknownCase),
}

#[derive(NamedVariant)]
#[kgraph(integer)]
enum Stage {
    Fuse,
}

fn main() {}
