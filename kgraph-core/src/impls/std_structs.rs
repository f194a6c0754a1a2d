//! Times and ranges, with the keys that serde gives them.

use std::ops::{Range, RangeFrom, RangeInclusive, RangeTo};
use std::time::{Duration, SystemTime};

use serde::{Deserializer, Serializer, de, ser};

use crate::description::Description;
use crate::search::{Step, searches};
use crate::{Describe, Mapping, Read, Write};

/// A span of time.
#[derive(Mapping)]
#[kgraph(rename = "Duration")]
struct DurationKeys {
    /// Whole seconds.
    secs: u64,
    /// Nanoseconds beyond them.
    nanos: u32,
}

/// A point in time.
#[derive(Mapping)]
#[kgraph(rename = "SystemTime")]
struct TimeKeys {
    /// Whole seconds since 1970 began.
    secs_since_epoch: u64,
    /// Nanoseconds beyond them.
    nanos_since_epoch: u32,
}

/// `Duration::new` would panic where this gives `None`.
fn duration(seconds: u64, nanoseconds: u32) -> Option<Duration> {
    Duration::from_secs(seconds).checked_add(Duration::from_nanos(nanoseconds.into()))
}

impl Describe for Duration {
    fn describe() -> Description {
        DurationKeys::describe()
    }

    searches!(nothing);
}

impl<'de, C> Read<'de, C> for Duration {
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        let keys = DurationKeys::read(deserializer, &())?;
        duration(keys.secs, keys.nanos)
            .ok_or_else(|| de::Error::custom("this duration is too long"))
    }
}

impl<C> Write<C> for Duration {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        DurationKeys { secs: self.as_secs(), nanos: self.subsec_nanos() }.write(serializer, &())
    }
}

impl Describe for SystemTime {
    fn describe() -> Description {
        TimeKeys::describe()
    }

    searches!(nothing);
}

impl<'de, C> Read<'de, C> for SystemTime {
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        let keys = TimeKeys::read(deserializer, &())?;
        let since_epoch = duration(keys.secs_since_epoch, keys.nanos_since_epoch);
        let time = since_epoch.and_then(|since| Self::UNIX_EPOCH.checked_add(since));
        time.ok_or_else(|| de::Error::custom("this time is too late"))
    }
}

impl<C> Write<C> for SystemTime {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        let Ok(since) = self.duration_since(Self::UNIX_EPOCH) else {
            return Err(ser::Error::custom("a time before 1970 cannot be written"));
        };
        let keys =
            TimeKeys { secs_since_epoch: since.as_secs(), nanos_since_epoch: since.subsec_nanos() };
        keys.write(serializer, &())
    }
}

/// A range of values.
#[derive(Mapping)]
#[kgraph(rename = "Range", none_as_null)]
struct Ends<T> {
    start: T,
    end: T,
}

/// A range with no end.
#[derive(Mapping)]
#[kgraph(rename = "RangeFrom", none_as_null)]
struct Start<T> {
    start: T,
}

/// A range with no start.
#[derive(Mapping)]
#[kgraph(rename = "RangeTo", none_as_null)]
struct End<T> {
    end: T,
}

macro_rules! ranges {
    ($($range:ident as $keys:ident { $($field:ident),+ })*) => {$(
        impl<T: Describe> Describe for $range<T> {
            fn describe() -> Description {
                $keys::<T>::describe()
            }

            searches!(
                |range, search| { $(search.member(Step::Key(stringify!($field)), &range.$field);)+ },
                { $(search.member(Step::Key(stringify!($field)), &mut range.$field);)+ }
            );
        }

        impl<'de, C, T: Read<'de, C>> Read<'de, C> for $range<T> {
            fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
                let $keys { $($field),+ } = $keys::read(deserializer, context)?;
                Ok(Self { $($field),+ })
            }
        }

        impl<C, T: Write<C>> Write<C> for $range<T> {
            fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
                $keys { $($field: &self.$field),+ }.write(serializer, context)
            }
        }
    )*};
}

ranges! {
    Range as Ends { start, end }
    RangeFrom as Start { start }
    RangeTo as End { end }
}

// The ends of this range cannot be borrowed mutably.
impl<T: Describe> Describe for RangeInclusive<T> {
    fn describe() -> Description {
        Ends::<T>::describe()
    }

    searches!(
        |range, search| {
            search.member(Step::Key("start"), range.start());
            search.member(Step::Key("end"), range.end());
        },
        search.frozen(range)
    );
}

impl<'de, C, T: Read<'de, C>> Read<'de, C> for RangeInclusive<T> {
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        let Ends { start, end } = Ends::read(deserializer, context)?;
        Ok(start..=end)
    }
}

impl<C, T: Write<C>> Write<C> for RangeInclusive<T> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        Ends { start: self.start(), end: self.end() }.write(serializer, context)
    }
}
