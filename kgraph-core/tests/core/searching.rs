//! A search finds a value, or says that it cannot reach it.

use std::fmt;
use std::net::IpAddr;
use std::rc::Rc;
use std::str::FromStr;
use std::time::Duration;

use kgraph_core::adapters::{Adapter, Serde, Text};
use kgraph_core::description::Description;
use kgraph_core::{Describe, Mapping, NamedVariant, Read, Scalar, Value, Write, search};
use serde::{Deserializer, Serializer};

#[derive(Debug, Clone, Default, Mapping)]
struct Name {
    text: String,
}

/// The paths of what is found, and that of the first part out of reach.
fn outcome<T: 'static>(value: &(impl Describe + 'static)) -> (Vec<String>, Option<String>) {
    let mut found = Vec::new();
    let searched = search::each(value, |_: &T, trail| found.push(trail.path().to_string()));
    (found, searched.err().map(|hidden| hidden.path.to_string()))
}

#[track_caller]
fn assert_hides_a_name(mut value: impl Describe + 'static, path: &str) {
    assert_eq!(outcome::<Name>(&value).1.as_deref(), Some(path));
    let error = search::each_mut(&mut value, |_: &mut Name| {}).unwrap_err();
    assert_eq!(error.path.to_string(), path);
    assert!(error.to_string().contains("cannot be searched"), "{error}");
}

/// It has no mapping.
#[derive(Clone, Default)]
struct Wrapped(Name);

enum Unwrap {}

impl Adapter<Wrapped> for Unwrap {
    fn read<'de, D: Deserializer<'de>>(deserializer: D, _: &()) -> Result<Wrapped, D::Error> {
        Name::read(deserializer, &()).map(Wrapped)
    }

    fn write<S: Serializer>(value: &Wrapped, serializer: S, _: &()) -> Result<S::Ok, S::Error> {
        value.0.write(serializer, &())
    }
}

#[derive(Default, Mapping)]
struct Adapted {
    #[kgraph(with = Unwrap)]
    wrapped: Wrapped,
    plain: Name,
}

#[test]
fn a_type_with_no_mapping_is_reported_and_the_rest_is_searched() {
    #[derive(NamedVariant)]
    #[kgraph(content = "value")]
    enum Variant {
        Many(#[kgraph(with = Unwrap)] Vec<Wrapped>),
    }

    assert_eq!(
        outcome::<Name>(&Adapted::default()),
        (vec!["plain".into()], Some("wrapped".into()))
    );
    assert_hides_a_name(vec![Adapted::default()], "[0].wrapped");
    let shared = Rc::new(Variant::Many(vec![Wrapped::default()]));
    assert_hides_a_name(Rc::clone(&shared), "value");
    assert_hides_a_name(Variant::Many(vec![Wrapped::default()]), "value");
}

#[test]
fn a_field_of_a_converted_type_needs_no_mapping_and_so_may_hide_one() {
    #[derive(Clone, Mapping)]
    #[kgraph(write_only, into = Name)]
    struct Converted {
        inner: Wrapped,
    }
    impl From<Converted> for Name {
        fn from(converted: Converted) -> Self {
            converted.inner.0
        }
    }

    assert_hides_a_name(Converted { inner: Wrapped::default() }, "inner");
}

#[test]
fn a_collection_that_is_described_by_hand_is_reported() {
    impl Describe for ByHand {
        fn describe() -> Description {
            Name::describe()
        }
    }
    struct ByHand(#[expect(dead_code, reason = "it is out of reach")] Name);

    assert_hides_a_name([ByHand(Name::default())], "[0]");
}

#[test]
fn a_packed_struct_can_hide_only_plain_data() {
    #[derive(Clone, Copy, Default, Mapping)]
    struct Lanes {
        count: u16,
    }
    #[derive(Default, Mapping)]
    #[repr(C, packed)]
    struct Packed {
        lanes: Lanes,
    }

    assert_eq!(outcome::<Lanes>(&[Packed::default()]), (vec![], Some("[0]".into())));
    assert_eq!(outcome::<Name>(&[Packed::default()]), (vec![], None));
    assert_eq!(outcome::<Lanes>(&(Duration::ZERO, Value::Null, 1_u8)), (vec![], None));
}

#[test]
fn what_cannot_hold_a_value_is_not_reported() {
    #[derive(Mapping)]
    struct Harmless {
        #[kgraph(with = Text)]
        host: IpAddr,
        #[kgraph(with = Serde, skip_search)]
        note: std::cell::RefCell<String>,
        #[kgraph(with = Serde)]
        name: Name,
        untyped: Value,
        path: std::path::PathBuf,
    }

    let text = "{host: '::1', note: a, name: {text: b}, untyped: [], path: c}";
    let harmless: Harmless = kgraph_yaml::from_str(text).unwrap();
    assert_eq!(outcome::<Name>(&harmless), (vec!["name".into()], None));
}

#[test]
fn a_scalar_is_searched_by_its_fields() {
    #[derive(Scalar)]
    struct Quoted(Name);
    #[derive(Scalar)]
    enum Either {
        Left(Name),
    }
    macro_rules! as_text {
        ($($type:ident $make:path),*) => {$(
            impl fmt::Display for $type {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    let $make(name) = self;
                    f.write_str(&name.text)
                }
            }
            impl FromStr for $type {
                type Err = fmt::Error;

                fn from_str(text: &str) -> Result<Self, fmt::Error> {
                    Ok($make(Name { text: text.into() }))
                }
            }
        )*};
    }
    as_text!(Quoted Quoted, Either Either::Left);

    assert_eq!(outcome::<Name>(&[Quoted(Name::default())]), (vec!["[0]".into()], None));
    assert_hides_a_name([Either::Left(Name::default())], "[0]");
}

#[test]
fn a_converted_type_that_stores_it_in_another_form_is_reported() {
    #[derive(Clone, Mapping)]
    #[kgraph(from = Name, into = Name)]
    struct Stored(String);

    impl From<Name> for Stored {
        fn from(name: Name) -> Self {
            Self(name.text)
        }
    }

    impl From<Stored> for Name {
        fn from(Stored(text): Stored) -> Self {
            Self { text }
        }
    }

    assert_hides_a_name([Stored(String::new())], "[0]");
    assert_eq!(outcome::<Adapted>(&Stored(String::new())), (vec![], None));
}
