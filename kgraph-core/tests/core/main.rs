//! The core and the derives, alone and beside other formats, validators and implementations.

mod agreement;
mod checking;
mod complete_check;
mod containers;
mod context;
mod conversions;
mod defaults;
mod documents;
mod errors;
mod evolution;
mod evolution_matrix;
mod external;
mod flattening;
mod floats;
mod formats;
mod graphs;
mod like_serde;
mod limits;
mod losses;
mod markers;
mod names;
mod omitted;
mod renaming;
mod schemas;
mod searching;
mod shapes;
mod spanned;
mod standard_types;
mod strict;
mod types;
mod unknown_keys;
mod values;
mod versions;
mod warnings;

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Asserts what a value writes, and that it comes back through each of four formats.
#[track_caller]
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T, yaml: &str) {
    assert_eq!(kgraph_yaml::to_string(value).unwrap(), yaml);
    assert_eq!(&kgraph_yaml::from_str::<T>(yaml).unwrap(), value);
    assert_eq!(&serde_yaml::from_str::<T>(&serde_yaml::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&rmp_serde::from_slice::<T>(&rmp_serde::to_vec(value).unwrap()).unwrap(), value);
}

#[track_caller]
fn refusal<T: DeserializeOwned + Debug>(yaml: &str) -> String {
    kgraph_yaml::from_str::<T>(yaml).unwrap_err().to_string()
}
