//! A mapping with a version, which is checked as the type that had that version.

use super::mappings::{Claims, entry};
use super::words::found;
use super::{Checker, Step};
use crate::__private::unreadable_version;
use crate::ValueExt;
use crate::description::{Description, Shape, VERSION_KEY};
use crate::rules::{UNKNOWN_VERSION, WRONG_TYPE};
use crate::value::Mapping;

/// One version of a type.
struct Version {
    number: u32,
    /// The keys beside the version.
    keys: Description,
}

/// A type's versions, from the newest down.
fn versions(newest: Description) -> Vec<Version> {
    let mut versions = Vec::new();
    let mut next = Some(newest);
    while let Some(description) = next {
        let Shape::Versioned { version, current, previous } = description.shape else {
            versions.push(Version { number: 1, keys: description });
            break;
        };
        let keys = Description { shape: current().shape, ..description };
        versions.push(Version { number: version, keys });
        next = previous.map(|link| link());
    }
    versions
}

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
                    this.report(false, &WRONG_TYPE, message);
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
        let versions = versions(newest);
        let wanted = number.unwrap_or(1);
        if let Some(version) = versions.iter().find(|known| u64::from(known.number) == wanted) {
            return Some(version.keys);
        }
        let known: Vec<_> = versions.iter().map(|version| version.number).collect();
        self.report(false, &UNKNOWN_VERSION, unreadable_version(newest.name, number, &known));
        None
    }
}
