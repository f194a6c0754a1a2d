//! The graph on the wire: a list of elements, and the incidences between them.

use std::collections::BTreeMap;
use std::fmt;

use foldhash::HashSet;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeMap, Serializer};

use serde::Deserialize;

use super::adjacency::{Adjacency, Member};
use super::follow_form::{FlagChoice, WithFlags};
use super::form::{Form, Origin};
use super::hypergraph::{Element, Hypergraph, Link, Slot, ids, repeated};
use super::ids::Id;
use crate::__private::Feature;
use crate::description::{Description, Link as Described, Shape};
use crate::error::Within;
use crate::rules::{INCIDENCE, NEXT_INDEX, REPEATED_ID};
use crate::search::{Step, searches};
use crate::{
    Describe, Finding, Mapping, NamedVariant, Path, Read, ReadMapping, Scalars, UnknownKeys,
    UnknownVariant, Value, ValueExt, WithContext, Write, WriteMapping,
};

/// A graph whose nodes and edges are listed by id.
#[derive(Mapping)]
#[kgraph(rename = "Graph", rename_all = "camelCase")]
pub(super) struct Listing<N: Mapping, E: Mapping, Others: Mapping> {
    /// The next free id.
    next_index: Option<u32>,
    /// The nodes and edges.
    elements: Vec<Slot<N, E>>,
    /// Which nodes are the inputs and outputs of which edges.
    incidence: Incidences,
    /// How each pair of nodes is ordered. It is derived, and not read.
    order_table: Option<Skipped>,
    #[kgraph(flatten)]
    others: Others,
}

/// A graph keeps its own unknown keys only if its elements expect files newer than their types.
const fn keeps_unknown<N: Mapping, E: Mapping>() -> bool {
    N::OUTLINE.has(Feature::UnknownKeys) || E::OUTLINE.has(Feature::UnknownKeys)
}

/// The other keys of a graph that keeps them.
#[derive(Default, Mapping)]
pub(super) struct Kept {
    #[kgraph(unknown)]
    keys: UnknownKeys,
}

/// The other keys of a graph that refuses them.
#[derive(Mapping)]
struct Refused {}

/// A node or an edge.
#[derive(Mapping)]
#[kgraph(rename = "Element")]
struct Entry<N: Mapping, E: Mapping> {
    /// Unique among the graph's nodes and edges.
    id: Id,
    #[kgraph(flatten)]
    element: Element<N, E>,
    #[kgraph(unknown(on_request))]
    unknown: UnknownKeys,
}

struct Skipped;

impl Describe for Skipped {
    fn describe() -> Description {
        BTreeMap::<super::Ordering, Adjacency>::describe()
    }
}

impl<'de, C> Read<'de, C> for Skipped {
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        deserializer.deserialize_ignored_any(IgnoredAny).map(|_| Self)
    }
}

impl<C> Write<C> for Skipped {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

/// A link from a node to an edge, or from an edge to a node.
#[derive(Mapping)]
#[kgraph(flow, rename_all = "camelCase")]
struct Incidence {
    src: Id,
    dst: Id,
    /// The node's rank among the edge's inputs or outputs.
    edge_order: u32,
}

/// The same links from both sides, each in order.
#[derive(Mapping)]
#[kgraph(rename_all = "camelCase")]
struct AdjacencyMaps {
    incidence_by_src: Adjacency,
    incidence_by_dst: Adjacency,
}

enum Incidences {
    List(Vec<Incidence>),
    Maps(AdjacencyMaps),
}

impl Describe for Incidences {
    fn describe() -> Description {
        Description::new(Shape::OneOf(
            const { &[Vec::<Incidence>::describe as Described, AdjacencyMaps::describe] },
        ))
    }
}

impl<'de, C> Read<'de, C> for Incidences {
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        struct ByShape;

        impl<'de> Visitor<'de> for ByShape {
            type Value = Incidences;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of incidences, or two adjacency maps")
            }

            #[inline]
            fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<Incidences, A::Error> {
                Read::read(SeqAccessDeserializer::new(seq), &()).map(Incidences::List)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Incidences, A::Error> {
                Read::read(MapAccessDeserializer::new(map), &()).map(Incidences::Maps)
            }
        }

        deserializer.deserialize_any(ByShape)
    }
}

impl<C> Write<C> for Incidences {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        match self {
            Self::List(list) => list.write(serializer, context),
            Self::Maps(maps) => maps.write(serializer, context),
        }
    }
}

/// Every fault in a graph's ids and incidences, whatever its elements hold.
///
/// Reading a graph stops at the first of these. A value that is no graph at all yields nothing:
/// [`conform`](crate::conform) says why. Messages print each id after `prefix`, such as `#`.
pub fn check_listing(graph: &Value, prefix: &str) -> Vec<Finding> {
    untyped_listing(graph).map_or(Vec::new(), |listing| listing.build(prefix).1)
}

/// A node or an edge of any type. Its kind is `Node` or `Edge` if its type has no variants.
#[derive(Debug, NamedVariant)]
#[non_exhaustive]
pub enum UntypedElement {
    /// Its kind and its keys.
    #[kgraph(unknown)]
    Any(UnknownVariant),
}

impl Hypergraph<UntypedElement, UntypedElement> {
    /// Reads what any graph has written. It is `None` if the value is no sound graph.
    pub fn from_written(graph: &Value) -> Option<Self> {
        untyped_listing(graph)?.into_graph::<crate::Error>().ok()
    }
}

fn untyped_listing(graph: &Value) -> Option<Listing<UntypedElement, UntypedElement, Kept>> {
    let has_no_kind = |element: &Value| matches!(element["type"].as_str(), Some("Node" | "Edge"));
    if !graph.get("elements")?.items().iter().any(has_no_kind) {
        return Listing::deserialize(graph).ok();
    }
    let mut graph = graph.clone();
    for element in graph.get_mut("elements")?.as_sequence_mut()? {
        if has_no_kind(element) {
            element["type"] = format!("{0}.{0}", element["type"].key_text()).into();
        }
    }
    Scalars::Textual.read(&graph).ok()
}

/// Reads a listing, whose other keys are kept or refused as its elements' types say.
pub(super) fn read_listing<
    'de,
    C,
    N: ReadMapping<'de, C>,
    E: ReadMapping<'de, C>,
    D: Deserializer<'de>,
>(
    deserializer: D,
    context: &C,
) -> Result<Listing<N, E, Kept>, D::Error> {
    if const { keeps_unknown::<N, E>() } {
        return Listing::read(deserializer, context);
    }
    let Listing { next_index, elements, incidence, order_table, others: Refused {} } =
        Listing::read(deserializer, context)?;
    Ok(Listing { next_index, elements, incidence, order_table, others: Kept::default() })
}

impl<N: Mapping, E: Mapping> Listing<N, E, Kept> {
    pub(super) fn has_order_table(&self) -> bool {
        self.order_table.is_some()
    }

    pub(super) fn into_graph<Why: Error>(self) -> Result<Hypergraph<N, E>, Why> {
        let (graph, faults) = self.build("");
        match faults.first() {
            Some(Finding { path, message, .. }) => Err(Why::custom(Within { path, message })),
            None => Ok(graph),
        }
    }

    fn build(self, prefix: &str) -> (Hypergraph<N, E>, Vec<Finding>) {
        let mut slots = self.elements;
        for (slot, index) in slots.iter_mut().zip(0..) {
            slot.listed = index;
            slot.origin = Origin::Read;
        }
        if !slots.is_sorted_by_key(|slot| slot.id) {
            slots.sort_by_key(|slot| slot.id);
        }
        let mut faults = Vec::new();
        slots.dedup_by(|slot, earlier| {
            if slot.id == earlier.id {
                let path = Path::new("elements").join(slot.listed as usize).join("id");
                let message = format!(
                    "the id {prefix}{} is already that of element {}",
                    slot.id, earlier.listed
                );
                faults.push(REPEATED_ID.at(path, message));
            }
            slot.id == earlier.id
        });
        let past_last = slots.last().map_or(1, |slot| u64::from(slot.id.0) + 1);
        let next_id = self.next_index.map_or(past_last, u64::from);
        if next_id < past_last && !slots.is_empty() {
            let message =
                format!("`nextIndex` is {next_id}, but the id {prefix}{} is in use", past_last - 1);
            faults.push(NEXT_INDEX.at(Path::new("nextIndex"), message));
        }
        let form = Form {
            next_index: self.next_index.is_some(),
            incidence_list: matches!(self.incidence, Incidences::List(_)),
        };
        let positions = positions_by_id(&slots);
        let unknown = self.others.keys;
        let graph = Hypergraph { slots, positions, next_id, form, list_flags: &[], unknown };
        let mut builder = Builder { graph, prefix, faults };
        match &self.incidence {
            Incidences::List(list) => builder.link_list(list),
            Incidences::Maps(maps) => builder.link_maps(maps),
        }
        (builder.graph, builder.faults)
    }
}

/// The table of positions, which is empty if the ids are so sparse that it would take more room than the slots do.
fn positions_by_id<N, E>(slots: &[Slot<N, E>]) -> Vec<u32> {
    let span = slots.last().map_or(0, |slot| (slot.id.0 as usize).saturating_add(1));
    if span > size_of_val(slots) / size_of::<u32>() {
        return Vec::new();
    }
    let mut positions = vec![0; span];
    for (slot, position) in slots.iter().zip(0..) {
        positions[slot.id.0 as usize] = position;
    }
    positions
}

struct Builder<'a, N, E> {
    graph: Hypergraph<N, E>,
    /// What comes before an id in a message.
    prefix: &'a str,
    faults: Vec<Finding>,
}

impl<N, E> Builder<'_, N, E> {
    fn fault(&mut self, path: Path, src: Id, dst: Id, problem: &str) {
        let prefix = self.prefix;
        let message = format!("the incidence from {prefix}{src} to {prefix}{dst} {problem}");
        self.faults.push(INCIDENCE.at(path, message));
    }

    /// The positions of both ends, if one is a node and the other an edge.
    fn ends(&mut self, src: Id, dst: Id, path: impl FnOnce() -> Path) -> Option<(usize, usize)> {
        let is_node = |position: usize| self.graph.slots[position].node().is_some();
        let problem = match (self.graph.position(src), self.graph.position(dst)) {
            (Some(from), Some(to)) if is_node(from) != is_node(to) => return Some((from, to)),
            (Some(from), Some(_)) => {
                format!("joins two {}", if is_node(from) { "nodes" } else { "edges" })
            }
            (None, _) => format!("names {}{src}, which does not exist", self.prefix),
            (_, None) => format!("names {}{dst}, which does not exist", self.prefix),
        };
        self.fault(path(), src, dst, &problem);
        None
    }

    fn link_list(&mut self, list: &[Incidence]) {
        let path = |index: usize| Path::new("incidence").join(index);
        for (index, &Incidence { src, dst, edge_order: rank }) in list.iter().enumerate() {
            if let Some((from, to)) = self.ends(src, dst, || path(index)) {
                self.graph.slots[from].outputs.push(Link { id: dst, rank });
                self.graph.slots[to].inputs.push(Link { id: src, rank });
            }
        }
        let mut repeats = false;
        for slot in &mut self.graph.slots {
            repeats |= slot.outputs.len() > 1 && repeated(ids(&slot.outputs)).is_some();
            if slot.edge().is_some() {
                slot.inputs.sort_by_key(|link| link.rank);
                slot.outputs.sort_by_key(|link| link.rank);
            }
        }
        // A set of all incidences is costly, so it is made only once a repeat is known to be there.
        if !repeats {
            return;
        }
        let mut seen = HashSet::default();
        for (index, &Incidence { src, dst, .. }) in list.iter().enumerate() {
            if !seen.insert((src, dst)) {
                self.fault(path(index), src, dst, "repeats");
            }
        }
    }

    fn link_maps(&mut self, maps: &AdjacencyMaps) {
        const NAMES: [&str; 2] = ["incidenceBySrc", "incidenceByDst"];
        for (Mention { src, dst, side, rank }, ranks) in maps.mentions().zip(maps.ranks()) {
            let path = || {
                let key = [src, dst][side].to_string();
                Path::new("incidence").join(NAMES[side]).join(key.as_str()).join(rank as usize)
            };
            let [Some(among_outputs), Some(among_inputs)] = ranks else {
                let other = NAMES[1 - side];
                self.fault(path(), src, dst, &format!("is not in `{other}`"));
                continue;
            };
            if ranks[side] != Some(rank) {
                self.fault(path(), src, dst, "repeats");
            } else if side == 0 {
                let Some((from, _)) = self.ends(src, dst, path) else { continue };
                let slot = &mut self.graph.slots[from];
                let rank = if slot.edge().is_some() { among_outputs } else { among_inputs };
                slot.outputs.push(Link { id: dst, rank });
            } else if let Some(to) = self.graph.position(dst) {
                let slot = &mut self.graph.slots[to];
                let rank = if slot.edge().is_some() { among_inputs } else { among_outputs };
                slot.inputs.push(Link { id: src, rank });
            }
        }
    }
}

/// An incidence as one of the two maps has it: side 0 is by source, and 1 by destination.
struct Mention {
    src: Id,
    dst: Id,
    side: usize,
    rank: u32,
}

impl AdjacencyMaps {
    fn mention(&self, index: usize) -> Mention {
        let by_src = &self.incidence_by_src.0;
        let by_dst = &self.incidence_by_dst.0;
        match by_src.get(index) {
            Some(&Member { key, id, rank }) => Mention { src: key, dst: id, side: 0, rank },
            None => {
                let Member { key, id, rank } = by_dst[index - by_src.len()];
                Mention { src: id, dst: key, side: 1, rank }
            }
        }
    }

    fn mentions(&self) -> impl Iterator<Item = Mention> {
        let count = self.incidence_by_src.0.len() + self.incidence_by_dst.0.len();
        (0..count).map(|index| self.mention(index))
    }

    /// For each mention, the first rank of its incidence on each side. Sorting reads memory in
    /// order, where a hash table would miss the cache more the larger the graph.
    fn ranks(&self) -> Vec<[Option<u32>; 2]> {
        let ends = |it: Mention| u64::from(it.src.0) << 32 | u64::from(it.dst.0);
        let mut sorted: Vec<_> = self.mentions().map(ends).zip(0..).collect();
        sorted.sort_by_key(|&(ends, _)| ends);
        let mut ranks = vec![[None; 2]; sorted.len()];
        for same in sorted.chunk_by(|a, b| a.0 == b.0) {
            let mut first = [None; 2];
            for Mention { side, rank, .. } in same.iter().map(|&(_, index)| self.mention(index)) {
                first[side].get_or_insert(rank);
            }
            for &(_, index) in same {
                ranks[index] = first;
            }
        }
        ranks
    }
}

fn list_outputs(src: Id, outputs: &[Link], list: &mut Vec<Incidence>) {
    let start = list.len();
    list.extend(outputs.iter().map(|link| Incidence { src, dst: link.id, edge_order: link.rank }));
    list[start..].sort_by_key(|incidence| incidence.edge_order);
}

impl<N, E> Hypergraph<N, E> {
    fn incidences(&self) -> Incidences {
        if self.form.incidence_list {
            let mut list = Vec::new();
            for slot in self.live() {
                list_outputs(slot.id, &slot.outputs, &mut list);
            }
            return Incidences::List(list);
        }
        let adjacency = |side: fn(&Slot<N, E>) -> &[Link]| {
            let members = self.live().flat_map(|slot| {
                let member = |(link, rank): (&Link, _)| Member { key: slot.id, id: link.id, rank };
                side(slot).iter().zip(0..).map(member)
            });
            Adjacency(members.collect())
        };
        Incidences::Maps(AdjacencyMaps {
            incidence_by_src: adjacency(|slot| &slot.outputs),
            incidence_by_dst: adjacency(|slot| &slot.inputs),
        })
    }

    /// Writes what [`Listing`] reads, without copying the elements.
    pub(super) fn write_listing<C, S: Serializer>(
        &self,
        order_table: Option<&impl serde::Serialize>,
        serializer: S,
        context: &C,
    ) -> Result<S::Ok, S::Error>
    where
        N: WriteMapping<C>,
        E: WriteMapping<C>,
    {
        let () = Self::GUARDS;
        let mut map = serializer.serialize_map(None)?;
        if self.form.next_index {
            map.serialize_entry("nextIndex", &self.next_id)?;
        }
        let flags = &self.flag_choices(context);
        let elements: Vec<_> = self.live().map(|slot| InForm { slot, flags }).collect();
        map.serialize_entry("elements", &WithContext(&elements, context))?;
        map.serialize_entry("incidence", &WithContext(&self.incidences(), context))?;
        if let Some(table) = order_table {
            map.serialize_entry("orderTable", table)?;
        }
        crate::__private::write_unknown_keys(&self.unknown, &mut map)?;
        map.end()
    }
}

impl<N: Mapping, E: Mapping> Describe for Slot<N, E> {
    const GUARDS: () = Entry::<N, E>::GUARDS;

    fn describe() -> Description {
        Entry::<N, E>::describe()
    }
}

impl<'de, C, N: ReadMapping<'de, C>, E: ReadMapping<'de, C>> Read<'de, C> for Slot<N, E> {
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        let Entry { id, element, unknown } = Entry::read(deserializer, context)?;
        Ok(Self::new(id, element, unknown, 0))
    }
}

impl<C, N: WriteMapping<C>, E: WriteMapping<C>> Write<C> for Slot<N, E> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        InForm { slot: self, flags: &[] }.write(serializer, context)
    }
}

/// An element, and the flags that it gains or loses unless it is as it was read.
struct InForm<'a, N, E> {
    slot: &'a Slot<N, E>,
    flags: &'a [FlagChoice],
}

impl<N: Mapping, E: Mapping> Describe for InForm<'_, N, E> {
    fn describe() -> Description {
        Slot::<N, E>::describe()
    }
}

impl<C, N: WriteMapping<C>, E: WriteMapping<C>> Write<C> for InForm<'_, N, E> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &self.slot.id)?;
        let flags = if self.slot.origin == Origin::Read { &[] } else { self.flags };
        let mut keys = WithFlags::new(&mut map, flags);
        if let Some(element) = &self.slot.element {
            crate::__private::write_beside(element, |key| key == "id", &mut keys, context)?;
        }
        crate::__private::write_unknown_keys(&self.slot.unknown, &mut keys)?;
        keys.end()?;
        map.end()
    }
}

impl<N: Mapping, E: Mapping> Describe for Hypergraph<N, E> {
    const GUARDS: () = Entry::<N, E>::GUARDS;

    fn describe() -> Description {
        let listing = if keeps_unknown::<N, E>() {
            Listing::<N, E, Kept>::describe()
        } else {
            Listing::<N, E, Refused>::describe()
        };
        Description { faults: Some(|graph| check_listing(graph, "")), ..listing }
    }

    searches!(
        |graph, search| {
            search.within(Step::Key("elements"), |search| {
                for slot in graph.live() {
                    search.within(Step::Index(slot.listed as usize), |search| {
                        slot.element.search(search);
                        search.takes(&slot.unknown);
                    });
                }
            });
            search.takes(&graph.unknown);
        },
        search.within(Step::Key("elements"), |search| {
            for slot in &mut graph.slots {
                let found_before = search.found_count();
                search.item(slot.listed as usize, &mut slot.element);
                if search.found_count() > found_before {
                    slot.origin.edit();
                }
            }
        })
    );
}

impl<'de, C, N: ReadMapping<'de, C>, E: ReadMapping<'de, C>> Read<'de, C> for Hypergraph<N, E> {
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        read_listing(deserializer, context)?.into_graph()
    }
}

impl<C, N: WriteMapping<C>, E: WriteMapping<C>> Write<C> for Hypergraph<N, E> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        self.write_listing(None::<&()>, serializer, context)
    }
}

crate::impls::serde_through_kgraph!([N, E] Hypergraph<N, E>);
