use kgraph_core::NamedVariant;

#[derive(NamedVariant)]
enum Op {
    Load { r#type: String },
}

fn main() {}
