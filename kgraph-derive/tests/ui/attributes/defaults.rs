use kgraph_core::Mapping;

fn name() -> String {
    String::new()
}

#[derive(Mapping)]
struct Quoted {
    #[kgraph(default = "two words")]
    name: String,
}

#[derive(Mapping)]
struct Mistyped {
    #[kgraph(default = true)]
    size: u32,
    #[kgraph(default = name)]
    count: u32,
}

fn main() {}
