//! Reading and writing the open mappings that make up nearly all of a logic file.
//!
//! This is done by hand for speed. A solution mostly has the names of the one before it, in the same
//! order, and then shares them. A general map would allocate and hash each one.

use std::fmt;
use std::sync::Arc;

use foldhash::{HashSet, HashSetExt};
use kgraph_core::adapters::Adapter;
use kgraph_core::description::{Description, Shape};
use kgraph_core::text::repeated_key;
use kgraph_core::{Describe, Read, Value, WithContext, Write};
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeMap, Serializer};
use smol_str::SmolStr;

use super::parameters::{PROBLEM_TYPE, Parameters, Solution};

impl Describe for Parameters {
    fn describe() -> Description {
        Description::new(Shape::Map(String::describe, Value::describe))
    }
}

impl Describe for Solution {
    fn describe() -> Description {
        Parameters::describe()
    }
}

impl<'de, C> Read<'de, C> for Parameters {
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        let entries = Entries::for_parameters_like(None);
        entries.deserialize(deserializer).map(|read| read.parameters)
    }
}

impl<'de, C> Read<'de, C> for Solution {
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        Entries::for_solution_after(None).deserialize(deserializer)
    }
}

impl<C> Write<C> for Parameters {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<C> Write<C> for Solution {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        let Some(problem_type) = &self.problem_type else {
            return self.parameters.write(serializer, context);
        };
        let others = || self.parameters.iter().filter(|(name, _)| *name != PROBLEM_TYPE);
        let index = self.parameters.sorted_index(PROBLEM_TYPE);
        let mut map = serializer.serialize_map(Some(others().count() + 1))?;
        for (name, value) in others().take(index) {
            map.serialize_entry(name, value)?;
        }
        map.serialize_entry(PROBLEM_TYPE, &WithContext(problem_type, &()))?;
        for (name, value) in others().skip(index) {
            map.serialize_entry(name, value)?;
        }
        map.end()
    }
}

/// Reads a list of solutions, each with an eye on the one before it.
pub(super) struct Solutions;

impl Adapter<Vec<Solution>> for Solutions {
    fn describe() -> Description {
        Vec::<Solution>::describe()
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D, _: &()) -> Result<Vec<Solution>, D::Error> {
        Solutions.deserialize(deserializer)
    }

    fn write<S: Serializer>(
        list: &Vec<Solution>,
        serializer: S,
        _: &(),
    ) -> Result<S::Ok, S::Error> {
        list.write(serializer, &())
    }
}

impl<'de> DeserializeSeed<'de> for Solutions {
    type Value = Vec<Solution>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Solutions {
    type Value = Vec<Solution>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of solutions")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut solutions = Vec::new();
        while let Some(next) =
            list.next_element_seed(Entries::for_solution_after(solutions.last()))?
        {
            solutions.push(next);
        }
        Ok(solutions)
    }
}

/// Reads a solution, or other parameters as a solution that has no problem type.
struct Entries<'a> {
    /// The parameters whose names these are likely to have.
    before: Option<&'a Parameters>,
    /// If not, `ProblemType` is a key like any other.
    is_solution: bool,
    /// That of the solution before.
    problem_type: Option<&'a Parameters>,
}

impl<'a> Entries<'a> {
    fn for_solution_after(before: Option<&'a Solution>) -> Self {
        Self {
            before: before.map(|solution| &solution.parameters),
            is_solution: true,
            problem_type: before.and_then(|solution| solution.problem_type.as_ref()),
        }
    }

    fn for_parameters_like(before: Option<&'a Parameters>) -> Self {
        Self { before, is_solution: false, problem_type: None }
    }
}

impl<'de> DeserializeSeed<'de> for Entries<'_> {
    type Value = Solution;

    /// Asked for a struct, a reader leaves the search for repeated keys to us.
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Solution, D::Error> {
        deserializer.deserialize_struct("Parameters", &[], self)
    }
}

impl<'de> Visitor<'de> for Entries<'_> {
    type Value = Solution;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Solution, A::Error> {
        let expected = self.before.map_or(&[][..], |before| &before.names);
        let mut names = Names { expected, matched: 0, own: Vec::new() };
        let mut values = Vec::with_capacity(expected.len());
        let mut problem_type = None;
        let mut has_problem_type = false;
        let is_solution = self.is_solution;
        while let Some(key) = map.next_key_seed(NextName { names: &mut names, is_solution })? {
            if let Key::Parameter = key {
                values.push(map.next_value()?);
                continue;
            }
            if std::mem::replace(&mut has_problem_type, true) {
                return Err(repeated(PROBLEM_TYPE));
            }
            let mapping = Entries::for_parameters_like(self.problem_type);
            let seed = NameOrSeed { mapping, expecting: "a mapping, or `derive`" };
            match map.next_value_seed(seed)? {
                // They are nearly always equal, and then one copy serves the whole file.
                NameOr::Mapping(read) if self.problem_type == Some(&read.parameters) => {
                    problem_type = self.problem_type.cloned();
                }
                NameOr::Mapping(read) => problem_type = Some(read.parameters),
                NameOr::Name(word) => {
                    names.push(PROBLEM_TYPE);
                    values.push(Value::String(word));
                }
            }
        }
        let names = match self.before {
            Some(before) if names.are_as_expected() => Arc::clone(&before.names),
            _ => Arc::new(names.into_checked()?),
        };
        values.shrink_to_fit();
        Ok(Solution { parameters: Parameters { names, values: Arc::new(values) }, problem_type })
    }
}

/// The names of a mapping so far: the first `matched` of those expected, and then its `own`.
struct Names<'a> {
    expected: &'a [SmolStr],
    matched: usize,
    own: Vec<SmolStr>,
}

impl Names<'_> {
    #[inline]
    fn push(&mut self, name: &str) {
        if self.own.is_empty() && self.expected.get(self.matched).is_some_and(|next| next == name) {
            self.matched += 1;
        } else {
            self.own.push(name.into());
        }
    }

    fn are_as_expected(&self) -> bool {
        self.own.is_empty() && self.matched == self.expected.len()
    }

    fn into_checked<E: Error>(self) -> Result<Vec<SmolStr>, E> {
        let names: Vec<_> = self.expected[..self.matched].iter().cloned().chain(self.own).collect();
        let mut seen = HashSet::with_capacity(names.len());
        match names.iter().map(SmolStr::as_str).find(|&name| !seen.insert(name)) {
            Some(name) => Err(repeated(name)),
            None => Ok(names),
        }
    }
}

fn repeated<E: Error>(name: &str) -> E {
    E::custom(repeated_key(name))
}

enum Key {
    /// It has been added to the names.
    Parameter,
    ProblemType,
}

struct NextName<'n, 'a> {
    names: &'n mut Names<'a>,
    is_solution: bool,
}

impl<'de> DeserializeSeed<'de> for NextName<'_, '_> {
    type Value = Key;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for NextName<'_, '_> {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a parameter's name")
    }

    #[inline]
    fn visit_str<E>(self, name: &str) -> Result<Key, E> {
        if self.is_solution && name == PROBLEM_TYPE {
            return Ok(Key::ProblemType);
        }
        self.names.push(name);
        Ok(Key::Parameter)
    }
}

/// A mapping, or a word in its place.
pub(super) enum NameOr<T> {
    Name(String),
    Mapping(T),
}

/// Reads a [`NameOr`].
pub(super) struct NameOrSeed<S> {
    pub(super) mapping: S,
    pub(super) expecting: &'static str,
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for NameOrSeed<S> {
    type Value = NameOr<S::Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for NameOrSeed<S> {
    type Value = NameOr<S::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expecting)
    }

    fn visit_str<E>(self, word: &str) -> Result<Self::Value, E> {
        Ok(NameOr::Name(word.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        self.mapping.deserialize(MapAccessDeserializer::new(map)).map(NameOr::Mapping)
    }
}
