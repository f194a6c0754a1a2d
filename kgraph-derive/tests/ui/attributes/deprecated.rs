use kgraph_core::Mapping;

#[derive(Mapping)]
#[kgraph(deprecated)]
struct Tile {
    #[kgraph(deprecated, deprecated = "again")]
    rows: u32,
    #[kgraph(deprecated(since = "2"))]
    columns: u32,
    #[kgraph(deprecated(alias = "a", alias = "b"))]
    depth: u32,
    #[kgraph(skip, deprecated)]
    cache: u32,
}

fn main() {}
