//! Enums in serde's default form, and enums that are written as integers.

use std::collections::BTreeMap;

use kgraph_core::{
    EnumCase, Mapping, NamedVariant, UnknownKeys, from_value, load_strict, to_value,
};
use serde::{Deserialize, Serialize};

use crate::{refusal, round_trip};

/// Declares one enum twice, with our derive and with serde's, and the same samples of both.
macro_rules! twins {
    ($variants:tt $($sample:expr),*) => {
        #[derive(Debug, PartialEq, NamedVariant)]
        #[kgraph(external)]
        enum Stage $variants

        fn ours() -> Vec<Stage> {
            vec![$($sample),*]
        }

        mod of_serde {
            use super::{Deserialize, Serialize};

            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            pub(super) enum Stage $variants

            pub(super) fn samples() -> Vec<Stage> {
                vec![$($sample),*]
            }
        }
    };
}

twins! {
    {
        Fuse,
        Tile(u32),
        Name(Option<String>),
        Split(u8, String),
        Unroll { factor: u8, label: Option<String> },
        Repeat { stages: Vec<Stage> },
        NoItems(),
        NoFields {},
    }
    Stage::Fuse,
    Stage::Tile(4),
    Stage::Name(None),
    Stage::Split(2, "k".into()),
    Stage::Unroll { factor: 2, label: None },
    Stage::Repeat { stages: vec![Stage::Fuse, Stage::Tile(1)] },
    Stage::NoItems(),
    Stage::NoFields {}
}

macro_rules! assert_same {
    ($($write:path, $read:path;)*) => {$(
        let written = $write(&ours()).unwrap();
        assert_eq!(written, $write(&of_serde::samples()).unwrap());
        let read: Vec<Stage> = $read(&written).unwrap();
        assert_eq!(read, ours(), "{}", stringify!($read));
    )*};
}

#[test]
fn each_format_gets_the_bytes_of_serdes_derive() {
    fn own_style(value: &impl serde::Serialize) -> kgraph_yaml::Result<String> {
        kgraph_yaml::Options::new().like_serde_yaml(false).to_string(value)
    }

    assert_same! {
        own_style, kgraph_yaml::from_str;
        serde_yaml::to_string, serde_yaml::from_str;
        serde_json::to_string, serde_json::from_str;
        rmp_serde::to_vec, rmp_serde::from_slice;
        rmp_serde::to_vec_named, rmp_serde::from_slice;
        ron::to_string, ron::from_str;
    }
    let value = to_value(ours()).unwrap();
    assert_eq!(value, to_value(of_serde::samples()).unwrap());
    assert_eq!(from_value::<Vec<Stage>>(value).unwrap(), ours());
}

#[test]
fn yaml_may_have_a_tag_or_a_mapping_of_one_entry() {
    let text = "[!Tile 4, {Tile: 4}, Fuse, !Fuse , {Unroll: {factor: 2}}]";
    let unroll = Stage::Unroll { factor: 2, label: None };
    let stages = [Stage::Tile(4), Stage::Tile(4), Stage::Fuse, Stage::Fuse, unroll];
    assert_eq!(kgraph_yaml::from_str::<Vec<Stage>>(text).unwrap(), stages);
    let strict = load_strict::<Vec<Stage>, _>(kgraph_yaml::Deserializer::from_str(text));
    assert_eq!(strict.unwrap(), stages);
}

#[test]
fn mistakes_in_a_variant_are_named() {
    for (text, message) in [
        ("!Tiel 4", "unknown name `Tiel`; did you mean `Tile`?"),
        ("!Split [1]", "expected a list of 2, found 1"),
        ("!Split [1, a, b]", "too many members"),
        ("!Unroll {factr: 1}", "unknown key `factr`; did you mean `factor`?"),
        ("!Unroll {}", "missing field `factor`"),
        ("[Tile]", "expected a variant (Stage), found a list"),
    ] {
        let error = refusal::<Stage>(text);
        assert!(error.contains(message), "{text}: {error}");
    }
    assert!(rmp_serde::from_slice::<Stage>(&[99]).is_err());
}

#[derive(Debug, PartialEq, NamedVariant)]
enum Target {
    Gpu { lanes: u8 },
}

#[derive(Debug, PartialEq, NamedVariant)]
#[kgraph(external, rename_all = "kebab-case", validate = Self::check)]
enum Pass<T> {
    #[kgraph(alias = "dce")]
    DeadCode,
    #[kgraph(rename = "llvm.opt")]
    Optimize(T),
    Inline {
        #[kgraph(omit_default)]
        always: bool,
        #[kgraph(range(max = 9))]
        depth: u8,
    },
    Lower {
        #[kgraph(flatten)]
        target: Target,
        #[kgraph(unknown)]
        rest: UnknownKeys,
    },
}

impl<T> Pass<T> {
    fn check(&mut self) -> Result<(), &'static str> {
        if matches!(self, Self::Inline { depth: 0, .. }) { Err("too shallow") } else { Ok(()) }
    }
}

#[test]
fn variants_and_their_fields_take_the_usual_attributes() {
    let passes = vec![
        Pass::DeadCode,
        Pass::Optimize(3_u8),
        Pass::Inline { always: false, depth: 2 },
        Pass::Lower { target: Target::Gpu { lanes: 64 }, rest: UnknownKeys::default() },
    ];
    let yaml =
        "- dead-code\n- !llvm.opt 3\n- !inline\n  depth: 2\n- !lower\n  type: Gpu\n  lanes: 64\n";
    round_trip(&passes, yaml);
    assert_eq!(ron::from_str::<Vec<Pass<u8>>>(&ron::to_string(&passes).unwrap()).unwrap(), passes);
    assert_eq!(kgraph_yaml::from_str::<Pass<u8>>("dce").unwrap(), Pass::DeadCode);
    let late_tag = r#"{"lower": {"lanes": 64, "type": "Gpu"}}"#;
    assert_eq!(serde_json::from_str::<Pass<u8>>(late_tag).unwrap(), passes[3]);
    assert!(refusal::<Pass<u8>>("!inline {depth: 0}").contains("too shallow"));
    assert!(refusal::<Pass<u8>>("!inline {depth: 10}").contains("at most 9"));
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumCase)]
#[kgraph(integer)]
enum Level {
    Debug = -1,
    Off,
    Full = 1 << 4,
}

#[test]
fn an_integer_enum_is_written_as_its_discriminant() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Levels {
        all: Vec<Level>,
        by_level: BTreeMap<Level, u8>,
    }

    let all = vec![Level::Debug, Level::Off, Level::Full];
    let levels = Levels { all, by_level: [(Level::Full, 1)].into() };
    round_trip(&levels, "all: [-1, 0, 16]\nby_level:\n  16: 1\n");
    assert_eq!(from_value::<Levels>(to_value(&levels).unwrap()).unwrap(), levels);
    assert_eq!(Level::Full.name(), "Full");
    assert_eq!(
        refusal::<Level>("3"),
        "expected one of -1 (Debug), 0 (Off), 16 (Full), found 3 at line 1 column 1"
    );
    assert!(refusal::<Level>("Full").contains("found the string `Full`"));
}

#[test]
fn a_discriminant_may_need_all_of_its_type() {
    #[derive(Debug, PartialEq, EnumCase)]
    #[kgraph(integer)]
    #[repr(u64)]
    enum Mask {
        All = u64::MAX,
    }

    round_trip(&Mask::All, "18446744073709551615\n");
}
