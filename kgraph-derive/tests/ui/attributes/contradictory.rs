use kgraph_core::{Mapping, NamedVariant};

#[derive(Mapping)]
#[kgraph(block_items_in_flow, strict_strings)]
struct Fields {
    #[kgraph(flow, block)]
    styles: Vec<u8>,
    #[kgraph(omit_empty, omit_default)]
    omissions: Vec<u8>,
    #[kgraph(omit_if = Vec::is_empty, when = Self::wanted)]
    conditions: Vec<u8>,
    #[kgraph(skip, rename = "a")]
    skipped: u8,
    #[kgraph(default, flatten)]
    flattened: u8,
    #[kgraph(unknown, alias = "b")]
    unknown: u8,
    #[kgraph(tail, rename = "c")]
    tail: String,
}

#[derive(NamedVariant)]
enum Variants {
    Sound,
    #[kgraph(content = "value", tail = name)]
    Tail(u8),
    #[kgraph(flatten, rename = "Other")]
    Flattened(u8),
}

fn main() {}
