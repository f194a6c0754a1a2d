//! `from_value` agrees with `kgraph_yaml::from_str`.

use std::collections::BTreeMap;
use std::fmt::Debug;

use kgraph_core::{Describe, Mapping, Scalars, Value, ValueExt, from_value};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::documents::{self, ODDMENTS};
use crate::types::{Adapted, Conditional, Containers, Keys, Listed, OpenOp, Wrapper};

fn value(text: &str) -> Value {
    kgraph_yaml::from_str(text).unwrap()
}

/// Whether both accept the text. They are compared as text, since NaN equals nothing.
#[track_caller]
fn agree<T: DeserializeOwned + Debug>(text: &str) -> bool {
    let Ok(value) = kgraph_yaml::from_str::<Value>(text) else { return false };
    let direct = kgraph_yaml::from_str::<T>(text);
    let textual = Scalars::Textual.read::<T>(&value);
    assert_eq!(
        format!("{:?}", textual.as_ref().ok()),
        format!("{:?}", direct.as_ref().ok()),
        "`{text}` as {}: {textual:?}, but {direct:?}",
        std::any::type_name::<T>()
    );
    let indirect = from_value::<T>(value.clone());
    // A `Value` has lost the spelling of its other scalars, so they are no strings.
    let is_spelling_lost = |error: &kgraph_yaml::Error| {
        let Some((wanted, found)) = error.message().split_once(", found ") else { return false };
        ["a string", "a character", "name"].iter().any(|text| wanted.contains(text))
            && !found.contains("string")
    };
    if indirect.as_ref().is_err_and(is_spelling_lost) {
        return false;
    }
    assert_eq!(
        format!("{:?}", indirect.as_ref().ok()),
        format!("{:?}", direct.as_ref().ok()),
        "`{text}` as {}: {indirect:?}, but {direct:?}",
        std::any::type_name::<T>()
    );
    direct.is_ok()
}

fn on_documents<T: Describe + DeserializeOwned + Debug>() {
    documents::for_each::<T>(agree::<T>);
}

#[test]
fn derived_types_read_the_same() {
    on_documents::<Keys>();
    on_documents::<Adapted>();
    on_documents::<Containers>();
    on_documents::<Listed>();
    on_documents::<OpenOp>();
    on_documents::<Conditional>();
    on_documents::<Wrapper>();
}

/// Tries each oddment alone, and in each place that a value can have.
fn on_oddments<T: DeserializeOwned + Debug>() {
    let places = ["@", "[@]", "[@, 1]", "{a: @}", "{? @ : 1}", "{A: @}", "!A @", "!B @", "!C @"];
    let mut accepted = 0;
    for place in places {
        for oddment in ODDMENTS.iter().chain(&["", ".inf", "-.inf", ".nan", "'.nan'", "B", "U"]) {
            accepted += usize::from(agree::<T>(&place.replace('@', oddment)));
        }
    }
    assert_ne!(accepted, 0, "{}", std::any::type_name::<T>());
}

#[test]
#[expect(dead_code, reason = "the fields are compared through `Debug`")]
fn serdes_types_read_the_same() {
    #[derive(Debug, Deserialize)]
    struct Struct {
        a: Vec<u8>,
    }
    #[derive(Debug, Deserialize)]
    struct Newtype(Option<i64>);
    #[derive(Debug, Deserialize)]
    struct Unit;
    #[derive(Debug, Deserialize)]
    enum External {
        U,
        A(Option<u8>),
        B(u8, u8),
        C { a: Option<bool> },
    }
    #[derive(Debug, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Number(u8),
        Text(String),
        Variant(External),
        List(Vec<Untagged>),
    }
    #[derive(Debug, Deserialize)]
    struct Flattening {
        #[serde(flatten)]
        rest: BTreeMap<String, Untagged>,
    }

    on_oddments::<bool>();
    on_oddments::<u8>();
    on_oddments::<i64>();
    on_oddments::<i128>();
    on_oddments::<f32>();
    on_oddments::<f64>();
    on_oddments::<char>();
    on_oddments::<String>();
    on_oddments::<Option<String>>();
    on_oddments::<Unit>();
    on_oddments::<Newtype>();
    on_oddments::<Vec<u8>>();
    on_oddments::<(String, u8)>();
    on_oddments::<BTreeMap<String, u8>>();
    on_oddments::<BTreeMap<i32, String>>();
    on_oddments::<Struct>();
    on_oddments::<External>();
    on_oddments::<Untagged>();
    on_oddments::<Flattening>();
    on_oddments::<Value>();
    on_oddments::<serde_json::Value>();
}

#[test]
fn a_list_may_be_blank_tagged_or_quoted() {
    #[derive(Debug, Mapping)]
    struct Bytes {
        v: Vec<u8>,
    }

    for (text, list) in [("v:", &[][..]), ("v: !wat [1]", &[1]), ("v: ['3']", &[3])] {
        assert_eq!(from_value::<Bytes>(value(text)).unwrap().v, list);
    }
}

#[test]
fn a_scalar_whose_spelling_is_lost_is_no_string() {
    for text in ["0x10", "1.10", "True", "~"] {
        assert!(from_value::<String>(value(text)).is_err(), "{text}");
    }
    #[derive(Deserialize)]
    enum Python {
        #[serde(rename = "3.1")]
        Old,
    }
    assert!(from_value::<Python>(value("3.10")).is_err());
    assert_eq!(from_value::<String>(value("!!binary aGk=")).unwrap(), "aGk=");
    let strings: Vec<String> = Scalars::Textual.read(&value("[0x10, 1.10, True, ~]")).unwrap();
    assert_eq!(strings, ["16", "1.1", "true", ""]);
}

#[test]
fn a_number_is_a_key_of_strings() {
    #[derive(Mapping)]
    struct Responses {
        #[kgraph(flatten)]
        by_code: BTreeMap<String, u8>,
    }

    let expected = BTreeMap::from([("200".into(), 1)]);
    assert_eq!(from_value::<BTreeMap<String, u8>>(value("200: 1")).unwrap(), expected);
    assert_eq!(from_value::<Responses>(value("200: 1")).unwrap().by_code, expected);
    assert_eq!(kgraph_yaml::from_str::<Responses>("200: 1").unwrap().by_code, expected);
}

#[test]
fn a_late_tag_does_not_make_json_lenient() {
    for text in [r#"{"type": "Wait", "cycles": "3"}"#, r#"{"cycles": "3", "type": "Wait"}"#] {
        let message = serde_json::from_str::<OpenOp>(text).unwrap_err().to_string();
        assert!(message.contains("expected u8"), "{message}");
    }
}

#[test]
fn a_type_that_wraps_only_itself_gets_the_nesting_error() {
    #[derive(Debug, Deserialize)]
    struct Endless(#[expect(dead_code, reason = "no value gets this far")] Option<Box<Self>>);

    let message = "options and newtypes nest deeper than 255 levels";
    let error = from_value::<Endless>(1.into()).unwrap_err();
    assert_eq!(error.message(), message);
    assert_eq!(error.kind(), kgraph_core::ErrorKind::DepthLimit);
}

#[test]
fn a_path_keeps_a_long_key_whole() {
    let key = "k".repeat(81);
    let error = from_value::<BTreeMap<String, Vec<u8>>>(value(&format!("{key}: [a]"))).unwrap_err();
    assert_eq!(error.path().to_full_string(), format!("{key}[0]"));
    assert_eq!(error.path().to_string(), format!("{}...[0]", &key[..80]));
}

/// Asks for a list, and would take a number as well.
#[derive(Debug)]
struct ListOrNumber;

impl<'de> Deserialize<'de> for ListOrNumber {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self)
    }
}

impl<'de> serde::de::Visitor<'de> for ListOrNumber {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list")
    }

    fn visit_u64<E>(self, _: u64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(self, _: A) -> Result<Self, A::Error> {
        Ok(self)
    }
}

#[test]
fn a_type_that_asks_for_a_list_is_offered_what_is_there() {
    assert!(from_value::<ListOrNumber>(value("[]")).is_ok());
    assert!(from_value::<ListOrNumber>(value("3")).is_ok());
    let error = from_value::<ListOrNumber>(value("true")).unwrap_err();
    assert_eq!(error.to_string(), "expected a list, found boolean `true`");
}

#[test]
fn reading_goes_on_after_a_member_whose_error_was_swallowed() {
    #[derive(Debug, PartialEq)]
    struct Tolerant(Option<Vec<Vec<u8>>>);

    impl<'de> Deserialize<'de> for Tolerant {
        fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Ok(Self(Deserialize::deserialize(deserializer).ok()))
        }
    }

    let read: Vec<Tolerant> = from_value(value("[[[1, x, 3], [4]], [[5]]]")).unwrap();
    assert_eq!(read, [Tolerant(None), Tolerant(Some(vec![vec![5]]))]);
}

#[test]
fn a_variants_name_can_be_read_through_a_newtype() {
    use serde::de::{EnumAccess, VariantAccess, Visitor};

    #[derive(Debug, PartialEq, Deserialize)]
    struct Name(String);

    struct AnyVariant;

    impl<'de> Visitor<'de> for AnyVariant {
        type Value = (Name, u8);

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a variant")
        }

        fn visit_enum<A: EnumAccess<'de>>(self, variant: A) -> Result<Self::Value, A::Error> {
            let (name, payload) = variant.variant()?;
            Ok((name, payload.newtype_variant()?))
        }
    }

    let read = serde::Deserializer::deserialize_enum(&value("!Tile 3"), "", &[], AnyVariant);
    assert_eq!(read.unwrap(), (Name("Tile".into()), 3));
}

#[test]
fn an_item_whose_error_is_swallowed_leaves_nothing_behind() {
    use serde::ser::{Error, Serialize, SerializeSeq, Serializer};

    struct Failing;

    impl Serialize for Failing {
        fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
            Err(Error::custom("no"))
        }
    }

    struct Careless;

    impl Serialize for Careless {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut list = serializer.serialize_seq(None)?;
            list.serialize_element(&[Failing]).ok();
            list.end()
        }
    }

    assert_eq!(kgraph_core::to_value(Careless).unwrap(), value("[]"));
}

#[test]
fn only_a_mapping_has_entries() {
    let mapping = value("{b: 1, a: 2}");
    let entries = mapping.entries().map(|(key, value)| format!("{key}={value}"));
    assert_eq!(entries.collect::<Vec<_>>().join(", "), "b=1, a=2");
    assert_eq!(value("[b, a]").entries().len(), 0);
}

#[test]
fn only_kgraphs_types_keep_their_own_style() {
    #[derive(Mapping)]
    struct Ours {
        y: f32,
        rest: Value,
    }
    #[derive(serde::Serialize)]
    struct Theirs {
        list: [Ours; 1],
        y: f32,
    }

    let ours = || Ours { y: 0.1, rest: value("[-a]") };
    let own = "'y': 0.1\nrest:\n  - '-a'\n";
    assert_eq!(kgraph_yaml::to_string(&ours()).unwrap(), own);
    assert_eq!(kgraph_yaml::to_string(&kgraph_core::WithContext(&ours(), &())).unwrap(), own);

    let mixed = Theirs { list: [ours()], y: 0.1 };
    let text = "list:\n- 'y': 0.1\n  rest:\n    - '-a'\ny: 0.1\n";
    assert_eq!(kgraph_yaml::to_string(&mixed).unwrap(), text);
    let converted = kgraph_yaml::to_value(&mixed).unwrap();
    assert_eq!(converted.to_string(), "{list: [{y: 0.1, rest: [-a]}], y: 0.10000000149011612}");
}

#[test]
fn the_two_zeros_are_equal_but_not_identical() {
    let positive = value("{a: !T [0.0], b: .nan}");
    assert_eq!(positive, value("{b: .nan, a: !T [-0.0]}"));
    assert!(!positive.is_identical(&value("{b: .nan, a: !T [-0.0]}")));
    assert!(positive.is_identical(&value("{b: .nan, a: !T [0.0]}")));
}
