//! The value of a `WorkspaceCheck`: one integer in classic Tensile, and three in TensileLite.

use kgraph_core::adapters::Adapter;
use kgraph_core::description::{Description, Link, Shape};
use kgraph_core::{Describe, ShortArray, Value, Write, from_value};
use serde::de::{Deserialize, Deserializer, Error};
use serde::ser::Serializer;

type Sizes = ShortArray<i32, 3>;

pub(super) enum OneOrThree {}

impl Adapter<Sizes> for OneOrThree {
    fn describe() -> Description {
        Description::new(Shape::OneOf(const { &[i32::describe as Link, Sizes::describe] }))
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D, (): &()) -> Result<Sizes, D::Error> {
        // As an option, so that a reader that is set to refuse nulls sees this one.
        let sizes = match Option::<Value>::deserialize(deserializer)? {
            None => return Ok(Sizes::default()),
            Some(list @ Value::Sequence(_)) => list,
            Some(one) => Value::Sequence(vec![one]),
        };
        from_value(sizes).map_err(Error::custom)
    }

    fn write<S: Serializer>(sizes: &Sizes, serializer: S, (): &()) -> Result<S::Ok, S::Error> {
        match sizes[..] {
            [one] => serializer.serialize_i32(one),
            _ => sizes.write(serializer, &()),
        }
    }
}
