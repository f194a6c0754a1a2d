//! The guards of a large enum stay within the limits of constant evaluation.

use kgraph_core::{NamedVariant, from_value, to_value};

include!("samples/five_hundred.rs");

#[test]
fn five_hundred_variants_are_checked_for_clashes() {
    #[derive(Debug, PartialEq, NamedVariant)]
    enum More {
        Last,
        #[kgraph(flatten)]
        Many(Many),
    }

    assert_eq!(More::NAMES.len(), 501);
    let last = More::Many(Many::V499);
    let value = to_value(&last).unwrap();
    assert_eq!(value.to_string(), "{type: V499}");
    assert_eq!(from_value::<More>(value).unwrap(), last);
}
