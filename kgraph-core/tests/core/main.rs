//! The core beside other formats, validators and implementations.

mod agreement;
mod documents;
mod floats;
mod formats;
mod omitted;
mod strict;
mod types;
mod values;
