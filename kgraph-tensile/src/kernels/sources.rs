//! The kernels of logic files and of libraries, in one form.

use std::collections::BTreeSet;

use foldhash::HashMap;
use kgraph_core::{Value, ValueExt};

use crate::gemm::Transposes;
use crate::library::trial::as_value;
use crate::library::{LibraryKind, SolutionIndex, SolutionLibrary};
use crate::logic::LogicFile;
use crate::names::DataType;

/// The columns that [`Entry::get`] works out for every kernel.
pub(super) const COLUMNS: [&str; 12] = [
    "index",
    "gpu",
    "transposes",
    "types",
    "tile",
    "instruction",
    "split",
    "streamK",
    "prefetch",
    "sizes",
    "file",
    "name",
];

/// One kernel.
pub(super) struct Entry<'a> {
    file: &'a str,
    /// A library's solution index, or the position in a logic file.
    index: i64,
    name: Option<&'a str>,
    pub(super) gpus: Vec<&'a str>,
    transposes: Option<String>,
    /// Of A, B and D.
    pub(super) types: [DataType; 3],
    sizes: usize,
    /// Of several with one name, the last counts.
    parameters: Vec<(&'a str, &'a Value)>,
}

impl Entry<'_> {
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        COLUMNS.into_iter().chain(self.parameters.iter().map(|&(name, _)| name))
    }

    /// A column or a parameter. A column is never absent, but may be null.
    pub(super) fn get(&self, name: &str) -> Option<Value> {
        let or_null = |name| self.parameter(name).cloned().unwrap_or_default();
        let all_of = |names: &[&'static str]| {
            let members: Vec<_> = names.iter().map(|name| or_null(name)).collect();
            if members.iter().all(Value::is_null) { Value::Null } else { members.into() }
        };
        let text = |text: Option<&str>| text.map_or(Value::Null, Value::from);
        Some(match name {
            "file" => self.file.into(),
            "index" => self.index.into(),
            "name" => text(self.name),
            "gpu" if self.gpus.is_empty() => Value::Null,
            "gpu" => self.gpus.join(" ").into(),
            "transposes" => text(self.transposes.as_deref()),
            "types" => self.types.iter().map(DataType::to_string).collect(),
            "tile" => all_of(&["MacroTile0", "MacroTile1", "DepthU"]),
            "instruction" => self.instruction(),
            "split" => or_null("GlobalSplitU"),
            "streamK" => or_null("StreamK"),
            "prefetch" => all_of(&["PrefetchGlobalRead", "PrefetchLocalRead"]),
            "sizes" => self.sizes.into(),
            _ => self.parameter(name)?.clone(),
        })
    }

    /// A library spells `DepthU` as `depthU`, so the case of letters does not count.
    fn parameter(&self, name: &str) -> Option<&Value> {
        let found = self.parameters.iter().rfind(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, value)| value)
    }

    /// M, N, K and the blocks. A kernel that has no matrix instruction has `[]` or zeros.
    fn instruction(&self) -> Value {
        match self.parameter("MatrixInstruction").map(Value::items) {
            Some(members @ [m, ..]) if m.as_u64() != Some(0) => {
                members.iter().take(4).cloned().collect()
            }
            _ => Value::Null,
        }
    }
}

pub(super) fn visit_logic_file(name: &str, file: &LogicFile, take: &mut dyn FnMut(&Entry<'_>)) {
    let mut sizes = vec![0; file.solutions.len()];
    for row in file.rows() {
        if let Some(position) = row.choice.solution.within(sizes.len()) {
            sizes[position] += 1;
        }
    }
    let problem = file.problem();
    for ((index, kernel), sizes) in (0..).zip(file.kernels()).zip(sizes) {
        take(&Entry {
            file: name,
            index,
            name: kernel.get("SolutionNameMin").and_then(Value::as_str),
            gpus: vec![&file.architecture_name],
            transposes: Some(problem.transposes()),
            types: [problem.a_type(), problem.b_type(), problem.d_type()],
            sizes,
            parameters: file.problem_type.iter().chain(kernel.layers()).collect(),
        });
    }
}

pub(super) fn visit_library(
    name: &str,
    library: &SolutionLibrary,
    take: &mut dyn FnMut(&Entry<'_>),
) {
    let sizes = sizes_served(library);
    let gpus_in_tree = gpus_in_tree(library);
    for solution in library.solutions() {
        let problem = &solution.problem_type;
        let mut gpus: BTreeSet<_> = solution.hardware_predicate.gpus();
        if gpus.is_empty() {
            gpus = gpus_in_tree.get(&solution.index).cloned().unwrap_or_default();
        }
        let mappings = [as_value(problem), as_value(&solution.size_mapping)];
        let entries = mappings.iter().flat_map(Value::entries);
        let mut parameters: Vec<_> =
            entries.filter_map(|(key, value)| Some((key.as_str()?, value))).collect();
        // These are the names that logic files have for the sides of the tile.
        let tile = &mappings[1]["macroTile"];
        parameters.extend([("MacroTile0", &tile[0]), ("MacroTile1", &tile[1])]);
        // Only the operation identifier has them in all generations.
        let transposes = Transposes::from_identifier(&problem.operation_identifier);
        take(&Entry {
            file: name,
            index: solution.index.0.into(),
            name: Some(&solution.name),
            gpus: gpus.into_iter().collect(),
            transposes: transposes.map(|transposes| transposes.to_string()),
            types: [&problem.a_type, &problem.b_type, &problem.d_type].map(DataType::clone),
            sizes: sizes.get(&solution.index).copied().unwrap_or_default(),
            parameters,
        });
    }
}

/// How many entries of tables of sizes name each solution.
fn sizes_served(library: &SolutionLibrary) -> HashMap<SolutionIndex, usize> {
    let mut sizes = HashMap::default();
    library.library.walk(|library, _, _| match &library.kind {
        LibraryKind::Matching(matching) => {
            for index in matching.table.iter().filter_map(|entry| entry.solution()) {
                *sizes.entry(index).or_default() += 1;
            }
        }
        LibraryKind::GranularitySelection { exact, .. } => {
            for entry in exact {
                *sizes.entry(entry.value).or_default() += 1;
            }
        }
        _ => {}
    });
    sizes
}

/// For each solution, the architectures of the `Hardware` rows that lead to it.
fn gpus_in_tree(document: &SolutionLibrary) -> HashMap<SolutionIndex, BTreeSet<&str>> {
    let mut by_solution = HashMap::<_, BTreeSet<_>>::default();
    document.library.walk(|library, _, _| {
        let LibraryKind::Hardware { rows } = &library.kind else { return };
        for row in rows {
            let gpus = row.predicate.gpus();
            row.library.walk(|within, _, _| {
                within
                    .references(|_, _, index| by_solution.entry(index).or_default().extend(&gpus));
            });
        }
    });
    by_solution
}
