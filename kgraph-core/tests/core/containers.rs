//! Lists, arrays, maps and pointers, and their styles.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::net::Ipv4Addr;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use kgraph_core::adapters::{Padded, Sorted, Text};
use kgraph_core::{EnumCase, Mapping, Read, Scalar, ShortArray, Write};

use crate::{refusal, round_trip};

#[derive(Debug, PartialEq, Mapping)]
struct Of<T> {
    it: T,
}

#[track_caller]
fn writes<T: for<'de> Read<'de> + Write + PartialEq + std::fmt::Debug>(it: T, yaml: &str) {
    round_trip(&Of { it }, &format!("it:{yaml}\n"));
}

#[test]
fn lists_of_numbers_are_flow_and_the_rest_block() {
    writes(VecDeque::from([1, 2]), " [1, 2]");
    writes(Box::<[f32]>::from([0.5]), " [0.5]");
    writes(BTreeSet::from([true]), "\n  - true");
    writes(HashSet::from([10, 2, 33, 4]), " [2, 4, 10, 33]");
    writes((1, 2.0), " [1, 2.0]");
    writes((1, 'a'), "\n  - 1\n  - a");
    writes(
        (Rc::new(1), Arc::<str>::from("b"), Cow::<str>::from("c"), Some(Box::new(2)), None::<u8>),
        "\n  - 1\n  - b\n  - c\n  - 2\n  - null",
    );
}

#[test]
fn pitfall_1_style_is_chosen_without_wrappers() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Tiling {
        tile: Vec<u32>,
        #[kgraph(block)]
        order: Vec<u32>,
    }

    let tiling = Tiling { tile: vec![64, 32], order: vec![5, 6] };
    round_trip(&tiling, "tile: [64, 32]\norder:\n  - 5\n  - 6\n");
    assert_eq!(serde_json::to_string(&tiling).unwrap(), r#"{"tile":[64,32],"order":[5,6]}"#);
    assert_eq!(
        rmp_serde::to_vec(&tiling).unwrap(),
        b"\x82\xa4tile\x92\x40\x20\xa5order\x92\x05\x06"
    );
}

#[test]
fn arrays_have_their_length() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Short {
        #[kgraph(with = Padded)]
        padded: [u8; 3],
        kept: ShortArray<u8, 3>,
    }

    writes(['a'; 9], " [a, a, a, a, a, a, a, a, a]");
    writes([0_u8; 40], &"\n  - 0".repeat(40));
    assert_eq!(
        refusal::<Of<[u8; 2]>>("it: [1, 2, 3]"),
        "it[2]: too many members: index 2 is past an array of 2 at line 1 column 12"
    );
    assert_eq!(
        refusal::<Of<[u8; 2]>>("it: [1]"),
        "it: expected a list of 2 members, found 1 at line 1 column 5"
    );
    round_trip(
        &kgraph_yaml::from_str::<Short>("{padded: [1], kept: [1]}").unwrap(),
        "padded: [1, 0, 0]\nkept: [1]\n",
    );
}

#[test]
fn maps_are_sorted_by_typed_key_where_they_have_no_order() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Maps {
        #[kgraph(flow)]
        hashed: HashMap<i32, u8>,
        #[kgraph(flow)]
        kept: IndexMap<u8, u8>,
        #[kgraph(with = Sorted)]
        sorted: IndexMap<u8, u8>,
    }

    let pairs = [(10, 0), (2, 0)];
    let maps = Maps {
        hashed: [(10, 0), (2, 0), (-3, 0)].into(),
        kept: pairs.into(),
        sorted: pairs.into(),
    };
    round_trip(
        &maps,
        "hashed: {-3: 0, 2: 0, 10: 0}\nkept: {10: 0, 2: 0}\nsorted:\n  2: 0\n  10: 0\n",
    );
}

#[test]
fn keys_and_scalars_of_your_own() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, EnumCase)]
    enum Side {
        Left,
    }
    #[derive(Debug, PartialEq, Eq, Hash, Scalar)]
    struct Lane(u8);
    impl std::fmt::Display for Lane {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "lane {}", self.0)
        }
    }
    impl std::str::FromStr for Lane {
        type Err = std::num::ParseIntError;

        fn from_str(text: &str) -> Result<Self, Self::Err> {
            text.trim_start_matches("lane ").parse().map(Self)
        }
    }
    #[derive(Debug, PartialEq, Mapping)]
    struct Host {
        #[kgraph(with = Text)]
        address: Ipv4Addr,
    }

    writes(BTreeMap::from([(Side::Left, 1)]), "\n  Left: 1");
    writes(IndexMap::<Lane, u8>::from([(Lane(1), 8)]), "\n  lane 1: 8");
    round_trip(&Host { address: Ipv4Addr::LOCALHOST }, "address: 127.0.0.1\n");
    assert_eq!(
        refusal::<Of<BTreeMap<u32, u8>>>("it: {12x: 1}"),
        "it: expected u32, found the string `12x` at line 1 column 6"
    );
    let json =
        |text| serde_json::from_str::<Of<BTreeMap<u32, u8>>>(text).map_err(|why| why.column());
    assert_eq!(json(r#"{"it": {"12": 1}}"#), Ok(Of { it: [(12, 1)].into() }));
    assert_eq!(json(r#"{"it": {"12x": 1}}"#), Err(12));
}
