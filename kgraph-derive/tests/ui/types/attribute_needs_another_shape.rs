use kgraph_core::{NamedVariant, Scalar, Sequence};

#[derive(Scalar)]
#[kgraph(transparent)]
struct Pair(u8, u8);

#[derive(Sequence)]
struct Nothing;

#[derive(Sequence)]
struct Thirteen(u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8);

#[derive(NamedVariant)]
enum Variants {
    #[kgraph(flatten)]
    Unit,
    #[kgraph(unknown)]
    Named { name: String },
    #[kgraph(tail = name)]
    Two(u8, u8),
    #[kgraph(content = "value")]
    Keyed { value: u8 },
    Inline {
        #[kgraph(tail)]
        name: String,
    },
}

fn main() {}
