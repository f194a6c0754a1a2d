//! `range` and `length`.

use std::collections::BTreeMap;
use std::num::NonZero;

use kgraph_core::description::Shape;
use kgraph_core::{Describe, ErrorKind, Mapping, NamedVariant, Scalar, Sequence, Spanned, Value};

use crate::refusal;

#[derive(Debug, Scalar)]
#[kgraph(transparent)]
struct Port(u16);

#[derive(Debug, Sequence)]
struct Sizes(Vec<u8>);

#[derive(Debug, Mapping)]
struct Limited {
    #[kgraph(range(min = 1, max = Self::LANES), default = 8)]
    lanes: u32,
    #[kgraph(range(min = -1.0, max = 1.0))]
    scale: Option<f32>,
    #[kgraph(range(max = 1 << 40))]
    bytes: Option<Spanned<NonZero<u64>>>,
    #[kgraph(range(min = 1024))]
    port: Option<Port>,
    #[kgraph(length(min = 1, max = 3))]
    name: Option<String>,
    #[kgraph(length(min = 2, max = 2))]
    sizes: Option<Sizes>,
    #[kgraph(length(max = 1), default)]
    table: BTreeMap<u8, u8>,
}

impl Limited {
    const LANES: u32 = 64;
}

#[test]
fn limits_are_inclusive_and_spare_null() {
    for text in [
        "{lanes: 1, scale: -1, bytes: 1099511627776, port: 1024, name: é, sizes: [1, 2]}",
        "{lanes: 64, scale: 1.0, name: ééé, table: {1: 1}}",
        "{scale: null, name: null}",
    ] {
        assert!(kgraph_yaml::from_str::<Limited>(text).is_ok(), "{text}");
    }
}

#[test]
fn a_value_beyond_its_limits_is_refused_at_its_own_position() {
    for (entry, message) in [
        ("lanes: 0", "expected a number from 1 to 64, found 0"),
        ("lanes: 65", "expected a number from 1 to 64, found 65"),
        ("scale: 1.5", "expected a number from -1.0 to 1.0, found 1.5"),
        ("scale: .nan", "expected a number from -1.0 to 1.0, found .nan"),
        ("bytes: 1099511627777", "expected a number of at most 1099511627776, found 1099511627777"),
        ("port: 80", "expected a number of at least 1024, found 80"),
        ("name: ''", "expected a length from 1 to 3, found 0"),
        ("sizes: [1]", "expected a length of 2, found 1"),
        ("table: {1: 1, 2: 2}", "expected a length of at most 1, found 2"),
    ] {
        let (key, _) = entry.split_once(':').unwrap();
        let column = key.len() + 3;
        let expected = format!("{key}: {message} at line 2 column {column}");
        assert_eq!(refusal::<Limited>(&format!("# first\n{entry}")), expected);
    }
}

#[test]
fn limits_hold_in_every_format() {
    let value: Value = kgraph_yaml::from_str("lanes: 0").unwrap();
    let packed = rmp_serde::to_vec(&value).unwrap();
    assert!(rmp_serde::from_slice::<Limited>(&packed).is_err());
    assert!(serde_json::from_str::<Limited>(r#"{"lanes": 0}"#).is_err());
    let error = kgraph_core::from_value::<Limited>(value).unwrap_err();
    assert_eq!((error.kind(), error.path().to_string()), (ErrorKind::InvalidValue, "lanes".into()));
}

#[test]
fn a_variant_of_a_generic_enum_has_limits_too() {
    #[derive(Debug, NamedVariant)]
    #[kgraph(content = "of")]
    enum Group<T, const MOST: usize> {
        Some(#[kgraph(length(min = 1, max = MOST))] Vec<T>),
    }

    assert!(kgraph_yaml::from_str::<Group<u8, 2>>("{type: Some, of: [1, 2]}").is_ok());
    assert!(
        refusal::<Group<u8, 1>>("{type: Some, of: [1, 2]}")
            .starts_with("of: expected a length of 1")
    );
}

#[test]
fn a_description_has_the_limits() {
    let Shape::Struct(fields) = Limited::describe().shape else { panic!("not a struct") };
    let range = fields[0].range().unwrap();
    assert_eq!((range.min, range.max), (Some(1.into()), Some(64.into())));
    let length = fields[4].length.unwrap();
    assert_eq!((length.min, length.max), (1, Some(3)));
    assert!(fields[0].length.is_none() && fields[4].range().is_none());
}

#[test]
fn a_wrapper_may_hold_itself() {
    #[derive(Debug, Sequence)]
    struct Tree(Vec<Tree>);

    #[derive(Debug, Mapping)]
    struct Forest {
        #[kgraph(length(max = 1))]
        tree: Tree,
    }

    assert!(kgraph_yaml::from_str::<Forest>("{tree: [[[], []]]}").is_ok());
    assert!(refusal::<Forest>("tree: [[], []]").starts_with("tree: expected a length"));
}
