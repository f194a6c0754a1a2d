//! The corners of serde_yaml's interface: its less known impls, its bounds and its lifetimes.

use std::collections::BTreeMap;
use std::panic::{RefUnwindSafe, UnwindSafe};

use serde::de::{EnumAccess, IntoDeserializer, VariantAccess};
use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Deserialize, Serialize, Serializer};

use crate::with_both;

#[derive(Debug, PartialEq, Deserialize)]
enum Step<'a> {
    Run(&'a str),
    Copy { from: &'a [u8] },
}

#[test]
fn a_type_borrows_from_a_value() {
    with_both! {
        let value: yaml::Value = yaml::from_str("a: [!Run x, !Copy {from: y}]").unwrap();
        let steps = BTreeMap::<&str, Vec<Step<'_>>>::deserialize(&value).unwrap();
        let yaml::Value::Tagged(tagged) = &value["a"][0] else { panic!("{value:?}") };
        let (name, payload): (&str, _) = (&**tagged).variant().unwrap();
        let payload: &str = payload.newtype_variant().unwrap();
        format!("{steps:?} {name} {payload} {:?}", Step::deserialize(&**tagged))
    }
}

#[test]
fn the_parts_of_a_value_are_deserializers() {
    with_both! {
        let number: yaml::Result<yaml::Number> = "7".parse();
        let number = number.unwrap();
        let tagged: yaml::value::TaggedValue = yaml::from_str("!Ok 1").unwrap();
        let (name, payload): (String, yaml::Value) = tagged.clone().variant().unwrap();
        (
            [u8::deserialize(&number).ok(), u8::deserialize(number).ok()],
            Result::<u8, ()>::deserialize(tagged).ok(),
            name,
            u8::deserialize(payload.clone().into_deserializer()).ok(),
            payload.unit_variant().is_err(),
        )
    }
}

#[test]
fn an_index_may_be_behind_any_reference() {
    with_both! {
        fn find<I: yaml::Index + ?Sized>(value: &yaml::Value, index: &I) -> Option<u64> {
            value.get::<&&I>(&index)?.as_u64()
        }
        fn has<I: yaml::mapping::Index>(mapping: &yaml::Mapping, key: I) -> bool {
            mapping.contains_key(&key)
        }
        let value: yaml::Value = yaml::from_str("{a: 1, 0: 2, !T 1: 3}").unwrap();
        let erased: &dyn yaml::Index = &"a";
        let found = [find(&value, "a"), find(&value, &0), find(&value, &1), find(&value, erased)];
        (found, has(value.as_mapping().unwrap(), "a"))
    }
}

#[test]
fn the_types_have_their_auto_traits_and_variance() {
    fn is_plain_data<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn is_shared<T: Send + Sync + Unpin + RefUnwindSafe>() {}
    fn is_error<T: std::error::Error + Send + Sync + Unpin + 'static>() {}

    with_both! {
        use yaml::mapping::*;
        use yaml::value::{Serializer, Tag, TaggedValue};

        is_plain_data::<(yaml::Value, yaml::Number, yaml::Location, Tag, TaggedValue, Serializer)>();
        is_plain_data::<(Iter<'_>, Keys<'_>, Values<'_>, IntoIter, IntoKeys, IntoValues)>();
        is_shared::<(IterMut<'_>, ValuesMut<'_>, Entry<'_>)>();
        is_error::<yaml::Error>();

        // Each iterator is a type of its own, which can have an impl of its own.
        trait Named {
            const NAME: &str;
        }
        impl Named for Keys<'_> {
            const NAME: &'static str = "keys";
        }
        impl Named for Values<'_> {
            const NAME: &'static str = "values";
        }

        fn shorten<'a>(long: Iter<'static>) -> Iter<'a> {
            long
        }
        fn shorten_stream<'a>(long: yaml::Deserializer<'static>) -> yaml::Deserializer<'a> {
            long
        }
        let stream = shorten_stream(yaml::Deserializer::from_reader::<&[u8]>(b"1"));
        let entries = shorten(Box::leak(Box::<Mapping>::default()).iter());
        (Keys::NAME, Values::NAME, entries.len(), stream.count(), 1.serialize(Serializer).unwrap().as_u64())
    }
}

#[test]
fn a_stream_is_its_own_collection() {
    with_both! {
        type Stream = yaml::Serializer<Vec<u8>>;

        let mut stream = Stream::new(Vec::new());
        let mut list: &mut Stream = stream.serialize_seq(None).unwrap();
        list.serialize_element(&1).unwrap();
        let mut map = list.serialize_map(None).unwrap();
        map.serialize_entry("a", &[2]).unwrap();
        [3].serialize(&mut *map).unwrap();
        [4].serialize(&mut *map).unwrap();
        SerializeMap::end(map).unwrap();
        SerializeSeq::end(list).unwrap();
        String::from_utf8(stream.into_inner().unwrap()).unwrap()
    }
    let mut stream = kgraph_yaml::Serializer::new(Vec::new());
    stream.serialize_seq(None).unwrap();
    assert!(stream.into_inner().unwrap_err().message().contains("not ended"));
}

#[test]
fn what_only_serde_yaml_reads_is_read() {
    let digits = "9".repeat(40);
    for text in ["a: [\n\t1\n]", "|#note\n x", "1.0e+400", &digits, &format!("0x{digits}")] {
        with_both! {
            format!("{:?}", yaml::from_str::<yaml::Value>(text).unwrap())
        }
        assert!(crate::OWN.from_str::<kgraph_yaml::Value>(text).is_err(), "{text}");
        assert!(crate::STRICT.from_str::<kgraph_yaml::Value>(text).is_err(), "{text}");
    }
}

#[test]
fn bytes_become_a_list_in_a_value() {
    with_both! {
        format!("{:?}", yaml::to_value(c"hi").unwrap())
    }
    let exact = kgraph_core::to_value((c"hi", 0.1_f32)).unwrap();
    assert_eq!(kgraph_yaml::to_value(exact).unwrap().to_string(), "[<2 bytes>, 0.1]");
}

/// A program that imports all of the crate, and has names and methods of its own.
mod own_names {
    use kgraph_yaml::mapping::*;
    use kgraph_yaml::value::*;
    use kgraph_yaml::*;

    use self::model::*;

    mod model {
        pub(super) struct Event;
        pub(super) struct Properties;
        pub(super) struct ValueExt;
    }

    macro_rules! own_methods {
        ($($value:expr => $type:ty: $($method:ident)*;)*) => {$({
            trait Own {
                $(fn $method(&self) -> bool { true })*
            }
            impl Own for $type {}
            $(assert!($value.$method());)*
        })*};
    }

    #[test]
    fn nothing_of_ours_hides_them() {
        let _ = (Event, Properties, ValueExt, None::<(Entry<'_>, TaggedValue)>);
        own_methods! {
            Value::Null => Value: at as_number items entries key_text to_bytes with_tag untagged;
            Mapping::new() => Mapping: entries sorted push position;
            Number::from(1) => Number: is_float to_f64 as_u128 as_i128;
            Tag::new("Tile") => Tag: name is_local;
            from_str::<u8>("").unwrap_err() => Error: at under with_path;
            Deserializer::from_str("") => Deserializer<'_>: documents with_options;
        }
    }
}
