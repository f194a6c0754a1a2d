//! A file's untyped data, for the rules about what its types do not show.

use std::borrow::Cow;
use std::fmt;

use foldhash::HashMap;
use kgraph_core::graph::StoredOrderTable;
use kgraph_core::{Path, Segment, Value, ValueExt};
use kgraph_file::rules::SYNTAX;
use kgraph_file::{Error, Input};
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

use super::embedded::{GRAPH, KERNELS};

/// How much of a file's graphs is read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    All,
    /// Only their `orderTable`s. The rest has no more to show of a document with no oddity.
    Tables,
}

/// A whole file. Most of a large dump is its `orderTable`, which as a `Value` would take six times
/// the room of its text. So the tables are taken out, and kept as lists of ids.
pub(crate) struct StoredFile {
    pub(crate) value: Value,
    /// The tables that were taken out, by the paths of their control graphs.
    tables: HashMap<Path, StoredOrderTable>,
    detail: Detail,
}

impl StoredFile {
    pub(crate) fn read(input: &Input, detail: Detail) -> Result<Self, Error> {
        let read = match detail {
            Detail::All => input.read().map(|Detailed::<true>(file)| file),
            Detail::Tables => input.read().map(|Detailed::<false>(file)| file),
        };
        match read {
            // If the way to a table is not as it should be, `conform` needs to see that.
            Err(error) if !error.is(&SYNTAX) => {
                Ok(Self { value: input.value()?, tables: HashMap::default(), detail: Detail::All })
            }
            read => read,
        }
    }

    pub(crate) fn part(&self, path: Path) -> Stored<'_> {
        Stored { value: self.value.at(&path).unwrap_or(&Value::Null), path, file: self }
    }
}

/// The data of one document within a file.
pub(crate) struct Stored<'a> {
    pub(crate) value: &'a Value,
    path: Path,
    file: &'a StoredFile,
}

impl Stored<'_> {
    pub(crate) fn detail(&self) -> Detail {
        self.file.detail
    }

    pub(crate) fn part(&self, path: &Path) -> Self {
        self.file.part(self.path.concat(path))
    }

    /// This graph's `orderTable`. One of the wrong type is for `conform` to report.
    pub(crate) fn order_table(&self) -> Option<Cow<'_, StoredOrderTable>> {
        if let Some(table) = self.file.tables.get(&self.path.join("control")) {
            return Some(Cow::Borrowed(table));
        }
        Deserialize::deserialize(self.value["control"].get("orderTable")?).ok().map(Cow::Owned)
    }
}

/// A file with all of its data, or else with only its tables.
struct Detailed<const ALL: bool>(StoredFile);

impl<'de, const ALL: bool> Deserialize<'de> for Detailed<ALL> {
    fn deserialize<D: Deserializer<'de>>(file: D) -> Result<Self, D::Error> {
        let detail = if ALL { Detail::All } else { Detail::Tables };
        let mut tables = HashMap::default();
        let root =
            Descent { level: Level::File, path: Path::default(), tables: &mut tables, detail };
        let value = root.deserialize(file)?;
        Ok(Self(StoredFile { value, tables, detail }))
    }
}

/// The collections on the way to a table.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    File,
    Kernels,
    Kernel,
    Graph,
    Control,
}

impl Level {
    fn below(self, key: &str) -> Option<Self> {
        match (self, key) {
            (Self::File, KERNELS) => Some(Self::Kernels),
            (Self::Kernel, _) if key == GRAPH.key => Some(Self::Graph),
            (Self::File | Self::Graph, "control") => Some(Self::Control),
            _ => None,
        }
    }
}

/// Reads one of those collections as a `Value`, less its tables.
struct Descent<'t> {
    level: Level,
    path: Path,
    tables: &'t mut HashMap<Path, StoredOrderTable>,
    detail: Detail,
}

impl Descent<'_> {
    fn down(&mut self, level: Level, step: impl Into<Segment>) -> Descent<'_> {
        Descent { level, path: self.path.join(step), tables: self.tables, detail: self.detail }
    }
}

impl<'de> DeserializeSeed<'de> for Descent<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        match self.level {
            Level::Kernels => deserializer.deserialize_seq(self),
            _ => deserializer.deserialize_map(self),
        }
    }
}

impl<'de> Visitor<'de> for Descent<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a part of a dump")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Value, A::Error> {
        let mut kernels = Vec::new();
        while let Some(kernel) = list.next_element_seed(self.down(Level::Kernel, kernels.len()))? {
            kernels.push(kernel);
        }
        Ok(Value::Sequence(kernels))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key::<Value>()? {
            let name = key.as_str().unwrap_or_default();
            if self.level == Level::Control && name == "orderTable" {
                self.tables.insert(self.path.clone(), map.next_value()?);
                continue;
            }
            let is_bulk = self.level == Level::Control || matches!(name, "coordinates" | "mapper");
            if is_bulk && self.detail == Detail::Tables {
                map.next_value::<IgnoredAny>()?;
                continue;
            }
            let value = match self.level.below(name) {
                Some(level) => map.next_value_seed(self.down(level, name))?,
                None => map.next_value()?,
            };
            entries.push((key, value));
        }
        Ok(Value::from_entries(entries))
    }
}
