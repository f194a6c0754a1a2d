//! `orderTable`: for each ordering, from each left id to the higher ids on its right.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::ids::NodeId;
use super::order::{Ordering, Orderings};
use crate::__private::Style;
use crate::rules::ORDER_TABLE;
use crate::{EnumCase, Finding, Path, signal};

/// Ids below this are looked up in a list when a table is checked, and others are searched for.
const LISTED_IDS: usize = 1 << 20;

/// Whether a graph is written with its `orderTable`, which is quadratic in size.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OrderTable {
    /// It is left out.
    Omit,
    /// It is written, and a graph with more nodes than this is refused.
    UpTo(usize),
}

impl OrderTable {
    /// The default limit on nodes. At the limit the table takes 200 MB to work out.
    pub const NODE_LIMIT: usize = 20_000;
}

impl Default for OrderTable {
    fn default() -> Self {
        Self::UpTo(Self::NODE_LIMIT)
    }
}

/// An `orderTable` as a file has it. A row has no spare room, as the rows are most of a large dump.
pub type StoredOrderTable = BTreeMap<Ordering, BTreeMap<NodeId, Box<[NodeId]>>>;

/// The table, straight from the bit sets. It is empty if there is no consistent order.
pub(super) struct Table(pub(super) Option<Orderings>);

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(orderings) = &self.0 {
            for ordering in Ordering::DEFINED {
                if orderings.rows(ordering).next().is_some() {
                    map.serialize_entry(&ordering, &Rows { orderings, ordering })?;
                }
            }
        }
        map.end()
    }
}

struct Rows<'a> {
    orderings: &'a Orderings,
    ordering: Ordering,
}

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ids = &self.orderings.ids;
        let rows = self.orderings.rows(self.ordering);
        serializer.collect_map(
            rows.map(|(left, indices)| (left, signal::FLOW.apply(Rights { ids, indices }))),
        )
    }
}

struct Rights<'a> {
    ids: &'a [NodeId],
    indices: &'a FixedBitSet,
}

impl Serialize for Rights<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.indices.count_ones(..)))?;
        for index in self.indices.ones() {
            list.serialize_element(&self.ids[index].0)?;
        }
        list.end()
    }
}

impl Orderings {
    /// Compares a stored `orderTable` with these orderings, as sets. It may lack `RightFirst`.
    pub fn check_table(&self, stored: &StoredOrderTable) -> Vec<Finding> {
        let indices = self.indices_by_id();
        let mut findings = Vec::new();
        for ordering in Ordering::DEFINED {
            if ordering == Ordering::RightFirst && !stored.contains_key(&ordering) {
                continue;
            }
            let stored_rows = stored.get(&ordering).into_iter().flatten();
            let mut rows: BTreeMap<_, _> =
                stored_rows.map(|(left, rights)| (*left, &**rights)).collect();
            let mut wrong = Vec::new();
            for (left, rights) in self.rows(ordering) {
                let row = rows.remove(&left).unwrap_or_default();
                wrong.extend(self.difference(row, rights, &indices).map(|right| (left, right)));
            }
            // These rows should not be there at all.
            wrong.extend(
                rows.into_iter().filter_map(|(left, rights)| Some((left, *rights.first()?))),
            );
            if let Some(&(left, right)) = wrong.first() {
                let name = ordering.name();
                let actual = if left < right { self.get(left, right) } else { None };
                let message = match actual {
                    Some(actual) if actual == ordering => {
                        format!("`orderTable` lacks ({left}, {right}) under {name}")
                    }
                    Some(actual) => format!(
                        "`orderTable` has ({left}, {right}) under {name}, but the graph makes it {}",
                        actual.name()
                    ),
                    None => format!(
                        "`orderTable` has ({left}, {right}) under {name}, which is no ascending pair of nodes"
                    ),
                };
                let path = Path::new("orderTable").join(name).join(left.to_string().as_str());
                findings.push(ORDER_TABLE.at(path, message).with_count(wrong.len()));
            }
        }
        findings
    }

    /// The index of each low id. A table has millions of ids, and hashing them took half of its check.
    fn indices_by_id(&self) -> Vec<Option<u32>> {
        let span = self.ids.last().map_or(0, |last| (last.0 as usize).min(LISTED_IDS - 1) + 1);
        let mut indices = vec![None; span];
        for (id, index) in self.ids.iter().zip(0..) {
            if let Some(slot) = indices.get_mut(id.0 as usize) {
                *slot = Some(index);
            }
        }
        indices
    }

    /// The lowest id that is in only one of a stored row and the true one.
    fn difference(
        &self,
        stored: &[NodeId],
        expected: &FixedBitSet,
        indices: &[Option<u32>],
    ) -> Option<NodeId> {
        let mut differing = FixedBitSet::with_capacity(self.ids.len());
        let mut strangers = Vec::new();
        for &id in stored {
            let index = match indices.get(id.0 as usize) {
                Some(listed) => listed.map(|index| index as usize),
                None => self.index(id),
            };
            match index {
                Some(index) => differing.insert(index),
                None => strangers.push(id),
            }
        }
        differing.symmetric_difference_with(expected);
        differing.minimum().map(|index| self.ids[index]).into_iter().chain(strangers).min()
    }
}
