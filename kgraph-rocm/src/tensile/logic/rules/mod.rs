//! The faults of a logic file. An error is something that upstream cannot build, or builds wrongly.

mod declared;
mod report;
mod solutions;

use foldhash::{HashMap, HashMapExt};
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
        checker.library_type();
        checker.problem_type();
        checker.solutions();
        checker.table();
        checker.trees();
        checker.report.into_findings()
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
        let is_gfx = name
            .strip_prefix("gfx")
            .is_some_and(|number| number.starts_with(|first: char| first.is_ascii_digit()));
        if !is_gfx && name != "fallback" {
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
            Some(name @ (LibraryType::FreeSize | LibraryType::Prediction)) if !is_lite => {
                format!("only TensileLite has the library type `{name}`")
            }
            Some(name) if is_model(name) && self.file.library.get().is_none() => {
                format!("the library type `{name}` needs the mapping layout and a `Library`")
            }
            _ => return,
        };
        self.report.error(&rules::UNKNOWN_LIBRARY_TYPE, self.file.path_of("LibraryType"), message);
    }

    fn problem_type(&mut self) {
        let path = self.file.path_of("ProblemType");
        for (key, value) in self.file.problem_type.iter() {
            self.codes(key, value, || path.join(key));
            self.declared_type(key, value, || path.join(key));
        }
        for key in self.file.problem().keys_with_quoted_numbers() {
            // A code in quotes is an error, and has been reported.
            if !data_types::holds_codes(key) {
                self.report.warn(&rules::QUOTED_NUMBER, || {
                    let message = format!("`{}` has a number in quotes", abridged(key));
                    (path.join(key), message)
                });
            }
        }
    }

    /// Returns whether all codes under this key are known.
    fn codes(&mut self, key: &str, value: &Value, path: impl Fn() -> Path) -> bool {
        if !data_types::holds_codes(key) || value.is_null() {
            return true;
        }
        let list = value.as_list().filter(|_| key.ends_with("List"));
        let mut are_known = true;
        for (place, code) in list.unwrap_or(std::slice::from_ref(value)).iter().enumerate() {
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

    fn table(&mut self) {
        let file = self.file;
        let library_type = file.library_type();
        // These offer all solutions, and upstream does not look at the table.
        if matches!(library_type, LibraryType::FreeSize | LibraryType::Prediction) {
            return;
        }
        let path = file.path_of("ExactLogic");
        let is_needed = file.library.get().is_none()
            && !is_model(&library_type)
            && !matches!(library_type, LibraryType::Unknown(_));
        if is_needed && file.table.get().is_none() {
            let message = format!("the library type `{library_type}` needs a table of sizes");
            self.report.error(&rules::MISSING_TABLE, path.clone(), message);
        }
        self.rows(&path);
        if self.generation != Generation::Classic {
            self.repeated_sizes(&path);
        }
        self.unused_solutions();
    }

    fn rows(&mut self, table: &Path) {
        let file = self.file;
        let least = file.index_order.get().map_or(0, Vec::len);
        for (place, row) in file.rows().iter().enumerate() {
            if row.sizes.len() < least {
                let message = format!(
                    "this row has {} sizes, and the index order has {least}",
                    row.sizes.len()
                );
                self.report.error(&rules::SHORT_SIZE, table.join(place).join(0), message);
            }
            self.reference(row.choice.solution, || table.join(place).join(1).join(0));
            if row.choice.speed.as_number().is_none() {
                let speed = abridged(&row.choice.speed.to_string());
                let message = format!("the speed `{speed}` is not a number");
                self.report.error(&rules::SPEED, table.join(place).join(1).join(1), message);
            }
        }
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

    fn repeated_sizes(&mut self, table: &Path) {
        let rows = self.file.rows();
        let mut firsts = HashMap::with_capacity(rows.len());
        for (place, row) in rows.iter().enumerate() {
            let first = *firsts.entry(&row.sizes[..]).or_insert(place);
            if first != place {
                self.report.warn(&rules::REPEATED_SIZE, || {
                    let sizes = abridged(&format!("{:?}", row.sizes));
                    (table.join(place).join(0), format!("row {first} has the size {sizes} too"))
                });
            }
        }
    }

    fn unused_solutions(&mut self) {
        let file = self.file;
        let has_other_users =
            file.range_logic.get().is_some() || file.tile_selection_indices.get().is_some();
        if file.rows().is_empty() || has_other_users {
            return;
        }
        let mut is_used = vec![false; file.solutions.len()];
        for row in file.rows() {
            if let Some(place) = row.choice.solution.within(is_used.len()) {
                is_used[place] = true;
            }
        }
        for place in (0..is_used.len()).filter(|&place| !is_used[place]) {
            self.report.warn(&rules::UNREFERENCED_SOLUTION, || {
                let message = format!("no row names the solution at position {place}");
                (file.path_of("Solutions").join(place), message)
            });
        }
    }

    fn trees(&mut self) {
        for (path, position) in self.file.tree_references() {
            self.reference(position, || Path([Path::of("Library").0, path.0].concat()));
        }
    }
}

/// Whether the file has a `Library` in place of a table.
fn is_model(library_type: &LibraryType) -> bool {
    use LibraryType::{DecisionTree, MLPClassification, Matching};
    matches!(library_type, DecisionTree | MLPClassification | Matching)
}
