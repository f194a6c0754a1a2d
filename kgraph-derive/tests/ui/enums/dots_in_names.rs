use kgraph_core::{Mapping, NamedVariant};

#[derive(NamedVariant)]
enum Arith {
    Add,
}

#[derive(Mapping)]
struct Call {}

fn callee(_: &Call) -> &str {
    "main"
}

#[derive(NamedVariant)]
enum Nested {
    Arith(Arith),
}

#[derive(NamedVariant)]
enum Operation {
    #[kgraph(rename = "Yield.")]
    Yield,
    Arith(Arith),
    #[kgraph(rename = "Arith.Add")]
    Add,
    #[kgraph(tail = callee)]
    Call(Call),
    #[kgraph(rename = "Call.exit")]
    Exit,
}

#[derive(NamedVariant)]
enum Flattening {
    #[kgraph(rename = "Arith.Add")]
    Add,
    #[kgraph(flatten)]
    Nested(Nested),
}

fn main() {}
