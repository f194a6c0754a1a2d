use kgraph_rocm::rocroller::command::{DataFlow, Tag};

#[derive(DataFlow)]
struct Clamp {
    #[command(input)]
    value: Tag,
}

fn main() {}
