//! The names that the reader of one generation, or of both, throws on.

use kgraph_core::{Finding, Path, Segment, Severity, Tally, Value, ValueExt, to_value};
use serde::Serialize;

use super::Generation;
use super::Generation::{Of2025, Of2026};
use crate::common_rules::{GENERATION, UNREADABLE_NAME};

/// Kinds of one family, and the one generation that has each.
pub(crate) type Kinds = &'static [(&'static str, Generation)];

pub(crate) const OPERATIONS: Kinds = &[("ComputeIndex", Of2025), ("LoadTiledTDMToLDS", Of2026)];
pub(crate) const DIMENSIONS: Kinds = &[("VGPRBlockSet", Of2026)];
pub(crate) const COORDINATE_EDGES: Kinds = &[
    ("PairSwap", Of2026),
    ("Rotate", Of2026),
    ("BaseAddress", Of2026),
    ("Identify", Of2026),
    ("TDM", Of2026),
];
pub(crate) const ROLES: Kinds =
    &[("ComputeIndex", Of2025), ("UnrollStride", Of2026), ("BaseOffset", Of2026)];
pub(crate) const COMMAND_OPERATIONS: Kinds = &[("Scratch", Of2026)];

/// The literal types of 2026.
const NEW_LITERALS: [&str; 5] = ["Raw32", "Buffer", "TDM", "E5M3", "E4M3"];

/// Which readers take a name.
#[derive(Clone, Copy, PartialEq)]
enum Readers {
    Only(Generation),
    /// rocRoller writes it, and cannot read it.
    Neither,
}

/// The readers of the name under a key, unless both take it. A key is of one enum everywhere.
fn readers(key: &str, name: &str) -> Option<Readers> {
    const NEW: Readers = Readers::Only(Of2026);
    Some(match (key, name) {
        ("type", "BitfieldCombine" | "Reinterpret" | "Concatenate") => NEW,
        ("type", "WaveTile") => Readers::Neither,
        ("dataType" | "valueType" | "offsetType" | "strideType", _) => match name {
            "E5M3" | "E5M3x4" | "E4M3" | "E4M3x4" => NEW,
            "Invalid" => Readers::Neither,
            _ => return None,
        },
        ("pointerType", "TDM") => NEW,
        ("memoryType", "WAVE_FROM_GLOBAL" | "WAVE_LDS_FROM_GLOBAL" | "WAVE_TDMToLDS") => NEW,
        ("layoutType" | "layout", "ROW_MAJOR" | "COLUMN_MAJOR") => NEW,
        ("argument", "BASEADDRESS") => NEW,
        ("regType", "Count") | ("memoryType" | "layoutType" | "layout", "INVALID") => {
            Readers::Neither
        }
        (
            "pointerType" | "scaleA" | "scaleB" | "scaleModeA" | "scaleModeB" | "argument"
            | "scratchPolicy",
            "Invalid",
        ) => Readers::Neither,
        _ => return None,
    })
}

#[derive(Clone)]
struct Name {
    /// How a message names it.
    text: String,
    readers: Readers,
    path: Path,
    /// Whether the file had it, and so shows that some rocRoller mixes the generations.
    was_read: bool,
}

/// The names of a document that not both readers take.
#[derive(Clone, Default)]
pub(crate) struct Names(Vec<Name>);

impl Names {
    /// Those within a value of one of rocRoller's own types.
    pub(crate) fn within(value: &impl Serialize) -> Self {
        Self::from_value(&to_value(value).unwrap_or_default())
    }

    fn from_value(value: &Value) -> Self {
        let mut names = Self::default();
        for (index, item) in value.items().iter().enumerate() {
            names.add(Self::from_value(item), || Path::new(index));
        }
        let is_literal = value.get("value").is_some();
        for (key, member) in value.entries() {
            let key = key.as_str().unwrap_or_default();
            let Some(name) = member.as_str() else {
                names.add(Self::from_value(member), || Path::new(key));
                continue;
            };
            if is_literal && key == "dataType" && NEW_LITERALS.contains(&name) {
                names.push(format!("a literal of type `{name}`"), Readers::Only(Of2026), key);
            } else if let Some(readers) = readers(key, name) {
                names.push(format!("`{key}: {name}`"), readers, key);
            }
        }
        names
    }

    /// Those of a tagged mapping: its kind, and those within what a built-in payload writes.
    pub(crate) fn from_kind(kind: &str, family: Kinds, payload: Option<Value>) -> Self {
        let mut names = payload.as_ref().map(Self::from_value).unwrap_or_default();
        if let Some(&(_, generation)) = family.iter().find(|&&(name, _)| name == kind) {
            names.push(format!("the kind `{kind}`"), Readers::Only(generation), "type");
        }
        names
    }

    /// Notes a flag that only one generation has, if it is set.
    pub(crate) fn flag(&mut self, key: &str, flag: Option<bool>, generation: Generation) {
        if flag == Some(true) {
            self.push(format!("`{key}: true`"), Readers::Only(generation), key);
        }
    }

    fn push(&mut self, text: String, readers: Readers, key: impl Into<Segment>) {
        self.0.push(Name { text, readers, path: Path::new(key), was_read: false });
    }

    /// Notes whether they are as a file had them.
    pub(crate) fn read(mut self, was_read: bool) -> Self {
        for name in &mut self.0 {
            name.was_read = was_read;
        }
        self
    }

    /// Adds those of the part at `path`.
    pub(crate) fn add(&mut self, part: Self, path: impl Fn() -> Path) {
        for mut name in part.0 {
            name.path = path().concat(&name.path);
            self.0.push(name);
        }
    }

    fn foreign_to(&self, generation: Generation) -> impl Iterator<Item = &Name> {
        self.0.iter().filter(move |name| match name.readers {
            Readers::Only(own) => own != generation,
            Readers::Neither => false,
        })
    }

    /// Errors for the names that only the other generation has.
    pub(crate) fn obstacles(&self, generation: Generation) -> Vec<Finding> {
        Tally::by_message(self.foreign_to(generation).map(|name| {
            let message = format!("rocRoller of {generation} cannot read {}", name.text);
            GENERATION.at(name.path.clone(), message)
        }))
    }

    /// Warnings for the names that neither generation reads.
    pub(crate) fn unreadable(&self) -> Vec<Finding> {
        let names = self.0.iter().filter(|name| name.readers == Readers::Neither);
        Tally::by_message(names.map(|name| {
            let message = format!("rocRoller cannot read {}", name.text);
            UNREADABLE_NAME.at(name.path.clone(), message)
        }))
    }

    /// Warnings for the unreadable names, and for those of the other generation. The latter pass
    /// if the file had any, since the changes landed one by one and real files mix them.
    pub(crate) fn warnings(&self, generation: Generation) -> Vec<Finding> {
        let mut findings = self.unreadable();
        if !self.foreign_to(generation).any(|name| name.was_read) {
            for mut finding in self.obstacles(generation) {
                finding.severity = Severity::Warning;
                findings.push(finding);
            }
        }
        findings
    }
}
