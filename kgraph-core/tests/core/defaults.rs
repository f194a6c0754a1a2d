//! `default = ...` with each kind of expression, and the default that a description gives.

use std::collections::BTreeMap;

use kgraph_core::adapters::Text;
use kgraph_core::description::Shape;
use kgraph_core::{Describe, EnumCase, Mapping, Value};

use crate::round_trip;

#[derive(Debug, PartialEq, EnumCase)]
enum Mode {
    Fast,
    Exact,
}

const WIDTH: u16 = 64;

fn eight() -> u32 {
    8
}

fn label() -> &'static str {
    "none"
}

#[derive(Debug, PartialEq, Mapping)]
#[kgraph(flow)]
struct Settings {
    #[kgraph(default = 8)]
    literal: u64,
    #[kgraph(default = -0.5)]
    negative: f32,
    #[kgraph(default = eight)]
    function: u32,
    #[kgraph(default = "eight")]
    quoted: u32,
    #[kgraph(default = WIDTH)]
    constant: u16,
    #[kgraph(default = Self::LANES * 2)]
    product: u8,
    #[kgraph(default = Mode::Exact)]
    variant: Mode,
    #[kgraph(default = "main".into())]
    text: String,
    #[kgraph(default = vec![1, 2], alias = "items")]
    list: Vec<u8>,
    #[kgraph(default = BTreeMap::<u8, u8>::from([(1, 2)]))]
    map: BTreeMap<u8, u8>,
    #[kgraph(default = Some(3))]
    some: Option<u8>,
    #[kgraph(default = 80, with = Text)]
    adapted: u16,
}

impl Settings {
    const LANES: u8 = 16;
}

fn defaults<T: Describe>() -> Vec<Option<Value>> {
    let Shape::Struct(fields) = T::describe().shape else { panic!("not a struct") };
    fields.iter().map(|field| field.default()).collect()
}

#[test]
fn any_expression_is_a_default() {
    let settings: Settings = kgraph_yaml::from_str("{}").unwrap();
    round_trip(
        &settings,
        "{literal: 8, negative: -0.5, function: 8, quoted: 8, constant: 64, product: 32, \
         variant: Exact, text: main, list: [1, 2], map: {1: 2}, some: 3, adapted: '80'}\n",
    );
    assert_eq!(kgraph_yaml::from_str::<Settings>("variant: Fast").unwrap().variant, Mode::Fast);
}

#[test]
fn a_description_gives_each_default_as_it_is_written() {
    let settings: Settings = kgraph_yaml::from_str("{}").unwrap();
    let written = kgraph_core::to_value(&settings).unwrap();
    let written = written.as_mapping().unwrap().iter().map(|(_, value)| Some(value.clone()));
    assert_eq!(defaults::<Settings>(), written.collect::<Vec<_>>());
}

#[test]
fn a_default_may_be_left_out_borrowed_or_the_whole_structs() {
    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(default = Self { size: 4, name: "whole", spare: 0 })]
    struct Tile<'a> {
        size: u32,
        #[kgraph(default = label)]
        name: &'a str,
        #[kgraph(default = 7, omit_default)]
        spare: u8,
    }

    let tile: Tile<'_> = kgraph_yaml::from_str("{}").unwrap();
    assert_eq!(tile, Tile { size: 4, name: "none", spare: 7 });
    assert_eq!(kgraph_yaml::to_string(&tile).unwrap(), "size: 4\nname: none\n");
    assert_eq!(defaults::<Tile<'_>>(), [Some(4.into()), Some("none".into()), Some(7.into())]);
}

#[test]
fn a_default_that_needs_a_parameter_or_a_context_is_not_described() {
    #[derive(Default, Mapping)]
    #[kgraph(context = u8)]
    struct Inner {}

    #[derive(Mapping)]
    #[kgraph(context = u8)]
    struct Outer<T> {
        required: u8,
        optional: Option<u8>,
        #[kgraph(default)]
        generic: T,
        #[kgraph(default)]
        inner: Inner,
        #[kgraph(default)]
        plain: bool,
    }

    assert_eq!(defaults::<Outer<u8>>(), [None, None, None, None, Some(false.into())]);
}
