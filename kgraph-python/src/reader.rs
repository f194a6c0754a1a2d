//! The answers about files. Each goes to Python as the JSON that the command prints.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use kgraph_core::text::abridged;
use kgraph_core::{Rule, Value};
use kgraph_rocm::Dialect;
use kgraph_rocm::answers::{KernelQuery, ListingOptions, MergeOptions};
use kgraph_rocm::file::text::Json;
use kgraph_rocm::file::{self, Limits, Outcome, Policy};
use kgraph_rocm::rocroller::{GraphView, Options, Unanswerable};
use kgraph_rocm::tensile::DataType;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;

use crate::failure::{self, from_file_error};
use crate::objects::Objects;

/// How files are to be read.
#[pyclass(frozen, module = "kgraph_rocm._native")]
pub(crate) struct Reader {
    kind: Option<String>,
    limits: Limits,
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
        kind: Option<String>,
        repeated_keys: bool,
        strict_yaml: bool,
        max_depth: usize,
        max_alias_growth: usize,
        max_decompressed: u64,
        max_order_nodes: usize,
    ) -> PyResult<Self> {
        let mut limits = Limits::default();
        limits.max_depth = max_depth;
        limits.max_alias_growth = max_alias_growth;
        limits.max_decompressed = max_decompressed;
        limits.max_order_nodes = max_order_nodes;
        limits.repeated_keys = repeated_keys;
        limits.strict_yaml = strict_yaml;

        let reader = Self { kind, limits };
        // A misspelt kind is refused at once.
        reader.files(Options::default())?;
        Ok(reader)
    }

    fn load(&self, py: Python<'_>, path: PathBuf) -> PyResult<Py<PyAny>> {
        without_gil(py, self.limits, || {
            let source = self.files(Options::default())?.open(&path).map_err(from_file_error)?;
            let documents = source.documents().map_err(from_file_error)?;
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
        fix: bool,
    ) -> PyResult<String> {
        let rules: Vec<_> = kgraph_rocm::rules::all().collect();
        let mut policy = Policy::default();
        for name in &allow {
            policy.allowed.push(Rule::find(&rules, name).map_err(PyValueError::new_err)?);
        }
        let mut options = Options::default();
        options.lowered = lowered;
        let check = |files: &file::Reader| {
            if fix {
                files.fix(&paths, &policy, |_| {})
            } else {
                files.check(&paths, &policy, |_| {})
            }
        };
        self.run(py, options, check, json)
    }

    fn info(&self, py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<String> {
        self.run(py, Options::default(), |files| files.summaries(&paths), json)
    }

    fn diff(&self, py: Python<'_>, old: PathBuf, new: PathBuf) -> PyResult<String> {
        self.run(py, Options::default(), |files| files.diff(&old, &new), json)
    }

    fn merge(
        &self,
        py: Python<'_>,
        base: PathBuf,
        increment: PathBuf,
        output: Option<PathBuf>,
        faster: bool,
        trim: bool,
    ) -> PyResult<String> {
        let mut options = MergeOptions::default();
        options.only_faster = faster;
        options.keeps_long_sizes = !trim;
        let merge = |files: &file::Reader| options.run(files, &base, &increment, output.as_deref());
        self.run(py, Options::default(), merge, json)
    }

    fn kernels(
        &self,
        py: Python<'_>,
        paths: Vec<PathBuf>,
        options: KernelOptions,
    ) -> PyResult<String> {
        let query = options.into_query()?;
        self.run(
            py,
            Options::default(),
            |files| query.run(files, &paths),
            |found| json(&found.table),
        )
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
    pub(crate) fn files(&self, options: Options) -> PyResult<file::Reader> {
        let mut reader = kgraph_rocm::reader(&Dialect::builtin(), options);
        reader.limits = self.limits;
        let Some(kind) = &self.kind else { return Ok(reader) };
        reader.with_kind(kind).map_err(|why| PyValueError::new_err(why.to_string()))
    }

    /// With no exit status to tell of a file that a run left out, that is an exception.
    fn run<T>(
        &self,
        py: Python<'_>,
        options: Options,
        run: impl FnOnce(&file::Reader) -> Result<Outcome<T>, file::FileError> + Send,
        show: impl FnOnce(&T) -> PyResult<String> + Send,
    ) -> PyResult<String> {
        let files = self.files(options)?;
        without_gil(py, self.limits, || {
            show(&run(&files).and_then(Outcome::complete).map_err(from_file_error)?)
        })
    }

    fn ask<T>(
        &self,
        path: &Path,
        question: impl FnOnce(&GraphView<'_>) -> Result<T, Unanswerable>,
    ) -> PyResult<T> {
        let source = self.files(Options::default())?.open(path).map_err(from_file_error)?;
        Dialect::builtin().ask(&source, question).map_err(from_file_error)
    }
}

impl KernelOptions {
    fn into_query(self) -> PyResult<KernelQuery> {
        let mut query = KernelQuery::default();
        query.gpus = self.gpus;
        for name in &self.types {
            query.input_types.push(DataType::from_any_name(name).map_err(PyValueError::new_err)?);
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
    Json::line(answer).map_err(|why| failure::Error::new_err(why.to_string()))
}

/// Does `work` with stack enough for the deepest document allowed, and lets other Python threads run meanwhile.
pub(crate) fn without_gil<T: Send>(
    py: Python<'_>,
    limits: Limits,
    work: impl FnOnce() -> PyResult<T> + Send,
) -> PyResult<T> {
    py.detach(|| limits.with_stack(work).map_err(|why| from_file_error(why.into()))?)
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(|why| PyValueError::new_err(format!("`{}`: {why}", abridged(text))))
}
