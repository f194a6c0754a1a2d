//! A whole logic file, in either layout.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use educe::Educe;
use kgraph_core::description::{Description, Link, Shape};
use kgraph_core::{Describe, EnumCase, Mapping, UnknownKeys, Value, signal};
use kgraph_file::{Limits, PyYamlStyle};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use super::contents::Contents;
use super::matching::Matching;

/// How the parts of a logic file are arranged.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, EnumCase)]
#[kgraph(rename_all = "lowercase")]
pub enum Layout {
    /// By position. It cannot hold a `Library` or unknown keys.
    #[default]
    List,
    /// By key.
    Mapping,
}

/// A logic file of either layout and any generation. It dereferences to its [`Contents`].
#[derive(Clone, Default, Educe)]
#[educe(Debug, Deref, DerefMut, PartialEq)]
pub struct LogicFile {
    /// How it is written.
    pub layout: Layout,
    /// What it holds.
    #[educe(Deref, DerefMut)]
    pub contents: Contents,
    pub(crate) surplus: Surplus,
    /// Set if it was read from a mapping that has its table within `Library`.
    pub(crate) matching: Option<Matching>,
    /// The YAML that it was loaded from, whose spelling it keeps. That does not count for equality.
    #[educe(Debug(ignore), PartialEq(ignore))]
    pub(super) original: Option<Arc<str>>,
}

impl LogicFile {
    /// Makes a file.
    pub fn new(layout: Layout, contents: Contents) -> Self {
        Self { layout, contents, ..Self::default() }
    }

    /// The file as YAML in PyYAML's style. If it was loaded from YAML, all that has not changed
    /// keeps its lines.
    pub fn to_yaml(&self) -> Result<String, kgraph_yaml::Error> {
        self.style().to_yaml(self, Limits::default())
    }

    fn style(&self) -> PyYamlStyle<'_> {
        PyYamlStyle { original: self.original.as_deref().map(Cow::Borrowed) }
    }

    /// The contents as the mapping layout has them.
    fn as_mapping(&self) -> Result<Cow<'_, Contents>, kgraph_core::value::Error> {
        match &self.matching {
            Some(matching) if self.library.get().is_none() => {
                matching.pack(&self.contents).map(Cow::Owned)
            }
            _ => Ok(Cow::Borrowed(&self.contents)),
        }
    }

    /// Each key of the mapping layout that is written in it.
    pub(crate) fn keys(&self) -> Vec<String> {
        let contents = self.as_mapping().unwrap_or(Cow::Borrowed(&self.contents));
        let known = Contents::KEYS.iter().filter(|key| contents.has(key)).map(|&key| key.into());
        known.chain(self.unknown.iter().map(|(key, _)| key.to_string())).collect()
    }
}

impl Contents {
    pub(super) fn has(&self, key: &str) -> bool {
        let is_absent = match key {
            "CUCount" => self.cu_count.is_absent(),
            "IsAPU" => self.is_apu.is_absent(),
            "DeviceNames" => self.device_names.is_absent(),
            "DefaultSolution" => self.default_solution.is_absent(),
            "IndexOrder" => self.index_order.is_absent(),
            "ExactLogic" => self.table.is_absent(),
            "RangeLogic" => self.range_logic.is_absent(),
            "TileSelectionIndices" => self.tile_selection_indices.is_absent(),
            "PerfMetric" => self.perf_metric.is_absent(),
            "LibraryType" => self.library_type.is_absent(),
            "Library" => self.library.is_absent(),
            "Fp16AltImpl" => self.fp16_alt_impl.is_absent(),
            "Fp16AltImplRound" => self.fp16_alt_impl_round.is_absent(),
            _ => false,
        };
        !is_absent
    }
}

impl<'de> Deserialize<'de> for LogicFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct EitherLayout;

        impl<'de> Visitor<'de> for EitherLayout {
            type Value = LogicFile;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a logic file, which is a list or a mapping")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<LogicFile, A::Error> {
                LogicFile::read_list(list)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<LogicFile, A::Error> {
                let mut contents = Contents::deserialize(MapAccessDeserializer::new(map))?;
                let matching = Matching::unpack(&mut contents)
                    .map_err(|why| serde::de::Error::custom(format!("in `Library`: {why}")))?;
                Ok(LogicFile { matching, ..LogicFile::new(Layout::Mapping, contents) })
            }
        }

        deserializer.deserialize_any(EitherLayout)
    }
}

impl Serialize for LogicFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if PyYamlStyle::is_asked::<S>() {
            return self.style().answer(serializer);
        }
        match self.layout {
            Layout::List => signal::write(signal::OWN_STYLE, &AsList(self), serializer),
            Layout::Mapping => {
                self.as_mapping().map_err(serde::ser::Error::custom)?.serialize(serializer)
            }
        }
    }
}

struct AsList<'a>(&'a LogicFile);

impl Serialize for AsList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write_list(serializer)
    }
}

impl Describe for LogicFile {
    fn describe() -> Description {
        fn items() -> Description {
            Description::new(Shape::List { item: Value::describe, min: LEAST_ITEMS, max: None })
        }

        let shape = Shape::OneOf(const { &[items as Link, Contents::describe] });
        Description::named::<Self>(
            "LogicFile",
            "A Tensile logic file, as a list or a mapping.",
            shape,
        )
    }
}

/// Upstream refuses a list with fewer items.
pub(crate) const LEAST_ITEMS: usize = 9;

/// What a list has besides its contents.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Surplus {
    pub(crate) beside_version: UnknownKeys,
    /// `None` if the architecture stood alone.
    pub(crate) beside_architecture: Option<UnknownKeys>,
    pub(crate) items: Vec<Value>,
    /// Until 2023, TensileLite had the library type where classic Tensile has it.
    pub(super) has_classic_end: bool,
}
