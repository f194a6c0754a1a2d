//! Setting a graph's form, and making new elements follow it.

use serde::ser::{Serialize, SerializeMap};

use super::form::{Form, ListFlag, Origin};
use super::hypergraph::Hypergraph;
use super::ids::Id;
use crate::{Value, WithContext, WriteMapping, to_value};

impl<N, E> Hypergraph<N, E> {
    /// The form in which the graph is written.
    pub fn form(&self) -> Form {
        self.form
    }

    /// Sets the form, and makes every element follow it, as a new one does.
    pub fn set_form(&mut self, form: Form) {
        self.form = form;
        for slot in &mut self.slots {
            slot.origin = Origin::New;
        }
    }

    /// Names the flags that depend on the form.
    ///
    /// An element that was added or changed is written with such a flag if the file's own elements
    /// of that kind have it or, without any, if `incidence` is a list. A true flag is always written.
    pub fn set_list_flags(&mut self, flags: &'static [ListFlag]) {
        self.list_flags = flags;
    }

    /// Whether an element is as it was read: not added, and not borrowed mutably.
    pub fn is_as_read(&self, id: impl Into<Id>) -> bool {
        self.slot(id).is_some_and(|slot| slot.origin == Origin::Read)
    }

    /// Decides, for each flag, whether added and changed elements have it.
    pub(super) fn flag_choices<C>(&self, context: &C) -> Vec<FlagChoice>
    where
        N: WriteMapping<C>,
        E: WriteMapping<C>,
    {
        if self.list_flags.is_empty() || self.live().all(|slot| slot.origin == Origin::Read) {
            return Vec::new();
        }
        let mut precedents = vec![None; self.list_flags.len()];
        for slot in self.live().filter(|slot| slot.origin != Origin::New) {
            // An element that cannot be written is reported when its turn comes.
            let written = to_value(WithContext(slot, context)).unwrap_or_default();
            for (flag, precedent) in self.list_flags.iter().zip(&mut precedents) {
                if written["type"].as_str() != Some(flag.tag) {
                    continue;
                }
                if written.get(flag.key).is_some() {
                    *precedent = Some(true);
                } else if slot.origin == Origin::Read {
                    precedent.get_or_insert(false);
                }
            }
        }
        let choose = |(&flag, precedent): (&ListFlag, Option<bool>)| FlagChoice {
            flag,
            present: precedent.unwrap_or(self.form.incidence_list),
        };
        self.list_flags.iter().zip(precedents).map(choose).collect()
    }
}

#[derive(Clone, Copy)]
pub(super) struct FlagChoice {
    flag: ListFlag,
    present: bool,
}

/// Passes on an element's entries, of which the first is its tag, with flags added or left out.
pub(super) struct WithFlags<'a, M> {
    map: &'a mut M,
    /// The choices that wait for the tag, to tell which of them apply.
    undecided: &'a [FlagChoice],
    /// The choices for this element, whose keys have not come yet.
    pending: Vec<FlagChoice>,
}

impl<'a, M> WithFlags<'a, M> {
    pub(super) fn new(map: &'a mut M, choices: &'a [FlagChoice]) -> Self {
        Self { map, undecided: choices, pending: Vec::new() }
    }

    /// Notes an entry, and says whether it is to be written.
    fn keeps(&mut self, key: &Value, value: &Value) -> bool {
        for choice in std::mem::take(&mut self.undecided) {
            if value.as_str() == Some(choice.flag.tag) {
                self.pending.push(*choice);
            }
        }
        match self.pending.iter().position(|choice| key.as_str() == Some(choice.flag.key)) {
            Some(index) => self.pending.remove(index).present || value.as_bool() != Some(false),
            None => true,
        }
    }
}

impl<M: SerializeMap> SerializeMap for WithFlags<'_, M> {
    type Ok = ();
    type Error = M::Error;

    fn serialize_key<K: Serialize + ?Sized>(&mut self, key: &K) -> Result<(), M::Error> {
        self.map.serialize_key(key)
    }

    fn serialize_value<V: Serialize + ?Sized>(&mut self, value: &V) -> Result<(), M::Error> {
        self.map.serialize_value(value)
    }

    #[inline]
    fn serialize_entry<K, V>(&mut self, key: &K, value: &V) -> Result<(), M::Error>
    where
        K: Serialize + ?Sized,
        V: Serialize + ?Sized,
    {
        let is_watching = !self.undecided.is_empty() || !self.pending.is_empty();
        if is_watching
            && let (Ok(key), Ok(value)) = (to_value(key), to_value(value))
            && !self.keeps(&key, &value)
        {
            return Ok(());
        }
        self.map.serialize_entry(key, value)
    }

    /// Adds the flags that did not come. The map beneath stays open.
    fn end(self) -> Result<(), M::Error> {
        for choice in self.pending.iter().filter(|choice| choice.present) {
            self.map.serialize_entry(choice.flag.key, &false)?;
        }
        Ok(())
    }
}
