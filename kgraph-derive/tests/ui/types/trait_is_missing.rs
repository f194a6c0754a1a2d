use kgraph_core::{Mapping, Read, Sequence, Write};

#[derive(Sequence)]
struct Size(u32);

struct Gpu;

#[derive(Mapping)]
#[kgraph(context = Gpu)]
struct Shuffle {
    lane: u32,
}

fn is_read<T: for<'de> Read<'de>>() {}

fn is_written<T: Write>() {}

#[derive(Mapping)]
struct NamesNoContext {
    shuffle: Shuffle,
}

fn main() {
    is_read::<Gpu>();
    is_written::<Gpu>();
}
