//! Loading that refuses the keys and names that a type does not know.

mod record;
mod skipped;

use std::fmt;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::{Deserialize, Deserializer, Error, Visitor};

use crate::{
    Finding, Location, Path, Read, Scalars, Segment, Severity, ValueExt, conform_loaded, oddities,
    signal, to_value,
};
use record::{Copies, Record, Recording};
use skipped::skipped_keys;

/// Reads a `T` from any serde format, but refuses the unknown keys and names that it would keep
/// or drop, at any depth.
///
/// From kgraph-yaml the error has all of them, each with its line. Another format cannot go on past
/// the first that the type itself refuses.
///
/// From any other format than kgraph-yaml, it holds an untyped copy of the document while it reads.
///
/// ```
/// use kgraph_core::{Mapping, UnknownKeys, load_strict};
///
/// #[derive(Debug, Mapping)]
/// struct Conv {
///     #[kgraph(default)]
///     groups: u32,
///     #[kgraph(unknown)]
///     rest: UnknownKeys,
/// }
///
/// let mut json = serde_json::Deserializer::from_str(r#"[{"grups": 8}]"#);
/// let error = load_strict::<Vec<Conv>, _>(&mut json).unwrap_err();
/// assert_eq!(error.to_string(), "[0].grups: unknown key `grups`; did you mean `groups`?");
/// ```
pub fn load_strict<'de, T: Read<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, StrictError<D::Error>> {
    load_strict_in(deserializer, &())
}

/// Like [`load_strict`], for a type that is read in a context.
pub fn load_strict_in<'de, T: Read<'de, C>, C, D: Deserializer<'de>>(
    deserializer: D,
    context: &C,
) -> Result<T, StrictError<D::Error>> {
    let mut record = Record::new(Copies::All);
    let document = Document { context, record: &mut record, output: PhantomData };
    let (loaded, is_odd) = oddities::watch(|| signal::read(signal::TEXT, document, deserializer));
    let text = signal::take_text();
    // A failed load is checked too: the cause may be a misspelling, of which not every format
    // gives the path. Only a text still has what comes after it.
    let mut findings = Vec::new();
    if is_odd || loaded.is_err() {
        let whole = match record.copies {
            Copies::All => Some(record.value),
            _ => text.as_ref().and_then(|text| text.value()),
        };
        findings
            .extend(whole.iter().flat_map(|whole| conform_loaded::<T>(whole, Scalars::Textual)));
    }
    let findings: Vec<_> =
        findings.into_iter().chain(record.dropped).filter(Finding::is_unknown).collect();
    if findings.is_empty() {
        return loaded.map_err(StrictError::Format);
    }
    let paths: Vec<_> = findings.iter().map(|finding| &finding.path).collect();
    let mut locations = text.map_or(Vec::new(), |text| text.locate(&paths)).into_iter();
    let unknown = |finding: Finding| Unknown {
        finding: finding.with_severity(Severity::Error),
        location: locations.next(),
    };
    let mut all: Vec<_> = findings.into_iter().map(unknown).collect();
    all.sort_by_key(|unknown| unknown.location);
    Err(StrictError::Unknown(all))
}

/// Reads a `T` into a record, with a copy unless the format has a text to give.
struct Document<'a, 'de, T, C> {
    context: &'a C,
    record: &'a mut Record<'de>,
    output: PhantomData<T>,
}

impl<'de, T: Read<'de, C>, C> Visitor<'de> for Document<'_, 'de, T, C> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a document")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<T, D::Error> {
        T::read(Recording::new(inner, self.record), self.context)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<T, D::Error> {
        self.record.copies = Copies::NoValues;
        let loaded = T::read(Recording::new(inner, self.record), self.context);
        if !self.record.dropped.is_empty() {
            oddities::note();
        }
        loaded
    }
}

/// Reads a type of serde's, but refuses a key that would be gone once the value is written again.
pub(crate) fn read_without_loss<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: Deserialize<'de> + Serialize,
    D: Deserializer<'de>,
{
    let mut record = Record::new(Copies::NoValues);
    let value = T::deserialize(Recording::new(deserializer, &mut record))?;
    if record.dropped.is_empty() {
        return Ok(value);
    }
    // A struct may write a key that it does not read: its `tag`, or one with `skip_deserializing`.
    let written = to_value(&value).unwrap_or_default();
    let skipped = skipped_keys(&value);
    let is_own = |path: &Path| {
        written.at(path).is_some()
            || matches!(path.0.last(), Some(Segment::Key(key)) if skipped.contains(&&**key))
    };
    match record.dropped.into_iter().find(|finding| !is_own(&finding.path)) {
        Some(lost) => Err(Error::custom(lost)),
        None => Ok(value),
    }
}

/// A key or a name that a strict load has refused.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unknown {
    /// It has the path, and suggests the nearest known one.
    pub finding: Finding,
    /// The position, which only kgraph-yaml's reader gives.
    pub location: Option<Location>,
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.finding.fmt(f)?;
        match self.location {
            Some(at) => write!(f, " at line {} column {}", at.line(), at.column()),
            None => Ok(()),
        }
    }
}

/// Why a strict load failed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum StrictError<E> {
    /// These keys and names are not known.
    Unknown(Vec<Unknown>),
    /// The format refused the document for another reason.
    Format(E),
}

impl<E: fmt::Display> fmt::Display for StrictError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(findings) => {
                f.write_str(&findings.iter().map(Unknown::to_string).collect::<Vec<_>>().join("; "))
            }
            Self::Format(error) => error.fmt(f),
        }
    }
}

impl<E: std::error::Error> std::error::Error for StrictError<E> {}
