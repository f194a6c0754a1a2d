//! Searching a table of sizes: what all distances share, and those that measure nothing.

use foldhash::{HashMap, HashSet};
use kgraph_core::NamedVariant;

use super::state::{Found, Search};
use crate::library::Solution;
use crate::library::rules::entries::EMPTY_TABLE;
use crate::names::Distance;
use crate::select::answer::{Action, Entry, Tie};
use crate::select::error::Error;
use crate::select::sieve::Outcomes;
use crate::select::table::Table;
use crate::select::tree::{Accelerators, Sizes, Target, Tree};

/// One search of one table.
pub(super) struct Lookup<'a, 's> {
    pub(super) search: &'s mut Search<'a>,
    pub(super) tree: &'a Tree,
    pub(super) sizes: &'a Sizes,
    pub(super) table: &'a Table<Target>,
    /// The problem's key.
    pub(super) asked: Vec<i64>,
    pub(super) accelerators: &'a Accelerators,
    pub(super) outcomes: Outcomes,
    /// What came of the targets that the sieve cannot judge. Many entries may have the same.
    tried: HashMap<Target, Option<&'a Solution>>,
    /// While the search is traced, the entries that would have won, the best first.
    pub(super) passed_over: Vec<usize>,
}

/// An entry that yields.
#[derive(Clone, Copy)]
pub(super) struct Hit<'a> {
    pub(super) position: usize,
    pub(super) solution: &'a Solution,
}

pub(super) type Winner<'a> = Result<Option<Hit<'a>>, Error>;

impl<'a> Search<'a> {
    pub(super) fn by_size(&mut self, tree: &'a Tree, sizes: &'a Sizes) -> Found<'a> {
        let table = &sizes.table;
        self.step(
            || Action::Table { distance: table.distance.clone(), entries: table.len() },
            |search| {
                let Some(mut lookup) = search.lookup(tree, sizes) else { return Ok(None) };
                let winner = lookup.winner()?;
                lookup.record(winner)?;
                Ok(winner.map(|hit| hit.solution))
            },
        )
    }

    /// Starts a search of a table, unless its rules are not known.
    pub(super) fn lookup(&mut self, tree: &'a Tree, sizes: &'a Sizes) -> Option<Lookup<'a, '_>> {
        let table = &sizes.table;
        let width = table.properties.len();
        let Some(asked) = table.key_of(self.gemm) else {
            let unknown = table.properties.iter().find(|it| it.measure(self.gemm).is_none())?;
            self.caveats.assume_nothing_from(unknown.name());
            return None;
        };
        let is_known = match table.distance {
            Distance::Unknown(_) => false,
            Distance::GridBased => width >= 3,
            Distance::Range => width.is_multiple_of(2),
            _ => true,
        };
        if !is_known {
            self.caveats.assume_nothing_from(&table.distance.to_string());
            return None;
        }
        if table.distance == Distance::JSD && width != 3 {
            self.caveats.assume_search("JSD", "its rule for keys of three numbers holds for these");
        }
        if sizes.uses_kd_tree {
            self.caveats.assume_search("useKdTree", "the table is searched as it is without");
        }
        Some(Lookup {
            search: self,
            tree,
            sizes,
            table,
            asked,
            accelerators: sizes.accelerators(tree),
            outcomes: Outcomes::default(),
            tried: HashMap::default(),
            passed_over: Vec::new(),
        })
    }
}

impl<'a> Lookup<'a, '_> {
    pub(super) fn is_traced(&self) -> bool {
        self.search.trace.is_some()
    }

    pub(super) fn winner(&mut self) -> Winner<'a> {
        let winner = match self.table.distance {
            Distance::Equality => return self.equal(),
            Distance::Random => return self.random(),
            Distance::Range => self.in_range()?,
            Distance::GridBased => self.on_grid()?,
            _ => self.nearest()?,
        };
        if let Some(hit) = winner {
            self.note_twins(hit.position)?;
        }
        Ok(winner)
    }

    /// The entry at this position, if it yields.
    pub(super) fn try_entry(&mut self, position: usize) -> Winner<'a> {
        match self.accelerators.sieve.fits(position, self.search.gemm, &mut self.outcomes) {
            Some(true) => {
                return Ok(self.solution_at(position).map(|solution| Hit { position, solution }));
            }
            Some(false) => return Ok(None),
            None => {}
        }
        let target = self.table.targets[position];
        let found = match (self.tried.get(&target), target) {
            (Some(&found), _) => return Ok(found.map(|solution| Hit { position, solution })),
            (None, Target::Solution(slot)) => self.search.fitting(self.tree.solution(slot)),
            (None, Target::Nested(node)) => {
                self.search.probe(self.tree, &self.sizes.nested[node as usize])?
            }
        };
        self.tried.insert(target, found);
        Ok(found.map(|solution| Hit { position, solution }))
    }

    /// The first of these entries that yields. Those before it are passed over.
    pub(super) fn first_of(&mut self, positions: impl IntoIterator<Item = usize>) -> Winner<'a> {
        for position in positions {
            if let Some(hit) = self.try_entry(position)? {
                return Ok(Some(hit));
            }
            if self.is_traced() {
                self.passed_over.push(position);
            }
        }
        Ok(None)
    }

    /// Only the first entry with the problem's key is tried.
    fn equal(&mut self) -> Winner<'a> {
        if self.table.len() == 0 {
            let message = "the search reaches an empty Equality table, on which upstream crashes";
            return Err(Error::fault(&self.tree.path, &EMPTY_TABLE, message));
        }
        let position = self.table.first_from(&self.asked);
        if position == self.table.len() || self.table.key(position) != self.asked {
            self.record_nearest_miss();
            return Ok(None);
        }
        // Another sort could put first a twin that does not fit, so those count too.
        let twins = self.table.twins(position).filter_map(|twin| self.solution_at(twin));
        let twins: Vec<_> = twins.collect();
        if twins.len() > 1 && twins.iter().any(|twin| twin.fits(self.search.gemm)) {
            self.search.caveats.undetermined(Tie::Sort, &twins);
        }
        self.first_of([position])
    }

    fn record_nearest_miss(&mut self) {
        if !self.is_traced() {
            return;
        }
        let Some(&position) = self.nearest_positions(false).iter().min() else { return };
        let nearest = self.describe(position);
        if let Some(trace) = &mut self.search.trace {
            trace.dead_end(Action::NoEqualEntry { nearest });
        }
    }

    fn random(&mut self) -> Winner<'a> {
        let yielding = self.yielding(0..self.table.len())?;
        self.search.caveats.undetermined(Tie::Random, &yielding);
        self.first_of(0..self.table.len())
    }

    /// A key is a pair of limits for each size. A limit of -1 is none.
    fn in_range(&mut self) -> Winner<'a> {
        let assumed = "it picks the first entry that fits and whose ranges hold the sizes";
        self.search.caveats.assume_search("Range", assumed);
        let holds = |position: &usize| {
            let mut ranges = self.table.key(*position).chunks(2).zip(self.asked.chunks(2));
            ranges
                .all(|(range, size)| range[0] <= size[0] && (size[1] <= range[1] || range[1] == -1))
        };
        let positions: Vec<_> = (0..self.table.len()).filter(holds).collect();
        self.first_of(positions)
    }

    fn yielding(&mut self, positions: std::ops::Range<usize>) -> Result<Vec<&'a Solution>, Error> {
        let mut solutions = Vec::new();
        for position in positions {
            solutions.extend(self.try_entry(position)?.map(|hit| hit.solution));
        }
        Ok(solutions)
    }

    /// Notes if another C++ library's sort could have made another entry win.
    pub(super) fn note_twins(&mut self, position: usize) -> Result<(), Error> {
        let twins = self.table.twins(position);
        if twins.len() > 1 {
            let yielding = self.yielding(twins)?;
            self.search.caveats.undetermined(Tie::Sort, &yielding);
        }
        Ok(())
    }

    pub(super) fn solution_at(&self, position: usize) -> Option<&'a Solution> {
        Some(self.tree.solution(self.table.targets[position].slot()?))
    }

    /// How far an entry is by the table's own measure, if that is a number.
    pub(super) fn distance_to(&self, position: usize) -> Option<f64> {
        let distance = match &self.table.distance {
            Distance::Equality | Distance::Random | Distance::Range => return None,
            Distance::GridBased => self.grid_point().score(self.table.key(position)),
            measure => measure.between(&self.asked, self.table.key(position)),
        };
        distance.is_finite().then_some(distance)
    }

    pub(super) fn describe(&self, position: usize) -> Entry {
        let sizes = self.table.properties.iter().filter_map(|it| it.measure(self.search.gemm));
        let key = self.table.key(position);
        let speed = self.table.speed(position);
        Entry {
            names: sizes.map(|size| size.name).collect(),
            key: key.to_vec(),
            asked: self.asked.clone(),
            exact: key == self.asked,
            folded: self.folded(),
            measure: self.table.distance.clone(),
            distance: self.distance_to(position),
            speed: speed.is_normal().then_some(speed),
        }
    }

    /// Puts the winner, and each solution that was passed over, on the record.
    fn record(&mut self, winner: Option<Hit<'a>>) -> Result<(), Error> {
        if !self.is_traced() {
            return Ok(());
        }
        let mut seen = HashSet::default();
        seen.extend(winner.map(|hit| self.table.targets[hit.position]));
        for position in std::mem::take(&mut self.passed_over) {
            if self.search.has_enough_passed_over() {
                break;
            }
            if seen.insert(self.table.targets[position]) {
                let entry = self.describe(position);
                self.search.record_passed_over(self.solution_at(position), Some(entry));
            }
        }
        let Some(Hit { position, .. }) = winner else { return Ok(()) };
        if let Target::Nested(node) = self.table.targets[position] {
            self.search.retrace(self.tree, &self.sizes.nested[node as usize])?;
        }
        let mut entry = self.describe(position);
        if let Some(trace) = &mut self.search.trace {
            // A table within the entry has chosen by further sizes.
            if let Some(inner) = trace.entry.take() {
                entry.names.extend(inner.names);
                entry.key.extend(inner.key);
                entry.asked.extend(inner.asked);
                entry.exact &= inner.exact;
            }
            trace.entry = Some(entry);
        }
        Ok(())
    }
}
