//! `version` and `upgrade_from`.

use kgraph_core::{Mapping, NamedVariant, Spanned, UnknownKeys, Value, from_value, load_strict};
use serde::de::DeserializeOwned;

use crate::{refusal, round_trip};

#[derive(Mapping)]
struct First {
    width: Spanned<u8>,
}

#[derive(Mapping)]
#[kgraph(version = 2, upgrade_from = First)]
struct Second {
    lanes: Spanned<i32>,
    #[kgraph(default)]
    name: String,
}

#[derive(Debug, PartialEq, Mapping)]
#[kgraph(version = 4, upgrade_from = Second, validate = Self::check, strict_strings)]
#[kgraph(keys = ["version", "lanes", "names"])]
struct Pipeline {
    lanes: Spanned<u32>,
    names: Vec<String>,
}

impl From<First> for Second {
    fn from(first: First) -> Self {
        Self { lanes: first.width.map(i32::from), name: "first".into() }
    }
}

impl TryFrom<Second> for Pipeline {
    type Error = &'static str;

    fn try_from(second: Second) -> Result<Self, Self::Error> {
        let lanes = u32::try_from(*second.lanes).map_err(|_| "lanes cannot be negative")?;
        Ok(Self { lanes: second.lanes.map(|_| lanes), names: vec![second.name] })
    }
}

impl Pipeline {
    fn new(lanes: u32, name: &str) -> Self {
        Self { lanes: lanes.into(), names: vec![name.into()] }
    }

    fn check(&mut self) -> Result<(), &'static str> {
        if *self.lanes == 13 { Err("unlucky") } else { Ok(()) }
    }
}

/// What comes of a text in each format, with its keys in their order.
fn in_each_format<T: DeserializeOwned + for<'de> kgraph_core::Read<'de>>(
    yaml: &str,
) -> Vec<Result<T, String>> {
    let value: Value = kgraph_yaml::from_str(yaml).unwrap();
    let json = serde_json::to_string(&value).unwrap();
    let ron = ron::to_string(&value).unwrap();
    vec![
        kgraph_yaml::from_str(yaml).map_err(|error| error.to_string()),
        serde_yaml::from_str(yaml).map_err(|error| error.to_string()),
        serde_json::from_str(&json).map_err(|error| error.to_string()),
        ron::from_str(&ron).map_err(|error| error.to_string()),
        rmp_serde::from_slice(&rmp_serde::to_vec(&value).unwrap())
            .map_err(|error| error.to_string()),
        load_strict(kgraph_yaml::Deserializer::from_str(yaml)).map_err(|error| error.to_string()),
        load_strict(&mut serde_json::Deserializer::from_str(&json))
            .map_err(|error| error.to_string()),
        from_value(value).map_err(|error| error.to_string()),
    ]
}

#[test]
fn the_version_is_written_first() {
    round_trip(&Pipeline::new(8, "a"), "version: 4\nlanes: 8\nnames:\n  - a\n");
}

#[test]
fn each_version_is_read_wherever_its_key_is() {
    for (text, name) in [
        ("width: 8", "first"),
        ("version: 1\nwidth: 8", "first"),
        ("width: 8\nversion: 1", "first"),
        ("{version: 2, lanes: 8, name: a}", "a"),
        ("{lanes: 8, version: 2, name: a}", "a"),
        ("lanes: 8\nname: a\nversion: 2", "a"),
        ("names:\n  - b\nlanes: 8\nversion: 4", "b"),
    ] {
        for read in in_each_format::<Pipeline>(text) {
            assert_eq!(read, Ok(Pipeline::new(8, name)), "{text}");
        }
    }
}

#[test]
fn what_cannot_be_upgraded_is_refused_in_each_format() {
    for (text, message) in [
        ("{version: 5, lanes: 8}", "version 5 is newer than version 4, the newest of `Pipeline`"),
        ("{other: 8, version: 5}", "version 5 is newer than version 4"),
        (
            "{lanes: 8, version: 3}",
            "`Pipeline` has no upgrade from version 3; expected 1 or 2 or 4",
        ),
        ("{version: 0}", "no upgrade from version 0"),
        ("{version: 2, lanes: -1}", "lanes cannot be negative"),
        ("{width: 13}", "unlucky"),
        ("{lanes: [], version: 2}", "i32"),
        ("{}", "width"),
        ("{width: 8, version: 2}", "width"),
    ] {
        for read in in_each_format::<Pipeline>(text) {
            let error = read.unwrap_err();
            assert!(error.contains(message), "{text}: {error}");
        }
    }
    for version in ["null", "-1", "1.5", "two", "[2]"] {
        for text in [
            format!("{{version: {version}, width: 8}}"),
            format!("{{width: 8, version: {version}}}"),
        ] {
            assert!(in_each_format::<Pipeline>(&text).iter().all(Result::is_err), "{text}");
        }
    }
}

#[test]
fn yaml_keeps_its_positions_with_a_late_version() {
    let pipeline: Pipeline = kgraph_yaml::from_str("name: a\nlanes: 8\nversion: 2").unwrap();
    assert_eq!(pipeline.lanes.location().unwrap().line(), 2);
    assert!(refusal::<Pipeline>("lanes: 8\nversion: 9").ends_with("at line 2 column 10"));
    assert!(refusal::<Pipeline>("name: a\nlanes: x\nversion: 2").ends_with("at line 2 column 8"));
    assert!(
        refusal::<Pipeline>("version: 1\nwidth: 8\nversion: 1").contains("repeated key `version`")
    );
    let merged: Pipeline = kgraph_yaml::from_str("{lanes: 8, <<: {version: 2}}").unwrap();
    assert_eq!(merged, Pipeline::new(8, ""));
}

#[test]
fn without_an_upgrade_only_the_own_version_is_read() {
    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(version = 2)]
    struct Fresh {
        #[kgraph(unknown)]
        rest: UnknownKeys,
    }

    let fresh: Fresh = kgraph_yaml::from_str("{7: a, version: 2}").unwrap();
    round_trip(&Fresh { rest: UnknownKeys::default() }, "version: 2\n");
    assert_eq!(kgraph_yaml::to_string(&fresh).unwrap(), "version: 2\n7: a\n");
    assert!(refusal::<Fresh>("a: 1").starts_with("without the key `version` this is version 1"));
}

#[test]
fn a_generic_enum_has_versions_and_nests_in_a_list() {
    #[derive(Mapping)]
    struct Old<T> {
        value: T,
    }

    #[derive(Debug, PartialEq, NamedVariant)]
    #[kgraph(flow, version = 2, upgrade_from = Old<T>)]
    enum New<T> {
        One { value: T },
    }

    impl<T> From<Old<T>> for New<T> {
        fn from(old: Old<T>) -> Self {
            Self::One { value: old.value }
        }
    }

    round_trip(&New::One { value: 1 }, "{version: 2, type: One, value: 1}\n");
    for read in in_each_format::<Vec<New<u8>>>("[{value: 1}, {value: 2, version: 2, type: One}]") {
        assert_eq!(read, Ok(vec![New::One { value: 1 }, New::One { value: 2 }]));
    }
}

#[test]
fn a_struct_of_serdes_may_flatten_one() {
    #[derive(serde::Deserialize)]
    struct Outer {
        id: u8,
        #[serde(flatten)]
        pipeline: Pipeline,
    }

    let outer: Outer = serde_json::from_str(r#"{"width": 8, "id": 3, "version": 1}"#).unwrap();
    assert_eq!((outer.id, outer.pipeline), (3, Pipeline::new(8, "first")));
}
