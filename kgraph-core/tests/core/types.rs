//! Types that between them have every attribute that shows on the wire.

use std::collections::{BTreeMap, BTreeSet};
use std::net::Ipv4Addr;
use std::ops::Range;

use indexmap::IndexMap;
use kgraph_core::adapters::{BoolOrInteger, Padded, Serde, Sorted, Text};
use kgraph_core::floats::{Fp8, Half};
use kgraph_core::{
    EnumCase, Mapping, NamedVariant, Nullable, Number, Scalar, Sequence, ShortArray, UnknownCase,
    UnknownKeys, UnknownVariant, Value,
};

#[derive(Debug, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase", computed(key = "sizeStr", of = size, with = u8::to_string))]
pub(crate) struct Keys {
    pub(crate) size: u8,
    #[kgraph(alias = "len", alias = "n")]
    pub(crate) item_count: i16,
    #[kgraph(alias = "label")]
    pub(crate) name: Option<String>,
    #[kgraph(default = eight)]
    pub(crate) lanes: u64,
    #[kgraph(omit_default)]
    pub(crate) packed: bool,
    #[kgraph(omit_empty, flow)]
    pub(crate) notes: Vec<String>,
    #[kgraph(omit_if = is_zero, rename = "1")]
    pub(crate) scale: f32,
    #[kgraph(skip)]
    pub(crate) uses: u8,
}

fn eight() -> u64 {
    8
}

fn is_zero(number: &f32) -> bool {
    *number == 0.0
}

#[derive(Debug, PartialEq, Mapping)]
pub(crate) struct Adapted {
    #[kgraph(with = Serde)]
    required: bool,
    #[kgraph(with = Serde, alias = "maybe")]
    optional: Option<u8>,
    #[kgraph(with = Serde, default)]
    range: Range<u8>,
    #[kgraph(with = Text, default = localhost)]
    address: Ipv4Addr,
    #[kgraph(with = BoolOrInteger)]
    flag: Option<bool>,
    #[kgraph(with = Padded)]
    grid: [u8; 2],
    #[kgraph(with = Sorted)]
    sorted: IndexMap<u8, Mode>,
}

fn localhost() -> Ipv4Addr {
    Ipv4Addr::LOCALHOST
}

#[derive(Debug, PartialEq, Mapping)]
pub(crate) struct Containers {
    pair: Option<(u8, String)>,
    array: Option<[f64; 1]>,
    short: Option<ShortArray<i8, 2>>,
    set: Option<BTreeSet<char>>,
    flags: Option<BTreeMap<bool, Port>>,
    ports: Option<BTreeMap<Port, Point>>,
    half: Option<Half>,
    tiny: Option<Vec<Fp8>>,
    number: Option<Number>,
    any: Option<Value>,
    unit: Option<Vec<()>>,
    pointer: Option<Nullable<Box<Op>>>,
    defaults: Option<Vec<Nullable<Defaults>>>,
}

#[derive(Debug, PartialEq, Mapping)]
#[kgraph(flow)]
pub(crate) struct Defaults {
    #[kgraph(alias = "b")]
    pub(crate) a: Option<u8>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Scalar)]
#[kgraph(transparent)]
pub(crate) struct Port(u16);

#[derive(Debug, PartialEq, Sequence)]
#[kgraph(flow)]
pub(crate) struct Point(i8, Mode);

#[derive(Debug, PartialEq, EnumCase)]
#[kgraph(ignore_case)]
pub(crate) enum Mode {
    #[kgraph(alias = "quick")]
    Fast,
    #[kgraph(rename = "2")]
    Two,
}

#[derive(Debug, PartialEq, EnumCase)]
pub(crate) enum Reach {
    Wave,
    #[kgraph(unknown)]
    Unknown(UnknownCase),
}

#[derive(Debug, PartialEq, NamedVariant)]
pub(crate) enum Op {
    #[kgraph(alias = "Idle")]
    Nop,
    Fence {
        #[kgraph(alias = "scope")]
        reach: Reach,
    },
    Load(Keys),
    Edge(Edge),
    Adhoc(Adhoc),
    #[kgraph(tail = Literal::name)]
    Literal(Literal),
    #[kgraph(flatten)]
    Basic(Basic),
}

#[derive(Debug, PartialEq, NamedVariant)]
pub(crate) enum Edge {
    Tile,
    Index { index: u32 },
}

#[derive(Debug, PartialEq, Mapping)]
pub(crate) struct Adhoc {
    #[kgraph(tail)]
    name: String,
}

#[derive(Debug, PartialEq, NamedVariant)]
#[kgraph(tag = "dataType", content = "value")]
pub(crate) enum Literal {
    Int(i32),
    Pair(u8, bool),
    #[kgraph(rename = "7")]
    Seven(#[kgraph(default)] u8),
}

#[derive(Debug, PartialEq, NamedVariant)]
pub(crate) enum Basic {
    Block { body: Vec<Op> },
}

/// It keeps unknown variants, those within a known one too.
#[derive(Debug, PartialEq, NamedVariant)]
pub(crate) enum OpenOp {
    Edge(Edge),
    Wait {
        cycles: u8,
    },
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

#[derive(Debug, PartialEq, Mapping)]
pub(crate) struct Listed {
    id: u32,
    #[kgraph(flatten)]
    op: Op,
    #[kgraph(unknown)]
    rest: UnknownKeys,
}

#[derive(Debug, PartialEq, Mapping)]
#[kgraph(strict_strings, validate = Self::check)]
pub(crate) struct Conditional {
    pointer: bool,
    #[kgraph(when = Self::is_pointer)]
    space: String,
}

impl Conditional {
    fn is_pointer(&self) -> bool {
        self.pointer
    }

    fn check(&mut self) -> Result<(), &'static str> {
        if self.space == "a" { Err("there is no such space") } else { Ok(()) }
    }
}

#[derive(Debug, PartialEq, Mapping)]
#[kgraph(block_items_in_flow)]
pub(crate) struct Wrapper(Defaults);
