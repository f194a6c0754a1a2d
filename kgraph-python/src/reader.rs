//! The answers about files. Each goes to Python as the JSON that the command prints.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use kgraph_core::text::{abridged, unknown_name};
use kgraph_core::{EnumCase, Rule, Value, to_value};
use kgraph_rocm::answers::{
    CheckRun, CheckedFile, Comparison, FileReport, FileSummary, FolderDiff, Json, KernelQuery,
    KernelTable, ListingOptions, Policy, Summary, Unanswerable,
};
use kgraph_rocm::file::{Checks, Error, FoundFile, Kind, Limits, Source, find_files, pair_files};
use kgraph_rocm::rocroller::GraphView;
use kgraph_rocm::{Dialect, rules};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;

use crate::failure;
use crate::objects::Objects;
use crate::threads::{each, without_gil};

/// How files are to be read.
#[pyclass(frozen, module = "kgraph_rocm._native")]
pub(crate) struct Reader {
    dialect: Dialect,
    kind: Option<Kind>,
    pub(crate) limits: Limits,
}

/// The options of `kernels`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct KernelOptions {
    gpus: Vec<String>,
    types: Vec<String>,
    conditions: Vec<String>,
    order: Vec<String>,
    columns: Vec<String>,
}

/// An array's JSON, and the lines that say what the analysis could not tell.
type Analysis = (String, String);

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (
        *, kind=None, repeated_keys=false, strict_yaml=false,
        max_depth=Limits::default().max_depth,
        max_alias_growth=Limits::default().max_alias_growth,
        max_decompressed=Limits::default().max_decompressed,
        max_order_nodes=Limits::default().max_order_nodes,
    ))]
    fn new(
        kind: Option<&str>,
        repeated_keys: bool,
        strict_yaml: bool,
        max_depth: usize,
        max_alias_growth: usize,
        max_decompressed: u64,
        max_order_nodes: usize,
    ) -> PyResult<Self> {
        let limits = Limits::default()
            .with_repeated_keys(repeated_keys)
            .with_strict_yaml(strict_yaml)
            .with_max_depth(max_depth)
            .with_max_alias_growth(max_alias_growth)
            .with_max_decompressed(max_decompressed)
            .with_max_order_nodes(max_order_nodes);
        Ok(Self { dialect: Dialect::builtin(), kind: kind.map(kind_named).transpose()?, limits })
    }

    fn load(&self, py: Python<'_>, path: PathBuf) -> PyResult<Py<PyAny>> {
        without_gil(py, self.limits, || {
            let documents = self.open(&path)?.documents();
            let documents = documents.map_err(|error| failure::of_file(&path, &error))?;
            let value = match <[Value; 1]>::try_from(documents) {
                Ok([only]) => only,
                Err(several) => Value::Sequence(several),
            };
            // Converting recurses too, so it stays on this thread.
            Python::attach(|py| Ok(Objects::new(py)?.of_value(value)?.unbind()))
        })
    }

    fn check(
        &self,
        py: Python<'_>,
        paths: Vec<PathBuf>,
        lowered: bool,
        allow: Vec<String>,
    ) -> PyResult<String> {
        let mut policy = Policy::default().with_checks(Checks::default().with_lowered(lowered));
        for name in &allow {
            policy = policy.allowing(rule_named(name)?);
        }
        let check = |found: &FoundFile| {
            let path = &found.path;
            if let Some(why) = &found.obstacle {
                return Err(PyOSError::new_err(why.clone()));
            }
            match Source::open(path, self.kind, self.limits) {
                Ok(source) => Ok(CheckedFile::new(&self.dialect, source, &policy)),
                Err(Error::Faulty(fault)) => {
                    Ok(FileReport::new(path, None, None, vec![*fault]).into())
                }
                // With no exit status to tell, it would pass for a file with no errors.
                Err(error) => Err(failure::of_file(path, &error)),
            }
        };
        without_gil(py, self.limits, || {
            let mut run = CheckRun::new(&policy);
            for file in each(self.limits, &files_in(&paths)?, check)? {
                run.add(file);
            }
            json(&run.into_report())
        })
    }

    fn info(&self, py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<String> {
        without_gil(py, self.limits, || {
            if let [file] = &paths[..]
                && !file.is_dir()
            {
                return json(&self.summary(&self.open(file)?)?);
            }
            json(&each(self.limits, &files_in(&paths)?, |found| {
                Ok(FileSummary::new(&found.path, self.summary(&self.open_found(found)?)?))
            })?)
        })
    }

    fn diff(&self, py: Python<'_>, old: PathBuf, new: PathBuf) -> PyResult<String> {
        without_gil(py, self.limits, || {
            if !old.is_dir() || !new.is_dir() {
                return json(&self.compare(&self.open(&old)?, &self.open(&new)?)?);
            }
            let pairing = pair_files(&old, &new).map_err(|error| failure::general(&error))?;
            let comparisons = each(self.limits, &pairing.pairs, |pair| {
                if pair.is_opaque() {
                    return Comparison::of_bytes(pair).map_err(|error| failure::general(&error));
                }
                self.compare(&self.open_found(&pair.old)?, &self.open_found(&pair.new)?)
            })?;
            let mut diff = FolderDiff::new(pairing.only_in_old, pairing.only_in_new);
            for (pair, comparison) in pairing.pairs.into_iter().zip(comparisons) {
                diff.add(pair.name, comparison);
            }
            json(&diff)
        })
    }

    fn kernels(
        &self,
        py: Python<'_>,
        paths: Vec<PathBuf>,
        options: KernelOptions,
    ) -> PyResult<String> {
        let query = options.into_query()?;
        let list = |found: &FoundFile| {
            let table = KernelTable::of_source(&query, &self.open_found(found)?, &paths);
            table.map_err(|error| failure::of_file(&found.path, &error))
        };
        without_gil(py, self.limits, || {
            let parts = each(self.limits, &files_in(&paths)?, list)?;
            if parts.iter().all(Option::is_none) {
                return Err(failure::Error::new_err("found no logic file or solution library"));
            }
            let mut table = KernelTable::new(&query);
            for part in parts.into_iter().flatten() {
                table.append(part);
            }
            json(&table.finish(&query).map_err(|error| failure::general(&error))?)
        })
    }

    fn walk(
        &self,
        py: Python<'_>,
        path: PathBuf,
        start: Option<&str>,
        depth: Option<usize>,
        only: Vec<String>,
    ) -> PyResult<String> {
        let mut options = ListingOptions::default();
        options.from = start.map(parse).transpose()?;
        options.depth = depth;
        options.only = only;
        without_gil(py, self.limits, || json(&self.ask(&path, |graph| graph.listing(&options))?))
    }

    fn uses(&self, py: Python<'_>, path: PathBuf, coordinate: Option<&str>) -> PyResult<Analysis> {
        let coordinate = coordinate.map(parse).transpose()?;
        without_gil(py, self.limits, || {
            let uses = self.ask(&path, |graph| graph.uses(coordinate))?;
            Ok((json(&uses.accesses)?, uses.gaps.to_string()))
        })
    }

    fn races(&self, py: Python<'_>, path: PathBuf) -> PyResult<Analysis> {
        without_gil(py, self.limits, || {
            let races = self.ask(&path, |graph| graph.races(self.limits.max_order_nodes))?;
            Ok((json(&races.races)?, races.gaps.to_string()))
        })
    }
}

impl Reader {
    fn open(&self, path: &Path) -> PyResult<Source> {
        Source::open(path, self.kind, self.limits).map_err(|error| failure::of_file(path, &error))
    }

    fn open_found(&self, found: &FoundFile) -> PyResult<Source> {
        match &found.obstacle {
            Some(why) => Err(PyOSError::new_err(why.clone())),
            None => self.open(&found.path),
        }
    }

    fn summary(&self, source: &Source) -> PyResult<Summary> {
        self.dialect.summary(source).map_err(|error| failure::of_file(source.input.path(), &error))
    }

    fn compare(&self, old: &Source, new: &Source) -> PyResult<Comparison> {
        self.dialect.diff(old, new).map_err(|failed| {
            let source = if failed.is_in_new { new } else { old };
            failure::of_file(source.input.path(), &failed.error)
        })
    }

    fn ask<T>(
        &self,
        path: &Path,
        question: impl FnOnce(&GraphView<'_>) -> Result<T, Unanswerable>,
    ) -> PyResult<T> {
        let answer = self.dialect.ask(&self.open(path)?, question);
        answer.map_err(|error| failure::of_file(path, &error))
    }
}

impl KernelOptions {
    fn into_query(self) -> PyResult<KernelQuery> {
        let mut query = KernelQuery::default();
        query.gpus = self.gpus;
        for name in &self.types {
            query.input_types.push(KernelQuery::data_type(name).map_err(PyValueError::new_err)?);
        }
        query.conditions = self.conditions.iter().map(|it| parse(it)).collect::<PyResult<_>>()?;
        query.order = self.order.iter().map(|it| parse(it)).collect::<PyResult<_>>()?;
        query.columns = self.columns;
        if query.columns.is_empty() {
            query.columns = KernelQuery::COLUMNS.map(String::from).into();
        }
        Ok(query)
    }
}

pub(crate) fn json(answer: &impl Serialize) -> PyResult<String> {
    let value = to_value(answer).map_err(|why| failure::Error::new_err(why.to_string()))?;
    serde_json::to_string(&Json(&value)).map_err(|why| failure::Error::new_err(why.to_string()))
}

fn files_in(paths: &[PathBuf]) -> PyResult<Vec<FoundFile>> {
    find_files(paths).map_err(|error| failure::general(&error))
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(|why| PyValueError::new_err(format!("`{}`: {why}", abridged(text))))
}

fn kind_named(name: &str) -> PyResult<Kind> {
    Kind::from_name(name)
        .ok_or_else(|| PyValueError::new_err(unknown_name("kind", name, Kind::NAMES)))
}

fn rule_named(name: &str) -> PyResult<&'static Rule> {
    rules::all().find(|rule| rule.name == name).ok_or_else(|| {
        let names: Vec<_> = rules::all().map(|rule| rule.name).collect();
        PyValueError::new_err(unknown_name("rule", name, &names))
    })
}
