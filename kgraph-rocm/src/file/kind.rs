//! Telling what a document is by its top-level keys.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt;

use kgraph_core::{EnumCase, NamedVariant, Value};
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::rocroller::expression::ExprKind;

/// What a document is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumCase)]
#[kgraph(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A rocRoller kernel graph.
    Graph,
    /// A rocRoller command.
    Command,
    /// One rocRoller expression.
    Expression,
    /// The metadata block of an assembly file.
    Kernel,
    /// A Tensile solution library.
    Tensile,
    /// Untyped data.
    Any,
    /// A Tensile logic file.
    Logic,
    /// The mapping file of a lazy Tensile library.
    Mapping,
}

impl Kind {
    pub(crate) fn is_of_rocroller(self) -> bool {
        matches!(self, Self::Graph | Self::Command | Self::Expression | Self::Kernel)
    }

    /// Reads up to the first key that decides. `None` means that the input gave out before that.
    pub(super) fn detect<'de>(deserializer: impl Deserializer<'de>) -> Option<Self> {
        let found = Cell::new(None);
        deserializer.deserialize_map(TopLevel(&found)).ok();
        found.get()
    }

    /// Likewise for a document that is a list.
    pub(super) fn detect_list<'de>(deserializer: impl Deserializer<'de>) -> Option<Self> {
        let found = Cell::new(None);
        deserializer.deserialize_seq(TopLevel(&found)).ok();
        found.get()
    }
}

/// Top-level keys, each with keys of which its value, or its first item, has at least one. Other
/// documents have a `library` or `operations` too.
const SIGNS: &[(Kind, &[&str], &[&str])] = &[
    (
        Kind::Graph,
        &["control", "coordinates"],
        &["nextIndex", "elements", "incidence", "orderTable"],
    ),
    (Kind::Graph, &["mapper"], &["connections"]),
    (Kind::Command, &["operations"], &["numDims", "pointer", "scratchPolicy"]),
    (Kind::Command, &["argOffsetMap", "commandArgs", "runtimeArgsOffset"], &[]),
    (Kind::Tensile, &["solutions_blob"], &[]),
    (Kind::Kernel, &["amdhsa.version", "amdhsa.kernels"], &[]),
    (
        Kind::Tensile,
        &["library"],
        &["rows", "map", "table", "distance", "index", "indices", "trees", "type"],
    ),
    (
        Kind::Tensile,
        &["solutions"],
        &["debugKernel", "hardwarePredicate", "problemPredicate", "sizeMapping"],
    ),
];

/// A logic file that is a mapping has a key of each of these lists. Tensile's configurations have
/// keys of only one. `Library` comes early among sorted keys, and is too long to pass over.
const LOGIC_SIGNS: [&[&str]; 2] =
    [&["ScheduleName", "ArchitectureName"], &["MinimumRequiredVersion", "Solutions", "Library"]];

/// Ends the reading with an error once the kind is known.
fn decide<E: Error>(found: &Cell<Option<Kind>>, kind: Kind) -> Result<(), E> {
    found.set(Some(kind));
    Err(E::custom("the rest need not be read"))
}

struct TopLevel<'a>(&'a Cell<Option<Kind>>);

impl<'de> Visitor<'de> for TopLevel<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping or a list")
    }

    /// A benchmark's solutions start with a version too, but go on with a mapping.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let first = list.next_element::<HashMap<String, IgnoredAny>>()?.unwrap_or_default();
        if first.contains_key("MinimumRequiredVersion") && list.next_element::<String>()?.is_some()
        {
            return decide(self.0, Kind::Logic);
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut logic_signs = [false; 2];
        let mut is_first = true;
        while let Some(key) = map.next_key::<Value>()? {
            // In JSON, the index of a mapping file is a string.
            if std::mem::take(&mut is_first) && key.key_text().parse::<u32>().is_ok() {
                if map.next_value::<Value>()?.as_str().is_some_and(is_shard) {
                    return decide(self.0, Kind::Mapping);
                }
                continue;
            }
            let key = key.as_str().unwrap_or_default();
            for (is_seen, keys) in logic_signs.iter_mut().zip(LOGIC_SIGNS) {
                *is_seen |= keys.contains(&key);
            }
            if logic_signs == [true; 2] {
                return decide(self.0, Kind::Logic);
            }
            match SIGNS.iter().find(|sign| sign.1.contains(&key)) {
                Some(&(kind, _, [])) => decide(self.0, kind)?,
                Some(&(kind, _, keys)) => {
                    map.next_value_seed(Within { found: self.0, kind, keys })?
                }
                None if key == "is-null" => decide(self.0, Kind::Expression)?,
                None if key != "type" => drop(map.next_value::<IgnoredAny>()?),
                None if is_expression(&map.next_value()?) => decide(self.0, Kind::Expression)?,
                None => {}
            }
        }
        Ok(())
    }
}

/// Looks for one of `keys` in a mapping, or in the mappings of a list.
#[derive(Clone, Copy)]
struct Within<'a> {
    found: &'a Cell<Option<Kind>>,
    kind: Kind,
    keys: &'static [&'static str],
}

impl<'de> DeserializeSeed<'de> for Within<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($type:ty)?))*) => {$(
        fn $visit<E>(self $(, _: $type)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Within<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    scalars!(visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<Value>()? {
            if key.as_str().is_some_and(|key| self.keys.contains(&key)) {
                return decide(self.found, self.kind);
            }
            map.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

fn is_shard(name: &str) -> bool {
    name.starts_with("TensileLibrary_")
}

fn is_expression(tag: &Value) -> bool {
    tag.as_str()
        .and_then(|tag| tag.split('.').next())
        .is_some_and(|name| ExprKind::NAMES.contains(&name))
}
