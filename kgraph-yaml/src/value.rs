//! Untyped data, under the names that serde_yaml's `value` module has.

pub use kgraph_core::value::{
    Index, Mapping, Number, Sequence, Serializer, Tag, TaggedValue, Value, from_value, to_value,
};
