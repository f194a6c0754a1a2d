//! Reading enum cases and parsed scalars.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{Deserializer, Error, Visitor};

use crate::text::abridged;
use crate::{EnumCase, Sequence};

#[inline]
pub fn read_case<'de, T: EnumCase, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    struct Name<T>(PhantomData<T>);

    impl<T: EnumCase> Visitor<'_> for Name<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "a name ({})", T::describe().name)
        }

        #[inline]
        fn visit_str<E: Error>(self, name: &str) -> Result<T, E> {
            T::from_name(name).ok_or_else(|| E::unknown_variant(name, T::NAMES))
        }
    }

    deserializer.deserialize_str(Name(PhantomData))
}

pub(crate) fn read_parsed<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    struct Parse<T>(PhantomData<T>);

    impl<T: FromStr<Err: Display>> Visitor<'_> for Parse<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
            text.parse()
                .map_err(|why| E::custom(format!("cannot read `{}`: {why}", abridged(text))))
        }
    }

    deserializer.deserialize_str(Parse(PhantomData))
}

/// The spelling that differs from `name` only in ASCII case.
#[cold]
pub fn respell(name: &str, spellings: &[&'static str]) -> Option<&'static str> {
    spellings.iter().copied().find(|spelling| spelling.eq_ignore_ascii_case(name))
}

pub fn sequence_shape<T: Sequence + ?Sized>() -> crate::description::Shape {
    T::describe().shape
}
