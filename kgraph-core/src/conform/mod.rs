//! Finding all that is wrong with untyped data at once.
//!
//! A reader stops at its first error. So the type's description leads the way through the whole
//! value, and the type's own reader is asked about each part for what no description can tell.

mod enums;
mod limits;
mod probe;
mod versions;
mod words;

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use serde::de::DeserializeOwned;

use crate::__private::{cut, cut_after, needs_prefix};
use crate::description::{
    Case, Description, Field, Link, Payload, Role, Shape, Variant, flattened, takes_tail,
};
use crate::nullable::{NOT_EMPTY, NULL_KEY};
use crate::rules::{
    MISSING_KEY, REPEATED_KEY, UNKNOWN_KEY, UNKNOWN_NAME, WRONG_LENGTH, WRONG_TYPE,
};
use crate::text::{abridged, unknown_name};
use crate::truth::Truth;
use crate::value::{Mapping, spelling};
use crate::{Describe, Finding, Number, Path, Rule, Scalars, Segment, Severity, Tally, Value};
use enums::takes_yaml_tag;
use probe::{Hop, Probe};
use words::{found, wanted};

/// All the ways in which `value` does not fit `T`, as errors, and the unknown keys and names that
/// a `T` would keep, as warnings. A value with no error loads.
///
/// ```
/// use kgraph_core::{Scalars, Value, conform};
///
/// let tile: Value = [Value::from("wide"), 32.into(), "deep".into()].into_iter().collect();
/// assert_eq!(conform::<Vec<u32>>(&tile, Scalars::Typed).len(), 2);
/// ```
pub fn conform<T: Describe + DeserializeOwned>(value: &Value, scalars: Scalars) -> Vec<Finding> {
    let mut checker = Checker::new(scalars, Vec::new());
    checker.probe = Some(Probe::new::<T>(scalars));
    checker.value(value, T::describe());
    checker.into_findings()
}

/// Like [`conform`], and quicker, for a value that is known to load: the reader is not asked again.
pub fn conform_loaded<T: Describe + ?Sized>(value: &Value, scalars: Scalars) -> Vec<Finding> {
    let mut checker = Checker::new(scalars, Vec::new());
    checker.value(value, T::describe());
    checker.into_findings()
}

#[derive(Clone, Copy)]
enum Step<'v> {
    Key(&'v Value),
    Index(usize),
}

fn path(trail: &[Step<'_>]) -> Path {
    let segment = |step: &Step<'_>| match step {
        Step::Key(key) => Segment::Key(key.key_text().into_owned()),
        Step::Index(index) => Segment::Index(*index),
    };
    Path(trail.iter().map(segment).collect())
}

struct Checker<'v> {
    scalars: Scalars,
    trail: Vec<Step<'v>>,
    errors: Vec<Finding>,
    warnings: Tally,
    /// How many names have been accepted that are no strings, such as `True`. A `Value` has lost
    /// their spelling, so the reader refuses them here, though not in their text.
    respelt_names: usize,
    /// It is absent within a part that the reader has accepted.
    probe: Option<Probe<'v>>,
    /// Flattened lists of variants, by the address and length of the enum's own list.
    enums: HashMap<*const [Variant], Rc<[&'static Variant]>>,
}

/// The keys that the parts of one mapping have claimed.
#[derive(Default)]
struct Claims {
    keys: Vec<&'static str>,
    /// Other keys are kept.
    open: bool,
    /// A field keeps them if a variant asks for that.
    open_on_request: bool,
    /// A variant asks for that.
    asks_to_keep: bool,
    /// Those of the keys that are tags, but for the tags within a variant.
    tags: Vec<&'static str>,
    /// Likewise, with the tags within a variant.
    all_tags: Vec<&'static str>,
    /// The types of the keys and values of a flattened map, which takes the other keys.
    others: Option<(Link, Link)>,
    /// The variant is not known, so nothing can be said of other keys.
    opaque: bool,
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
    fn new(scalars: Scalars, trail: Vec<Step<'v>>) -> Self {
        Self {
            scalars,
            trail,
            errors: Vec::new(),
            warnings: Tally::default(),
            respelt_names: 0,
            probe: None,
            enums: HashMap::new(),
        }
    }

    fn into_findings(self) -> Vec<Finding> {
        self.errors.into_iter().chain(self.warnings.into_findings()).collect()
    }

    fn report(&mut self, kept: bool, rule: &'static Rule, message: String) {
        if kept {
            self.warnings.add(message, |message| rule.at(path(&self.trail), message));
        } else {
            self.errors.push(rule.at(path(&self.trail), message).with_severity(Severity::Error));
        }
    }

    fn within<R>(&mut self, step: Step<'v>, check: impl FnOnce(&mut Self) -> R) -> R {
        self.trail.push(step);
        let result = check(self);
        self.trail.pop();
        result
    }

    /// What a string means without its quotes, in a format that allows those around anything.
    fn unquoted(&self, value: &Value) -> Option<Value> {
        if self.scalars == Scalars::Typed {
            return None;
        }
        let text = value.as_str()?;
        // The reader refuses `010` with a better message than could be given here.
        spelling::meaning(text).or_else(|| text.parse::<Number>().ok().map(Value::from))
    }

    fn number(&self, value: &Value) -> Option<Number> {
        value.as_number().or_else(|| self.unquoted(value)?.as_number())
    }

    /// Whether the value is of the shape's kind, whatever is within it.
    fn is_like(&self, value: &Value, shape: Shape) -> bool {
        let textual = self.scalars != Scalars::Typed;
        let number = || self.number(value);
        match (shape.general(), value) {
            (Shape::Any | Shape::Untagged(_), _)
            | (Shape::Null, Value::Null)
            | (Shape::Bool, Value::Bool(_)) => true,
            (Shape::Bool, _) => matches!(self.unquoted(value), Some(Value::Bool(_))),
            // MessagePack has no integers of 128 bits, and rmp-serde writes their bytes.
            (Shape::Integer(_, max), _) if let Some(bytes) = value.to_bytes() => {
                !textual && max > u64::MAX.into() && bytes.len() == 16
            }
            (Shape::Integer(min, max), _) => {
                number().is_some_and(|number| is_within(number, min, max))
            }
            (Shape::Number, _) => number().is_some(),
            (Shape::IntegerCases(_), _) => number().is_some_and(|number| !number.is_float()),
            (Shape::External(_), _) => !matches!(value, Value::Sequence(_)),
            (Shape::Text | Shape::Cases { .. }, Value::String(_)) => true,
            (
                Shape::Text | Shape::Cases { .. },
                Value::Null | Value::Bool(_) | Value::Number(_),
            ) => self.scalars == Scalars::Textual,
            (Shape::Text, _) if value.is_bytes() => self.scalars == Scalars::Textual,
            (Shape::OneOf(links), _) => self.alternative(value, links).is_some(),
            (Shape::List { .. } | Shape::Tuple(_), Value::Sequence(_)) => true,
            (
                Shape::List { .. }
                | Shape::Map(..)
                | Shape::Struct(_)
                | Shape::Nullable(_)
                | Shape::Versioned { .. },
                Value::Null,
            ) => textual,
            (
                Shape::Map(..)
                | Shape::Struct(_)
                | Shape::Variants { .. }
                | Shape::Nullable(_)
                | Shape::Versioned { .. },
                _,
            ) => value.as_mapping().is_some(),
            _ => false,
        }
    }

    fn alternative(&self, value: &Value, links: &[Link]) -> Option<Description> {
        links.iter().map(|link| link()).find(|one| self.is_like(value, one.shape))
    }

    fn wrong_type(&mut self, value: &Value, shape: Shape) {
        let message = format!("expected {}, found {}", wanted(shape), found(value));
        self.report(false, &WRONG_TYPE, message);
    }

    /// Checks a member, which `hop` says how the reader gets to.
    fn member(
        &mut self,
        step: Step<'v>,
        hop: impl FnOnce() -> Hop<'v>,
        value: &'v Value,
        description: Description,
    ) {
        self.after_hop(hop, |this| this.within(step, |this| this.value(value, description)));
    }

    fn after_hop(&mut self, hop: impl FnOnce() -> Hop<'v>, check: impl FnOnce(&mut Self)) {
        if let Some(probe) = &mut self.probe {
            probe.way.push(hop());
        }
        check(self);
        if let Some(probe) = &mut self.probe {
            probe.way.pop();
        }
    }

    fn value(&mut self, value: &'v Value, description: Description) {
        let Some(probe) = &self.probe else { return self.described(value, description) };
        let Some(refusal) = probe.refusal(value) else {
            let probe = self.probe.take();
            self.described(value, description);
            self.probe = probe;
            return;
        };
        let causes_before = self.errors.len() + self.respelt_names;
        self.described(value, description);
        let own = description.faults.map_or(Vec::new(), |faults| faults(value));
        self.errors.extend(Finding::all_under(own, &path(&self.trail)));
        // Otherwise the refusal is one of those, or follows from them.
        if self.errors.len() + self.respelt_names == causes_before {
            self.errors.push(refusal.under(&path(&self.trail)));
        }
    }

    fn described(&mut self, value: &'v Value, description: Description) {
        let shape = description.shape.general();
        if let Some(tagged) = value.as_tagged()
            && !takes_yaml_tag(shape)
        {
            return self.described(&tagged.value, description);
        }
        if !self.is_like(value, shape) {
            return self.wrong_type(value, shape);
        }
        match (shape, value) {
            (Shape::OneOf(_), Value::Null) => {}
            (Shape::OneOf(links), _) => {
                if let Some(one) = self.alternative(value, links) {
                    self.described(value, one);
                }
            }
            (Shape::Untagged(links), _) => self.untagged(value, description.name, links),
            (Shape::Cases { cases, open, ignore_case }, _) => {
                let name = value.key_text();
                let is_it = |spelling: &str| {
                    spells(spelling, value) || ignore_case && spelling.eq_ignore_ascii_case(&name)
                };
                let named =
                    |case: &'static Case| Some((case, case.spellings().find(|it| is_it(it))?));
                if let Some((case, spelling)) = cases.iter().find_map(named) {
                    self.respelt_names += usize::from(!value.is_string());
                    self.deprecated_name(case, spelling);
                } else {
                    let names: Vec<_> = cases.iter().map(|case| case.name).collect();
                    self.report(open, &UNKNOWN_NAME, unknown_name(description.name, &name, &names));
                }
            }
            (Shape::IntegerCases(cases), _) if let Some(number) = self.number(value) => {
                self.integer_case(number, cases);
            }
            (Shape::External(variants), _) => self.external(value, description.name, variants),
            (Shape::List { item, min, max }, _) => {
                let items = value.items();
                self.length(items.len(), min, max);
                for (index, value) in items.iter().enumerate() {
                    self.member(Step::Index(index), || Hop::Item { earlier: &[] }, value, item());
                }
            }
            (Shape::Tuple(links), Value::Sequence(items)) => {
                self.length(items.len(), links.len(), Some(links.len()));
                for (index, (value, link)) in items.iter().zip(links).enumerate() {
                    let hop = || Hop::Item { earlier: &items[..index] };
                    self.member(Step::Index(index), hop, value, link());
                }
            }
            (Shape::Map(keys, values), Value::Mapping(map)) => {
                for (key, value) in map.iter() {
                    self.map_entry(key, keys(), value, values(), Vec::new);
                }
            }
            (
                Shape::Struct(_)
                | Shape::Variants { .. }
                | Shape::Nullable(_)
                | Shape::Versioned { .. },
                _,
            ) => {
                self.mapping(value.as_mapping().unwrap_or(Mapping::EMPTY), description);
            }
            _ => {}
        }
    }

    fn map_entry(
        &mut self,
        key: &'v Value,
        key_type: Description,
        value: &'v Value,
        value_type: Description,
        tags: impl FnOnce() -> Vec<(&'v Value, &'v Value)>,
    ) {
        self.within(Step::Key(key), |this| {
            // Keys travel as text in every format.
            let scalars = std::mem::replace(&mut this.scalars, Scalars::Textual);
            this.described(key, key_type);
            this.scalars = scalars;
        });
        self.member(Step::Key(key), || Hop::Entry { key, tags: tags() }, value, value_type);
    }

    /// Tries each variant apart, so that only the warnings of the one that fits are kept.
    fn untagged(&mut self, value: &'v Value, name: &str, variants: &[Link]) {
        let mut reasons = Vec::new();
        for variant in variants {
            let mut attempt = Checker::new(Scalars::Typed, self.trail.clone());
            attempt.value(value, variant());
            if let Some(error) = attempt.errors.first() {
                reasons.push(abridged(&error.message));
                continue;
            }
            for warning in attempt.warnings.into_findings() {
                self.warnings.add(warning.message.clone(), |_| warning);
            }
            return;
        }
        let message = format!("no variant of `{name}` fits: {}", reasons.join("; "));
        self.report(false, &WRONG_TYPE, message);
    }

    fn length(&mut self, len: usize, min: usize, max: Option<usize>) {
        match max {
            Some(max) if len > max => {
                self.report(
                    false,
                    &WRONG_LENGTH,
                    format!("expected at most {max} members, found {len}"),
                );
            }
            _ if len < min => {
                self.report(false, &WRONG_LENGTH, format!("expected {min} members, found {len}"))
            }
            _ => {}
        }
    }

    fn mapping(&mut self, map: &'v Mapping, description: Description) {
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

    fn part(&mut self, map: &'v Mapping, description: Description, claims: &mut Claims) {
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
                self.within(Step::Key(key), |this| {
                    this.report(false, &UNKNOWN_KEY, NOT_EMPTY.into())
                });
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
            self.report(false, &MISSING_KEY, format!("missing key `{key}`"));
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
            self.within(Step::Key(key), |this| this.report(false, &REPEATED_KEY, message));
        }
    }

    /// The variant that the value of the tag under `key` names.
    fn tag(
        &mut self,
        what: &str,
        key: &str,
        variants: &'static [Variant],
        tag: &Value,
    ) -> Option<&'static Variant> {
        if matches!(tag, Value::Sequence(_) | Value::Mapping(_)) {
            self.wrong_type(tag, Shape::Text);
            return None;
        }
        let all = self.flattened(variants);
        let mut spellings = all.iter().flat_map(|variant| variant.case.spellings());
        let spelt = match tag {
            Value::String(text) => Some(text.as_str()),
            _ => spellings.find(|name| !name.is_empty() && spells(name, tag)),
        };
        self.respelt_names += usize::from(spelt.is_some() && !tag.is_string());
        self.variant(what, key, &all, &spelt.map_or_else(|| tag.key_text(), Cow::from), false)
    }

    fn flattened(&mut self, variants: &'static [Variant]) -> Rc<[&'static Variant]> {
        self.enums.entry(variants).or_insert_with(|| flattened(variants).into()).clone()
    }

    /// The variant that a dotted tag names. `kept` says that an enum around this one would keep
    /// the whole tag, if this one does not know the rest.
    fn variant(
        &mut self,
        what: &str,
        key: &str,
        all: &[&'static Variant],
        tag: &str,
        kept: bool,
    ) -> Option<&'static Variant> {
        let is_open = || all.iter().any(|variant| matches!(variant.payload, Payload::Unknown));
        let kept = kept || !tag.is_empty() && is_open();
        let (name, tail) = match cut(tag) {
            (_, Some(_)) => {
                let spellings = all.iter().flat_map(|variant| variant.case.spellings());
                cut_after(tag, spellings.filter(|name| name.contains('.')))
            }
            whole => whole,
        };
        let is_named =
            |variant: &Variant| !name.is_empty() && variant.case.spellings().any(|it| it == name);
        // Several enums may have variants under one prefix.
        let mut nested = Vec::new();
        let mut nested_name = None;
        for variant in all.iter().filter(|variant| is_named(variant)) {
            self.deprecated_name(&variant.case, name);
            match variant.payload {
                Payload::Mapping(link) => match link() {
                    Description { name, shape: Shape::Variants { tag, variants }, .. }
                        if tag == key =>
                    {
                        nested.extend_from_slice(&self.flattened(variants));
                        nested_name = Some(name);
                    }
                    inner if tail.is_none() || takes_tail(inner.shape) => {
                        return Some(variant);
                    }
                    _ => {}
                },
                payload if tail.is_none() || matches!(payload, Payload::WithTail(_)) => {
                    return Some(variant);
                }
                _ => {}
            }
        }
        if let Some(what) = nested_name {
            return self.variant(what, key, &nested, tail.unwrap_or_default(), kept);
        }
        let names: Vec<_> =
            all.iter().map(|variant| variant.case.name).filter(|name| !name.is_empty()).collect();
        let message = match all.iter().find(|variant| self.holds_tag(variant, key, tag)) {
            Some(holder) => needs_prefix(tag, holder.case.name),
            None => unknown_name(what, tag, &names),
        };
        self.report(kept, &UNKNOWN_NAME, message);
        None
    }

    /// Whether a variant holds an enum with the tag `key`, in which this is a whole tag.
    fn holds_tag(&self, variant: &Variant, key: &str, tag: &str) -> bool {
        let Payload::Mapping(link) = variant.payload else { return false };
        let Shape::Variants { tag: inner_key, variants } = link().shape else { return false };
        let mut attempt = Checker::new(self.scalars, Vec::new());
        inner_key == key && attempt.variant("", key, &flattened(variants), tag, false).is_some()
    }
}

/// The entry that the reader would take for this key, which goes by text.
fn entry<'v>(map: &'v Mapping, key: &str) -> Option<(&'v Value, &'v Value)> {
    map.iter().find(|entry| entry.0.key_text() == key)
}

/// Whether a scalar may have been written as this name: `True` and `0x10` are no strings to YAML.
fn spells(name: &str, scalar: &Value) -> bool {
    match scalar {
        Value::String(text) => text == name,
        _ => spelling::meaning(name).as_ref() == Some(scalar),
    }
}

fn is_within(number: Number, min: i128, max: u128) -> bool {
    match number.as_u128() {
        Some(number) => number <= max && number >= min.max(0).cast_unsigned(),
        None => number.as_i128().is_some_and(|number| number >= min),
    }
}
