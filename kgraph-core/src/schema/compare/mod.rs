//! Finding the values of an old type that a new type refuses, or reads as something else.
//!
//! Pairs of types wait in a queue, and each pair is compared once. So recursive types end, a break
//! has the shortest path that leads to it, and the names of types play no part.

mod choices;
mod defaults;
mod enums;
mod fields;
mod forms;
mod overlap;
mod site;
mod values;

use std::collections::{HashSet, VecDeque};

use indexmap::IndexMap;

use super::model::{Id, Root, Types};
use super::{Break, BreakKind};
use site::Site;

/// How many levels a trial looks into a type. It only picks what is then compared in full.
const TRIAL_DEPTH: usize = 4;

/// The remedy that every break has.
const UPGRADE: &str = "raise `version` and name the old type in `upgrade_from`";

pub(super) fn schemas(types: &Types, old: Root, new: Root) -> Vec<Break> {
    let mut comparison = Comparison::new(types, old.is_detailed, usize::MAX);
    comparison.enqueue(old.id, new.id, Site::default());
    comparison.finish()
}

struct Pair {
    old: Id,
    new: Id,
    site: Site,
}

struct Comparison<'t> {
    types: &'t Types,
    /// As in [`Root::is_detailed`], of the old schema. What that does not say is taken as unchanged.
    is_detailed: bool,
    max_depth: usize,
    queue: VecDeque<Pair>,
    seen: HashSet<(Id, Id)>,
    /// By path and message, which make two breaks one, though they are found in different variants.
    breaks: IndexMap<(String, String), Break>,
}

impl<'t> Comparison<'t> {
    fn new(types: &'t Types, is_detailed: bool, max_depth: usize) -> Self {
        Self {
            types,
            is_detailed,
            max_depth,
            queue: VecDeque::new(),
            seen: HashSet::new(),
            breaks: IndexMap::new(),
        }
    }

    fn enqueue(&mut self, old: Id, new: Id, site: Site) {
        if site.depth <= self.max_depth {
            self.queue.push_back(Pair { old, new, site });
        }
    }

    fn finish(mut self) -> Vec<Break> {
        while let Some(Pair { old, new, site }) = self.queue.pop_front() {
            self.choices(old, new, &site);
        }
        self.breaks.into_values().collect()
    }

    /// How many breaks a comparison would find near this site. None is reported.
    fn trial(&self, site: &Site, start: impl FnOnce(&mut Self)) -> usize {
        let max_depth = self.max_depth.min(site.depth + TRIAL_DEPTH);
        let mut trial = Self::new(self.types, self.is_detailed, max_depth);
        start(&mut trial);
        trial.finish().len()
    }

    /// Reports a break for which an upgrade is the second remedy.
    fn report(&mut self, kind: BreakKind, site: &Site, message: String, remedy: &str) {
        self.report_with(kind, site, message, format!("{remedy}; or {UPGRADE}"));
    }

    fn report_with(&mut self, kind: BreakKind, site: &Site, message: String, remedy: String) {
        let path = site.path.clone();
        let identity = (path.clone(), message.clone());
        let first = Break { kind, path, within: Vec::new(), message, remedy };
        let found = self.breaks.entry(identity).or_insert(first);
        if !site.within.is_empty() && !found.within.contains(&site.within) {
            found.within.push(site.within.clone());
        }
    }
}
