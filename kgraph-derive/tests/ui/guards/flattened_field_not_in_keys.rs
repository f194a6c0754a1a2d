use kgraph_core::Mapping;

#[derive(Mapping)]
struct Common {
    size: u32,
    added: u32,
}

#[derive(Mapping)]
#[kgraph(keys = ["size", "rank"])]
struct Tile {
    #[kgraph(flatten)]
    common: Common,
    rank: u32,
}

#[derive(Mapping)]
struct Size {
    size: u8,
}

#[derive(Mapping)]
#[kgraph(keys = ["size", "removed"])]
struct KeyWithoutField {
    #[kgraph(flatten)]
    size: Size,
}

#[derive(Mapping)]
#[kgraph(keys = ["size", "id"])]
struct OutOfOrder {
    id: u8,
    #[kgraph(flatten)]
    size: Size,
}

fn main() {}
