//! The entry of one key in a mapping, which may be vacant.

use super::{Mapping, Value};

/// The entry of a key in a [`Mapping`], which [`Mapping::entry`] gives.
#[derive(Debug)]
pub enum Entry<'a> {
    /// The key is there.
    Occupied(OccupiedEntry<'a>),
    /// It is not.
    Vacant(VacantEntry<'a>),
}

/// The entry of a key that is there.
#[derive(Debug)]
pub struct OccupiedEntry<'a> {
    pub(super) mapping: &'a mut Mapping,
    pub(super) index: usize,
}

/// The entry of a key that is not there.
#[derive(Debug)]
pub struct VacantEntry<'a> {
    pub(super) mapping: &'a mut Mapping,
    pub(super) key: Value,
}

impl<'a> Entry<'a> {
    /// The key.
    pub fn key(&self) -> &Value {
        match self {
            Self::Occupied(entry) => entry.key(),
            Self::Vacant(entry) => entry.key(),
        }
    }

    /// The key's value, which becomes `default` if there was none.
    pub fn or_insert(self, default: Value) -> &'a mut Value {
        self.or_insert_with(|| default)
    }

    /// The key's value, which `default` makes if there was none.
    pub fn or_insert_with<F: FnOnce() -> Value>(self, default: F) -> &'a mut Value {
        match self {
            Self::Occupied(entry) => entry.into_mut(),
            Self::Vacant(entry) => entry.insert(default()),
        }
    }

    /// Changes the key's value, if it has one.
    pub fn and_modify<F: FnOnce(&mut Value)>(mut self, change: F) -> Self {
        if let Self::Occupied(entry) = &mut self {
            change(entry.get_mut());
        }
        self
    }
}

impl<'a> OccupiedEntry<'a> {
    /// The key.
    pub fn key(&self) -> &Value {
        let (key, _) = &self.mapping.entries[self.index];
        key
    }

    /// The value.
    pub fn get(&self) -> &Value {
        let (_, value) = &self.mapping.entries[self.index];
        value
    }

    /// The value, to change.
    pub fn get_mut(&mut self) -> &mut Value {
        let (_, value) = &mut self.mapping.entries[self.index];
        value
    }

    /// The value, to change for as long as the mapping is borrowed.
    pub fn into_mut(self) -> &'a mut Value {
        let (_, value) = &mut self.mapping.entries[self.index];
        value
    }

    /// Sets the value, and returns the one that there was.
    pub fn insert(&mut self, value: Value) -> Value {
        std::mem::replace(self.get_mut(), value)
    }

    /// Removes the entry, and returns its value. The last entry moves into the gap.
    pub fn remove(self) -> Value {
        let (_, value) = self.remove_entry();
        value
    }

    /// Removes the entry, and returns it. The last entry moves into the gap.
    pub fn remove_entry(self) -> (Value, Value) {
        self.mapping.swap_remove_at(self.index)
    }
}

impl<'a> VacantEntry<'a> {
    /// The key.
    pub fn key(&self) -> &Value {
        &self.key
    }

    /// Gives the key back.
    pub fn into_key(self) -> Value {
        self.key
    }

    /// Adds the key last, with this value.
    pub fn insert(self, value: Value) -> &'a mut Value {
        let index = self.mapping.len();
        self.mapping.push(self.key, value);
        OccupiedEntry { mapping: self.mapping, index }.into_mut()
    }
}
