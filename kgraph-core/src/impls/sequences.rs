//! Lists, sets, arrays and tuples.

use std::collections::{BTreeSet, HashSet, LinkedList, VecDeque};
use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;

use indexmap::IndexSet;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeSeq, SerializeTuple, Serializer};

use crate::context::{Member, Visit};
use crate::description::{Description, Link, Shape};
use crate::search::searches;
use crate::trim::trimmed;
use crate::{Describe, Read, Seed, Sequence, Write, quirks, signal};

#[inline]
pub(crate) fn write_list<'a, T: Write<C> + 'a, C, S: Serializer>(
    items: impl ExactSizeIterator<Item = &'a T> + Clone,
    flow: bool,
    serializer: S,
    context: &C,
) -> Result<S::Ok, S::Error> {
    let list = List { items, context };
    if flow { signal::write(signal::FLOW, &list, serializer) } else { list.serialize(serializer) }
}

struct List<'c, I, C> {
    items: I,
    context: &'c C,
}

impl<'a, T: Write<C> + 'a, I: ExactSizeIterator<Item = &'a T> + Clone, C> Serialize
    for List<'_, I, C>
{
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { items, context } = self;
        let mut list = serializer.serialize_seq(Some(items.len()))?;
        for item in items.clone() {
            list.serialize_element(&Member(item, *context))?;
        }
        list.end()
    }
}

/// A format's word on a list's length reserves at most this many items, since it may be false.
const MOST_RESERVED: usize = 64;

/// Reads a list into a collection. `add` says whether the item was new.
struct Items<'c, T, C, L, N, F> {
    context: &'c C,
    with_capacity: N,
    add: F,
    output: PhantomData<fn(T) -> L>,
}

impl<'de, T: Read<'de, C>, C, L, N: Fn(usize) -> L, F: Fn(&mut L, T) -> bool> Visitor<'de>
    for Items<'_, T, C, L, N, F>
{
    type Value = L;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<L, A::Error> {
        let mut list = (self.with_capacity)(seq.size_hint().unwrap_or(0).min(MOST_RESERVED));
        let mut index = 0_usize;
        while let Some(item) = seq.next_element_seed(Seed::new(self.context))? {
            if !(self.add)(&mut list, item) {
                return Err(Error::custom(format!("member {index} of this set repeats another")));
            }
            index += 1;
        }
        Ok(list)
    }
}

fn any_list(item: Link) -> Shape {
    Shape::List { item, min: 0, max: None }
}

/// `$reach` is how a search gets at the members to change them: a set's are `frozen`.
macro_rules! lists {
    ($($list:ident<T $(, $hasher:ident)?> [$($bound:path),*] $shape:path, $reach:ident $new:expr, $add:expr $(, then $finish:expr)?;)*) => {$(
        impl<T: Describe $(, $hasher)?> Describe for $list<T $(, $hasher)?> {
            fn describe() -> Description {
                Description::new($shape(T::describe))
            }

            searches!(|list, search| search.items(list), search.$reach(list));
        }

        impl<T: Describe $(, $hasher)?> Sequence for $list<T $(, $hasher)?> {}

        impl<'de, C, T: Read<'de, C> $(+ $bound)* $(, $hasher: BuildHasher + Default)?> Read<'de, C>
            for $list<T $(, $hasher)?>
        {
            #[inline]
            fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
                deserializer.deserialize_seq(Items { context, with_capacity: $new, add: $add, output: PhantomData })$(.map($finish))?
            }
        }
    )*};
}

lists! {
    Vec<T> [] any_list, items Self::with_capacity, |list: &mut Self, item| { list.push(item); true }, then trimmed;
    VecDeque<T> [] any_list, items Self::with_capacity, |list: &mut Self, item| { list.push_back(item); true };
    LinkedList<T> [] any_list, items |_| Self::new(), |list: &mut Self, item| { list.push_back(item); true };
    BTreeSet<T> [Ord] Shape::Set, frozen |_| Self::default(), Self::insert;
    HashSet<T, H> [Hash, Eq] Shape::Set, frozen |_| Self::default(), Self::insert;
    IndexSet<T, H> [Hash, Eq] Shape::Set, frozen |_| Self::default(), Self::insert;
}

macro_rules! written_in_order {
    ($([$($hasher:ident)?] $list:ty),*) => {$(
        impl<C, T: Write<C> $(, $hasher)?> Write<C> for $list {
            #[inline]
            fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
                write_list(self.iter(), T::NUMBER, serializer, context)
            }
        }
    )*};
}

written_in_order!([] [T], [] Vec<T>, [] VecDeque<T>, [] LinkedList<T>);
written_in_order!([] BTreeSet<T>, [H] IndexSet<T, H>);

impl<C, T: Write<C> + Ord, H> Write<C> for HashSet<T, H> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        self.iter().collect::<BTreeSet<_>>().write(serializer, context)
    }
}

impl<T: Describe> Describe for [T] {
    fn describe() -> Description {
        Description::new(any_list(T::describe))
    }

    searches!(|list, search| search.items(list), search.items(list));
}

impl<T: Describe> Sequence for [T] {}

impl<T: Describe, const N: usize> Describe for [T; N] {
    fn describe() -> Description {
        Description::new(Shape::List { item: T::describe, min: N, max: Some(N) })
    }

    searches!(|list, search| search.items(list), search.items(list));
}

impl<T: Describe, const N: usize> Sequence for [T; N] {}

impl<'de, C, T: Read<'de, C>, const N: usize> Visitor<'de> for Visit<'_, [T; N], C> {
    type Value = [T; N];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {N} members")
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<[T; N], A::Error> {
        let mut members = [const { None }; N];
        for (index, slot) in members.iter_mut().enumerate() {
            let member = seq.next_element_seed(Seed::new(self.context))?;
            *slot = Some(member.ok_or_else(|| Error::invalid_length(index, &self))?);
        }
        refuse_surplus(&mut seq, N)?;
        Ok(members.map(|member| member.expect("each slot has been filled")))
    }
}

impl<'de, C, T: Read<'de, C>, const N: usize> Read<'de, C> for [T; N] {
    #[inline]
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Visit::<Self, C>::new(context))
    }
}

impl<C, T: Write<C>, const N: usize> Write<C> for [T; N] {
    #[inline]
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        write_list(self.iter(), N < 10, serializer, context)
    }
}

#[inline]
fn read_tuple<'de, D: Deserializer<'de>, V: Visitor<'de>>(
    deserializer: D,
    visitor: V,
) -> Result<V::Value, D::Error> {
    // RON writes `(1, 2)`, and `[1, 2]` will do as well.
    if quirks::is_ron::<D::Error>() {
        return deserializer.deserialize_any(visitor);
    }
    deserializer.deserialize_seq(visitor)
}

/// Writes a tuple with no style.
struct Members<'a, T, C> {
    tuple: &'a T,
    context: &'a C,
}

macro_rules! tuples {
    ($($len:literal: ($($index:tt $member:ident)*))*) => {$(
        impl<$($member: Describe),*> Describe for ($($member,)*) {
            fn describe() -> Description {
                Description::new(Shape::Tuple(const { &[$($member::describe as Link),*] }))
            }

            searches!(
                |tuple, search| { $(search.item($index, &tuple.$index);)* },
                { $(search.item($index, &mut tuple.$index);)* }
            );
        }

        impl<$($member: Describe),*> Sequence for ($($member,)*) {}

        impl<'de, C, $($member: Read<'de, C>),*> Visitor<'de> for Visit<'_, ($($member,)*), C> {
            type Value = ($($member,)*);

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "a list of {} members", $len)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
                let tuple = ($(
                    seq.next_element_seed(Seed::<$member, C>::new(self.context))?
                        .ok_or_else(|| Error::invalid_length($index, &self))?,
                )*);
                refuse_surplus(&mut seq, $len).map(|()| tuple)
            }
        }

        impl<'de, C, $($member: Read<'de, C>),*> Read<'de, C> for ($($member,)*) {
            fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
                read_tuple(deserializer, Visit::<Self, C>::new(context))
            }
        }

        impl<C, $($member: Write<C>),*> Serialize for Members<'_, ($($member,)*), C> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut tuple = serializer.serialize_tuple($len)?;
                $(tuple.serialize_element(&Member(&self.tuple.$index, self.context))?;)*
                tuple.end()
            }
        }

        impl<C, $($member: Write<C>),*> Write<C> for ($($member,)*) {
            fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
                let members = Members { tuple: self, context };
                if $($member::NUMBER)&&* {
                    signal::write(signal::FLOW, &members, serializer)
                } else {
                    members.serialize(serializer)
                }
            }
        }
    )*};
}

tuples! {
    1: (0 T0)
    2: (0 T0 1 T1)
    3: (0 T0 1 T1 2 T2)
    4: (0 T0 1 T1 2 T2 3 T3)
    5: (0 T0 1 T1 2 T2 3 T3 4 T4)
    6: (0 T0 1 T1 2 T2 3 T3 4 T4 5 T5)
    7: (0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6)
    8: (0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6 7 T7)
    9: (0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6 7 T7 8 T8)
    10: (0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6 7 T7 8 T8 9 T9)
    11: (0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6 7 T7 8 T8 9 T9 10 T10)
    12: (0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6 7 T7 8 T8 9 T9 10 T10 11 T11)
}

/// Fails if the list goes on after `len` members.
#[inline]
pub(crate) fn refuse_surplus<'de, A: SeqAccess<'de>>(
    seq: &mut A,
    len: usize,
) -> Result<(), A::Error> {
    // A seed, so that the error arises at the surplus member and gets its position.
    struct Surplus(usize);

    impl<'de> DeserializeSeed<'de> for Surplus {
        type Value = IgnoredAny;

        fn deserialize<D: Deserializer<'de>>(self, _: D) -> Result<IgnoredAny, D::Error> {
            let len = self.0;
            Err(Error::custom(format!("too many members: index {len} is past an array of {len}")))
        }
    }

    seq.next_element_seed(Surplus(len)).map(drop)
}
