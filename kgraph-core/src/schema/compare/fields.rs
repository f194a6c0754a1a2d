//! Comparing the keys of two forms of a mapping.

use super::defaults::{default_of, same_meaning};
use super::{Comparison, Site};
use crate::Number;
use crate::schema::BreakKind;
use crate::schema::model::{Entries, Field, Form, Id, Kind};
use crate::text::abridged;

impl Comparison<'_> {
    pub(super) fn fields(&mut self, old: &Form, new: &Form, site: &Site) {
        for field in &old.fields {
            self.old_field(field, new, site);
        }
        for field in &new.fields {
            self.new_field(field, old, site);
        }
        match (old.others, new.others) {
            (Some(old), Some(new)) => {
                self.enqueue(old.key, new.key, site.any_key());
                self.enqueue(old.value, new.value, site.any_value());
            }
            (Some(_), None) => {
                let message = "took any key, and now takes only those of its fields".into();
                self.report(BreakKind::KeyGone, site, message, "keep a map, with `flatten`");
            }
            (None, _) => {}
        }
    }

    /// What has become of each spelling of a field.
    fn old_field(&mut self, old: &Field, new: &Form, site: &Site) {
        let successor = old.spellings().find_map(|key| new.field(key));
        for key in old.spellings() {
            let site = site.key(key);
            match (new.field(key), successor, new.others) {
                (Some(field), Some(successor), _) if field.key != successor.key => {
                    let message = format!("was read as `{}`, and is now `{}`", old.key, field.key);
                    let remedy = format!("keep `alias = \"{key}\"` on `{}`", successor.key);
                    self.report(BreakKind::OtherMeaning, &site, message, &remedy);
                }
                (Some(_), ..) => {}
                // A struct that has become a map loses nothing.
                (None, _, Some(entries)) if new.is_map() && self.takes_key(entries.key, key) => {
                    self.enqueue(old.value, entries.value, site);
                }
                (None, ..) => self.key_gone(key, new.others, &site),
            }
        }
        if let Some(successor) = successor {
            let site = site.key(&old.key);
            self.enqueue(old.value, successor.value, site.clone());
            self.defaults(old, successor, &site);
        }
    }

    fn key_gone(&mut self, key: &str, others: Option<Entries>, site: &Site) {
        let message = if others.is_some_and(|entries| self.takes_key(entries.key, key)) {
            format!("no field reads the key `{key}`, so it would go to the flattened map")
        } else {
            format!("the key `{key}` is gone")
        };
        let remedy = format!("keep it, or put `alias = \"{key}\"` on the field that replaces it");
        self.report(BreakKind::KeyGone, site, message, &remedy);
    }

    /// Whether the old files have what a field needs.
    fn new_field(&mut self, new: &Field, old: &Form, site: &Site) {
        let reads =
            |field: &&Field| field.spellings().any(|key| new.spellings().any(|it| it == key));
        let sources: Vec<_> = old.fields.iter().filter(reads).collect();
        let site = site.key(&new.key);

        if new.is_required && !sources.iter().any(|field| field.is_required) {
            let message = if sources.is_empty() {
                format!("the key `{}` is new, and is required", new.key)
            } else {
                format!("the key `{}` could be absent, and is now required", new.key)
            };
            let remedy = if new.is_tag {
                "read a mapping with no tag too, with an `untagged` enum"
            } else {
                "give the field a `default`, or make it an `Option`"
            };
            self.report(BreakKind::RequiredKey, &site, message, remedy);
        }
        if let [first, second, ..] = sources[..] {
            let message = format!(
                "`{}` and `{}` are now one field, so a file may not have both",
                first.key, second.key,
            );
            self.report(BreakKind::KeyGone, &site, message, "keep both fields");
        }
        // The old map may have had an entry under one of the field's keys.
        if let Some(entries) = old.others
            && new.spellings().any(|it| old.field(it).is_none() && self.takes_key(entries.key, it))
        {
            self.enqueue(entries.value, new.value, site);
        }
    }

    /// Whether a map with keys of this type may have this one.
    fn takes_key(&self, keys: Id, key: &str) -> bool {
        self.types.alternatives(keys).ids.into_iter().any(|id| {
            let keys = &self.types[id];
            match keys.kind {
                Kind::Any => true,
                Kind::Text { is_parsed: false } => keys.length.holds(key.chars().count()),
                Kind::Names { .. } => keys.variant(key).is_some(),
                Kind::Integer { .. } => {
                    key.parse().is_ok_and(|it: Number| !it.is_f64() && keys.range.holds(it))
                }
                _ => false,
            }
        })
    }

    fn defaults(&mut self, old: &Field, new: &Field, site: &Site) {
        if self.is_detailed
            && let Some(before) = default_of(self.types, old)
            && let Some(after) = default_of(self.types, new)
            && !same_meaning(self.types, before, after, new.value)
        {
            let before = abridged(&before.to_string());
            let after = abridged(&after.to_string());
            let message = format!("the default was `{before}`, and is now `{after}`");
            self.report(BreakKind::OtherDefault, site, message, "keep the old default");
        }
    }
}
