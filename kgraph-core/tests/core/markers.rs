//! A `PhantomData` asks nothing of its parameters, and is no field of a newtype.

use std::marker::PhantomData;

use kgraph_core::{Mapping, NamedVariant, Scalar, Sequence};

use crate::like_serde::rewritten;

/// It has no mapping.
#[derive(Debug, PartialEq)]
struct Bytes;

#[derive(Debug, PartialEq, Mapping)]
struct Size<U> {
    count: u32,
    unit: PhantomData<U>,
}

#[test]
fn a_marker_asks_nothing_of_its_parameter() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Nested<'a, T, U: ?Sized> {
        pair: (std::marker::PhantomData<fn() -> &'a U>, T),
        optional: Option<PhantomData<U>>,
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Limit<U> {
        Most { count: u8, unit: PhantomData<U> },
    }
    #[derive(Debug, PartialEq, Sequence)]
    struct Pair<U>(u8, PhantomData<U>);

    assert_eq!(rewritten::<Size<Bytes>>("count: 3"), "{count: 3}");
    assert_eq!(rewritten::<Size<Bytes>>("{count: 3, unit: null}"), "{count: 3}");
    assert_eq!(rewritten::<Nested<'static, u8, [Bytes]>>("pair: [null, 1]"), "{pair: [null, 1]}");
    assert_eq!(rewritten::<Limit<Bytes>>("{type: Most, count: 1}"), "{type: Most, count: 1}");
    assert_eq!(rewritten::<Pair<Bytes>>("[1, null]"), "[1, null]");
}

#[test]
fn a_marker_is_no_field_of_a_newtype() {
    #[derive(Debug, PartialEq, Scalar)]
    #[kgraph(transparent)]
    struct Id<U>(u32, PhantomData<U>);
    #[derive(Debug, PartialEq, Scalar)]
    #[kgraph(transparent)]
    struct Named<T, U> {
        unit: PhantomData<U>,
        value: T,
    }
    #[derive(Debug, PartialEq, Mapping)]
    struct Wrapped<U>(PhantomData<U>, Size<u8>);

    assert_eq!(rewritten::<Id<Bytes>>("7"), "7");
    assert_eq!(rewritten::<Named<bool, Bytes>>("true"), "true");
    assert_eq!(rewritten::<Wrapped<Bytes>>("count: 3"), "{count: 3}");
}

#[test]
fn a_marker_is_read_as_serde_writes_it() {
    #[derive(serde::Serialize)]
    struct OfSerde {
        count: u32,
        unit: PhantomData<Bytes>,
    }

    let bytes = rmp_serde::to_vec_named(&OfSerde { count: 3, unit: PhantomData }).unwrap();
    assert_eq!(rmp_serde::from_slice::<Size<Bytes>>(&bytes).unwrap().count, 3);
}
