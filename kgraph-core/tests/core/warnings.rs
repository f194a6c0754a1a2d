//! Derived code raises no warning: any would fail the build of this module.

#![deny(
    warnings,
    unused,
    nonstandard_style,
    rust_2018_idioms,
    unused_qualifications,
    trivial_casts
)]

use kgraph_core::{EnumCase, Mapping, NamedVariant, Scalar, Sequence};

use crate::like_serde::rewritten;

#[deprecated]
#[derive(Mapping)]
#[kgraph(max_size = 8)]
struct Old {
    a: u8,
}

#[deprecated]
#[derive(Scalar)]
#[kgraph(transparent)]
struct OldScalar(u8);

#[derive(Sequence)]
struct OldMember(u8, #[deprecated] u8);

#[derive(EnumCase)]
enum OldCase {
    #[deprecated]
    Case,
}

#[derive(NamedVariant)]
enum OldVariant {
    #[deprecated]
    Variant { a: u8 },
}

#[allow(deprecated)]
#[derive(Mapping)]
struct Holder {
    #[kgraph(flatten)]
    flat: Old,
    scalar: OldScalar,
}

#[derive(Mapping)]
struct FieldHolder {
    #[expect(deprecated)]
    old: OldScalar,
}

#[test]
fn deprecated_types_are_read() {
    type All = (Holder, FieldHolder, OldMember, OldCase, OldVariant);
    let text = "[{a: 1, scalar: 2}, {old: 3}, [4, 5], Case, {type: Variant, a: 6}]";
    let all: All = kgraph_yaml::from_str(text).unwrap();
    assert_eq!(kgraph_core::to_value(&all).unwrap().to_string(), text);
}

#[derive(NamedVariant)]
enum NoVariant {}

#[derive(EnumCase)]
enum NoCase {}

#[derive(NamedVariant)]
#[kgraph(untagged)]
enum NoShape {}

#[derive(NamedVariant)]
enum HoldsNothing {
    Payload(NoVariant),
    Fields { case: NoCase, shape: NoShape },
}

#[derive(Mapping)]
struct HasNothing {
    case: NoCase,
    #[kgraph(flatten)]
    variant: NoVariant,
    size: u8,
}

#[test]
fn an_enum_with_no_variants_reads_nothing() {
    assert!(kgraph_yaml::from_str::<NoVariant>("type: A").is_err());
    assert!(kgraph_yaml::from_str::<HasNothing>("size: 1").is_err());
    assert!(kgraph_yaml::from_str::<NoCase>("A").is_err());
    assert!(kgraph_yaml::from_str::<NoShape>("A").is_err());
    assert!(kgraph_yaml::from_str::<HoldsNothing>("type: Payload.A").is_err());
}

#[test]
fn a_style_of_names_that_the_type_allows_is_allowed() {
    #[allow(non_camel_case_types, non_snake_case)]
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Type {
        f8_fnuz { tileM: u8 },
    }

    assert_eq!(rewritten::<Type>("{type: f8_fnuz, tileM: 1}"), "{type: f8_fnuz, tileM: 1}");
}

#[forbid(deprecated, unreachable_code)]
#[test]
fn the_lints_may_be_forbidden() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Flag {
        deprecated: bool,
    }

    assert_eq!(rewritten::<Flag>("deprecated: true"), "{deprecated: true}");
}
