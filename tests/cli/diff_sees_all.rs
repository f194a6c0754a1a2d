//! Whatever `convert` keeps, `diff` sees, but for what the manual lists.

use kgraph_core::{NumberExt, Path, Segment, Value, ValueExt};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::run::{Folder, kgraph, piped};
use crate::yaml;

/// The stored samples have between them every kind of operation. Tensile's files, which are compared
/// by size and kernel, have tests of their own.
const SAMPLES: [&str; 7] = [
    include_str!("../released/2abd541/graph.yaml"),
    include_str!("../released/2abd541/graph_of_defaults.yaml"),
    include_str!("../released/2abd541/command.yaml"),
    include_str!("../released/2abd541/command_2025.yaml"),
    include_str!("../released/2abd541/expression.yaml"),
    include_str!("../released/2abd541/kernel.yaml"),
    include_str!("../released/2abd541/any.yaml"),
];

/// The lists whose order does not count.
const UNORDERED: [&str; 5] = ["elements", "incidence", "connections", "inputs", "outputs"];

#[derive(Debug, Clone, Copy)]
enum Edit {
    /// Gives a scalar another value, and a collection another member.
    Change,
    RemoveMember(Index),
    SwapMembers(Index),
}

fn places(value: &Value, path: Path, found: &mut Vec<Path>) {
    match value {
        Value::Sequence(items) => {
            for (index, item) in items.iter().enumerate() {
                places(item, path.join(index), found);
            }
        }
        Value::Mapping(map) => {
            for (key, value) in map.iter() {
                places(value, path.join(&*key.key_text()), found);
            }
        }
        _ => {}
    }
    found.push(path);
}

fn at<'v>(value: &'v mut Value, steps: &[Segment]) -> &'v mut Value {
    let Some((step, rest)) = steps.split_first() else { return value };
    let member = match (value, step) {
        (Value::Sequence(items), Segment::Index(index)) => &mut items[*index],
        (Value::Mapping(map), Segment::Key(name)) => {
            map.iter_mut().find(|(key, _)| key.key_text() == *name).unwrap().1
        }
        _ => unreachable!("the path came from this value"),
    };
    at(member, rest)
}

fn apply(edit: Edit, value: &mut Value) {
    match (edit, &mut *value) {
        (Edit::RemoveMember(which), Value::Sequence(items)) if !items.is_empty() => {
            items.remove(which.index(items.len()));
        }
        (Edit::RemoveMember(which), Value::Mapping(map)) if !map.is_empty() => {
            let key = map.iter().nth(which.index(map.len())).unwrap().0.to_string();
            map.shift_remove(&key);
        }
        (Edit::SwapMembers(which), Value::Sequence(items)) if items.len() > 1 => {
            let first = which.index(items.len() - 1);
            items.swap(first, first + 1);
        }
        (_, Value::Sequence(items)) => items.push(items.first().cloned().unwrap_or(1.into())),
        (_, Value::Mapping(map)) => drop(map.insert("invented".into(), 1.into())),
        (_, Value::Bool(flag)) => *flag = !*flag,
        (_, Value::String(text)) => text.push('x'),
        (_, Value::Number(number)) if number.is_f64() => *value = (-number.to_f64()).into(),
        (_, Value::Number(number)) => *value = (number.as_i128().unwrap() + 1).into(),
        _ => *value = 1.into(),
    }
}

/// A converted document, without what the manual says is no difference.
fn what_counts(value: Value, key: &str) -> Value {
    match value {
        Value::Sequence(items) => {
            let mut items: Vec<_> = items.into_iter().map(|item| what_counts(item, "")).collect();
            if UNORDERED.contains(&key) {
                items.sort_by_cached_key(Value::to_string);
            }
            items.into()
        }
        Value::Mapping(map) => {
            let is_derived = |key: &str| {
                ["orderTable", ".kernel_graph_dot", "edgeOrder", "nextIndex"].contains(&key)
                    || key.ends_with("Str")
            };
            let mut kept = Vec::new();
            for (name, value) in map {
                let text = name.to_string();
                if key.starts_with("incidenceBy") {
                    kept.push((name, what_counts(value, "incidence")));
                } else if !is_derived(&text) {
                    kept.push((name, what_counts(value, &text)));
                }
            }
            Value::from_entries(kept)
        }
        scalar => scalar,
    }
}

/// `None` if the text does not load.
fn converted(text: &str) -> Option<Value> {
    let ended = piped("convert - --reformat", text);
    if ended.code() == Some(1) {
        return None;
    }
    Some(what_counts(kgraph_yaml::from_str(&ended.exits(0).out).unwrap(), ""))
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edit_that_survives_conversion_is_a_difference(
        sample in 0..SAMPLES.len(),
        place: Index,
        edit in prop_oneof![
            Just(Edit::Change),
            any::<Index>().prop_map(Edit::RemoveMember),
            any::<Index>().prop_map(Edit::SwapMembers),
        ],
    ) {
        let old = SAMPLES[sample];
        let mut value: Value = kgraph_yaml::from_str(old).unwrap();
        let mut paths = Vec::new();
        places(&value, Path::default(), &mut paths);
        let path = place.get(&paths);
        apply(edit, at(&mut value, &path.0));
        let new = yaml(&value);
        let original = converted(old).unwrap();
        let Some(kept) = converted(&new) else { return Ok(()) };
        prop_assume!(kept != original);
        let folder = Folder::new();
        let ended = kgraph("diff", &[&folder.file("a.yaml", old), &folder.file("b.yaml", new)]);
        // An edit may turn a document into one of another kind, which `diff` says too.
        let is_seen = ended.code() == Some(1) || ended.printed().contains("are of the kinds");
        prop_assert!(is_seen, "{:?} at {} is not seen", edit, path);
    }
}
