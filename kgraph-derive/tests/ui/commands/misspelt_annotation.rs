use kgraph_rocm::rocroller::command::{DataFlow, Tag};

#[derive(DataFlow)]
struct Clamp {
    #[command(tag)]
    tag: Tag,
    #[command(inptu)]
    value: Tag,
}

fn main() {}
