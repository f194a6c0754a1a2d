//! The rule: which pairs of accesses need a barrier between them, and which barriers count.

use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::{Block, FixedBitSet};
use foldhash::{HashMap, HashSet};
use kgraph_core::graph::{Id, NodeId, Ordering, Orderings};

use super::answer::{Race, RaceKind};
use crate::dataflow::accesses::accesses;
use crate::dataflow::nesting::{NestedSite, Nesting, Region};
use crate::graph::control::Assign;
use crate::graph::coordinates::LDS;
use crate::graph::view_edges::behind_view;

/// The operations that access one LDS coordinate.
#[derive(Default)]
pub(super) struct Buffer {
    writers: BTreeSet<NodeId>,
    readers: BTreeSet<NodeId>,
    /// The barriers that are connected to it.
    connected: HashSet<NodeId>,
}

/// The buffers that are both written and read.
pub(super) fn buffers(nesting: &Nesting<'_>) -> BTreeMap<NodeId, Buffer> {
    let mut buffers = BTreeMap::<NodeId, Buffer>::new();
    for nested in &nesting.sites {
        let site = &nested.site;
        for access in accesses(nested) {
            let id = behind_view(site.graph, access.coordinate);
            if site
                .graph
                .coordinate(id)
                .and_then(|coordinate| coordinate.payload::<LDS>())
                .is_none()
            {
                continue;
            }
            let buffer = buffers.entry(NodeId(id.0)).or_default();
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

/// A set of barriers, by their indices. Every pair of accesses asks about all barriers at once.
type Barriers = FixedBitSet;

fn barriers_where(
    all: &[&NestedSite<'_>],
    is_member: impl Fn(&NestedSite<'_>) -> bool,
) -> Barriers {
    let mut set = Barriers::with_capacity(all.len());
    for (index, barrier) in all.iter().enumerate() {
        set.set(index, is_member(barrier));
    }
    set
}

/// An operation that accesses a buffer, and how the barriers are ordered relative to it.
struct Accessor<'n> {
    nested: &'n NestedSite<'n>,
    earlier: Barriers,
    later: Barriers,
    /// Those that run whenever it does.
    sure: Barriers,
}

pub(super) struct Analysis<'n> {
    pub(super) nesting: &'n Nesting<'n>,
    orderings: &'n Orderings,
    buffers: BTreeMap<NodeId, Buffer>,
    /// In program order.
    pub(super) barriers: Vec<&'n NestedSite<'n>>,
    accessors: HashMap<NodeId, Accessor<'n>>,
    /// The barriers in each loop.
    in_loop: HashMap<NodeId, Barriers>,
    /// The operations that read each coordinate.
    readers: HashMap<Id, Vec<&'n NestedSite<'n>>>,
}

impl<'n> Analysis<'n> {
    pub(super) fn new(
        nesting: &'n Nesting<'n>,
        orderings: &'n Orderings,
        buffers: BTreeMap<NodeId, Buffer>,
    ) -> Self {
        let barriers =
            nesting.sites.iter().filter(|nested| nested.site.semantics().is_barrier).collect();
        let mut analysis = Self {
            nesting,
            orderings,
            buffers,
            barriers,
            accessors: HashMap::default(),
            in_loop: HashMap::default(),
            readers: HashMap::default(),
        };
        let ids =
            analysis.buffers.values().flat_map(|buffer| buffer.writers.union(&buffer.readers));
        analysis.accessors = ids.map(|&id| (id, analysis.accessor(nesting.get(id)))).collect();
        for region in
            analysis.accessors.values().flat_map(|accessor| nesting.loops(accessor.nested))
        {
            let held = || barriers_where(&analysis.barriers, |barrier| region.holds(barrier));
            analysis.in_loop.entry(region.owner).or_insert_with(held);
        }
        for nested in nesting.sites.iter().filter(|nested| !nested.site.semantics().is_barrier) {
            for access in accesses(nested).into_iter().filter(|access| access.effect.reads()) {
                analysis.readers.entry(access.coordinate).or_default().push(nested);
            }
        }
        analysis
    }

    fn accessor(&self, nested: &'n NestedSite<'n>) -> Accessor<'n> {
        Accessor {
            nested,
            earlier: barriers_where(&self.barriers, |barrier| self.is_before(barrier, nested)),
            later: barriers_where(&self.barriers, |barrier| self.is_before(nested, barrier)),
            sure: barriers_where(&self.barriers, |barrier| self.is_sure(barrier, nested)),
        }
    }

    pub(super) fn ordering(&self, left: &NestedSite<'_>, right: &NestedSite<'_>) -> Ordering {
        self.orderings.get(left.site.id, right.site.id).unwrap_or(Ordering::Undefined)
    }

    pub(super) fn is_before(&self, left: &NestedSite<'_>, right: &NestedSite<'_>) -> bool {
        self.ordering(left, right) == Ordering::LeftFirst
    }

    /// Whether a barrier runs whenever an operation does: all that may skip it holds the operation too.
    pub(super) fn is_sure(&self, barrier: &NestedSite<'_>, operation: &NestedSite<'_>) -> bool {
        let innermost = self.nesting.regions(barrier).find(|region| region.is_optional);
        innermost.is_none_or(|region| region.holds(operation))
    }

    pub(super) fn is_connected(&self, barrier: &NestedSite<'_>, buffer: NodeId) -> bool {
        self.buffers[&buffer].connected.contains(&barrier.site.id)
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
        let every_barrier = barriers_where(&self.barriers, |_| true);
        let mut races = Vec::new();
        for (&id, buffer) in &self.buffers {
            let connected =
                barriers_where(&self.barriers, |barrier| self.is_connected(barrier, id));
            let before_write = match counting {
                Counting::AnyBeforeAWrite => &every_barrier,
                Counting::OnlyConnected => &connected,
            };
            for writer in buffer.writers.iter().map(|id| &self.accessors[id]) {
                for reader in buffer.readers.iter().map(|id| &self.accessors[id]) {
                    if writer.nested.position == reader.nested.position {
                        continue;
                    }
                    if self.ordering(writer.nested, reader.nested) == Ordering::Undefined {
                        races.push(race(RaceKind::Unordered, id, writer, reader));
                        continue;
                    }
                    races.extend(
                        self.unseparated(race(RaceKind::WriteRead, id, writer, reader), &connected),
                    );
                    races.extend(
                        self.unseparated(
                            race(RaceKind::ReadWrite, id, reader, writer),
                            before_write,
                        ),
                    );
                }
            }
        }
        races.sort_by_key(|race| (race.key(), race.kind));
        races.dedup_by_key(|race| race.key());
        races
    }

    /// The race, with its loop, if its second operation can follow its first with none of the
    /// `counting` barriers between them.
    fn unseparated(&self, race: Race, counting: &Barriers) -> Option<Race> {
        let first = &self.accessors[&race.first];
        let second = &self.accessors[&race.second];
        // Word by word, so that no set is allocated for a pair.
        let any_counts = |separating: &dyn Fn(usize) -> Block| {
            counting
                .as_slice()
                .iter()
                .enumerate()
                .any(|(word, counting)| counting & separating(word) != 0)
        };
        if self.is_before(first.nested, second.nested)
            && !self.is_in_other_branch(first.nested, second.nested)
        {
            let is_separated = any_counts(&|word| {
                first.later.as_slice()[word]
                    & second.earlier.as_slice()[word]
                    & (first.sure.as_slice()[word] | second.sure.as_slice()[word])
            });
            let is_safe = is_separated
                || race.kind == RaceKind::ReadWrite
                    && self.is_spare_prefetch(first.nested, second.nested);
            return (!is_safe).then_some(race);
        }
        let owner = self.shared_loop(first.nested, second.nested)?.owner;
        let in_loop = &self.in_loop[&owner];
        let is_separated = any_counts(&|word| {
            let ends_the_pass = first.later.as_slice()[word] & first.sure.as_slice()[word];
            let opens_the_pass = second.earlier.as_slice()[word] & second.sure.as_slice()[word];
            in_loop.as_slice()[word] & (ends_the_pass | opens_the_pass)
        });
        (!is_separated).then_some(Race { in_loop: Some(owner), ..race })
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
                    .any(|barrier| region.holds(barrier) && self.is_sure(barrier, user))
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
            for &reader in self.readers.get(&coordinate).into_iter().flatten() {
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
}

fn race(kind: RaceKind, buffer: NodeId, first: &Accessor<'_>, second: &Accessor<'_>) -> Race {
    Race { kind, buffer, first: first.nested.site.id, second: second.nested.site.id, in_loop: None }
}
