use kgraph_rocm::rocroller::command::{DataFlow, Tag};

#[derive(DataFlow)]
#[command(no_tags, crate)]
struct Tags {
    #[command(tag)]
    first: Tag,
    #[command(tag)]
    second: Tag,
    #[command(operand)]
    third: Tag,
    #[command(input = "a")]
    fourth: Tag,
}

#[derive(DataFlow)]
#[command(no_tag)]
struct Untagged {
    #[command(tag)]
    tag: Tag,
}

#[derive(DataFlow)]
enum Operation {
    Nop,
    Pair(Tags, Tags),
}

#[derive(DataFlow)]
union Bits {
    bits: u32,
}

fn main() {}
