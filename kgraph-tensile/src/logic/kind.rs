//! Logic files, as a kind of file.

use kgraph_core::text::nearest;
use kgraph_core::{Finding, Path, Value, ValueExt, json_schema};
use kgraph_file::diff::Comparison;
use kgraph_file::rules::INVALID_VALUE;
use kgraph_file::{
    Conversion, Diagnostic, Document, Error, Faults, FileError, Fixed, Format, Input, Kind, Quirks,
    Rewriter, Sign, Summary, damage,
};

use super::file::LogicFile;
use super::fix::FIXABLE;
use super::retune::Retune;
use super::rules::across_files::{Claims, EarlierFiles};
use super::salvage::salvage;
use super::summary::LogicSummary;

const VERSION: &str = "MinimumRequiredVersion";

impl Document for LogicFile {
    const QUIRKS: Quirks = Quirks { repeated_keys: true, ..Quirks::NONE };

    fn load(input: &Input) -> Result<Self, Error> {
        let read = input.read::<Self>();
        let mut file =
            read.map_err(|error| fault_within_library(input, &error).unwrap_or(error))?;
        if input.format() == Format::Yaml {
            file.original = input.text().map(Into::into);
        }
        Ok(file)
    }
}

/// A table within `Library` is read after the rest, when its positions are no longer known.
fn fault_within_library(input: &Input, error: &Error) -> Option<Error> {
    let finding = &error.diagnostics().first()?.finding;
    if !finding.is(&INVALID_VALUE) || !finding.path.is_root() {
        return None;
    }
    let findings = salvage(input.value().ok()?).findings;
    Some(input.error(findings.into_iter().find(Finding::is_error)?))
}

/// Loads a file for an answer that says what problem it solves.
pub(crate) fn load_with_clear_problem(input: &Input) -> Result<LogicFile, Error> {
    let file: LogicFile = input.load()?;
    match file.first_quoted_number() {
        Some(finding) => Err(input.error(finding)),
        None => Ok(file),
    }
}

/// The kind `logic`: files that hold a [`LogicFile`].
pub(crate) struct LogicFiles;

impl Kind for LogicFiles {
    fn name(&self) -> &'static str {
        "logic"
    }

    fn schema(&self) -> Value {
        json_schema::<LogicFile>()
    }

    fn faults(&self, input: &Input) -> Result<Faults, Error> {
        // It is only read, since loading would let a repeated key pass.
        let file: LogicFile = input.read()?;
        Ok(with_claims(input, file.check(), Some(&file)))
    }

    fn load_faults(&self, input: &Input) -> Result<Faults, Error> {
        let salvaged = salvage(input.value()?);
        Ok(with_claims(input, salvaged.findings, salvaged.file.as_ref()))
    }

    fn fix<'i>(
        &self,
        input: &'i Input,
        found: &[Diagnostic],
        conversion: Conversion,
    ) -> Result<Option<Fixed<'i>>, Error> {
        let mut rules = FIXABLE.to_vec();
        rules.retain(|rule| found.iter().any(|diagnostic| diagnostic.finding.is(rule)));
        if rules.is_empty() {
            return Ok(None);
        }
        // The check has said why a file does not load.
        let Ok(mut file) = input.load::<LogicFile>() else { return Ok(None) };
        let fixes = file.fix_rules(&rules);
        if fixes.is_empty() {
            return Ok(None);
        }
        Ok(Some(Fixed { fixes, rewriter: input.rewriter(file, conversion) }))
    }

    fn signs(&self) -> &[Sign] {
        &[
            // Tensile's configurations have keys of only one of these lists. `Library` comes early
            // among sorted keys, and is too long to skip.
            Sign::Keys(&[
                &["ScheduleName", "ArchitectureName"],
                &[VERSION, "Solutions", "Library"],
            ]),
            // A benchmark's solutions start with a version too, but go on with a mapping.
            Sign::List(VERSION),
        ]
    }

    fn damage(&self, document: &Value) -> Option<Finding> {
        let keys = [
            "ScheduleName",
            "ArchitectureName",
            "DeviceNames",
            "Solutions",
            "IndexOrder",
            "ExactLogic",
        ];
        match document.as_sequence() {
            Some(items) => damaged_list(items),
            None => damage::by_keys(document, "a logic file", &keys, |_, _| true),
        }
    }

    fn quirks(&self) -> Quirks {
        LogicFile::QUIRKS
    }

    fn summary(&self, input: &Input) -> Result<Summary, Error> {
        let facts = LogicSummary::new(&load_with_clear_problem(input)?);
        Ok(Summary::new(self.name(), &facts)?.with_text(facts))
    }

    fn diff(&self, old: &Input, new: &Input) -> Result<Comparison, FileError> {
        let before = old.load().map_err(|error| old.blame(error))?;
        let after = new.load().map_err(|error| new.blame(error))?;
        Ok(Retune::between(&before, &after).into())
    }

    fn convert<'i>(&self, input: &'i Input, conversion: Conversion) -> Result<Rewriter<'i>, Error> {
        // Only YAML has a style to keep. Untyped, the others keep even the order of the root's keys.
        if conversion.format != Format::Yaml {
            return input.untyped_rewriter(conversion);
        }
        input.typed_rewriter::<LogicFile>(conversion)
    }
}

/// The findings, and the rules that compare the file with others.
fn with_claims(input: &Input, findings: Vec<Finding>, file: Option<&LogicFile>) -> Faults {
    let faults = Faults::from(input.locate(findings));
    let Some(file) = file else { return faults };
    let claims = Claims::new(input.path(), file);
    faults.across_files(|earlier| earlier.with(|files: &mut EarlierFiles| files.add(claims)))
}

/// In the list layout a version comes first, then a name, and the problem type is the fifth item.
fn damaged_list(items: &[Value]) -> Option<Finding> {
    let first = items.first()?;
    let first_keys = first.entries().filter_map(|(key, _)| key.as_str());
    let version_key = nearest(VERSION, first_keys);
    let is_cut_short = version_key.is_some() && items.len() == 1;
    let has_problem_type =
        items.iter().take(8).any(is_problem_type) && items.iter().any(Value::is_sequence);
    let has_name =
        version_key.is_some() && matches!(items.get(1), Some(Value::String(_) | Value::Number(_)));
    if !(is_cut_short || has_problem_type || has_name) {
        return None;
    }
    let (index, cause) = match version_key {
        None => (0, format!("its first item is not `{{{VERSION}: ...}}`")),
        Some(VERSION) if is_cut_short => (0, "it ends after its first item".to_owned()),
        Some(VERSION) => (1, "its second item is not a schedule's name".to_owned()),
        Some(misspelt) => (0, format!("its first key is `{misspelt}`, and not `{VERSION}`")),
    };
    Some(damage::finding(Path::new(index), "a logic file", &cause))
}

fn is_problem_type(item: &Value) -> bool {
    let keys = ["OperationType", "DataType", "TransposeA", "TransposeB", "IndexAssignmentsA"];
    keys.iter().filter(|key| item.get(**key).is_some()).count() >= 2
}
