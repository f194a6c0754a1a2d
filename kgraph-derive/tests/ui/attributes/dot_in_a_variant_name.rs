use kgraph_core::NamedVariant;

#[derive(NamedVariant)]
enum Edge {
    #[kgraph(rename = "Transform.Tile")]
    Tile,
}

fn main() {}
