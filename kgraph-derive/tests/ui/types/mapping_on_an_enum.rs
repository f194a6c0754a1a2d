use kgraph_core::Mapping;

#[derive(Mapping)]
enum Level {
    L1,
}

#[derive(Mapping)]
struct Prefetch {
    level: Level,
}

fn main() {}
