use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serializer, de};

use super::kgraph_through_serde;
use crate::description::{Description, Shape};
use crate::tokens::Reader;
use crate::value::{Origin, ValueSource};
use crate::{Describe, Number, Read, Value, Write, quirks};

macro_rules! integers {
    ($($type:ty)*) => {
        kgraph_through_serde! {
            $($type: Shape::Integer(<$type>::MIN as i128, <$type>::MAX as u128), number = true;)*
        }
    };
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

kgraph_through_serde!(f32: Shape::Float32, number = true, read = read_float);
kgraph_through_serde!(f64: Shape::Number, number = true, read = read_float);

#[inline]
fn read_float<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    if !quirks::is_of_serde::<D>() {
        return T::deserialize(deserializer);
    }
    // Serde's buffer may hold a float of serde_json's as a mapping, which a `Value` recognizes.
    let origin = Origin::new(&deserializer);
    let value = Value::deserialize(deserializer)?;
    T::deserialize(Reader::new(&mut ValueSource::new(&value, origin))).map_err(de::Error::custom)
}

kgraph_through_serde! {
    Number: Shape::Number, number = true;
    bool: Shape::Bool, number = false;
    char: Shape::Char, number = false;
    String: Shape::Text, number = false;
    PathBuf: Shape::Text, number = false;
    (): Shape::Null, number = false;
}

kgraph_through_serde!(Value: Shape::Any, number = false, read = Value::deserialize, search = itself);

impl Describe for str {
    fn describe() -> Description {
        Description::new(Shape::Text)
    }
}

impl<C> Write<C> for str {
    #[inline]
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de: 'a, 'a, C> Read<'de, C> for &'a str {
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}
