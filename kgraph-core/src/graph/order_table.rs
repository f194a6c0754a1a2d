//! `orderTable`: for each ordering, from each left id to the higher ids on its right.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use fixedbitset::FixedBitSet;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::adjacency::EachId;
use super::ids::{Id, NodeId};
use super::order::{Ordering, Orderings};
use crate::__private::Style;
use crate::rules::ORDER_TABLE;
use crate::{EnumCase, Finding, Path, signal};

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

/// An `orderTable` as a file has it.
pub type StoredOrderTable = BTreeMap<Ordering, StoredRows>;

/// The rows of one ordering. They are most of a large dump, so they share their lists of ids.
#[derive(Debug, Clone, Default)]
pub struct StoredRows {
    rows: BTreeMap<NodeId, Row>,
    /// The ids that fit in two bytes, as nearly all do.
    low: Vec<u16>,
    high: Vec<NodeId>,
}

/// Where a row's ids are in those lists.
#[derive(Debug, Clone, Default)]
struct Row {
    low: Range<usize>,
    high: Range<usize>,
}

impl StoredRows {
    fn ids(&self, row: Row) -> impl Iterator<Item = NodeId> {
        let low = self.low[row.low].iter().map(|&id| NodeId(id.into()));
        low.chain(self.high[row.high].iter().copied())
    }
}

impl<'de> Deserialize<'de> for StoredRows {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RowsVisitor)
    }
}

struct RowsVisitor;

impl<'de> Visitor<'de> for RowsVisitor {
    type Value = StoredRows;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping of ids")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<StoredRows, A::Error> {
        let mut stored = StoredRows::default();
        while let Some(left) = map.next_key()? {
            let StoredRows { rows, low, high } = &mut stored;
            let low_start = low.len();
            let high_start = high.len();
            map.next_value_seed(EachId(|Id(id)| match u16::try_from(id) {
                Ok(id) => low.push(id),
                Err(_) => high.push(NodeId(id)),
            }))?;
            rows.insert(left, Row { low: low_start..low.len(), high: high_start..high.len() });
        }
        Ok(stored)
    }
}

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
        let (indices, no_rows) = (self.indices_by_id(), StoredRows::default());
        let mut findings = Vec::new();
        for ordering in Ordering::DEFINED {
            if ordering == Ordering::RightFirst && !stored.contains_key(&ordering) {
                continue;
            }
            let stored = stored.get(&ordering).unwrap_or(&no_rows);
            let mut rows = stored.rows.clone();
            let mut wrong = Vec::new();
            for (left, rights) in self.rows(ordering) {
                let row = rows.remove(&left).unwrap_or_default();
                let right = self.difference(stored, row, rights, &indices);
                wrong.extend(right.map(|right| (left, right)));
            }
            // These rows should not be there at all.
            wrong.extend(
                rows.into_iter().filter_map(|(left, row)| Some((left, stored.ids(row).next()?))),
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

    /// The index of each low id, or one past the last if it is no node's. A table has millions of
    /// ids, and hashing them took half of its check.
    fn indices_by_id(&self) -> Vec<u32> {
        let span = self.ids.last().map_or(0, |last| last.0.min(u16::MAX.into()) as usize + 1);
        let mut indices = vec![self.ids.len() as u32; span];
        for (id, index) in self.ids.iter().zip(0..) {
            if let Some(slot) = indices.get_mut(id.0 as usize) {
                *slot = index;
            }
        }
        indices
    }

    /// The lowest id that is in only one of a stored row and the true one.
    fn difference(
        &self,
        stored: &StoredRows,
        row: Row,
        expected: &FixedBitSet,
        indices: &[u32],
    ) -> Option<NodeId> {
        let no_node = self.ids.len();
        let mut differing = FixedBitSet::with_capacity(no_node + 1);
        for &id in &stored.low[row.low.clone()] {
            differing.insert(indices.get(usize::from(id)).map_or(no_node, |&index| index as usize));
        }
        let high = &stored.high[row.high.clone()];
        differing.extend(high.iter().map(|&id| self.index(id).unwrap_or(no_node)));
        differing.symmetric_difference_with(expected);
        let lowest = self.ids.get(differing.minimum()?).copied();
        stored.ids(row).filter(|&id| self.index(id).is_none()).chain(lowest).min()
    }
}
