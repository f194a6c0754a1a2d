//! Whether two problem types, perhaps written by different releases, describe one problem.

use kgraph_core::Value;

use super::data_types::holds_codes;
use super::generation::Generation;
use super::identity::same_value;
use super::parameters::{Parameters, is_on, yaml11_meaning};

pub(super) fn is_same_problem(
    left: &Parameters,
    right: &Parameters,
    generation: Generation,
) -> bool {
    first_contradiction(left, right, generation).is_none()
        && first_addition(left, right, generation).is_none()
        && first_addition(right, left, generation).is_none()
}

/// The first key that both have, with different meanings.
pub(super) fn first_contradiction<'a>(
    left: &'a Parameters,
    right: &Parameters,
    generation: Generation,
) -> Option<&'a str> {
    let differs = |&(key, value): &(&str, &Value)| {
        right.get(key).is_some_and(|other| !means_the_same(key, value, other, generation))
    };
    left.iter().find(differs).map(|(key, _)| key)
}

/// The first key that only `left` has, and without which it would describe another problem.
pub(super) fn first_addition<'a>(
    left: &'a Parameters,
    right: &Parameters,
    generation: Generation,
) -> Option<&'a str> {
    let adds = |&(key, value): &(&str, &Value)| {
        right.get(key).is_none() && !is_implied(left, key, value, generation)
    };
    left.iter().find(adds).map(|(key, _)| key)
}

fn means_the_same(key: &str, left: &Value, right: &Value, generation: Generation) -> bool {
    if same_value(left, right) {
        return true;
    }
    // A code and a word may name one data type.
    if holds_codes(key) {
        let data_type = generation.data_type_of(left);
        return data_type.is_some() && data_type == generation.data_type_of(right);
    }
    let is_true = |value: &Value| {
        same_value(value, &true.into())
            || value.as_str().and_then(yaml11_meaning) == Some(true.into())
    };
    (is_off(left) && is_off(right)) || (is_true(left) && is_true(right))
}

/// Whether Tensile takes a problem type that lacks this key for one that has this value.
fn is_implied(keys: &Parameters, key: &str, value: &Value, generation: Generation) -> bool {
    let is = |default: Value| means_the_same(key, value, &default, generation);
    let is_first_of = |others: &[&str]| {
        others.iter().find_map(|other| keys.get(other)).is_some_and(|default| is(default.clone()))
    };
    let is_unused = |switch| keys.get(switch).is_none_or(is_off);
    match key {
        // The code 0 is Float, and turns nothing off.
        "DataTypeA" | "DataTypeB" | "MacDataTypeA" | "MacDataTypeB" | "DestDataType" => {
            is_first_of(&["DataType"])
        }
        "ComputeDataType" => is_first_of(&["DestDataType", "DataType"]),
        "DataType" => false,

        "StridedBatched" | "Fp32toFp8SWClip" => is(true.into()),
        "BiasSrc" => is("D".into()),

        // These say how a feature works, and mean nothing while it is off.
        "ActivationComputeDataType" => is_unused("Activation"),
        "BiasDataTypeList" => is_unused("UseBias") || is_off(value),
        "DataTypeAmaxD" => is_unused("OutputAmaxD"),
        "DataTypeE" => is_unused("UseE"),
        "DataTypeMXSA" => is_unused("MXBlockA"),
        "DataTypeMXSB" => is_unused("MXBlockB"),
        "IndexAssignmentsMetadata" | "IndexUnrollM" => is_unused("Sparse"),

        // Tensile derives these from the rest.
        "AssignedDerivedParameters" | "IndexAssignmentsLD" | "NumIndicesLD" => true,
        _ => is_off(value),
    }
}

fn is_off(value: &Value) -> bool {
    !is_on(value) || value.as_str().is_some_and(|word| word.eq_ignore_ascii_case("none"))
}
