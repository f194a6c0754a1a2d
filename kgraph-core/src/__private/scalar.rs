//! Reading enum cases and parsed scalars.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{Deserializer, Error, Unexpected, Visitor};
use serde::ser::Serializer;

use crate::description::IntegerCase;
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

/// Reads an enum that is written as an integer, and has these cases.
pub fn read_integer_case<'de, T: EnumCase, D: Deserializer<'de>>(
    cases: &'static [IntegerCase],
    deserializer: D,
) -> Result<T, D::Error> {
    struct Integer<T> {
        cases: &'static [IntegerCase],
        output: PhantomData<T>,
    }

    impl<T: EnumCase> Visitor<'_> for Integer<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(&expected_integers(self.cases))
        }

        fn visit_i128<E: Error>(self, number: i128) -> Result<T, E> {
            let found = self.cases.iter().find(|case| case.number == number);
            found
                .and_then(|found| T::from_name(found.case.name))
                .ok_or_else(|| E::invalid_value(Unexpected::Other(&number.to_string()), &self))
        }

        fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
            self.visit_i128(number.into())
        }

        fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
            self.visit_i128(number.into())
        }

        fn visit_u128<E: Error>(self, number: u128) -> Result<T, E> {
            match i128::try_from(number) {
                Ok(number) => self.visit_i128(number),
                Err(_) => Err(E::invalid_value(Unexpected::Other(&number.to_string()), &self)),
            }
        }
    }

    let visitor = Integer { cases, output: PhantomData };
    // Not every format, nor serde's buffer, has integers of 128 bits.
    if cases.iter().all(|case| i64::try_from(case.number).is_ok()) {
        deserializer.deserialize_i64(visitor)
    } else if cases.iter().all(|case| u64::try_from(case.number).is_ok()) {
        deserializer.deserialize_u64(visitor)
    } else {
        deserializer.deserialize_i128(visitor)
    }
}

/// `one of 0 (Low), 1 (High)`, unless there are too many to list.
pub(crate) fn expected_integers(cases: &[IntegerCase]) -> String {
    if !(1..=8).contains(&cases.len()) {
        return "the integer of a known case".into();
    }
    let listed: Vec<_> =
        cases.iter().map(|it| format!("{} ({})", it.number, it.case.name)).collect();
    format!("one of {}", listed.join(", "))
}

pub fn write_integer<S: Serializer>(number: i128, serializer: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&crate::Number::from(number), serializer)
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
