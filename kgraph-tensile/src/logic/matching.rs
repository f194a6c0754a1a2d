//! The mapping layout of classic Tensile, which has the table within `Library`.
//!
//! ```yaml
//! LibraryType: Matching
//! Library: {indexOrder: [2, 3, 0, 1], table: [...], distance: Euclidean}
//! ```
//!
//! Reading moves those three parts to the fields that they have in every other layout, and writing
//! moves them back.

use kgraph_core::value::{Error, Mapping};
use kgraph_core::{Describe, Read, Scalars, Seed, Value, WithContext, Write, to_value};

use super::contents::{Contents, LibraryType};
use super::optional::Optional;
use super::row::Row;
use super::unquoted::{UnquotedOrder, plain};

/// For each part that `Library` may hold: its key at the top level, and its key there.
const PARTS: [(&str, &str); 3] =
    [("IndexOrder", "indexOrder"), ("ExactLogic", "table"), ("LibraryType", "distance")];

/// What it takes to write such a file as it was read.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Matching {
    /// The keys of `Library` in their order. Those of the three parts are null.
    library: Mapping,
    /// What the top level has. It counts only where `Library` lacks the part.
    index_order: Optional<Vec<u32>>,
    table: Optional<Vec<Row>>,
    /// Whether the top level has the same table as `Library`. It is then written in both places.
    has_table_twice: bool,
}

impl Matching {
    /// The `Library` of a file, untyped, if that is where it has its table.
    pub(super) fn from_untyped(file: &Value) -> Option<Self> {
        let library = file["Library"].as_mapping()?;
        let is_matching = file["LibraryType"].as_str() == Some("Matching");
        let keys = library.iter().map(|(key, _)| (key.clone(), Value::Null));
        is_matching.then(|| Self { library: keys.collect(), ..Self::default() })
    }

    /// Moves the parts out of `Library`, if the file has this layout.
    pub(super) fn unpack(contents: &mut Contents) -> Result<Option<Self>, Error> {
        let (Some(LibraryType::Matching), Optional::Given(Value::Mapping(library))) =
            (contents.library_type.get(), &mut contents.library)
        else {
            return Ok(None);
        };
        let mut matching = Self { library: std::mem::take(library), ..Self::default() };
        contents.library = Optional::Absent;
        matching.index_order = contents.index_order.clone();
        matching.table = contents.table.clone();
        if let Some(order) = matching.take::<UnquotedOrder>("indexOrder")? {
            contents.index_order = order.map(plain);
        }
        if let Some(table) = matching.take("table")? {
            matching.has_table_twice = matching.table == table;
            contents.table = table;
        }
        contents.library_type = matching.take("distance")?.unwrap_or_default();
        Ok(Some(matching))
    }

    /// Reads a part of `Library`, if that has it, and leaves null in its place.
    fn take<T: for<'de> Read<'de>>(&mut self, key: &str) -> Result<Option<T>, Error> {
        let stored = self.library.get_mut(key).map(std::mem::take);
        stored.map(|stored| Scalars::Textual.read_seed(Seed::new(&()), &stored)).transpose()
    }

    /// The contents with the parts back in `Library`.
    pub(super) fn pack(&self, contents: &Contents) -> Result<Contents, Error> {
        let mut packed = contents.clone();
        let mut library = self.library.clone();
        if self.key_of("IndexOrder").is_some() {
            put(&mut library, "indexOrder", &contents.index_order)?;
            packed.index_order.clone_from(&self.index_order);
        }
        if self.key_of("ExactLogic").is_some() {
            put(&mut library, "table", &contents.table)?;
            if !self.has_table_twice {
                packed.table.clone_from(&self.table);
            }
        }
        put(&mut library, "distance", &contents.library_type)?;
        packed.library_type = Optional::Given(LibraryType::Matching);
        packed.library = Optional::Given(Value::Mapping(library));
        Ok(packed)
    }

    /// The key within `Library` of the part that has this key elsewhere, if that is where it goes.
    pub(super) fn key_of(&self, top_level_key: &str) -> Option<&'static str> {
        let &(_, key) = PARTS.iter().find(|(it, _)| *it == top_level_key)?;
        let is_at_top_level = match key {
            "indexOrder" => !self.index_order.is_absent(),
            "table" => !self.table.is_absent(),
            _ => false,
        };
        (self.library.get(key).is_some() || !is_at_top_level).then_some(key)
    }

    /// What the file has beside the three parts, by name: other keys of `Library`, and a second
    /// table at the top level that is not the same.
    pub(crate) fn other_parts(&self, contents: &Contents) -> Vec<(String, Value)> {
        let mut parts = Vec::new();
        for (key, value) in self.library.iter() {
            parts.push((format!("Library.{key}"), value.clone()));
        }
        let is_second_table = self.key_of("ExactLogic").is_some() && !self.has_table_twice;
        if is_second_table && self.table != contents.table {
            parts.push(("ExactLogic".into(), untyped(&self.table).unwrap_or_default()));
        }
        parts
    }
}

fn put<T: Describe + Write>(
    library: &mut Mapping,
    key: &str,
    part: &Optional<T>,
) -> Result<(), Error> {
    if part.is_absent() {
        library.shift_remove(key);
    } else {
        library.insert(key.into(), untyped(part)?);
    }
    Ok(())
}

fn untyped(part: &impl Write) -> Result<Value, Error> {
    to_value(WithContext(part, &()))
}
