//! The guard against the truth: each of many types is taken as the successor of each other one.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::num::NonZero;

use kgraph_core::schema::{Break, BreakKind, breaks_between};
use kgraph_core::{
    EnumCase, Mapping, NamedVariant, Nullable, Read, Seed, Value, WithContext, Write, json_schema,
};
use serde::de::DeserializeSeed;
use serde_json::json;

type Json = serde_json::Value;

struct Subject {
    name: &'static str,
    schema: Value,
    /// Reads a document, and writes what it holds.
    rewrite: fn(&Json) -> Option<Json>,
}

fn subject<T: for<'de> Read<'de> + Write>() -> Subject {
    Subject {
        name: std::any::type_name::<T>(),
        schema: json_schema::<T>(),
        rewrite: |document| {
            let text = document.to_string();
            let mut reader = serde_json::Deserializer::from_str(&text);
            let read = Seed::<T, _>::new(&()).deserialize(&mut reader).ok()?;
            // JSON's reader lets an `f32` overflow, and its writer makes that null.
            Some(json!(WithContext(&read, &())))
                .filter(|written| written.is_null() == document.is_null())
        },
    }
}

#[derive(Mapping)]
struct One<T> {
    a: T,
}

#[derive(Mapping)]
struct Two<T> {
    a: u8,
    b: T,
}

#[derive(Mapping)]
struct Renamed {
    #[kgraph(alias = "a")]
    b: u8,
}

#[derive(Mapping)]
struct Flattening<T: Mapping> {
    #[kgraph(flatten)]
    inner: T,
}

#[derive(Mapping)]
struct WithMap {
    a: u8,
    #[kgraph(flatten)]
    others: BTreeMap<String, u8>,
}

#[derive(Mapping)]
struct Chain<T> {
    a: T,
    b: Option<Box<Chain<T>>>,
}

#[derive(EnumCase)]
enum Few {
    A,
}

#[derive(EnumCase)]
enum More {
    A,
    B,
}

#[derive(EnumCase)]
#[kgraph(ignore_case)]
enum Loose {
    A,
    #[kgraph(alias = "B")]
    C,
}

#[derive(NamedVariant)]
enum Single {
    A,
}

#[derive(NamedVariant)]
enum Tagged<T> {
    A,
    B { a: T },
}

#[derive(NamedVariant)]
enum Retagged {
    A {
        a: Option<u8>,
    },
    #[kgraph(alias = "B")]
    C {
        a: u16,
    },
}

#[derive(NamedVariant)]
#[kgraph(untagged)]
enum Either<L, R> {
    Left(L),
    Right(R),
}

#[derive(NamedVariant)]
#[kgraph(external)]
enum External<T> {
    A,
    B(T),
}

#[derive(EnumCase)]
#[kgraph(integer)]
enum Numbered {
    Off,
    On,
}

#[derive(Mapping)]
struct Limited {
    #[kgraph(range(min = 1, max = 100), default = 8)]
    a: u8,
    #[kgraph(length(max = 1))]
    b: Option<String>,
}

#[derive(Mapping)]
struct Defaulted {
    #[kgraph(default = 9)]
    a: u8,
    b: Option<String>,
}

#[derive(Mapping)]
#[kgraph(version = 2, upgrade_from = One<u8>)]
struct Upgraded {
    z: u16,
}

impl From<One<u8>> for Upgraded {
    fn from(old: One<u8>) -> Self {
        Self { z: old.a.into() }
    }
}

#[derive(Mapping)]
#[kgraph(version = 2)]
struct SecondOnly {
    z: u8,
}

macro_rules! subjects {
    ($($type:ty),* $(,)?) => { vec![$(subject::<$type>()),*] };
}

fn subjects() -> Vec<Subject> {
    subjects![
        bool,
        u8,
        i8,
        u16,
        NonZero<u8>,
        NonZero<i8>,
        f32,
        f64,
        char,
        String,
        IpAddr,
        Value,
        Option<u8>,
        Option<String>,
        Vec<u8>,
        Vec<u16>,
        BTreeSet<u8>,
        [u8; 2],
        (u8, u16),
        (u8, u8, u8),
        BTreeMap<String, u8>,
        BTreeMap<char, u16>,
        One<u8>,
        One<u16>,
        One<Option<u8>>,
        One<More>,
        Two<u8>,
        Two<Option<u8>>,
        Renamed,
        Flattening<One<u8>>,
        Nullable<One<u8>>,
        WithMap,
        Chain<u8>,
        Chain<u16>,
        Few,
        More,
        Loose,
        Single,
        Tagged<u8>,
        Tagged<u16>,
        Retagged,
        External<u8>,
        External<u16>,
        Numbered,
        Limited,
        Defaulted,
        Upgraded,
        SecondOnly,
        Either<u8, String>,
        Either<One<u16>, Vec<u8>>,
    ]
}

/// Scalars, and small collections of them under every key that a subject has.
fn documents() -> Vec<Json> {
    let scalars = json!([
        null, true, 0, 1, -1, 200, 300, 70_000, 0.5, 1e300, "a", "z", "A", "B", "C", "other",
        "10.0.0.1"
    ]);
    let scalars = scalars.as_array().unwrap();
    let mut documents = scalars.clone();
    documents.extend([json!([]), json!({}), json!({"is-null": true}), json!([1, 1, 1])]);
    for scalar in scalars {
        documents.extend([json!([scalar]), json!([1, scalar]), json!([1, 2, scalar])]);
        documents.extend([json!({"type": scalar}), json!({"a": 1, "b": {"a": scalar}})]);
        documents.push(json!({"a": 1, "is-null": scalar}));
        documents.extend([json!({"B": scalar}), json!({"version": 2, "z": scalar})]);
        documents.push(json!({"version": scalar, "a": 1}));
        for key in ["a", "b", "z", "other"] {
            documents.extend([json!({key: scalar}), json!({"a": 1, key: scalar})]);
            documents.extend(["A", "B", "C"].map(|tag| json!({"type": tag, key: scalar})));
        }
    }
    documents
}

/// What shows that the files of `old` are not safe with `new`: one that is refused, or one that
/// `new` reads otherwise than it reads the same data as `old` would write it.
fn witness<'d>(old: &Subject, new: &Subject, documents: &'d [Json]) -> Option<&'d Json> {
    // A type that only keeps what it reads cannot tell an alias from its name, or sort a set.
    let only_keeps = ["Value", "String", "char", "Vec", "BTreeMap", "Either"];
    let only_keeps = only_keeps.iter().any(|name| new.name.contains(name));
    documents.iter().find(|document| {
        let Some(written) = (old.rewrite)(document) else { return false };
        let Some(read) = (new.rewrite)(document) else { return true };
        (new.rewrite)(&written).is_none_or(|again| again != read && !only_keeps)
    })
}

#[test]
fn a_break_is_reported_exactly_where_a_document_shows_one() {
    let subjects = subjects();
    let documents = documents();
    let mut safe = 0;
    let mut wrong = Vec::new();
    for old in &subjects {
        for new in &subjects {
            let breaks = breaks_between(&old.schema, &new.schema).unwrap();
            // These load, and which field or variant they go to does not show in what is written.
            let is_silent = |found: &Break| {
                found.kind == BreakKind::OtherMeaning || found.message.contains("flattened map")
            };
            match witness(old, new, &documents) {
                Some(document) if breaks.is_empty() => {
                    wrong.push(format!("{} to {}: missed {document}", old.name, new.name));
                }
                None if !breaks.iter().all(is_silent) => {
                    wrong.push(format!("{} to {}: false alarm {}", old.name, new.name, breaks[0]));
                }
                _ => safe += usize::from(breaks.is_empty()),
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(safe > 3 * subjects.len(), "only {safe} changes were safe");
}
