//! `orderTable`: for each ordering, from each left id to the higher ids on its right.

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeSeq, Serializer};

use serde::Deserialize;

use super::bits::Ones;
use super::ids::NodeId;
use super::order::{Ordering, Orderings};
use crate::rules::ORDER_TABLE;
use crate::{EnumCase, Finding, Path, Value, signal};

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
        let entries = self.0.iter().flat_map(|orderings| {
            Ordering::DEFINED.map(|ordering| (ordering, Rows(orderings, ordering)))
        });
        serializer.collect_map(entries.filter(|(_, rows)| rows.0.rows(rows.1).next().is_some()))
    }
}

struct Rows<'a>(&'a Orderings, Ordering);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            self.0.rows(self.1).map(|(left, rights)| (left, Flow(Rights(&self.0.ids, rights)))),
        )
    }
}

struct Flow<T>(T);

impl<T: Serialize> Serialize for Flow<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        signal::write(signal::FLOW, &self.0, serializer)
    }
}

struct Rights<'a>(&'a [NodeId], Ones<'a>);

impl Serialize for Rights<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.1.len()))?;
        for right in self.1.clone() {
            list.serialize_element(&Right(self.0[right]))?;
        }
        list.end()
    }
}

/// An id whose writing is sure to be inlined, as that of a `u32` is not. These are most of a dump.
struct Right(NodeId);

impl Serialize for Right {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0.0)
    }
}

impl Orderings {
    /// Compares a stored `orderTable` with these orderings, as sets. It may lack `RightFirst`.
    pub fn check_table(&self, stored: &Value) -> Vec<Finding> {
        // What is no table at all is for `conform` to report.
        Deserialize::deserialize(stored)
            .map(|stored| self.check_stored(&stored))
            .unwrap_or_default()
    }

    /// Like [`check_table`](Self::check_table), for a table that has been read as one.
    pub fn check_stored(&self, stored: &StoredOrderTable) -> Vec<Finding> {
        let mut findings = Vec::new();
        for ordering in Ordering::DEFINED {
            if ordering == Ordering::RightFirst && !stored.contains_key(&ordering) {
                continue;
            }
            let mut rows: BTreeMap<NodeId, &[NodeId]> = BTreeMap::new();
            for (left, rights) in stored.get(&ordering).into_iter().flatten() {
                rows.insert(*left, rights);
            }
            let mut wrong = Vec::new();
            for (left, rights) in self.rows(ordering) {
                let expected: Vec<_> = rights.map(|right| self.ids[right]).collect();
                let row = rows.remove(&left).unwrap_or_default();
                if let Some(right) = difference(row, &expected) {
                    wrong.push((left, right));
                }
            }
            // These rows should not be there at all.
            wrong.extend(
                rows.into_iter().filter_map(|(left, rights)| Some((left, *rights.first()?))),
            );
            if let Some(&(left, right)) = wrong.first() {
                let name = ordering.name();
                let actual = self.get(left, right).filter(|_| left < right);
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
                let path = Path::of("orderTable").join(name).join(left.to_string().as_str());
                findings.push(ORDER_TABLE.at(path, message).with_count(wrong.len()));
            }
        }
        findings
    }
}

/// An id that is in only one of the lists, of which the second is sorted.
fn difference(stored: &[NodeId], expected: &[NodeId]) -> Option<NodeId> {
    if stored == expected {
        return None;
    }
    let mut stored = stored.to_vec();
    stored.sort_unstable();
    stored.dedup();
    let unequal = stored.iter().zip(expected).find(|(a, b)| a != b).map(|(a, b)| *a.min(b));
    unequal.or_else(|| stored.get(expected.len()).or(expected.get(stored.len())).copied())
}
