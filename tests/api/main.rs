//! The libraries, as their users see them.

mod commands;
mod consumers;
mod containers;
mod context;
mod errors;
mod floats;
mod graphs;
mod reflection;
mod rules;
#[path = "../samples/mod.rs"]
mod samples;
mod shapes;
mod tensile;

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
