//! The one value of a predicate whose shape differs between generations.

use kgraph_core::description::{Description, Link, Shape};
use kgraph_core::{Describe, Read, ShortArray, Value, Write};
use serde::de::{Deserialize, Deserializer, Error};
use serde::ser::Serializer;

type Pair = ShortArray<i32, 2>;

/// The value of [`Problem::GlobalSplitUCheckMinK`](super::Problem::GlobalSplitUCheckMinK).
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MinK {
    /// One integer.
    Classic(u64),
    /// Two integers.
    Lite(Pair),
}

impl Describe for MinK {
    fn describe() -> Description {
        Description::new(Shape::OneOf(const { &[u64::describe as Link, Pair::describe] }))
    }
}

impl<'de, C> Read<'de, C> for MinK {
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let pair = || {
            let members =
                value.as_sequence()?.iter().map(|member| member.as_i64()?.try_into().ok());
            Pair::new(members.collect::<Option<Vec<_>>>()?).map(Self::Lite)
        };
        let found = value.as_u64().map(Self::Classic).or_else(pair);
        found.ok_or_else(|| Error::custom("expected an integer (u64), or a list of two (i32)"))
    }
}

impl<C> Write<C> for MinK {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        match self {
            Self::Classic(number) => number.write(serializer, context),
            Self::Lite(pair) => pair.write(serializer, context),
        }
    }
}
