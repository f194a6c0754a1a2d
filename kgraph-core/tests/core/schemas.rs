//! What the JSON Schema says of keys, numbers in quotes, limits, enums, versions and names.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;

use kgraph_core::{
    Describe, EnumCase, Mapping, NamedVariant, Scalar, Scalars, Sequence, Value, conform,
    json_schema,
};
use serde::de::DeserializeOwned;
use serde_json::json;

fn schema<T: Describe>() -> serde_json::Value {
    json!(json_schema::<T>())
}

/// Asserts that the reader, the check and the schema agree on each of some JSON texts, and gives
/// those that they accept.
#[track_caller]
fn accepted<T: Describe + DeserializeOwned, S: AsRef<str>>(
    texts: impl IntoIterator<Item = S>,
) -> Vec<S> {
    let validator = jsonschema::validator_for(&schema::<T>()).unwrap();
    let name = std::any::type_name::<T>();
    let mut accepted = Vec::new();
    for item in texts {
        let text = item.as_ref();
        let is_read = kgraph_yaml::from_str::<T>(text).is_ok();
        let fits = validator.is_valid(&serde_json::from_str(text).unwrap());
        assert_eq!(fits, is_read, "the schema of {name}, on {text}");
        let value: Value = kgraph_yaml::from_str(text).unwrap();
        let findings = conform::<T>(&value, Scalars::Textual);
        let is_sound = !findings.iter().any(|finding| finding.is_error());
        assert_eq!(is_sound, is_read, "the check of {name}, on {text}: {findings:?}");
        if is_read {
            accepted.push(item);
        }
    }
    accepted
}

/// Small integers and those near each power of two, in every spelling and in quotes.
fn quoted_integers() -> Vec<String> {
    let near_powers = [15, 16, 31, 32, 63, 64].into_iter().flat_map(|bits| {
        let power = 1_u128 << bits;
        [power - 1, power, power + 1]
    });
    let mut texts = Vec::new();
    for size in (0..=300).chain(near_powers) {
        for sign in ["", "+", "-"] {
            texts.extend([
                format!("\"{sign}{size}\""),
                format!("\"{sign}0{size}\""),
                format!("\"{sign}0x{size:x}\""),
                format!("\"{sign}0x00{size:X}\""),
                format!("\"{sign}0o{size:o}\""),
                format!("\"{sign}0b{size:b}\""),
            ]);
        }
    }
    texts.extend(["", "-", "0x", "1.0", "1e1", " 1", "1_0", "--1"].map(|it| format!("\"{it}\"")));
    texts
}

#[test]
fn an_integer_in_quotes_has_the_range_of_its_type() {
    let texts = quoted_integers();
    let bytes = accepted::<u8, _>(&texts);
    assert!(bytes.iter().any(|text| *text == "\"0xff\""));
    assert!(!bytes.iter().any(|text| *text == "\"256\""));
    accepted::<i8, _>(&texts);
    accepted::<i16, _>(&texts);
    accepted::<u32, _>(&texts);
    accepted::<i64, _>(&texts);
    accepted::<u64, _>(&texts);
    accepted::<NonZero<u8>, _>(&texts);
    accepted::<NonZero<i8>, _>(&texts);
    assert_eq!(accepted::<NonZero<i8>, _>(["-1", "0", "1"]), ["-1", "1"]);
}

#[test]
fn a_float_has_the_range_of_its_type() {
    let sound =
        ["1.5", "3.4028235e38", r#""1.5""#, r#""0x10""#, r#""010""#, r#""-.inf""#, r#""0.001e40""#];
    assert_eq!(accepted::<f32, _>(sound), sound);
    let large = ["1.0e+300", "-3.5e38", r#""1e39""#, r#""-12.5E+300""#];
    assert_eq!(accepted::<f32, _>(large), [""; 0]);
    assert_eq!(accepted::<f64, _>(large), large);
    assert_eq!(accepted::<f64, _>([r#""-.nan""#, r#""1e400""#, r#""inf""#]), [""; 0]);
}

#[test]
fn keys_have_their_types() {
    let maps = [r#"{"7": 1}"#, r#"{"255": 1}"#, r#"{"300": 1}"#, r#"{"é": 1}"#, r#"{"ab": 1}"#];
    assert_eq!(accepted::<BTreeMap<u8, u8>, _>(maps), [maps[0], maps[1]]);
    assert_eq!(accepted::<BTreeMap<char, u8>, _>(maps), [maps[0], maps[3]]);

    #[derive(Mapping)]
    struct Registers {
        name: Option<u8>,
        #[kgraph(flatten)]
        others: BTreeMap<u8, u8>,
    }
    assert_eq!(accepted::<Registers, _>(maps), [maps[0], maps[1]]);
    assert_eq!(accepted::<Registers, _>([r#"{"name": 1, "2": 3}"#]).len(), 1);
}

#[test]
fn a_char_is_one_character_and_a_set_repeats_nothing() {
    #[derive(Sequence)]
    struct Lanes(BTreeSet<u8>);

    assert_eq!(accepted::<char, _>([r#""a""#, r#""ab""#, r#""""#, "7", "10"]), [r#""a""#, "7"]);
    assert_eq!(accepted::<Lanes, _>(["[1, 2]", "[1, 1]"]), ["[1, 2]"]);
}

#[test]
fn scalars_keep_their_types_in_an_untagged_enum() {
    #[derive(Mapping)]
    struct Tile {
        rows: u8,
    }
    #[derive(NamedVariant)]
    #[kgraph(untagged)]
    enum Size {
        Fixed(u8),
        Names(Vec<String>),
        Tile(Tile),
    }
    #[derive(Mapping)]
    struct Both {
        size: Option<Size>,
        tile: Option<Tile>,
    }

    let texts = ["8", r#"["a"]"#, r#"{"rows": 1}"#, r#""8""#, "[8]", "null", r#"{"rows": "1"}"#];
    assert_eq!(accepted::<Size, _>(texts), texts[..3]);
    let texts = [r#"{"tile": {"rows": "1"}}"#, r#"{"size": {"rows": "1"}}"#];
    assert_eq!(accepted::<Both, _>(texts), texts[..1]);
}

fn names<T: Describe>() -> Vec<String> {
    let schema = schema::<T>();
    let names = schema["$defs"].as_object().unwrap().keys();
    let mut names: Vec<_> = names.filter(|name| !name.starts_with("quoted-")).cloned().collect();
    names.sort();
    names
}

#[test]
fn names_do_not_depend_on_order() {
    #[derive(Mapping)]
    struct Bounds<T> {
        low: T,
    }
    mod other {
        #[derive(kgraph_core::Mapping)]
        pub(super) struct Bounds<T> {
            high: T,
        }
    }

    let expected = ["Bounds_Vec_f32", "Bounds_u8"];
    assert_eq!(names::<(Bounds<u8>, Bounds<Vec<f32>>)>(), expected);
    assert_eq!(names::<(Bounds<Vec<f32>>, Bounds<u8>)>(), expected);

    let forward = schema::<(Bounds<u8>, other::Bounds<u8>)>();
    let backward = schema::<(other::Bounds<u8>, Bounds<u8>)>();
    assert_ne!(forward["prefixItems"][0], forward["prefixItems"][1]);
    assert_eq!(forward["prefixItems"][0], backward["prefixItems"][1]);
    assert_eq!(forward["$defs"], backward["$defs"]);
    assert_eq!(
        accepted::<Vec<(Bounds<u8>, other::Bounds<u8>)>, _>([r#"[[{"low": 1}, {"high": 2}]]"#])
            .len(),
        1
    );
}

#[test]
fn a_range_holds_in_quotes_too() {
    #[derive(Scalar)]
    #[kgraph(transparent)]
    struct Port(u64);
    #[derive(Mapping)]
    struct Limited {
        #[kgraph(range(min = 3, max = 217))]
        a: Option<u32>,
        #[kgraph(range(min = -130, max = -9))]
        b: Option<i16>,
        #[kgraph(range(min = 37))]
        c: Option<Port>,
        #[kgraph(range(min = -0.1, max = 0.1))]
        d: Option<f32>,
    }

    let within = |key: &str, values: &[String]| {
        accepted::<Limited, _>(values.iter().map(|value| format!("{{\"{key}\": {value}}}"))).len()
    };
    let plain: Vec<_> = (-300..=300).map(|number| number.to_string()).collect();
    assert_eq!(["a", "b", "c"].map(|key| within(key, &plain)), [215, 122, 264]);
    for key in ["a", "b", "c"] {
        assert!(within(key, &quoted_integers()) > 500);
    }
    assert_eq!(within("d", &["0.1", "-0.1", "0.11", "null"].map(String::from)), 3);
}

#[test]
fn a_length_holds_for_strings_lists_and_maps() {
    #[derive(Mapping)]
    struct Limited {
        #[kgraph(length(min = 1, max = 2))]
        name: Option<String>,
        #[kgraph(length(min = 1), default = vec![1])]
        sizes: Vec<u8>,
        #[kgraph(length(max = 1), default)]
        table: BTreeMap<u8, u8>,
    }

    let sound =
        [r#"{"name": "éé"}"#, r#"{"name": null}"#, r#"{"sizes": [1]}"#, r#"{"table": null}"#];
    assert_eq!(accepted::<Limited, _>(sound), sound);
    let faulty = [
        r#"{"name": ""}"#,
        r#"{"name": "abc"}"#,
        r#"{"sizes": []}"#,
        r#"{"sizes": null}"#,
        r#"{"table": {"1": 1, "2": 2}}"#,
    ];
    assert_eq!(accepted::<Limited, _>(faulty), [""; 0]);
}

#[derive(NamedVariant)]
#[kgraph(external)]
enum Stage {
    #[kgraph(alias = "Merge")]
    Fuse,
    #[kgraph(deprecated = "use `Split`")]
    Tile(u8),
    Split {
        at: u8,
    },
}

#[test]
fn an_external_variant_is_a_name_or_a_mapping_of_one() {
    let sound = [
        r#""Fuse""#,
        r#""Merge""#,
        r#"{"Fuse": null}"#,
        r#"{"Tile": 4}"#,
        r#"{"Split": {"at": 1}}"#,
    ];
    assert_eq!(accepted::<Stage, _>(sound), sound);
    let faulty =
        [r#""Tile""#, r#""Cut""#, "{}", r#"{"Tile": 400}"#, r#"{"Tile": 4, "Fuse": null}"#, "0"];
    assert_eq!(accepted::<Stage, _>(faulty), [""; 0]);
}

#[test]
fn an_integer_enum_takes_its_numbers() {
    #[derive(PartialEq, Eq, PartialOrd, Ord, EnumCase)]
    #[kgraph(integer)]
    enum Level {
        Debug = -1,
        Off,
        Full = 16,
    }

    assert_eq!(accepted::<Level, _>(["-1", "0", "1", "16", r#""Off""#]), ["-1", "0", "16"]);
    assert!(accepted::<Level, _>(quoted_integers()).contains(&r#""0x10""#.to_owned()));
    assert_eq!(accepted::<BTreeMap<Level, u8>, _>([r#"{"16": 1}"#, r#"{"2": 1}"#]).len(), 1);
}

#[test]
fn each_version_has_its_own_keys() {
    #[derive(Mapping)]
    struct First {
        width: u8,
    }
    #[derive(Mapping)]
    #[kgraph(version = 3, upgrade_from = First)]
    struct Third {
        lanes: u8,
    }
    impl From<First> for Third {
        fn from(first: First) -> Self {
            Self { lanes: first.width }
        }
    }

    let sound =
        [r#"{"width": 1}"#, r#"{"version": 1, "width": 1}"#, r#"{"lanes": 1, "version": 3}"#];
    assert_eq!(accepted::<Third, _>(sound), sound);
    let faulty = [
        r#"{"lanes": 1}"#,
        r#"{"version": 3, "width": 1}"#,
        r#"{"version": 2, "width": 1}"#,
        r#"{"version": 0, "width": 1}"#,
        r#"{"version": 4, "lanes": 1}"#,
    ];
    assert_eq!(accepted::<Third, _>(faulty), [""; 0]);
}

#[test]
fn defaults_and_deprecations_are_noted() {
    #[derive(Mapping)]
    struct Pipeline {
        #[kgraph(default = 8)]
        lanes: u32,
        #[kgraph(default = 0.1)]
        scale: f32,
        #[kgraph(default = f64::INFINITY)]
        budget: f64,
        #[kgraph(default = Stage::Tile(4))]
        first: Stage,
        #[kgraph(deprecated = "use `lanes`")]
        width: Option<u32>,
    }

    let schema = schema::<Pipeline>();
    let fields = &schema["$defs"]["Pipeline"]["properties"];
    let defaults = ["lanes", "scale", "budget", "first"].map(|key| fields[key]["default"].clone());
    assert_eq!(defaults, [json!(8), json!(0.1), json!(".inf"), json!({"Tile": 4})]);
    assert_eq!(fields["width"]["deprecated"], true);
    assert_eq!(fields["width"]["deprecationMessage"], "use `lanes`");
    assert_eq!(schema["$defs"]["Stage"]["anyOf"][0]["properties"]["Tile"]["deprecated"], true);
}
