//! Finding all that is wrong with untyped data at once.
//!
//! A reader stops at its first error. So the type's description leads the way through the whole
//! value, and the type's own reader is asked about each part for what no description can tell.

mod enums;
mod limits;
mod mappings;
mod probe;
mod tags;
mod versions;
mod words;

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use serde::de::DeserializeOwned;

use crate::description::{Case, Description, Link, Shape, Variant};
use crate::rules::{UNKNOWN_NAME, WRONG_LENGTH, WRONG_TYPE};
use crate::text::{abridged, unknown_name};
use crate::value::{Mapping, spelling};
use crate::{
    Describe, Finding, Number, NumberExt, Path, Rule, Scalars, Segment, Severity, Tally, Value,
    ValueExt,
};
use enums::takes_yaml_tag;
use probe::{Hop, Probe, Reading};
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

impl Step<'_> {
    fn segment(&self) -> Segment {
        match self {
            Self::Key(key) => Segment::Key(key.key_text().into_owned()),
            Self::Index(index) => Segment::Index(*index),
        }
    }
}

fn path(trail: &[Step<'_>]) -> Path {
    Path(trail.iter().map(Step::segment).collect())
}

/// Where the reader stopped within a part. It spares asking again about all that is on the way.
#[derive(Default)]
struct Stop {
    path: Vec<Segment>,
    /// Whether what it had read by then may hold something to warn of.
    is_odd: bool,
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
    /// That of the part whose members are being checked.
    stop: Stop,
    /// Flattened lists of variants, by the address and length of the enum's own list.
    enums: HashMap<*const [Variant], Rc<[&'static Variant]>>,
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
            stop: Stop::default(),
            enums: HashMap::new(),
        }
    }

    fn into_findings(self) -> Vec<Finding> {
        self.errors.into_iter().chain(self.warnings.into_findings()).collect()
    }

    fn error(&mut self, rule: &'static Rule, message: String) {
        self.errors.push(rule.at(path(&self.trail), message).with_severity(Severity::Error));
    }

    /// A warning if the type keeps what the finding is about, and else an error.
    fn report(&mut self, kept: bool, rule: &'static Rule, message: String) {
        if kept {
            self.warnings.push(message.clone(), rule.at(path(&self.trail), message));
        } else {
            self.error(rule, message);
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
        spelling::meaning(text).or_else(|| Number::parse_any_spelling(text).map(Value::from))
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
                number().is_some_and(|number| (min.into()..=Number::from(max)).contains(&number))
            }
            (Shape::Number, _) => number().is_some(),
            (Shape::IntegerCases(_), _) => number().is_some_and(|number| !number.is_f64()),
            (Shape::External(_), _) => !matches!(value, Value::Sequence(_)),
            (Shape::Text | Shape::Cases { .. }, Value::String(_)) => true,
            (
                Shape::Text | Shape::Cases { .. },
                Value::Null | Value::Bool(_) | Value::Number(_),
            ) => self.scalars == Scalars::Textual,
            (Shape::Text, _) if value.is_bytes() => self.scalars == Scalars::Textual,
            (Shape::OneOf(links), _) => self.alternative(value, links).is_some(),
            (Shape::List { .. } | Shape::Tuple(_), Value::Sequence(_)) => true,
            (Shape::List { .. }, Value::Null) => textual,
            // Null represents an empty mapping, which has no tag.
            (Shape::Variants { .. }, Value::Null) => false,
            (_, Value::Null) => textual && shape.is_mapping(),
            _ => shape.is_mapping() && value.is_mapping(),
        }
    }

    fn alternative(&self, value: &Value, links: &[Link]) -> Option<Description> {
        links.iter().map(|link| link()).find(|one| self.is_like(value, one.shape))
    }

    fn wrong_type(&mut self, value: &Value, shape: Shape) {
        let message = format!("expected {}, found {}", wanted(shape), found(value));
        self.error(&WRONG_TYPE, message);
    }

    /// Checks a member, which `hop` says how the reader gets to.
    fn member(
        &mut self,
        step: Step<'v>,
        hop: impl FnOnce() -> Hop<'v>,
        value: &'v Value,
        description: Description,
    ) {
        let is_odd = self.stop.is_odd;
        let inner = match (step, &self.stop.path[..]) {
            (Step::Index(index), [Segment::Index(last), ..]) if index < *last && !is_odd => return,
            (_, [first, rest @ ..]) if !rest.is_empty() && *first == step.segment() => {
                Some(Stop { path: rest.to_vec(), is_odd })
            }
            _ => None,
        };
        self.after_hop(hop, |this| {
            this.within(step, |this| match inner {
                Some(stop) => this.refused(value, description, stop),
                None => this.value(value, description),
            });
        });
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
        match probe.read(value) {
            Reading { refusal: None, is_odd: false } => {}
            Reading { refusal: None, is_odd: true } => {
                let probe = self.probe.take();
                let stop = mem::take(&mut self.stop);
                self.described(value, description);
                self.probe = probe;
                self.stop = stop;
            }
            Reading { refusal: Some(refusal), is_odd } => {
                self.refused(value, description, Stop { path: refusal.path.0, is_odd });
            }
        }
    }

    /// Checks a part in which the reader has stopped.
    fn refused(&mut self, value: &'v Value, description: Description, stop: Stop) {
        let causes_before = self.errors.len() + self.respelt_names;
        let outer = mem::replace(&mut self.stop, stop);
        self.described(value, description);
        self.stop = outer;
        let own = description.faults.map_or(Vec::new(), |faults| faults(value));
        self.errors.extend(Finding::all_under(own, &path(&self.trail)));
        // Otherwise the reader's error is one of those, or follows from them.
        if self.errors.len() + self.respelt_names == causes_before
            && let Some(refusal) = self.probe.as_ref().and_then(|probe| probe.read(value).refusal)
        {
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
            _ if shape.is_mapping() => {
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
            let scalars = mem::replace(&mut this.scalars, Scalars::Textual);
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
                self.warnings.push(warning.message.clone(), warning);
            }
            return;
        }
        let message = format!("no variant of `{name}` fits: {}", reasons.join("; "));
        self.error(&WRONG_TYPE, message);
    }

    fn length(&mut self, len: usize, min: usize, max: Option<usize>) {
        if let Some(max) = max
            && len > max
        {
            self.error(&WRONG_LENGTH, format!("expected at most {max} members, found {len}"));
        } else if len < min {
            self.error(&WRONG_LENGTH, format!("expected {min} members, found {len}"));
        }
    }
}

/// Whether a scalar may have been written as this name: `True` and `0x10` are no strings to YAML.
fn spells(name: &str, scalar: &Value) -> bool {
    match scalar {
        Value::String(text) => text == name,
        _ => spelling::meaning(name).as_ref() == Some(scalar),
    }
}
