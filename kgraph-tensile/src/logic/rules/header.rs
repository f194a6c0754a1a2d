//! The faults of the architecture, the library type, the problem type and a model.

use kgraph_core::text::{abridged, unknown_name};
use kgraph_core::{EnumCase, Path, Value};
use kgraph_file::rules::MISSING_KEY;

use super::checker::{Checker, is_gfx, is_model};
use super::declared;
use super::entries::{
    QUOTED_NUMBER, UNKNOWN_ARCHITECTURE, UNKNOWN_DATA_TYPE, UNKNOWN_LIBRARY_TYPE,
};
use crate::library::rules::entries::DANGLING_REFERENCE;
use crate::logic::contents::LibraryType;
use crate::logic::data_types;
use crate::logic::generation::Generation;
use crate::logic::references::{Reference, references};
use crate::logic::row::Position;

impl Checker<'_> {
    pub(super) fn architecture(&mut self) {
        let name = &self.file.architecture_name;
        if !is_gfx(name) && name != "fallback" {
            let message = format!(
                "`{}` is no architecture; expected one like `gfx942`, or `fallback`",
                abridged(name)
            );
            self.report.error(
                &UNKNOWN_ARCHITECTURE,
                self.file.path_of("ArchitectureName"),
                message,
            );
        }
    }

    pub(super) fn library_type(&mut self) {
        let is_lite = self.generation != Generation::Classic;
        let message: String = match self.file.library_type.get() {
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
        self.report.error(&UNKNOWN_LIBRARY_TYPE, self.file.path_of("LibraryType"), message);
    }

    pub(super) fn keys_of_library(&mut self) {
        let Some(matching) = &self.file.matching else { return };
        for top_level_key in ["IndexOrder", "LibraryType"] {
            if let Some(key) = matching.key_of(top_level_key)
                && !self.file.has(top_level_key)
            {
                let message = format!("missing key `{key}`, which Tensile needs");
                self.report.warn(&MISSING_KEY, || (Path::new("Library"), message));
            }
        }
    }

    pub(super) fn problem_type(&mut self) {
        let path = self.file.path_of("ProblemType");
        if self.file.problem_type.get("DataType").is_none() {
            self.report.error(
                &UNKNOWN_DATA_TYPE,
                path.clone(),
                "the problem type has no `DataType`",
            );
        }
        for (key, value) in self.file.problem_type.iter() {
            self.problem_key(key, value, || path.join(key));
        }
    }

    /// Returns whether the value can be taken at its word.
    pub(super) fn problem_key(
        &mut self,
        key: &str,
        value: &Value,
        path: impl Fn() -> Path,
    ) -> bool {
        if data_types::holds_codes(key) {
            return self.codes(key, value, path);
        }
        if let Some(message) = declared::quoted_number(key, value) {
            self.report.error(&QUOTED_NUMBER, path(), message);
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
        let list = if key.ends_with("List") { value.as_sequence() } else { None };
        let mut are_known = true;
        for (index, code) in
            list.map_or(std::slice::from_ref(value), Vec::as_slice).iter().enumerate()
        {
            if let Some(message) = self.fault_of_code(code) {
                let path = if list.is_some() { path().join(index) } else { path() };
                self.report.error(&UNKNOWN_DATA_TYPE, path, message);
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

    pub(super) fn reference(&mut self, position: Position, path: impl FnOnce() -> Path) {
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
        self.report.error(&DANGLING_REFERENCE, path(), message);
    }

    pub(super) fn models(&mut self) {
        let file = self.file;
        for (key, model) in file.models() {
            for Reference { path, position } in references(key, model) {
                if let Some(position) = position {
                    self.reference(position, || file.path_of(key).concat(&path));
                }
            }
        }
    }
}
