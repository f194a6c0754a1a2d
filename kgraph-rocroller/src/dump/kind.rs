//! The kind of file of any of rocRoller's documents.

use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use kgraph_core::graph::OrderTable;
use kgraph_core::rules::{INCIDENCE, NEXT_INDEX, REPEATED_ID};
use kgraph_core::{
    Finding, NamedVariant, Path, ReadMapping, Value, ValueExt, WriteMapping, conform,
    conform_loaded, json_schema, oddities,
};
use kgraph_file::diff::{Changes, Comparison};
use kgraph_file::{
    Conversion, Document, Envelope, Error, Faults, FileError, Input, Kind, Quirks, Rewriter, Sign,
    Summary,
};
use serde::Serialize;

use super::stored::{Detail, Stored, StoredFile};
use crate::common_rules::ROUNDED_BITS;
use crate::generation::{Generation, GenerationError};

/// One of rocRoller's back ends is LLVM's writer, and the other writes E8M0 codes as raw bytes.
pub(crate) const QUIRKS: Quirks =
    Quirks { block_items_in_flow: true, raw_bytes: true, machine_written: true, ..Quirks::NONE };

/// An enum of operations, dimensions or edges that can be read and written. Deriving
/// `NamedVariant` is all that it takes.
pub trait Elements:
    NamedVariant + for<'de> ReadMapping<'de> + WriteMapping + Serialize + 'static
{
}

impl<T: NamedVariant + for<'de> ReadMapping<'de> + WriteMapping + Serialize + 'static> Elements
    for T
{
}

/// How rocRoller's files are checked and converted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Whether to apply the rules that hold for a graph only after rocRoller's last pass.
    pub lowered: bool,
    /// The rocRoller to write for, if not the one that the file is for.
    pub generation: Option<Generation>,
    /// Whether a graph is written with an `orderTable`, if not as it was read.
    pub order_table: Option<bool>,
}

/// What the rules about a document are given.
#[derive(Clone, Copy)]
pub(crate) struct Checking {
    pub(crate) lowered: bool,
    pub(crate) max_order_nodes: usize,
}

/// What is particular to one of rocRoller's documents. See [`Kind`] for the items that it has too.
pub(crate) trait Dump: Document + Serialize + 'static {
    const NAME: &str;
    const SIGNS: &[Sign];
    const ENVELOPE: Option<&Envelope> = None;
    const PARTS: &[&str] = &[];

    fn damage(_document: &Value) -> Option<Finding> {
        None
    }

    /// Where the document is in a file, if that has one.
    fn root(_file: &Value) -> Option<Path> {
        Some(Path::default())
    }

    /// The faults of its graphs' ids and incidences.
    fn id_faults(_stored: &Value) -> Vec<Finding> {
        Vec::new()
    }

    fn faults(&self, stored: &Stored<'_>, checking: Checking) -> Vec<Finding>;

    fn summary(&self) -> Result<Summary, Error>;

    fn compare(self, new: Self, changes: &mut Changes) -> Result<(), kgraph_core::Error>;

    /// Compares what is around the documents.
    fn compare_surroundings(_old: &str, _new: &str, _changes: &mut Changes) {}

    fn write_for(&mut self, generation: Generation) -> Result<(), GenerationError>;

    /// How each of its graphs is written.
    fn order_tables(&mut self) -> Vec<&mut OrderTable> {
        Vec::new()
    }
}

pub(crate) fn kind<T: Dump>(options: Options) -> Arc<dyn Kind> {
    Arc::new(DumpKind::<T> { options, has_deprecations: OnceLock::new(), document: PhantomData })
}

/// A summary whose text has rocRoller's own line for each operation.
pub(crate) fn summary(kind: &str, facts: &impl Serialize) -> Result<Summary, Error> {
    let mut summary = Summary::new(kind, facts)?;
    summary.text_key = "toString";
    summary.prefixes = &[("coordinates", "c")];
    Ok(summary)
}

struct DumpKind<T> {
    options: Options,
    has_deprecations: OnceLock<bool>,
    document: PhantomData<fn() -> T>,
}

impl<T: Dump> DumpKind<T> {
    /// Locates the faults that are found with the help of the untyped data.
    fn with_stored(
        input: &Input,
        detail: Detail,
        faults: impl FnOnce(&Stored<'_>) -> Vec<Finding>,
    ) -> Result<Faults, Error> {
        let file = StoredFile::read(input, detail)?;
        let Some(root) = T::root(&file.value) else { return Ok(Faults::default()) };
        let stored = file.part(root.clone());
        let mut findings = faults(&stored);
        findings.extend(rounded_bits(stored.value));
        Ok(input.locate(Finding::all_under(findings, &root)).into())
    }
}

impl<T: Dump> Kind for DumpKind<T> {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn schema(&self) -> Value {
        json_schema::<T>()
    }

    fn faults(&self, input: &Input) -> Result<Faults, Error> {
        let (document, is_odd) = oddities::watch(|| input.load_lossy::<T>());
        let document = document?;
        let needs_all =
            is_odd || *self.has_deprecations.get_or_init(oddities::has_deprecations::<T>);
        let max_order_nodes = input.limits().max_order_nodes;
        let checking = Checking { lowered: self.options.lowered, max_order_nodes };
        Self::with_stored(input, if needs_all { Detail::All } else { Detail::Tables }, |stored| {
            let mut findings = Vec::new();
            if stored.detail() == Detail::All {
                findings = conform_loaded::<T>(stored.value, input.scalars());
            }
            findings.extend(document.faults(stored, checking));
            findings
        })
    }

    fn load_faults(&self, input: &Input) -> Result<Faults, Error> {
        Self::with_stored(input, Detail::All, |stored| {
            let mut findings = conform::<T>(stored.value, input.scalars());
            // Each graph gives these again, with the prefix of its ids.
            let of_ids = [&REPEATED_ID, &NEXT_INDEX, &INCIDENCE];
            findings.retain(|finding| !of_ids.iter().any(|rule| finding.is(rule)));
            findings.extend(T::id_faults(stored.value));
            findings
        })
    }

    fn signs(&self) -> &[Sign] {
        T::SIGNS
    }

    fn damage(&self, document: &Value) -> Option<Finding> {
        T::damage(document)
    }

    fn quirks(&self) -> Quirks {
        QUIRKS
    }

    fn envelope(&self) -> Option<&'static Envelope> {
        T::ENVELOPE
    }

    fn parts(&self) -> &[&str] {
        T::PARTS
    }

    fn summary(&self, input: &Input) -> Result<Summary, Error> {
        input.load_lossy::<T>()?.summary()
    }

    fn diff(&self, old: &Input, new: &Input) -> Result<Comparison, FileError> {
        let before: T = old.load_lossy().map_err(|error| old.blame(error))?;
        let after: T = new.load_lossy().map_err(|error| new.blame(error))?;
        let mut changes = Changes::default();
        before.compare(after, &mut changes).map_err(|error| new.blame(error))?;
        if let (Some(old), Some(new)) = (old.surroundings(), new.surroundings()) {
            T::compare_surroundings(old, new, &mut changes);
        }
        Ok(changes.into_diff().into())
    }

    fn convert<'i>(&self, input: &'i Input, conversion: Conversion) -> Result<Rewriter<'i>, Error> {
        let mut document: T = input.load()?;
        if let Some(generation) = self.options.generation {
            let obstacles = |error: GenerationError| T::locate(input, error.findings);
            document.write_for(generation).map_err(obstacles).map_err(Error::Obstacles)?;
        }
        let mut is_changed = self.options.generation.is_some();
        for table in document.order_tables() {
            let had_table = *table != OrderTable::Omit;
            let is_wanted = self.options.order_table.unwrap_or(had_table);
            is_changed |= is_wanted != had_table;

            let limit = input.limits().max_order_nodes;
            *table = if is_wanted { OrderTable::UpTo(limit) } else { OrderTable::Omit };
        }
        if !is_changed {
            return Ok(input.unchanged_rewriter(document, conversion));
        }
        Ok(input.rewriter(document, conversion))
    }
}

/// Warns of the Raw32 literals that LLVM has written through a float.
fn rounded_bits(stored: &Value) -> Vec<Finding> {
    let message = "this Raw32 was written as a float of six digits, so its low bits are lost";
    let mut findings = Vec::new();
    stored.each_collection(|value, path| {
        if value["dataType"].as_str() == Some("Raw32")
            && value["value"].as_number().is_some_and(|number| number.is_f64())
        {
            findings.push(ROUNDED_BITS.at(path().join("value"), message));
        }
    });
    findings
}
