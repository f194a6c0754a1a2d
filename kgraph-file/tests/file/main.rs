//! Any document in a file, on types that the crate has never heard of.

mod checking;
mod editing;
mod formats;
mod graphs;
mod json;
mod kinds;
mod saving;

use kgraph_core::{Mapping, NamedVariant};

#[derive(Debug, PartialEq, Mapping)]
struct Pipeline {
    stages: Vec<Stage>,
    #[kgraph(default)]
    lanes: u32,
}

#[derive(Debug, PartialEq, NamedVariant)]
enum Stage {
    Tile { size: u32 },
    Fuse,
}
