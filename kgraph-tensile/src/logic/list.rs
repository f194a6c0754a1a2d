//! The list layout. It is read by hand, since what its last items mean depends on the earlier ones.

use kgraph_core::{Mapping, Path, Read, Seed, UnknownKeys, Value, WithContext, Write};
use serde::de::{DeserializeSeed, Error, SeqAccess};
use serde::ser::{SerializeSeq, Serializer};

use super::contents::{Contents, LibraryType};
use super::file::{LEAST_ITEMS, Layout, LogicFile, Surplus};
use super::generation::Generation;
use super::optional::{Optional, ReadWith};
use super::parameters::Parameters;
use super::reading::{NameOr, NameOrSeed, Solutions};
use super::unquoted::{Unquoted, UnquotedOrder, plain};

/// The keys of the mapping layout that the list's items represent, as far as all generations agree.
const ITEMS: [&str; 11] = [
    "MinimumRequiredVersion",
    "ScheduleName",
    "ArchitectureName",
    "DeviceNames",
    "ProblemType",
    "Solutions",
    "IndexOrder",
    "ExactLogic",
    "RangeLogic",
    "TileSelectionIndices",
    "PerfMetric",
];
const CLASSIC_ITEMS: [&str; 3] = ["Fp16AltImpl", "LibraryType", "Fp16AltImplRound"];
const LITE_ITEMS: [&str; 2] = ["LibraryType", "DefaultSolution"];

#[derive(Mapping)]
#[kgraph(rename_all = "PascalCase")]
struct Version {
    minimum_required_version: String,
    #[kgraph(unknown)]
    unknown: UnknownKeys,
}

#[derive(Mapping)]
struct Hardware {
    #[kgraph(rename = "Architecture")]
    architecture: String,
    #[kgraph(rename = "CUCount", with = ReadWith<Unquoted<u32>>)]
    cu_count: Optional<u32>,
    #[kgraph(rename = "IsAPU")]
    is_apu: Optional<Value>,
    #[kgraph(unknown)]
    unknown: UnknownKeys,
}

impl LogicFile {
    /// The path in this file of the part that has this key in the mapping layout.
    pub(crate) fn path_of(&self, key: &str) -> Path {
        if self.layout == Layout::Mapping {
            return match self.matching.as_ref().and_then(|matching| matching.key_of(key)) {
                Some(key) => Path::new("Library").join(key),
                None => Path::new(key),
            };
        }
        match self.item_keys().position(|item| item == key) {
            Some(index) if key == "ArchitectureName" && self.has_hardware_mapping() => {
                Path::new(index).join("Architecture")
            }
            Some(index) => Path::new(index),
            None => Path::default(),
        }
    }

    fn item_keys(&self) -> impl Iterator<Item = &'static str> {
        let last: &[&str] = if self.has_classic_end() { &CLASSIC_ITEMS } else { &LITE_ITEMS };
        ITEMS.iter().chain(last).copied()
    }

    fn has_classic_end(&self) -> bool {
        self.surplus.has_classic_end || self.generation() == Generation::Classic
    }

    fn has_hardware_mapping(&self) -> bool {
        self.surplus.beside_architecture.is_some()
            || self.cu_count.get().is_some()
            || self.is_apu.get().is_some()
    }

    /// How many items the list layout has for known parts: up to the last one that is there.
    fn known_items(&self) -> usize {
        let keys: Vec<_> = self.item_keys().collect();
        let last = keys.iter().rposition(|key| self.has(key)).unwrap_or_default();
        LEAST_ITEMS.max(last + 1)
    }

    pub(crate) fn item_count(&self) -> usize {
        self.known_items() + self.surplus.items.len()
    }

    pub(super) fn read_list<'de, A: SeqAccess<'de>>(list: A) -> Result<Self, A::Error> {
        let mut items = Items { list, count: 0, has_ended: false };
        let mut contents = Contents::default();
        let mut surplus = Surplus::default();

        let version: Version = items.required()?;
        contents.minimum_required_version = version.minimum_required_version;
        surplus.beside_version = version.unknown;
        contents.schedule_name = items.required()?;
        let expecting = "an architecture's name, or a mapping with an `Architecture`";
        let mapping = Seed::<Hardware, _>::new(&());
        match items.required_with(NameOrSeed { mapping, expecting })? {
            NameOr::Name(name) => contents.architecture_name = name,
            NameOr::Mapping(hardware) => {
                contents.architecture_name = hardware.architecture;
                contents.cu_count = hardware.cu_count;
                contents.is_apu = hardware.is_apu;
                surplus.beside_architecture = Some(hardware.unknown);
            }
        }
        contents.device_names = items.required()?;
        contents.problem_type = items.required()?;
        contents.solutions = items.required_with(Solutions)?;
        contents.index_order = items.required::<UnquotedOrder>()?.map(plain);
        contents.table = items.required()?;
        contents.range_logic = items.required()?;
        contents.tile_selection_indices = items.optional()?;
        contents.perf_metric = items.optional()?;
        if contents.generation() == Generation::Classic {
            contents.fp16_alt_impl = items.optional()?;
            contents.library_type = items.optional()?;
            contents.fp16_alt_impl_round = items.optional()?;
        } else {
            contents.library_type = items.optional()?;
            // In 2024 upstream does not look at this item, so it may be anything.
            match items.next::<Value>()? {
                Some(Value::Null) => contents.default_solution = Optional::Null,
                Some(defaults @ Value::Mapping(_)) => {
                    let defaults = Parameters::read(&defaults, &()).map_err(Error::custom)?;
                    contents.default_solution = Optional::Given(defaults);
                }
                Some(Value::String(name)) if contents.library_type == Optional::Null => {
                    surplus.has_classic_end = true;
                    contents.library_type = Optional::Given(
                        LibraryType::read(&Value::String(name), &()).map_err(Error::custom)?,
                    );
                    contents.fp16_alt_impl_round = items.optional()?;
                }
                other => surplus.items.extend(other),
            }
        }
        while let Some(item) = items.next()? {
            surplus.items.push(item);
        }
        let mut file = Self::new(Layout::List, contents);
        file.surplus = surplus;
        Ok(file)
    }

    pub(super) fn write_list<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.library.get().is_some() || !self.unknown.is_empty() {
            let message = "the list layout has no place for a `Library` or for unknown keys";
            return Err(serde::ser::Error::custom(message));
        }
        if self.has_classic_end() && self.default_solution.get().is_some() {
            let message = "a classic list has no place for a `DefaultSolution`";
            return Err(serde::ser::Error::custom(message));
        }
        let mut list = serializer.serialize_seq(Some(self.item_count()))?;
        for key in self.item_keys().take(self.known_items()) {
            match key {
                "MinimumRequiredVersion" => list.serialize_element(&Version {
                    minimum_required_version: self.minimum_required_version.clone(),
                    unknown: self.surplus.beside_version.clone(),
                }),
                "ScheduleName" => list.serialize_element(&self.schedule_name),
                "ArchitectureName" if self.has_hardware_mapping() => {
                    list.serialize_element(&Hardware {
                        architecture: self.architecture_name.clone(),
                        cu_count: self.cu_count,
                        is_apu: self.is_apu.clone(),
                        unknown: self.surplus.beside_architecture.clone().unwrap_or_default(),
                    })
                }
                "ArchitectureName" => list.serialize_element(&self.architecture_name),
                "DeviceNames" => write_item(&mut list, &self.device_names),
                "ProblemType" => write_item(&mut list, &self.problem_type),
                "Solutions" => write_item(&mut list, &self.solutions),
                "IndexOrder" => write_item(&mut list, &self.index_order),
                "ExactLogic" => write_item(&mut list, &self.table),
                "RangeLogic" => write_item(&mut list, &self.range_logic),
                "TileSelectionIndices" => write_item(&mut list, &self.tile_selection_indices),
                "PerfMetric" => write_item(&mut list, &self.perf_metric),
                "LibraryType" => write_item(&mut list, &self.library_type),
                "DefaultSolution" => write_item(&mut list, &self.default_solution),
                "Fp16AltImpl" => write_item(&mut list, &self.fp16_alt_impl),
                _ => write_item(&mut list, &self.fp16_alt_impl_round),
            }?;
        }
        for item in &self.surplus.items {
            list.serialize_element(item)?;
        }
        list.end()
    }
}

fn write_item<L: SerializeSeq>(list: &mut L, item: &impl Write) -> Result<(), L::Error> {
    list.serialize_element(&WithContext(item, &()))
}

struct Items<A> {
    list: A,
    count: usize,
    has_ended: bool,
}

impl<'de, A: SeqAccess<'de>> Items<A> {
    fn next<T: Read<'de>>(&mut self) -> Result<Option<T>, A::Error> {
        self.next_with(Seed::new(&()))
    }

    #[inline(never)]
    fn next_with<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        if self.has_ended {
            return Ok(None);
        }
        let item = self.list.next_element_seed(seed)?;
        self.has_ended = item.is_none();
        self.count += usize::from(item.is_some());
        Ok(item)
    }

    fn required<T: Read<'de>>(&mut self) -> Result<T, A::Error> {
        self.required_with(Seed::new(&()))
    }

    fn required_with<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.next_with(seed)?.ok_or_else(|| Error::invalid_length(self.count, &"at least 9 items"))
    }

    fn optional<T: Read<'de>>(&mut self) -> Result<Optional<T>, A::Error> {
        Ok(self.next()?.unwrap_or_default())
    }
}
