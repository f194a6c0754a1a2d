//! The faults of a logic file. An error is something that upstream cannot build, or builds wrongly.

mod across_files;
mod declared;
pub(crate) mod entries;
mod report;
mod schedules;
mod solutions;
mod table;

pub(crate) use across_files::{Claims, EarlierFiles};
use kgraph_core::text::{abridged, unknown_name};
use kgraph_core::{EnumCase, Finding, Path, Value};
use report::Report;

use super::{Generation, LibraryType, LogicFile, Position, data_types};
use crate::rules;

impl LogicFile {
    /// Every error, and the warnings. Where a rule has many warnings, the tenth counts the rest.
    pub fn check(&self) -> Vec<Finding> {
        let mut checker =
            Checker { file: self, generation: self.generation(), report: Report::default() };
        checker.architecture();
        checker.schedule();
        checker.library_type();
        checker.keys_of_library();
        checker.problem_type();
        checker.solutions();
        checker.table();
        checker.trees();
        checker.report.into_findings()
    }

    /// The first number of the problem type that is in quotes. Tensile then builds something else
    /// than was meant, or nothing, so there is no saying what the file is for.
    pub(crate) fn first_quoted_number(&self) -> Option<Finding> {
        self.problem_type.iter().find_map(|(key, value)| {
            let message = declared::quoted_number(key, value)?;
            Some(rules::QUOTED_NUMBER.at(self.path_of("ProblemType").join(key), message))
        })
    }
}

struct Checker<'a> {
    file: &'a LogicFile,
    generation: Generation,
    report: Report,
}

impl Checker<'_> {
    fn architecture(&mut self) {
        let name = &self.file.architecture_name;
        if !is_gfx(name) && name != "fallback" {
            let message = format!(
                "`{}` is no architecture; expected one like `gfx942`, or `fallback`",
                abridged(name)
            );
            self.report.error(
                &rules::UNKNOWN_ARCHITECTURE,
                self.file.path_of("ArchitectureName"),
                message,
            );
        }
    }

    fn library_type(&mut self) {
        let is_lite = self.generation != Generation::Classic;
        let message = match self.file.library_type.get() {
            None if is_lite => {
                "TensileLite needs a library type, such as `Equality` or `GridBased`".into()
            }
            Some(LibraryType::Unknown(name)) => {
                unknown_name("library type", name.as_str(), LibraryType::NAMES)
            }
            Some(name @ (LibraryType::FreeSize | LibraryType::Prediction | LibraryType::Range)) if !is_lite => {
                format!("only TensileLite has the library type `{name}`")
            }
            // Loading has put the distance in its place, if the file has one.
            Some(LibraryType::Matching) => {
                "the library type `Matching` needs the mapping layout, and a `Library` with a `table`".into()
            }
            Some(name) if is_model(name) && self.file.library.get().is_none() => {
                format!("the library type `{name}` needs the mapping layout and a `Library`")
            }
            _ => return,
        };
        self.report.error(&rules::UNKNOWN_LIBRARY_TYPE, self.file.path_of("LibraryType"), message);
    }

    fn keys_of_library(&mut self) {
        let Some(matching) = &self.file.matching else { return };
        for top_level_key in ["IndexOrder", "LibraryType"] {
            if let Some(key) =
                matching.key_of(top_level_key).filter(|_| !self.file.has(top_level_key))
            {
                let message = format!("missing key `{key}`, which Tensile needs");
                self.report.warn(&rules::MISSING_KEY, || (Path::new("Library"), message));
            }
        }
    }

    fn problem_type(&mut self) {
        let path = self.file.path_of("ProblemType");
        if self.file.problem_type.get("DataType").is_none() {
            self.report.error(
                &rules::UNKNOWN_DATA_TYPE,
                path.clone(),
                "the problem type has no `DataType`".into(),
            );
        }
        for (key, value) in self.file.problem_type.iter() {
            self.problem_key(key, value, || path.join(key));
        }
    }

    /// Returns whether the value can be taken at its word.
    fn problem_key(&mut self, key: &str, value: &Value, path: impl Fn() -> Path) -> bool {
        if data_types::holds_codes(key) {
            return self.codes(key, value, path);
        }
        if let Some(message) = declared::quoted_number(key, value) {
            self.report.error(&rules::QUOTED_NUMBER, path(), message);
            return false;
        }
        self.declared_type(key, value, path);
        true
    }

    /// Returns whether all codes under this key are known.
    fn codes(&mut self, key: &str, value: &Value, path: impl Fn() -> Path) -> bool {
        if value.is_null() {
            return true;
        }
        let list = value.as_sequence().filter(|_| key.ends_with("List"));
        let mut are_known = true;
        for (place, code) in
            list.map_or(std::slice::from_ref(value), Vec::as_slice).iter().enumerate()
        {
            if let Some(message) = self.fault_of_code(code) {
                let path = if list.is_some() { path().join(place) } else { path() };
                self.report.error(&rules::UNKNOWN_DATA_TYPE, path, message);
                are_known = false;
            }
        }
        are_known
    }

    fn fault_of_code(&self, code: &Value) -> Option<String> {
        let tensile =
            if self.generation == Generation::Classic { "Tensile" } else { "TensileLite" };
        if self.generation.data_type_of(code).is_none() {
            return Some(format!("{tensile} has no data type `{}`", abridged(&code.to_string())));
        }
        let quoted: usize = code.as_str()?.parse().ok()?;
        Some(format!("the code {quoted} is in quotes, so {tensile} takes it for a name"))
    }

    fn reference(&mut self, position: Position, path: impl FnOnce() -> Path) {
        let count = self.file.solutions.len();
        if position.within(count).is_some() {
            return;
        }
        let message = match count {
            0 => format!("there is no solution {position}: the list is empty"),
            _ if position.0 < 0 => {
                format!("{position} is negative; upstream would count from the end")
            }
            _ => format!("there is no solution at position {position}: the last is {}", count - 1),
        };
        self.report.error(&rules::DANGLING_REFERENCE, path(), message);
    }

    fn trees(&mut self) {
        for (path, position) in self.file.tree_references() {
            self.reference(position, || Path([Path::new("Library").0, path.0].concat()));
        }
    }
}

fn is_gfx(name: &str) -> bool {
    name.strip_prefix("gfx")
        .is_some_and(|number| number.starts_with(|first: char| first.is_ascii_digit()))
}

/// Whether the file has a `Library` in place of a table.
fn is_model(library_type: &LibraryType) -> bool {
    use LibraryType::{DecisionTree, MLPClassification, Matching};
    matches!(library_type, DecisionTree | MLPClassification | Matching)
}
