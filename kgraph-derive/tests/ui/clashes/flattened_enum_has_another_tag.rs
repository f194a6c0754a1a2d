use kgraph_core::NamedVariant;

#[derive(NamedVariant)]
#[kgraph(tag = "kind")]
enum Inner {
    Load,
}

#[derive(NamedVariant)]
enum Outer {
    #[kgraph(flatten)]
    Inner(Inner),
}

fn main() {}
