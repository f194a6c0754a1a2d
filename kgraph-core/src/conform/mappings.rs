//! The keys of a mapping: which part claims each, and which are missing or unknown.

use super::probe::Hop;
use super::{Checker, Step};
use crate::description::{Description, Field, Link, Payload, Role, Shape};
use crate::nullable::{NOT_EMPTY, NULL_KEY};
use crate::rules::{MISSING_KEY, REPEATED_KEY, UNKNOWN_KEY};
use crate::text::unknown_name;
use crate::truth::Truth;
use crate::value::Mapping;
use crate::{Describe, Value, ValueExt};

/// The keys that the parts of one mapping have claimed.
#[derive(Default)]
pub(super) struct Claims {
    pub(super) keys: Vec<&'static str>,
    /// Other keys are kept.
    open: bool,
    /// A field keeps them if a variant asks for that.
    open_on_request: bool,
    /// A variant asks for that.
    asks_to_keep: bool,
    /// Those of the keys that are tags, but for the tags within a variant.
    tags: Vec<&'static str>,
    /// Likewise, with the tags within a variant.
    pub(super) all_tags: Vec<&'static str>,
    /// The types of the keys and values of a flattened map, which takes the other keys.
    others: Option<(Link, Link)>,
    /// The variant is not known, so nothing can be said of other keys.
    pub(super) opaque: bool,
    /// The part that is being checked is null, so it needs no key.
    null: bool,
}

impl Claims {
    /// The entries of a mapping that tell the reader what the others are.
    fn tags_in<'v>(&self, map: &'v Mapping) -> Vec<(&'v Value, &'v Value)> {
        self.all_tags.iter().filter_map(|tag| entry(map, tag)).collect()
    }
}

impl<'v> Checker<'v> {
    pub(super) fn mapping(&mut self, map: &'v Mapping, description: Description) {
        let mut claims = Claims::default();
        self.part(map, description, &mut claims);
        if claims.opaque {
            return;
        }
        let is_open = claims.open || claims.open_on_request && claims.asks_to_keep;
        for (key, value) in map.iter() {
            let name = key.key_text();
            if claims.keys.contains(&&*name) {
                continue;
            }
            if let Some((keys, values)) = claims.others {
                self.map_entry(key, keys(), value, values(), || claims.tags_in(map));
            } else {
                let message = unknown_name("key", &name, &claims.keys);
                self.within(Step::Key(key), |this| this.report(is_open, &UNKNOWN_KEY, message));
            }
        }
    }

    pub(super) fn part(&mut self, map: &'v Mapping, description: Description, claims: &mut Claims) {
        match description.shape {
            Shape::Struct(fields) => self.fields(map, fields, claims),
            Shape::Versioned { .. } => self.versioned(map, description, claims),
            Shape::Map(keys, values) => claims.others = Some((keys, values)),
            Shape::OneOf([inner, _]) => self.optional_part(map, inner(), claims),
            Shape::Nullable(inner) => {
                claims.keys.push(NULL_KEY);
                let mut null = false;
                if let Some((key, flag)) = entry(map, NULL_KEY) {
                    self.within(Step::Key(key), |this| this.described(flag, Truth::describe()));
                    null = Truth::from_value(flag) == Some(true);
                }
                if null {
                    self.null_part(map, inner(), claims);
                } else {
                    self.part(map, inner(), claims);
                }
            }
            Shape::Variants { tag, variants } => {
                claims.keys.push(tag);
                claims.tags.push(tag);
                claims.all_tags.push(tag);
                let outer_tags = claims.tags.len();
                let Some((key, name)) = entry(map, tag) else {
                    claims.opaque |= !claims.null;
                    return self.missing(tag, claims);
                };
                let chosen = self.within(Step::Key(key), |this| {
                    this.tag(description.name, tag, variants, name.untagged())
                });
                claims.asks_to_keep |= chosen.is_some_and(|variant| variant.keeps_unknown_keys);
                match chosen.map(|variant| variant.payload) {
                    Some(Payload::Fields(fields)) => self.fields(map, fields, claims),
                    Some(Payload::Mapping(link) | Payload::WithTail(link)) => {
                        self.part(map, link(), claims)
                    }
                    _ => claims.opaque = true,
                }
                claims.tags.truncate(outer_tags);
            }
            _ => {}
        }
    }

    /// The mapping of a `Nullable` that is null. It may have its tag, but nothing that would be lost.
    fn null_part(&mut self, map: &'v Mapping, inner: Description, claims: &mut Claims) {
        let mut own = Claims { null: true, ..Claims::default() };
        self.part(map, inner, &mut own);
        for name in own.keys.iter().filter(|key| !own.tags.contains(key)) {
            if let Some((key, _)) = entry(map, name) {
                self.within(Step::Key(key), |this| this.error(&UNKNOWN_KEY, NOT_EMPTY.into()));
            }
        }
        claims.keys.extend(own.keys);
    }

    /// A flattened `Option`, which needs none of its keys unless it has one.
    fn optional_part(&mut self, map: &'v Mapping, inner: Description, claims: &mut Claims) {
        let errors_before = self.errors.len();
        let keys_before = claims.keys.len();
        let was_opaque = claims.opaque;
        self.part(map, inner, claims);
        if !claims.keys[keys_before..].iter().any(|key| entry(map, key).is_some()) {
            self.errors.truncate(errors_before);
            claims.opaque = was_opaque;
        }
    }

    fn missing(&mut self, key: &str, claims: &Claims) {
        if !claims.null {
            self.error(&MISSING_KEY, format!("missing key `{key}`"));
        }
    }

    fn fields(&mut self, map: &'v Mapping, fields: &'static [Field], claims: &mut Claims) {
        for field in fields {
            match field.role {
                Role::Flatten => self.part(map, (field.value)(), claims),
                Role::Unknown => claims.open = true,
                Role::UnknownOnRequest => claims.open_on_request = true,
                Role::Tail => {}
                Role::Required | Role::Optional | Role::Computed => self.field(map, field, claims),
            }
        }
    }

    fn field(&mut self, map: &'v Mapping, field: &Field, claims: &mut Claims) {
        claims.keys.extend(field.spellings());
        let mut given = field.spellings().filter_map(|key| entry(map, key));
        match given.next() {
            Some((key, value)) => {
                let hop = || Hop::Entry { key, tags: claims.tags_in(map) };
                let errors_before = self.errors.len();
                self.member(Step::Key(key), hop, value, (field.value)());
                self.within(Step::Key(key), |this| {
                    this.deprecated_key(field, &key.key_text());
                    // An error about the whole value is the reader's on its limits, or goes first.
                    let depth = this.trail.len();
                    if this.errors[errors_before..].iter().all(|error| error.path.0.len() > depth) {
                        this.limits(field, value);
                    }
                });
            }
            None if field.is_required() => self.missing(field.key, claims),
            None => {}
        }
        for (key, _) in given {
            let message = format!("the key `{}` is given again, as `{key}`", field.key);
            self.within(Step::Key(key), |this| this.error(&REPEATED_KEY, message));
        }
    }
}

/// The entry that the reader would take for this key, which goes by text.
pub(super) fn entry<'v>(map: &'v Mapping, key: &str) -> Option<(&'v Value, &'v Value)> {
    map.iter().find(|entry| entry.0.key_text() == key)
}
