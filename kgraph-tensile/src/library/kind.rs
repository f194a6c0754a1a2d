//! A solution library in a file.

use foldhash::HashSet;
use kgraph_core::text::abridged;
use kgraph_core::{
    Finding, Path, Severity, Tally, Value, ValueExt, conform, conform_loaded, json_schema, oddities,
};
use kgraph_file::diff::Comparison;
use kgraph_file::{
    Conversion, Diagnostic, Document, Error, Faults, FileError, Format, Input, Kind, Quirks,
    Rewriter, Sign, Summary, damage,
};

use super::document::{SolutionLibrary, StoredLibrary};
use super::rules::entries::{NULL, PLACEHOLDER};
use super::shards::Shards;
use super::summary::LibrarySummary;
use super::tree::LibraryKind;
use super::{generations, indexed};
use crate::logic::retune::Retune;

impl Document for SolutionLibrary {
    const QUIRKS: Quirks = Quirks { typed_scalars: true, ..Quirks::NONE };

    fn load(input: &Input) -> Result<Self, Error> {
        let stored: StoredLibrary = input.read()?;
        stored.expand(input.limits().max_depth).map_err(|fault| input.error(fault))
    }

    fn untyped(input: &Input) -> Result<Value, Error> {
        Ok(indexed::unpack_untyped(input.value()?, input.limits().max_depth))
    }

    fn locate(input: &Input, findings: Vec<Finding>) -> Vec<Diagnostic> {
        let mut diagnostics = input.locate(findings);
        if input.format() == Format::MessagePack {
            indexed::locate_in_blob(input.bytes(), &mut diagnostics);
        }
        diagnostics
    }
}

/// The kind `tensile`: files that hold a [`SolutionLibrary`].
pub(crate) struct Libraries;

impl Kind for Libraries {
    fn name(&self) -> &'static str {
        "tensile"
    }

    fn schema(&self) -> Value {
        json_schema::<SolutionLibrary>()
    }

    fn faults(&self, input: &Input) -> Result<Faults, Error> {
        let (library, is_odd) = oddities::watch(|| input.load::<SolutionLibrary>());
        let library = library?;
        let mut findings = Vec::new();
        // Whole trees of these are checked, and few have anything that only untyped data shows.
        if !input.is_literal() || is_odd {
            let stored = SolutionLibrary::untyped(input)?;
            findings.extend(conform_loaded::<SolutionLibrary>(&stored, input.scalars()));
            findings.extend(nulls(&stored));
        }
        findings.extend(library.check());
        findings.extend(generations::missing_keys(&library));
        findings.extend(Finding::all_under(shard_faults(&library, input), &Path::new("library")));
        Ok(SolutionLibrary::locate(input, findings).into())
    }

    fn load_faults(&self, input: &Input) -> Result<Faults, Error> {
        // The blob is left to the loader, which knows the limits.
        let findings = conform::<StoredLibrary>(&SolutionLibrary::untyped(input)?, input.scalars());
        Ok(SolutionLibrary::locate(input, findings).into())
    }

    fn signs(&self) -> &[Sign] {
        // Other documents have a `library` or `solutions` too.
        &[
            Sign::Keys(&[&["solutions_blob"]]),
            Sign::Nested {
                outer: &["library"],
                inner: &["rows", "map", "table", "distance", "index", "indices", "trees", "type"],
            },
            Sign::Nested {
                outer: &["solutions"],
                inner: &["debugKernel", "hardwarePredicate", "problemPredicate", "sizeMapping"],
            },
        ]
    }

    fn damage(&self, document: &Value) -> Option<Finding> {
        damage::by_keys(document, "a solution library", &["solutions", "library"], |_, _| true)
    }

    fn quirks(&self) -> Quirks {
        SolutionLibrary::QUIRKS
    }

    fn summary(&self, input: &Input) -> Result<Summary, Error> {
        Summary::new(self.name(), &LibrarySummary::new(&input.load()?))
    }

    fn diff(&self, old: &Input, new: &Input) -> Result<Comparison, FileError> {
        let before = old.load().map_err(|error| old.blame(error))?;
        let after = new.load().map_err(|error| new.blame(error))?;
        Ok(Retune::between_libraries(before, after).map_err(|error| new.blame(error))?.into())
    }

    fn convert<'i>(&self, input: &'i Input, conversion: Conversion) -> Result<Rewriter<'i>, Error> {
        input.typed_rewriter::<SolutionLibrary>(conversion)
    }
}

/// Warns once of the keys that are null.
fn nulls(stored: &Value) -> Vec<Finding> {
    let message = "Tensile has no null: under a known key it counts as absent or empty";
    let mut tally = Tally::default();
    stored.each_collection(|value, path| {
        for (key, _) in value.entries().filter(|(_, value)| value.is_null()) {
            tally.add((), |()| NULL.at(path().join(&*key.key_text()), message));
        }
    });
    tally.into_findings()
}

/// The placeholders whose files do not load, have errors or repeat an index.
fn shard_faults(parent: &SolutionLibrary, input: &Input) -> Vec<Finding> {
    let indices_of = |library: &SolutionLibrary| -> HashSet<_> {
        library.solutions().iter().map(|solution| solution.index).collect()
    };
    let shards = Shards::new(input);
    let mut findings = Vec::new();
    let mut opened = HashSet::default();
    let mut indices = indices_of(parent);
    parent.library.walk(|library, path, _| {
        let LibraryKind::Placeholder { value: name } = &library.kind else { return };
        if !opened.insert(name.as_str()) {
            return;
        }
        let mut report = |severity, fault: String| {
            let message = format!("the shard `{}` {fault}", abridged(name));
            findings.push(PLACEHOLDER.at(path.join("value"), message).with_severity(severity));
        };
        let shard: SolutionLibrary = match shards.open(name).and_then(|shard| shard.load()) {
            Ok(shard) => shard,
            Err(why) => return report(Severity::Error, format!("does not load: {why}")),
        };
        if let Some(error) = shard.check().into_iter().find(Finding::is_error) {
            report(Severity::Error, format!("is faulty: {error}"));
        }
        if let Some(index) = indices_of(&shard).into_iter().filter(|it| !indices.insert(*it)).min()
        {
            report(
                Severity::Warning,
                format!("repeats the solution index {index} of another file"),
            );
        }
    });
    findings
}
