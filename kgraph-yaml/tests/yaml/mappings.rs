//! A `Mapping` finds its keys, small or large, as serde_yaml's does.

use std::time::{Duration, Instant};

use kgraph_yaml::{Mapping, Value};
use proptest::prelude::*;

#[derive(Debug, Clone)]
enum Edit {
    Insert,
    SwapRemove,
    ShiftRemove,
    RetainOthers,
}

fn edits() -> impl Strategy<Value = Vec<(Edit, usize)>> {
    let edit = prop_oneof![
        3 => Just(Edit::Insert),
        1 => Just(Edit::SwapRemove),
        1 => Just(Edit::ShiftRemove),
        1 => Just(Edit::RetainOthers),
    ];
    // About half of the keys are there at a time, which is the size at which a table is made.
    prop::collection::vec((edit, 0..70_usize), 0..300)
}

/// After each edit: what it returned, and what a few keys have. Then all the entries.
macro_rules! trace {
    ($yaml:ident, $edits:expr) => {{
        let key = |number: usize| match number % 2 {
            0 => $yaml::Value::from(number),
            _ => $yaml::Value::from(format!("k{number}")),
        };
        let mut mapping = $yaml::Mapping::new();
        let mut trace = Vec::new();
        for (step, (edit, number)) in $edits.iter().enumerate() {
            let edited = key(*number);
            let old = match edit {
                Edit::Insert => mapping.insert(edited, step.into()),
                Edit::SwapRemove => mapping.remove(edited),
                Edit::ShiftRemove => mapping.shift_remove(edited),
                Edit::RetainOthers => {
                    mapping.retain(|key, _| *key != edited);
                    None
                }
            };
            trace.push(format!(
                "{old:?} {:?} {:?}",
                mapping.get(key(step % 70)),
                mapping.get("k1")
            ));
        }
        (trace, format!("{mapping:?}"))
    }};
}

proptest! {
    #[test]
    fn edits_give_what_serde_yaml_gives(edits in edits()) {
        prop_assert_eq!(trace!(kgraph_yaml, edits), trace!(serde_yaml, edits));
    }
}

#[test]
fn a_large_mapping_finds_a_key_in_constant_time() {
    let start = Instant::now();
    let mut mapping = Mapping::new();
    for number in 0..100_000_usize {
        mapping.insert(number.into(), number.into());
    }
    let read: Value = kgraph_yaml::from_str(&kgraph_yaml::to_string(&mapping).unwrap()).unwrap();
    for number in 0..100_000_usize {
        assert_eq!(read[number], number);
        assert!(mapping.remove(number).is_some());
    }
    // In linear time for each key, this takes many minutes.
    assert!(start.elapsed() < Duration::from_secs(30));
}

#[test]
fn a_large_mapping_refuses_a_repeated_key() {
    let entries: String = (0..100).map(|number| format!("\"k{number}\": 0, ")).collect();
    let error = serde_json::from_str::<Value>(&format!("{{{entries}\"k7\": 1}}")).unwrap_err();
    assert!(error.to_string().starts_with("repeated key `k7`"), "{error}");
}

#[test]
fn a_value_takes_four_words() {
    assert!(size_of::<Value>() <= 32);
}
