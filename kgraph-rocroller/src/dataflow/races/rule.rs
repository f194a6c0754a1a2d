//! The rule: which pairs of accesses need a barrier between them, and which barriers count.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use itertools::{Itertools, chain};
use kgraph_core::graph::{Id, NodeId};

use super::answer::{Race, RaceKind};
use super::barriers::SureBarriers;
use super::suspects::{Guarded, each_suspect};
use crate::dataflow::accesses::accesses;
use crate::dataflow::nesting::{NestedSite, Nesting, Region};
use crate::dataflow::precedence::Precedence;
use crate::graph::control::Assign;
use crate::graph::view_edges::buffer_behind;

/// The operations that access one LDS coordinate.
#[derive(Default)]
pub(super) struct Buffer {
    writers: BTreeSet<NodeId>,
    readers: BTreeSet<NodeId>,
    /// The barriers that are connected to it.
    connected: HashSet<NodeId>,
}

impl Buffer {
    fn accesses(&self) -> impl Iterator<Item = NodeId> {
        self.writers.union(&self.readers).copied()
    }
}

/// The buffers that are both written and read.
pub(super) fn buffers(nesting: &Nesting<'_>) -> BTreeMap<NodeId, Buffer> {
    let mut buffers = BTreeMap::<NodeId, Buffer>::new();
    for nested in &nesting.sites {
        let site = &nested.site;
        for access in accesses(nested) {
            let Some(id) = buffer_behind(site.graph, access.coordinate) else { continue };
            let buffer = buffers.entry(id).or_default();
            if site.semantics().is_barrier {
                buffer.connected.insert(site.id);
                continue;
            }
            if access.effect.writes() {
                buffer.writers.insert(site.id);
            }
            if access.effect.reads() {
                buffer.readers.insert(site.id);
            }
        }
    }
    buffers.retain(|_, buffer| !buffer.writers.is_empty() && !buffer.readers.is_empty());
    buffers
}

/// Which barriers count between a read and a write. Between a write and a read, only a barrier that
/// is connected to the buffer does, since no other waits for the write.
#[derive(Clone, Copy)]
pub(super) enum Counting {
    /// Any, which is enough on the hardware.
    AnyBeforeAWrite,
    /// Only a connected one, as in rocRoller's own check of 2026.
    OnlyConnected,
}

/// One way in which the accesses to a buffer can race, and the barriers that prevent it.
struct Hazard<'b, 'n> {
    kind: RaceKind,
    buffer: NodeId,
    barriers: &'b SureBarriers<'n>,
}

pub(super) struct Analysis<'n> {
    pub(super) nesting: &'n Nesting<'n>,
    pub(super) precedence: &'n Precedence,
    buffers: BTreeMap<NodeId, Buffer>,
    /// In program order.
    pub(super) barriers: Vec<&'n NestedSite<'n>>,
    /// The operations that read each coordinate.
    readers: OnceCell<HashMap<Id, Vec<&'n NestedSite<'n>>>>,
}

impl<'n> Analysis<'n> {
    pub(super) fn new(
        nesting: &'n Nesting<'n>,
        precedence: &'n Precedence,
        buffers: BTreeMap<NodeId, Buffer>,
    ) -> Self {
        let barriers =
            nesting.sites.iter().filter(|nested| nested.site.semantics().is_barrier).collect();
        Self { nesting, precedence, buffers, barriers, readers: OnceCell::new() }
    }

    pub(super) fn is_before(&self, left: &NestedSite<'_>, right: &NestedSite<'_>) -> bool {
        self.precedence.is_before(left, right)
    }

    /// The innermost loop that holds both.
    pub(super) fn shared_loop(
        &self,
        one: &NestedSite<'_>,
        other: &NestedSite<'_>,
    ) -> Option<&'n Region> {
        self.nesting.loops(one).find(|region| region.holds(other))
    }

    /// Whether `earlier`, which the order puts before `later`, is only in the branch before its Else.
    fn is_in_other_branch(&self, earlier: &NestedSite<'_>, later: &NestedSite<'_>) -> bool {
        let mut branches =
            self.nesting.regions(later).filter(|region| region.is_else && !region.holds(earlier));
        branches.any(|branch| self.nesting.regions(earlier).any(|own| own.owner == branch.owner))
    }

    pub(super) fn races(&self, counting: Counting) -> Vec<Race> {
        let all_accesses = self.buffers.values().flat_map(Buffer::accesses);
        let any = self.sure_barriers(all_accesses.chain(self.barriers.iter().map(|it| it.site.id)));
        let mut races = Vec::new();
        for (&id, buffer) in &self.buffers {
            let connected =
                self.sure_barriers(buffer.accesses().chain(buffer.connected.iter().copied()));
            let before_write = match counting {
                Counting::AnyBeforeAWrite => &any,
                Counting::OnlyConnected => &connected,
            };
            let Buffer { writers, readers, .. } = buffer;
            let hazard = Hazard { kind: RaceKind::WriteRead, buffer: id, barriers: &connected };
            self.find_races(&hazard, writers, readers, &mut races);
            let hazard = Hazard { kind: RaceKind::ReadWrite, buffer: id, barriers: before_write };
            self.find_races(&hazard, readers, writers, &mut races);
        }
        races.sort_unstable_by_key(|race| (race.key(), race.kind));
        races.dedup_by_key(|race| race.key());
        races
    }

    fn sure_barriers(&self, operations: impl Iterator<Item = NodeId>) -> SureBarriers<'n> {
        SureBarriers::new(self.nesting, self.precedence, operations.map(|id| self.nesting.get(id)))
    }

    fn find_races(
        &self,
        hazard: &Hazard<'_, 'n>,
        firsts: &BTreeSet<NodeId>,
        seconds: &BTreeSet<NodeId>,
        races: &mut Vec<Race>,
    ) {
        let by_rank = |ids: &BTreeSet<NodeId>| {
            let sites = ids.iter().map(|&id| self.nesting.get(id));
            sites.sorted_by_key(|access| self.precedence.rank(access))
        };
        let SureBarriers { above, below } = hazard.barriers;
        let with_next = |access| Guarded {
            access,
            barrier: below.iter(access).find(|barrier| self.is_before(access, barrier)),
        };
        let with_previous = |access| Guarded {
            access,
            barrier: above.iter(access).find(|barrier| self.is_before(barrier, access)),
        };
        let firsts: Vec<_> = by_rank(firsts).map(with_next).collect();
        let seconds: Vec<_> = by_rank(seconds).map(with_previous).collect();
        each_suspect(self.nesting, self.precedence, &firsts, &seconds, |first, second| {
            races.extend(self.race(hazard, first, second));
        });
    }

    /// The race of two accesses, if the second can follow the first with no barrier that counts.
    fn race(
        &self,
        hazard: &Hazard<'_, 'n>,
        first: Guarded<'n>,
        second: Guarded<'n>,
    ) -> Option<Race> {
        let nearest_barriers = [first.barrier, second.barrier];
        let first = first.access;
        let second = second.access;
        let Hazard { kind, buffer, barriers } = *hazard;
        let mut race =
            Race { kind, buffer, first: first.site.id, second: second.site.id, in_loop: None };
        if self.precedence.is_unordered(first, second) {
            if kind == RaceKind::ReadWrite {
                std::mem::swap(&mut race.first, &mut race.second);
            }
            return Some(Race { kind: RaceKind::Unordered, ..race });
        }
        if self.is_before(first, second) && !self.is_in_other_branch(first, second) {
            let is_safe = self.is_separated(barriers, first, second)
                || kind == RaceKind::ReadWrite && self.is_spare_prefetch(first, second);
            return (!is_safe).then_some(race);
        }
        // Between two passes, it is enough to end the one or to open the other.
        let region = self.shared_loop(first, second)?;
        let is_safe = nearest_barriers.into_iter().flatten().any(|barrier| region.holds(barrier));
        (!is_safe).then_some(Race { in_loop: Some(region.owner), ..race })
    }

    /// Whether a barrier that is sure for either access runs between the two.
    fn is_separated(
        &self,
        barriers: &SureBarriers<'n>,
        first: &NestedSite<'_>,
        second: &NestedSite<'_>,
    ) -> bool {
        let ranks = self.precedence.rank(first)..self.precedence.rank(second);
        let is_near = |barrier: &&NestedSite<'_>| ranks.contains(&self.precedence.rank(barrier));
        let of_first = barriers.below.iter(first).take_while(is_near);
        let of_second = barriers.above.iter(second).take_while(is_near);
        chain(of_first, of_second)
            .any(|barrier| self.is_before(first, barrier) && self.is_before(barrier, second))
    }

    /// A loop's last pass may load a tile that nobody uses, and it does no harm to overwrite that.
    /// Each load that is used has then been followed by a barrier in the loop of its user.
    fn is_spare_prefetch(&self, reader: &NestedSite<'_>, writer: &NestedSite<'_>) -> bool {
        if self.shared_loop(reader, writer).is_some() {
            return false;
        }
        let protects = |region: &Region, user: &NestedSite<'_>| {
            self.is_before(self.nesting.get(region.owner), writer)
                && (!region.holds(reader) || self.is_before(user, reader))
                && self
                    .barriers
                    .iter()
                    .any(|barrier| region.holds(barrier) && self.nesting.runs_with(barrier, user))
        };
        let users = self.users(reader);
        !users.is_empty()
            && users
                .iter()
                .all(|user| self.nesting.loops(user).any(|region| protects(region, user)))
    }

    /// The readers of what an operation writes. An Assign only passes a value on to its own readers.
    fn users(&self, operation: &NestedSite<'_>) -> Vec<&'n NestedSite<'n>> {
        let results = |nested: &NestedSite<'_>| {
            let written = accesses(nested)
                .into_iter()
                .filter(|access| access.effect.writes() && !access.is_partial);
            written.map(|access| access.coordinate)
        };
        let mut waiting: Vec<_> = results(operation).collect();
        let mut seen = HashSet::default();
        let mut users = Vec::new();
        while let Some(coordinate) = waiting.pop() {
            for &reader in self.readers().get(&coordinate).into_iter().flatten() {
                if !seen.insert(reader.site.id) {
                    continue;
                }
                match reader.site.operation.payload::<Assign>() {
                    Some(_) => waiting.extend(results(reader)),
                    None => users.push(reader),
                }
            }
        }
        users
    }

    fn readers(&self) -> &HashMap<Id, Vec<&'n NestedSite<'n>>> {
        self.readers.get_or_init(|| {
            let mut readers = HashMap::<_, Vec<_>>::default();
            for nested in self.nesting.sites.iter().filter(|it| !it.site.semantics().is_barrier) {
                for access in accesses(nested).into_iter().filter(|access| access.effect.reads()) {
                    readers.entry(access.coordinate).or_default().push(nested);
                }
            }
            readers
        })
    }
}
