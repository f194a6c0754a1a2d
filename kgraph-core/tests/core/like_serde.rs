//! The attributes that have serde's names have its meaning.

use std::fmt::Debug;
use std::marker::PhantomData;

use kgraph_core::adapters::Serde;
use kgraph_core::{
    Describe, Mapping, NamedVariant, Read, Scalar, Scalars, Seed, Sequence, Value, Write, conform,
    json_schema, load_strict, search,
};
use serde::de::{DeserializeOwned, DeserializeSeed};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub(crate) trait Subject:
    for<'de> Read<'de> + Serialize + DeserializeOwned + PartialEq + Debug
{
}

impl<T: for<'de> Read<'de> + Serialize + DeserializeOwned + PartialEq + Debug> Subject for T {}

fn schema_accepts<T: Describe>(value: &Value) -> bool {
    jsonschema::validator_for(&json!(json_schema::<T>())).unwrap().is_valid(&json!(value))
}

/// Reads a document, on which every format, `conform` and the schema have to agree.
#[track_caller]
pub(crate) fn read<T: Subject>(yaml: &str) -> T {
    let read: T = kgraph_yaml::from_str(yaml).unwrap();
    let value: Value = kgraph_yaml::from_str(yaml).unwrap();
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), read);
    assert_eq!(kgraph_core::from_value::<T>(value.clone()).unwrap(), read);
    assert_eq!(load_strict::<T, _>(kgraph_yaml::Deserializer::from_str(yaml)).unwrap(), read);
    assert_eq!(conform::<T>(&value, Scalars::Textual), []);
    assert!(schema_accepts::<T>(&value), "the schema refuses {yaml}");
    assert_eq!(kgraph_yaml::from_str::<T>(&kgraph_yaml::to_string(&read).unwrap()).unwrap(), read);
    assert_eq!(rmp_serde::from_slice::<T>(&rmp_serde::to_vec(&read).unwrap()).unwrap(), read);
    read
}

/// What is written for a document that has been [`read`].
#[track_caller]
pub(crate) fn rewritten<T: Subject>(yaml: &str) -> String {
    kgraph_core::to_value(read::<T>(yaml)).unwrap().to_string()
}

/// The reader's error for a document that `conform` and the schema refuse too.
#[track_caller]
pub(crate) fn refused<T: Subject>(yaml: &str) -> String {
    let value: Value = kgraph_yaml::from_str(yaml).unwrap();
    assert!(conform::<T>(&value, Scalars::Textual).iter().any(|finding| finding.is_error()));
    assert!(!schema_accepts::<T>(&value), "the schema accepts {yaml}");
    assert!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).is_err());
    kgraph_yaml::from_str::<T>(yaml).unwrap_err().to_string()
}

#[test]
fn a_struct_gives_the_defaults_of_its_fields() {
    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(default)]
    struct Tuning<T> {
        depth: u32,
        #[kgraph(default)]
        own: u32,
        limit: Option<T>,
        name: Option<String>,
        #[kgraph(omit_default)]
        lanes: u32,
        #[kgraph(omit_if = Vec::is_empty)]
        tile: Vec<u32>,
        #[kgraph(skip)]
        runs: u32,
    }

    impl Default for Tuning<u8> {
        fn default() -> Self {
            Self { depth: 8, own: 1, limit: Some(2), name: None, lanes: 64, tile: vec![4], runs: 3 }
        }
    }

    assert_eq!(read::<Tuning<u8>>("{}"), Tuning { own: 0, ..Tuning::default() });
    assert_eq!(rewritten::<Tuning<u8>>("{}"), "{depth: 8, own: 0, limit: 2, tile: [4]}");
    // What differs from the struct's default is written, though it be empty.
    let emptied = "{depth: 0, own: 0, limit: null, lanes: 0, tile: []}";
    assert_eq!(rewritten::<Tuning<u8>>(emptied), emptied);

    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(default = "Self::square")]
    struct Tile {
        rows: u8,
        columns: u8,
    }

    impl Tile {
        fn square() -> Self {
            Self { rows: 16, columns: 16 }
        }
    }

    assert_eq!(read::<Tile>("rows: 4"), Tile { rows: 4, columns: 16 });
}

#[test]
fn the_fields_of_all_variants_are_renamed_unless_one_has_its_own_rule() {
    #[derive(Debug, PartialEq, NamedVariant)]
    #[kgraph(rename_all_fields = "camelCase")]
    enum Op {
        LoadTile {
            cache_level: u8,
        },
        #[kgraph(rename_all = "kebab-case")]
        Wait {
            max_cycles: u8,
        },
    }

    let text = "[{type: LoadTile, cacheLevel: 1}, {type: Wait, max-cycles: 2}]";
    assert_eq!(rewritten::<Vec<Op>>(text), text);
}

#[test]
fn a_stated_bound_replaces_the_inferred_ones() {
    trait Target {
        type Word;
    }
    #[derive(Debug, PartialEq)]
    struct Gpu;
    impl Target for Gpu {
        type Word = u32;
    }
    type Word<T> = <T as Target>::Word;

    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(bound = "")]
    struct Id<T> {
        index: u8,
        of: PhantomData<T>,
    }
    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(bound = "T::Word: Write + for<'de> Read<'de>")]
    struct Both<T: Target<Word: Debug + PartialEq>> {
        word: Word<T>,
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Apart<T: Target<Word: Debug + PartialEq>, U> {
        #[kgraph(bound(serialize = "T::Word: Write", deserialize = "T::Word: Read<'de>"))]
        Word { word: Word<T> },
        Other {
            #[kgraph(bound = "")]
            id: Id<T>,
            inferred: U,
        },
    }
    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
    struct Foreign<T> {
        #[kgraph(with = Serde)]
        value: T,
    }

    assert_eq!(rewritten::<Id<Gpu>>("index: 1"), "{index: 1}");
    assert_eq!(read::<Both<Gpu>>("word: 2").word, 2);
    let text = "[{type: Word, word: 3}, {type: Other, id: {index: 4}, inferred: true}]";
    assert_eq!(rewritten::<Vec<Apart<Gpu, bool>>>(text), text);
    assert_eq!(read::<Foreign<u8>>("value: 5").value, 5);
    // It can still be within a type that has a context.
    let yaml = kgraph_yaml::Deserializer::from_str("word: 6");
    assert_eq!(Seed::<Both<Gpu>, _>::new(&Gpu).deserialize(yaml).unwrap().word, 6);
}

#[derive(Debug, PartialEq, Mapping)]
struct Lanes {
    lanes: u8,
}

#[derive(Debug, PartialEq, NamedVariant)]
#[kgraph(untagged, rename_all_fields = "camelCase")]
enum Size<T> {
    Auto,
    Named(String),
    Fixed(T),
    Pair(T, T),
    Wave(Lanes),
    Between { at_least: T, at_most: Option<T> },
    Any(Vec<Size<T>>),
}

#[test]
fn an_untagged_enum_takes_the_first_variant_that_fits() {
    #[derive(Serialize, Deserialize)]
    #[serde(untagged, rename_all_fields = "camelCase")]
    enum Serdes {
        Auto,
        Named(String),
        Fixed(u8),
        Pair(u8, u8),
        Wave { lanes: u8 },
        Between { at_least: u8 },
        Any(Vec<Serdes>),
    }

    let text = "[null, '1', 1, [2, 3], {lanes: 4}, {atLeast: 5}, [6, x]]";
    let sizes = read::<Vec<Size<u8>>>(text);
    let expected = [
        Size::Auto,
        Size::Named("1".into()),
        Size::Fixed(1),
        Size::Pair(2, 3),
        Size::Wave(Lanes { lanes: 4 }),
        Size::Between { at_least: 5, at_most: None },
        Size::Any(vec![Size::Fixed(6), Size::Named("x".into())]),
    ];
    assert_eq!(sizes, expected);
    assert_eq!(json!(sizes), json!(kgraph_yaml::from_str::<Vec<Serdes>>(text).unwrap()));

    let mut found = Vec::new();
    search::each(&sizes, |_: &Lanes, trail| found.push(trail.path().to_string())).unwrap();
    assert_eq!(found, ["[4]"]);
}

#[test]
fn a_search_counts_the_plain_fields_that_it_passes_by() {
    #[derive(Mapping)]
    struct Tile {
        rows: u32,
    }

    #[derive(Sequence)]
    struct Row(u32, Option<String>, Vec<Tile>);

    let mut row = Row(1, None, vec![Tile { rows: 2 }]);
    search::each_mut(&mut row, |tile: &mut Tile| tile.rows += 1).unwrap();
    let mut found = Vec::new();
    search::each(&row, |tile: &Tile, trail| found.push((trail.path().to_string(), tile.rows)))
        .unwrap();
    assert_eq!(found, [("[2][0]".to_owned(), 3)]);
}

#[test]
fn an_untagged_enum_says_why_each_variant_failed() {
    #[derive(Debug, PartialEq, NamedVariant)]
    #[kgraph(untagged, validate = Self::is_sound)]
    enum Count {
        Exact(u8),
        Between { low: u8, high: u8 },
    }

    impl Count {
        fn is_sound(&mut self) -> Result<(), &'static str> {
            if *self == Self::Exact(0) { Err("no count is 0") } else { Ok(()) }
        }
    }

    assert_eq!(
        refused::<Vec<Count>>("- 1\n- {low: 1, hihg: 2}"),
        "[1]: no variant of `Count` fits: Exact (expected u8, found a mapping); \
         Between (unknown key `hihg`; did you mean `high`?) at line 2 column 3"
    );
    assert_eq!(kgraph_yaml::from_str::<Count>("0").unwrap_err().message(), "no count is 0");
}

#[test]
fn a_packed_struct_is_written_from_copies() {
    #[derive(Debug, Clone, Copy, PartialEq, Mapping)]
    #[kgraph(size = 15)]
    #[repr(C, packed)]
    struct Header {
        kind: u8,
        #[kgraph(omit_default)]
        address: u64,
        port: Port,
        span: Span<u16>,
    }
    #[derive(Debug, Clone, Copy, PartialEq, Scalar)]
    #[kgraph(transparent)]
    #[repr(C, packed)]
    struct Port(u16);
    #[derive(Debug, Clone, Copy, PartialEq, Sequence)]
    #[repr(C, packed(2))]
    struct Span<T: Copy>(T, T);

    let text = "{kind: 1, address: 2, port: 3, span: [4, 5]}";
    assert_eq!(rewritten::<Header>(text), text);
}

#[test]
fn serdes_attributes_may_serve_its_own_derive_where_ours_leave_room() {
    #[derive(Mapping, Deserialize)]
    #[kgraph(write_only)]
    struct Report {
        #[serde(rename = "n")]
        count: u8,
    }

    let report: Report = kgraph_yaml::from_str("n: 1").unwrap();
    assert_eq!(kgraph_yaml::to_string(&report).unwrap(), "count: 1\n");
}
