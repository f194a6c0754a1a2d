//! Telling what a document is by its top-level keys.

use std::cell::Cell;
use std::fmt;

use kgraph_core::{EnumCase, NamedVariant, Value};
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, Visitor};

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
    /// Untyped data, such as a Tensile logic file.
    Any,
}

impl Kind {
    /// Reads up to the first key that decides. `None` means that the input gave out before that.
    pub(super) fn detect<'de>(deserializer: impl Deserializer<'de>) -> Option<Self> {
        let found = Cell::new(None);
        deserializer.deserialize_map(FirstDecisiveKey(&found)).ok();
        found.get()
    }
}

struct FirstDecisiveKey<'a>(&'a Cell<Option<Kind>>);

impl<'de> Visitor<'de> for FirstDecisiveKey<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<Value>()? {
            let kind = match key.as_str().unwrap_or_default() {
                "control" | "coordinates" | "mapper" => Kind::Graph,
                "operations" | "argOffsetMap" | "commandArgs" => Kind::Command,
                "amdhsa.version" | "amdhsa.kernels" => Kind::Kernel,
                "library" | "solutions" | "solutions_blob" => Kind::Tensile,
                "is-null" => Kind::Expression,
                "type" if is_expression(&map.next_value()?) => Kind::Expression,
                "type" => continue,
                _ => {
                    map.next_value::<IgnoredAny>()?;
                    continue;
                }
            };
            self.0.set(Some(kind));
            return Err(Error::custom("the rest need not be read"));
        }
        Ok(())
    }
}

fn is_expression(tag: &Value) -> bool {
    tag.as_str()
        .and_then(|tag| tag.split('.').next())
        .is_some_and(|name| ExprKind::NAMES.contains(&name))
}
