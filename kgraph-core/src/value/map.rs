use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use indexmap::IndexMap;

use super::Value;

/// The entries of a mapping, in order. No key repeats, and equality ignores the order.
///
/// Look-up takes linear time: nearly all mappings are small, and are read far more often than
/// searched.
#[derive(Debug, Clone, Default, Eq)]
pub struct Map(pub(super) Vec<(Value, Value)>);

impl Map {
    pub(crate) const EMPTY: &Self = &Self(Vec::new());

    pub(crate) fn entries(&self) -> &[(Value, Value)] {
        &self.0
    }

    /// Takes the entries, or gives back a key that repeats.
    #[inline]
    pub(super) fn checked(entries: Vec<(Value, Value)>) -> Result<Self, Value> {
        let keys = || entries.iter().map(|entry| &entry.0);
        let repeated = if entries.len() <= 32 {
            keys()
                .enumerate()
                .find(|&(place, key)| keys().take(place).any(|k| k == key))
                .map(|e| e.1)
        } else if keys().is_sorted_by(|a, b| a.as_u64().is_some_and(|a| Some(a) < b.as_u64())) {
            // Ascending numbers, such as a graph's ids, cannot repeat.
            None
        } else {
            let mut seen = HashSet::with_capacity(entries.len());
            keys().find(|&key| !seen.insert(key))
        };
        match repeated {
            Some(key) => Err(key.clone()),
            None => Ok(Self(entries)),
        }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.0.iter().position(|entry| entry.0.as_str() == Some(key))
    }

    /// The value of a string key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.position(key).map(|place| &self.0[place].1)
    }

    /// The value of a string key, to change.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.position(key).map(|place| &mut self.0[place].1)
    }

    /// Sets a key's value, and returns the one that it had. A new key goes last.
    pub fn insert(&mut self, key: impl Into<Value>, value: impl Into<Value>) -> Option<Value> {
        let (key, value) = (key.into(), value.into());
        if let Some(entry) = self.0.iter_mut().find(|entry| entry.0 == key) {
            return Some(std::mem::replace(&mut entry.1, value));
        }
        self.0.push((key, value));
        None
    }

    /// Removes a string key, and returns its value.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        self.position(key).map(|place| self.0.remove(place).1)
    }

    /// The keys and values.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Value, &Value)> + Clone {
        self.0.iter().map(|(key, value)| (key, value))
    }

    /// The keys, and the values to change.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (&Value, &mut Value)> {
        self.0.iter_mut().map(|(key, value)| (&*key, value))
    }
}

/// Of repeated keys, the last value stands.
impl<K: Into<Value>, V: Into<Value>> FromIterator<(K, V)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.into(), value.into()));
        Self(entries.collect::<IndexMap<_, _>>().into_iter().collect())
    }
}

impl IntoIterator for Map {
    type Item = (Value, Value);
    type IntoIter = std::vec::IntoIter<(Value, Value)>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        if self.len() != other.len() {
            return false;
        }
        let pairs = || self.iter().zip(other.iter());
        if pairs().all(|(left, right)| left.0 == right.0) {
            return pairs().all(|(left, right)| left.1 == right.1);
        }
        let other: HashMap<_, _> = other.iter().collect();
        self.iter().all(|(key, value)| other.get(key) == Some(&value))
    }
}

impl Hash for Map {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_unordered(self.iter(), state);
    }
}

pub(crate) fn hash_unordered(items: impl Iterator<Item: Hash>, state: &mut impl Hasher) {
    let hashes = items.map(|item| {
        let mut hasher = DefaultHasher::new();
        item.hash(&mut hasher);
        hasher.finish()
    });
    state.write_u64(hashes.fold(0, u64::wrapping_add));
}
