use kgraph_core::{EnumCase, NamedVariant};

#[derive(EnumCase)]
#[kgraph(names = ["Low"])]
enum Added {
    Low,
    High,
}

#[derive(NamedVariant)]
#[kgraph(external, names = ["Tile", "Fuse"])]
enum Removed {
    Tile(u32),
}

#[derive(NamedVariant)]
#[kgraph(names = ["Store", "Load"])]
enum Moved {
    Load,
    Store,
}

#[derive(NamedVariant)]
#[kgraph(names = ["Fence", "Load"])]
enum AddedWithin {
    Fence,
    #[kgraph(flatten)]
    Memory(Moved),
}

#[derive(NamedVariant)]
#[kgraph(untagged, names = ["One"])]
enum Nameless {
    One,
}

fn main() {}
