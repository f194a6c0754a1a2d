use kgraph_core::{Mapping, NamedVariant};

#[derive(Mapping)]
struct Old {}

#[derive(Mapping)]
#[kgraph(version = "2.0", upgrade_from = Old)]
struct NoNumber {}

#[derive(Mapping)]
#[kgraph(upgrade_from = Old)]
struct NoVersion {}

#[derive(Mapping)]
#[kgraph(version = 1, upgrade_from = Old)]
struct NothingLower {}

#[derive(Mapping)]
#[kgraph(version = 2, upgrade_from = Itself)]
struct Itself {}

#[derive(Mapping)]
#[kgraph(version = 2)]
struct KeyTaken {
    version: String,
}

#[derive(NamedVariant)]
#[kgraph(external, version = 2)]
enum NoMapping {
    One,
}

#[derive(Mapping)]
#[kgraph(from = Old, version = 2)]
struct Converted {}

impl From<Old> for Converted {
    fn from(_: Old) -> Self {
        Self {}
    }
}

fn main() {}
