//! The core beside other formats, validators and implementations.

mod agreement;
mod conversions;
mod documents;
mod flattening;
mod floats;
mod formats;
mod like_serde;
mod losses;
mod markers;
mod omitted;
mod renaming;
mod searching;
mod standard_types;
mod strict;
mod types;
mod unknown_keys;
mod values;
mod warnings;
