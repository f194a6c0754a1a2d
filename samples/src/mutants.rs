//! Documents with one small fault each, for comparing `check` with itself and with the loader.

use std::collections::HashSet;

use kgraph_core::Value;
use kgraph_rocm::file::{Document, Format, Input, Limits, Source};

/// Asserts that each mutant of a document has the same findings with or without the short cuts,
/// and an error if it does not load. Says how many had any.
pub fn assert_short_cuts_agree<T: Document>(
    kind: &str,
    document: &Value,
    formats: &[Format],
) -> usize {
    let reader = crate::check::reader();
    let mut faulty = 0;
    for mutant in mutants(document, "", &mut HashSet::new()) {
        for format in formats {
            let mut bytes = Vec::new();
            format.write(&mut bytes, &mutant, Limits::default()).unwrap();
            let check = |limits| {
                let input = Input::from_bytes("file", bytes.clone(), limits).unwrap();
                let found = Source::new(&input, reader.kind(kind).unwrap()).check();
                assert!(
                    found.iter().any(|it| it.is_error()) || input.load::<T>().is_ok(),
                    "{mutant}"
                );
                found
            };
            // No mutant repeats a key, so all that this changes is to rule out the short cuts.
            let mut limits = Limits::default();
            limits.repeated_keys = true;
            let general = check(limits);
            assert_eq!(check(Limits::default()), general, "{mutant}");
            faulty += usize::from(!general.is_empty());
        }
    }
    faulty
}

/// Values that differ from this one in one place. Places of one `kind` are tried only once.
fn mutants(value: &Value, kind: &str, tried: &mut HashSet<String>) -> Vec<Value> {
    let kind = format!("{kind} {}", value["type"]);
    let is_new = tried.insert(kind.clone());
    let mut found = Vec::new();
    if is_new {
        found.extend([Value::Null, "Novel".into(), 7.into()]);
    }
    match value {
        Value::Mapping(map) => {
            let with = |key: &Value, member: Value| {
                let mut changed = map.clone();
                changed.insert(key.clone(), member);
                Value::Mapping(changed)
            };
            if is_new {
                found.push(with(&"novel".into(), 1.into()));
            }
            for (key, member) in map.iter() {
                let members = mutants(member, &format!("{} {key}", value["type"]), tried);
                found.extend(members.into_iter().map(|member| with(key, member)));
            }
        }
        Value::Sequence(items) => {
            for (place, item) in items.iter().enumerate() {
                for mutant in mutants(item, &format!("{kind} item"), tried) {
                    let mut changed = items.clone();
                    changed[place] = mutant;
                    found.push(Value::Sequence(changed));
                }
            }
        }
        _ => {}
    }
    found
}
