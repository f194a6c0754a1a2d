//! The searches that one call makes, and how much of their result is certain.

use std::sync::Arc;

use itertools::Itertools;

use super::caveats::{distinct, indices};
use super::state::{Caveats, Gap, Goal, Search};
use super::trace::Trace;
use crate::gemm::Gemm;
use crate::library::trial::Asker;
use crate::library::{Solution, SolutionIndex};
use crate::names::DataType;
use crate::select::answer::{Action, Step};
use crate::select::caveat::Caveat;
use crate::select::error::Error;
use crate::select::files::Loader;
use crate::select::tree::Tree;

/// What is asked of a library.
#[derive(Clone, Copy)]
pub(in crate::select) enum Call {
    /// The best solution, as rocBLAS asks for it.
    Best,
    /// hipBLASLt's heuristic, for so many results.
    Heuristic(usize),
}

/// Makes calls about one problem.
pub(in crate::select) struct Caller<'a> {
    pub(super) loader: &'a Loader,
    pub(super) master: &'a Arc<Tree>,
    pub(super) gemm: &'a Gemm,
    /// The same problem without XFloat32, if it asks for that.
    pub(super) plain: Option<&'a Gemm>,
}

/// What a call gives.
pub(in crate::select) struct Outcome<'a> {
    /// The solutions, as far as they can be known.
    pub(in crate::select) list: Vec<&'a Solution>,
    pub(in crate::select) caveats: Caveats,
    /// If the list ends because a rule is not known, the solutions that it may go on with.
    pub(in crate::select) candidates: Option<Vec<&'a Solution>>,
    pub(in crate::select) trace: Option<Box<Trace>>,
    /// The file that has the first solution.
    pub(in crate::select) source: &'a Arc<Tree>,
    /// Whether the list is that of the second search.
    pub(in crate::select) is_retried: bool,
    /// What the tree was last searched for.
    pub(super) goal: Goal,
    pub(super) gemm: &'a Gemm,
}

impl Outcome<'_> {
    pub(in crate::select) fn first(&self) -> Option<SolutionIndex> {
        self.list.first().map(|solution| solution.index)
    }

    /// Starts the record of a best solution with the news that it is given for want of a list.
    pub(in crate::select) fn note_empty_list(&mut self) {
        if let Some(trace) = &mut self.trace
            && !self.list.is_empty()
        {
            trace.steps.insert(0, Step { depth: 0, yields: false, action: Action::EmptyList });
        }
    }
}

impl<'a> Caller<'a> {
    /// `spare` holds the problem of a second search, if there may be one.
    pub(in crate::select) fn new(
        loader: &'a Loader,
        master: &'a Arc<Tree>,
        gemm: &'a Gemm,
        spare: &'a mut Option<Gemm>,
    ) -> Self {
        if gemm.options.f32_math == DataType::XFloat32 {
            spare.insert(gemm.clone()).options.f32_math = DataType::Float;
        }
        Self { loader, master, gemm, plain: spare.as_ref() }
    }

    /// If the search meets predicates that cannot be evaluated, it is made twice: as if all of them
    /// held, and as if none did. What the two lists start with does not rest on them.
    pub(in crate::select) fn call(
        &self,
        call: Call,
        is_traced: bool,
    ) -> Result<Outcome<'a>, Error> {
        let mut search = Search::new(self.loader, self.gemm);
        search.trace = is_traced.then(Box::default);
        self.run(&mut search, call)?;
        if !search.unknown_tests.is_empty() {
            let mut wary = Search::new(self.loader, self.gemm);
            wary.is_hopeful = false;
            self.run(&mut wary, call)?;
            self.compare(&mut search, &wary)?;
        }
        let candidates =
            search.gap.take().map(|gap| self.cut_short(&mut search, gap)).transpose()?;
        let has_first =
            |tree: &&Arc<Tree>| search.list.first().is_some_and(|first| tree.owns(first));
        Ok(Outcome {
            source: search.entered.iter().copied().find(has_first).unwrap_or(self.master),
            list: search.list,
            caveats: search.caveats,
            candidates,
            trace: search.trace,
            is_retried: !std::ptr::eq(search.gemm, self.gemm),
            goal: search.goal,
            gemm: search.gemm,
        })
    }

    /// Leaves a gap where the two lists part.
    fn compare(&self, hopeful: &mut Search<'a>, wary: &Search<'a>) -> Result<(), Error> {
        let pairs = hopeful.list.iter().zip(&wary.list);
        let listed = pairs.take_while(|(left, right)| left.index == right.index).count();
        let others = [hopeful.list.get(listed), wary.list.get(listed)].into_iter().flatten();
        let mut among: Vec<_> = others.copied().collect();
        if among.is_empty() && (wary.gap.is_none() || hopeful.gap.is_some()) {
            // The lists may agree by chance, where one of them is not determined.
            if hopeful.caveats.is_empty() {
                hopeful.caveats.clone_from(&wary.caveats);
            }
            return Ok(());
        }
        let tests = hopeful.unknown_tests.iter().map(|name| format!("the predicate {name}"));
        let gap = hopeful.gap.take().filter(|gap| gap.listed == listed);
        let cause = gap.iter().map(|gap| gap.cause.clone()).chain(tests).join(" and ");
        among.extend(gap.and_then(|gap| gap.among).unwrap_or_default());
        among.extend(self.all_that_fit(hopeful.gemm)?);
        hopeful.gap = Some(Gap { cause, listed, among: Some(distinct(among)) });
        Ok(())
    }

    fn all_that_fit(&self, gemm: &'a Gemm) -> Result<Vec<&'a Solution>, Error> {
        Search::new(self.loader, gemm).all_that_fit(self.master, Asker::Search)
    }

    fn run(&self, search: &mut Search<'a>, call: Call) -> Result<(), Error> {
        let master = self.master;
        if let Call::Heuristic(wanted) = call {
            search.goal = Goal::List;
            search.wanted = wanted;
        }
        search.visit(master, &master.root)?;
        if search.goal == Goal::List {
            if search.list.is_empty()
                && search.gap.is_none()
                && let Some(plain) = self.plain
            {
                search.gemm = plain;
                search.searched_shards.clear();
                search.step(|| Action::Retry, |search| search.visit(master, &master.root))?;
            }
            if self.gemm.is_hipblaslt7() && search.gap.is_none() {
                self.fill(search)?;
            }
        }
        if let Some(gap) = &search.gap {
            search.list.truncate(gap.listed);
        }
        Ok(())
    }

    /// Lengthens a short list with any solutions that fit, whatever sizes they were tuned for.
    fn fill(&self, search: &mut Search<'a>) -> Result<(), Error> {
        let room = search.wanted.saturating_sub(search.list.len());
        if room == 0 {
            return Ok(());
        }
        // The f32 math is the caller's own again.
        let searched = std::mem::replace(&mut search.gemm, self.gemm);
        let mut fitting = search.all_that_fit(self.master, Asker::Fill)?;
        if !search.list.is_empty() {
            search.gemm = searched;
        }
        let listed = indices(&search.list);
        fitting.retain(|solution| listed.binary_search(&solution.index).is_err());
        if fitting.is_empty() {
            return Ok(());
        }
        search.note_memory_order(&fitting);
        let candidates = fitting.len();
        search.last_step(|| Action::Fill { candidates }, fitting.into_iter().take(room))
    }

    /// Ends the list at a gap, and gives the solutions that it may go on with.
    fn cut_short(&self, search: &mut Search<'a>, gap: Gap<'a>) -> Result<Vec<&'a Solution>, Error> {
        let Gap { cause, listed, among } = gap;
        let candidates = match among {
            Some(among) => among,
            None => self.all_that_fit(search.gemm)?,
        };
        search.list.truncate(listed);
        search.caveats.retain(|caveat| match caveat {
            Caveat::UnorderedTop { from, .. } => *from < listed,
            _ => listed > 0,
        });
        if let Some(trace) = search.open_trace() {
            trace.end_unknown(cause.clone());
        }
        let among = indices(&candidates);
        search.caveats.insert(Caveat::UnknownRule { cause, from: listed, among });
        Ok(candidates)
    }
}
