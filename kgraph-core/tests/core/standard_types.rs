//! Foreign types that need no adapter, and adapters within containers.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::{NonZeroI8, NonZeroU32, Wrapping};
use std::ops::{Range, RangeFrom, RangeInclusive, RangeTo};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use kgraph_core::Mapping;
use kgraph_core::adapters::{Serde, Text};
use serde_json::json;

use crate::like_serde::{Subject, read, refused, rewritten};

#[derive(Debug, PartialEq, Mapping)]
struct Field<T> {
    it: T,
}

#[track_caller]
fn as_with_serde<T: Subject + kgraph_core::Write>(yaml: &str) {
    let field = read::<Field<T>>(&format!("it: {yaml}"));
    assert_eq!(field.it, kgraph_yaml::from_str::<T>(yaml).unwrap());
    assert_eq!(json!(field), json!({"it": field.it}));
}

#[test]
fn the_standard_librarys_types_have_serdes_forms() {
    as_with_serde::<Duration>("{secs: 1, nanos: 500}");
    as_with_serde::<SystemTime>("{secs_since_epoch: 1, nanos_since_epoch: 500}");
    as_with_serde::<(NonZeroU32, NonZeroI8, Wrapping<u8>)>("[1, -128, 255]");
    as_with_serde::<(PathBuf, Box<Path>)>("[a/b, c]");
    as_with_serde::<(IpAddr, Ipv6Addr, SocketAddr)>("[10.0.0.1, '::1', '10.0.0.1:80']");
    as_with_serde::<(Range<u8>, RangeInclusive<char>)>("[{start: 1, end: 2}, {start: a, end: z}]");
    as_with_serde::<(RangeFrom<u8>, RangeTo<Option<u8>>)>("[{start: 1}, {end: null}]");
    as_with_serde::<std::collections::LinkedList<u8>>("[1, 2]");
}

#[test]
fn values_that_they_cannot_hold_are_errors() {
    assert!(refused::<Field<NonZeroU32>>("it: 0").contains("nonzero"));
    let endless = format!("it: {{secs: {}, nanos: 1000000000}}", u64::MAX);
    let error = kgraph_yaml::from_str::<Field<Duration>>(&endless).unwrap_err();
    assert_eq!(error.to_string(), "it: this duration is too long at line 1 column 5");
    let early = Field { it: SystemTime::UNIX_EPOCH - Duration::from_secs(1) };
    assert!(kgraph_yaml::to_string(&early).is_err());
}

#[test]
#[cfg(feature = "half")]
fn the_floats_of_half_are_written_as_their_values() {
    let field: Field<(half::f16, half::bf16)> = kgraph_yaml::from_str("it: [0.5, -.inf]").unwrap();
    assert_eq!(field.it, (half::f16::from_f32(0.5), half::bf16::NEG_INFINITY));
    assert_eq!(kgraph_yaml::to_string(&field).unwrap(), "it: [0.5, -.inf]\n");
}

#[test]
fn an_adapter_reaches_inside_options_and_vectors() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Texts<T> {
        #[kgraph(with = Text)]
        maybe: Option<u8>,
        #[kgraph(with = Text)]
        nested: Vec<Option<Vec<u8>>>,
        #[kgraph(with = Vec<Text>)]
        stated: Vec<T>,
        // An adapter that suits the whole field gets the whole field.
        #[kgraph(with = Serde)]
        whole: Option<u8>,
    }

    let texts = read::<Texts<bool>>("{maybe: '1', nested: [null, ['2']], stated: ['true']}");
    let expected =
        json!({"maybe": "1", "nested": [null, ["2"]], "stated": ["true"], "whole": null});
    assert_eq!(json!(texts), expected);
    assert_eq!(
        rewritten::<Texts<u8>>("{nested: [], stated: []}"),
        "{nested: [], stated: [], whole: null}"
    );
    assert_eq!(refused::<Texts<u8>>("stated: []"), "missing field `nested` at line 1 column 1");
}
