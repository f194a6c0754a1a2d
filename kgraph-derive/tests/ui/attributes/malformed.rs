use kgraph_core::{Mapping, NamedVariant, Sequence};

#[derive(Mapping)]
#[kgraph(flow = true, rename_all = "Title Case", keys = "size")]
struct Values {
    #[kgraph(rename)]
    no_value: u8,
    #[kgraph(alias = 3)]
    no_string: u8,
    #[kgraph(rename = "a" alias = "b")]
    no_comma: u8,
    #[kgraph("default")]
    no_name: u8,
    #[kgraph]
    no_list: u8,
    #[kgraph(default = "not a path")]
    no_path: u8,
    #[kgraph(serialize_with = "write")]
    nothing_near: u8,
}

#[derive(Sequence)]
struct NoneFits(#[kgraph(anything)] Vec<u8>);

#[derive(Mapping)]
#[kgraph(computed = "text")]
#[kgraph(computed(key = "text", of = size))]
#[kgraph(computed(key = "text", of = size, wiht = u8::to_string))]
#[kgraph(computed(key = "text", of = size, with = u8::to_string, after = count))]
struct Computed {
    size: u8,
}

#[derive(NamedVariant)]
enum Names {
    #[kgraph(rename = "")]
    Empty,
    #[kgraph(tail)]
    NoFunction(Computed),
}

#[derive(Mapping)]
#[kgraph(keys = ["size", "size"])]
struct ListedTwice {
    size: u8,
}

fn main() {}
