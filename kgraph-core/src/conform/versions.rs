//! A mapping with a version, which is checked as the type that had that version.

use super::mappings::{Claims, entry};
use super::words::found;
use super::{Checker, Step};
use crate::__private::unreadable_version;
use crate::ValueExt;
use crate::description::{Description, VERSION_KEY};
use crate::rules::{UNKNOWN_VERSION, WRONG_TYPE};
use crate::value::Mapping;

impl<'v> Checker<'v> {
    pub(super) fn versioned(&mut self, map: &'v Mapping, newest: Description, claims: &mut Claims) {
        claims.keys.push(VERSION_KEY);
        claims.all_tags.push(VERSION_KEY);
        let keys = match entry(map, VERSION_KEY) {
            None => self.keys_of_version(None, newest),
            Some((key, value)) => self.within(Step::Key(key), |this| {
                let value = value.untagged();
                let Some(number) = this.number(value).and_then(|number| number.as_u64()) else {
                    let message = format!("expected a version number, found {}", found(value));
                    this.error(&WRONG_TYPE, message);
                    return None;
                };
                this.keys_of_version(Some(number), newest)
            }),
        };
        match keys {
            Some(keys) => self.part(map, keys, claims),
            None => claims.opaque = true,
        }
    }

    fn keys_of_version(&mut self, number: Option<u64>, newest: Description) -> Option<Description> {
        let versions = newest.versions();
        let wanted = number.unwrap_or(1);
        if let Some((_, keys)) = versions.iter().find(|(known, _)| u64::from(*known) == wanted) {
            return Some(*keys);
        }
        let known: Vec<_> = versions.iter().map(|(number, _)| *number).collect();
        self.error(&UNKNOWN_VERSION, unreadable_version(newest.name, number, &known));
        None
    }
}
