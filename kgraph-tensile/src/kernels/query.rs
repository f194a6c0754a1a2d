//! Which kernels to list, how, and in what order.

use std::cmp::Ordering;
use std::convert::Infallible;
use std::str::FromStr;

use kgraph_core::{Value, ValueExt};

use super::cell::number;
use super::condition::Condition;
use super::sources::{COLUMNS, Entry};
use crate::gpus::is_same_gpu;
use crate::logic::data_types::split_data_type;
use crate::names::DataType;

/// Which kernels to list, how, and in what order.
///
/// A name is one of [`COLUMNS`](Self::COLUMNS), or in any case of letters a parameter of a solution
/// or a key of its problem type.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct KernelQuery {
    /// The architectures to list; all if there is none.
    pub gpus: Vec<String>,
    /// The types of which A or B must have one; any if there is none.
    pub input_types: Vec<DataType>,
    /// What must hold for a kernel.
    pub conditions: Vec<Condition>,
    /// What to sort by. Kernels that this leaves equal keep the order of their files.
    pub order: Vec<SortKey>,
    /// The names of the columns.
    pub columns: Vec<String>,
}

impl KernelQuery {
    /// The columns that every kernel has.
    pub const COLUMNS: [&str; 12] = COLUMNS;

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let tested = self.conditions.iter().map(|condition| &condition.name);
        let sorted = self.order.iter().map(|key| &key.name);
        self.columns.iter().chain(tested).chain(sorted).map(String::as_str)
    }

    pub(super) fn accepts(&self, entry: &Entry<'_>) -> bool {
        let has_gpu = |wanted: &String| entry.gpus.iter().any(|gpu| is_same_gpu(gpu, wanted));
        let [a, b, _] = &entry.types;
        let has_type = |wanted: &DataType| {
            // A double name, such as `Float8BFloat8`, gives the types of both.
            wanted == a || wanted == b || split_data_type(wanted.clone()) == (a.clone(), b.clone())
        };
        (self.gpus.is_empty() || self.gpus.iter().any(has_gpu))
            && (self.input_types.is_empty() || self.input_types.iter().any(has_type))
            && self.conditions.iter().all(|condition| condition.holds(entry))
    }

    pub(super) fn compare(&self, left: &[Value], right: &[Value]) -> Ordering {
        for ((left, right), key) in left.iter().zip(right).zip(&self.order) {
            // A kernel that lacks the parameter comes last, in either direction.
            let by_presence = left.is_null().cmp(&right.is_null());
            let by_value = if key.is_descending { order(right, left) } else { order(left, right) };
            if by_presence.then(by_value).is_ne() {
                return by_presence.then(by_value);
            }
        }
        Ordering::Equal
    }
}

/// All kernels in the order of their files, with all columns but the long `name`.
impl Default for KernelQuery {
    fn default() -> Self {
        let columns = Self::COLUMNS.into_iter().filter(|&name| name != "name");
        Self {
            gpus: Vec::new(),
            input_types: Vec::new(),
            conditions: Vec::new(),
            order: Vec::new(),
            columns: columns.map(String::from).collect(),
        }
    }
}

/// Numbers by size, then lists by their members, and then the rest by their text.
fn order(left: &Value, right: &Value) -> Ordering {
    if let (Some(left), Some(right)) = (number(left), number(right)) {
        return left.total_cmp(&right);
    }
    if let (Some(left), Some(right)) = (left.as_sequence(), right.as_sequence()) {
        let mut members = left.iter().zip(right).map(|(left, right)| order(left, right));
        return members.find(|order| order.is_ne()).unwrap_or(left.len().cmp(&right.len()));
    }
    let rank = |value: &Value| (number(value).is_none(), value.as_sequence().is_none());
    rank(left).cmp(&rank(right)).then_with(|| left.key_text().cmp(&right.key_text()))
}

/// A name to sort by. It is parsed from `sizes`, or from `-sizes` for the greatest first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SortKey {
    pub(super) name: String,
    is_descending: bool,
}

impl FromStr for SortKey {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let name = text.strip_prefix('-').unwrap_or(text);
        Ok(Self { name: name.into(), is_descending: name != text })
    }
}
