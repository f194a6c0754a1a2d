//! The library call.

use std::path::Path;
use std::sync::Arc;

use kgraph_file::{Limits, Reader};

use super::answer::{Caveat, Choice, Kernel, Selection};
use super::error::Error;
use super::files;
use super::files::{Folder, Loader};
use super::inventory::Inventory;
use super::overview::Answer;
use super::query::{Query, QueryLine};
use super::search::Search;
use super::tree::Tree;
use crate::gemm::{Flavor, Gemm};
use crate::gpus;
use crate::library::{Solution, SolutionLibrary};
use crate::names::Processor;

/// A library that is ready to answer queries, from any number of threads.
///
/// Each answer is that of a fresh process with no `TENSILE_*` variable set. A shard is loaded when
/// a search first reaches it, and is then kept.
#[derive(Debug)]
pub struct Selector {
    masters: Masters,
    loader: Loader,
}

#[derive(Debug)]
enum Masters {
    One(Arc<Tree>),
    ByGpu(Folder),
}

/// The solutions that a search picked.
struct Picks<'a> {
    best: Option<&'a Solution>,
    top: Option<Vec<&'a Solution>>,
}

impl Selector {
    /// Opens a library's file, or a folder such as a ROCm install's `library`. In a folder, each
    /// query goes to the master file for its GPU.
    pub fn open(path: impl AsRef<Path>, limits: Limits) -> Result<Self, Error> {
        let mut reader = Reader::new(crate::kinds());
        reader.limits = limits;
        Self::open_with(&reader, path.as_ref())
    }

    /// Like [`open`](Self::open), with a reader that may know more kinds of file.
    pub fn open_with(reader: &Reader, path: &Path) -> Result<Self, Error> {
        let masters = if path.is_dir() {
            Masters::ByGpu(Folder::open(path, reader.limits)?)
        } else {
            Masters::One(files::load_source(&reader.open(path)?)?)
        };
        Ok(Self { masters, loader: Loader::default() })
    }

    /// Takes a library in memory. A search that reaches a placeholder fails.
    pub fn new(library: SolutionLibrary) -> Result<Self, Error> {
        let tree = Tree::new(Path::new("library"), None, library)?;
        Ok(Self { masters: Masters::One(Arc::new(tree)), loader: Loader::default() })
    }

    /// What the library picks. This is the quick call: [`explain`](Self::explain) adds the reasons.
    pub fn select(&self, query: &Query) -> Result<Choice, Error> {
        let master = self.master(query)?;
        let gemm = query.fill(master.flavor)?;
        verify_gpu(master, &gemm)?;
        let mut search = Search::new(&self.loader, &gemm);
        let picks = Picks {
            best: search.best(master, &master.root)?,
            top: search.top_if_asked(master, query.list_length()?)?,
        };
        Ok(picks.choice(search.caveats.into_list()))
    }

    /// What the library picks, and why.
    pub fn explain(&self, query: &Query) -> Result<Selection, Error> {
        let master = self.master(query)?;
        let gemm = query.fill(master.flavor)?;
        verify_gpu(master, &gemm)?;
        let mut search = Search::new(&self.loader, &gemm);
        let (best, trace) = search.traced(master)?;
        let picks = Picks { best, top: search.top_if_asked(master, query.list_length()?)? };
        let why_not = match query.why_not {
            Some(index) => Some(search.why_not(master, index, best, &trace)?),
            None => None,
        };
        let mut choice = picks.choice(search.caveats.into_list());
        if picks.top.is_none() {
            choice.caveats.extend(self.list_differs(master, &gemm, &choice));
        }
        Ok(Selection {
            choice,
            library: master.path.to_string_lossy().into_owned(),
            kernel: best.map(Kernel::from),
            top_kernels: picks.top.into_iter().flatten().map(Kernel::from).collect(),
            steps: trace.steps,
            entry: trace.entry,
            passed_over: trace.passed_over,
            more_passed_over: trace.more_passed_over,
            available: best.is_none().then(|| Inventory::new(master, &gemm)),
            why_not,
            problem: gemm,
        })
    }

    /// Explains each query of a file in turn. What a query leaves out comes from `defaults`.
    pub fn answers(&self, lines: Vec<QueryLine>, defaults: &Query) -> impl Iterator<Item = Answer> {
        lines.into_iter().map(move |QueryLine { line, query }| Answer {
            line,
            outcome: query.and_then(|query| self.explain(&query.or(defaults))),
        })
    }

    fn master(&self, query: &Query) -> Result<&Tree, Error> {
        match &self.masters {
            Masters::One(tree) => Ok(tree),
            Masters::ByGpu(folder) => folder.master(query.gpu()?),
        }
    }

    /// A caveat if hipBLASLt, which always asks for a list, would not get the best solution.
    fn list_differs(&self, master: &Tree, gemm: &Gemm, choice: &Choice) -> Option<Caveat> {
        if master.flavor != Flavor::Lite || choice.solution.is_none() {
            return None;
        }
        // Nobody asked for this list, so a fault on the way to it does not spoil the answer.
        let list = Search::new(&self.loader, gemm).top_if_asked(master, Some(1)).ok()??;
        let first = list.first().map(|solution| solution.index);
        (first != choice.solution).then_some(Caveat::ListDiffers { first })
    }
}

impl Picks<'_> {
    fn choice(&self, caveats: Vec<Caveat>) -> Choice {
        let indices = |list: &Vec<&Solution>| list.iter().map(|solution| solution.index).collect();
        Choice {
            solution: self.best.map(|solution| solution.index),
            top: self.top.as_ref().map(indices),
            caveats,
        }
    }
}

/// A GPU that neither kgraph nor the library knows is a typing error, which would get the fallback.
fn verify_gpu(master: &Tree, gemm: &Gemm) -> Result<(), Error> {
    let Processor::Unknown(gpu) = &gemm.gpu else { return Ok(()) };
    let named = Inventory::new(master, gemm).gpus;
    gpus::verify_gpu(gpu.as_str(), named.iter().map(String::as_str)).map_err(Error::Query)
}
