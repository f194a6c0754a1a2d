//! JSON and MessagePack, beside serde_json and rmp-serde.

use kgraph_core::{Value, ValueExt};
use kgraph_file::{Format, Input, Limits};

/// JSON and MessagePack go through an encoder and a reader of our own.
#[test]
fn json_and_message_pack_are_what_serde_json_and_rmp_serde_write() {
    #[derive(serde::Serialize)]
    enum Shape {
        Unit,
        Newtype(i128),
        Tuple(u8, char),
        Struct { empty: Empty, bytes: Option<()> },
    }
    #[derive(serde::Serialize)]
    struct Empty;

    fn compare(document: &impl serde::Serialize) {
        let encode = |format: Format| format.encode(document, Limits::default()).unwrap();
        assert_eq!(encode(Format::MessagePack), rmp_serde::to_vec_named(document).unwrap());
        assert_eq!(
            String::from_utf8(encode(Format::Json)).unwrap(),
            serde_json::to_string(document).unwrap() + "\n"
        );
    }
    compare(&[
        Shape::Unit,
        Shape::Newtype(-5),
        Shape::Tuple(200, 'é'),
        Shape::Struct { empty: Empty, bytes: None },
    ]);
    compare(&(
        i64::MIN,
        u64::MAX,
        -33_i16,
        70_000_u32,
        0.1_f32,
        1e300,
        "x".repeat(70_000),
        vec![0_u8; 70_000],
    ));
    compare(&std::collections::BTreeMap::from([(-1, true), (7, false)]));
}

#[test]
fn message_pack_of_every_width_is_read_as_rmp_serde_reads_it() {
    let numbers = (0..64).flat_map(|bit| [Value::from(1_u64 << bit), Value::from(-1_i64 << bit)]);
    let sized = [0, 15, 31, 255, 256, 70_000].into_iter().flat_map(|length: u64| {
        let map = (0..length).map(|key| (Value::from(key), Value::Null)).collect();
        let length = length as usize;
        [
            Value::from("x".repeat(length)),
            Value::from_bytes(&vec![7; length]),
            vec![Value::Null; length].into(),
            Value::Mapping(map),
        ]
    });
    let document: Value =
        numbers.chain(sized).chain([0.1_f32.into(), 0.1_f64.into(), true.into()]).collect();
    let bytes = rmp_serde::to_vec(&document).unwrap();
    assert_eq!(
        Input::from_bytes("a.dat", bytes, Limits::default()).unwrap().load::<Value>().unwrap(),
        document
    );
}

#[test]
fn binary_data_is_no_list_of_integers() {
    let bytes = rmp_serde::to_vec(&Value::from_bytes(&[1, 2, 3])).unwrap();
    let input = Input::from_bytes("a.dat", bytes, Limits::default()).unwrap();
    assert!(input.load::<Vec<u32>>().is_err());
}
