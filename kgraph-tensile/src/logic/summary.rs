//! A logic file at a glance.

use std::collections::BTreeSet;
use std::fmt;

use indexmap::IndexMap;
use kgraph_core::text::printable;
use kgraph_core::{EnumCase, Mapping};
use kgraph_file::text::Styles;

use super::contents::LibraryType;
use super::file::{Layout, LogicFile};
use super::generation::Generation;
use crate::names::DataType;

const DATA_TYPE_KEYS: [&str; 5] =
    ["DataType", "DataTypeA", "DataTypeB", "DestDataType", "ComputeDataType"];

/// What a logic file is for, and how much it holds.
#[derive(Mapping)]
#[kgraph(write_only, none_as_null, rename_all = "camelCase")]
pub(super) struct LogicSummary {
    /// Always 1, as for untyped data of one document.
    documents: usize,
    /// How many items the file has, if it is a list.
    top_level_items: Option<usize>,
    /// The file's keys, if it is a mapping.
    top_level_keys: Option<Vec<String>>,
    /// Whether it is a list or a mapping.
    layout: Layout,
    /// Which Tensile it is for.
    generation: Generation,
    /// The GPU's architecture, or `fallback`.
    architecture: String,
    /// The GPU's compute units, if the file is for one number of them.
    cu_count: Option<u32>,
    /// How many solutions there are.
    solutions: usize,
    /// How many rows the table has.
    rows: usize,
    /// The lengths of the rows' lists of sizes.
    size_lengths: BTreeSet<usize>,
    /// How a size is looked up.
    library_type: LibraryType,
    /// What the tuning aimed at.
    perf_metric: String,
    /// The name under which a built library files the problem.
    operation_identifier: Option<String>,
    /// The main data types that the problem type states.
    data_types: IndexMap<&'static str, DataType>,
    /// The problem in words.
    problem: String,
    /// What the kernels do besides multiplying.
    features: Vec<&'static str>,
}

impl LogicSummary {
    pub(super) fn new(file: &LogicFile) -> Self {
        let problem = file.problem();
        let is_list = file.layout == Layout::List;
        let stated_type = |key| Some((key, problem.data_type(key)?));
        Self {
            documents: 1,
            top_level_items: is_list.then(|| file.item_count()),
            top_level_keys: (!is_list).then(|| file.keys()),
            layout: file.layout,
            generation: file.generation(),
            architecture: file.architecture_name.clone(),
            cu_count: file.cu_count.get().copied(),
            solutions: file.solutions.len(),
            rows: file.rows().len(),
            size_lengths: file.rows().iter().map(|row| row.sizes.len()).collect(),
            library_type: file.library_type(),
            perf_metric: file.perf_metric().into(),
            operation_identifier: problem.operation_identifier(),
            data_types: DATA_TYPE_KEYS.into_iter().filter_map(stated_type).collect(),
            problem: problem.to_string(),
            features: problem.features(),
        }
    }
}

impl fmt::Display for LogicSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, .. } = Styles::new(f);
        let mut gpu = self.architecture.clone();
        if let Some(count) = self.cu_count {
            gpu += &format!(", {count} CUs");
        }
        let lines = [
            ("kind", "logic".into()),
            ("gpu", gpu),
            ("problem", self.problem.clone()),
            ("features", self.features.join(", ")),
            ("operation", self.operation_identifier.clone().unwrap_or_default()),
            ("table", self.library_type.to_string()),
            ("metric", self.perf_metric.clone()),
            ("solutions", self.solutions.to_string()),
            ("rows", self.rows.to_string()),
            ("generation", self.generation.name().into()),
            ("layout", self.layout.name().into()),
        ];
        for (label, text) in lines.iter().filter(|(_, text)| !text.is_empty()) {
            writeln!(f, "{bold}{label}{bold:#}: {}", printable(text))?;
        }
        Ok(())
    }
}
