//! Tags within tags, and the visitors that are given a tag in another form.

use std::fmt;

use kgraph_yaml::{Value, from_str, to_string, to_value};
use serde::de::{Deserializer, EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Nest {
    Load(Box<Nest>),
    Bits(u8),
    Pair(u8, u8),
    Tile { rows: Vec<Nest> },
}

#[test]
fn a_variant_in_a_variant_is_written_alike_by_way_of_a_value() {
    use Nest::{Bits, Load, Pair, Tile};
    let load = |inner| Load(Box::new(inner));
    assert_eq!(to_string(&to_value(load(Bits(4))).unwrap()).unwrap(), "!Load {Bits: 4}\n");

    let tile = Tile { rows: vec![load(Bits(1))] };
    let nests = vec![load(Pair(1, 2)), load(tile), load(load(load(Bits(4))))];
    let text = to_string(&nests).unwrap();
    assert_eq!(to_string(&to_value(&nests).unwrap()).unwrap(), text);
    assert_eq!(to_string(&serde_yaml::to_value(&nests).unwrap()).unwrap(), text);
    assert_eq!(from_str::<Vec<Nest>>(&text).unwrap(), nests);
}

#[test]
fn a_tag_that_names_no_variant_cannot_be_within_another() {
    let set: Value = from_str("!!set {a}").unwrap();
    let error = to_string(&Ok::<_, ()>(set)).unwrap_err();
    assert_eq!(error.message(), "a value can have only one tag");
}

#[test]
fn a_visitor_gets_a_tag_as_an_enum_whatever_it_is_called() {
    struct ContentVisitor;

    impl<'de> Visitor<'de> for ContentVisitor {
        type Value = Content;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a tag")
        }

        fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Content, A::Error> {
            let (tag, value): (String, _) = tagged.variant()?;
            Ok(Content(tag + " " + &value.newtype_variant::<String>()?))
        }
    }

    struct Content(String);

    /// The name of a visitor that is declared in this impl starts with serde_json's.
    trait Extension {
        fn tag_of(text: &str) -> String;
    }

    impl Extension for serde_json::Value {
        fn tag_of(text: &str) -> String {
            struct Local;

            impl<'de> Visitor<'de> for Local {
                type Value = Content;

                fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    ContentVisitor.expecting(f)
                }

                fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Content, A::Error> {
                    ContentVisitor.visit_enum(tagged)
                }
            }

            kgraph_yaml::Deserializer::from_str(text).deserialize_any(Local).unwrap().0
        }
    }

    let text = "!Ref x";
    let value: Value = from_str(text).unwrap();
    let from_text = kgraph_yaml::Deserializer::from_str(text).deserialize_any(ContentVisitor);
    assert_eq!(from_text.unwrap().0, "Ref x");
    assert_eq!(value.deserialize_any(ContentVisitor).unwrap().0, "Ref x");
    assert_eq!(serde_json::Value::tag_of(text), "Ref x");
}

#[test]
fn a_key_is_no_tag_whatever_its_type_is_called() {
    mod serialize {
        pub(super) struct SerializeTag;
    }

    impl Serialize for serialize::SerializeTag {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str("!important")
        }
    }

    let mut writer = kgraph_yaml::Serializer::new(Vec::new());
    writer.collect_map([(serialize::SerializeTag, 1)]).unwrap();
    assert_eq!(writer.into_inner().unwrap(), b"'!important': 1\n");
}

#[test]
fn an_escape_in_a_tag_has_no_sign() {
    let error = kgraph_yaml::from_str::<kgraph_yaml::Value>("!a%+5 x").unwrap_err();
    assert_eq!(error.message(), "`!a%+5` is not a valid tag");
}
