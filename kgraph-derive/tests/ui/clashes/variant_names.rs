use kgraph_core::NamedVariant;

#[derive(NamedVariant)]
enum Op {
    Load,
    #[kgraph(rename = "Load")]
    Fetch,
}

fn main() {}
