//! Documents of no known kind, and those among them that are a damaged one of a known kind.

use kgraph_core::text::nearest;
use kgraph_core::{Finding, Path, Value};

use crate::rules;

const VERSION: &str = "MinimumRequiredVersion";

/// Kinds that are mappings, with their top-level keys.
const KEYS: &[(&str, &[&str])] = &[
    ("a kernel graph", &["control", "coordinates", "mapper"]),
    ("a command", &["operations", "nextTag", "argOffsetMap", "commandArgs", "runtimeArgsOffset"]),
    ("a kernel's metadata", &["amdhsa.version", "amdhsa.kernels"]),
    ("a solution library", &["solutions", "library"]),
    (
        "a logic file",
        &[
            "ScheduleName",
            "ArchitectureName",
            "DeviceNames",
            "Solutions",
            "IndexOrder",
            "ExactLogic",
        ],
    ),
];

/// What to say of a document that no kind has claimed: an error if it nearly is of one, and else a
/// warning.
pub(super) fn finding(document: &Value) -> Finding {
    match document
        .as_sequence()
        .map_or_else(|| like_a_mapping(document), |items| like_a_logic_file(items))
    {
        Some(finding) => finding,
        None => {
            let message = "this file is of no known kind, so only its syntax was checked";
            rules::UNKNOWN_KIND.at(Path::default(), message)
        }
    }
}

/// Two keys of one kind are no chance, even if they are misspelt. Other documents have a `library`
/// too, but seldom with more than a name under it.
fn like_a_mapping(document: &Value) -> Option<Finding> {
    let collections = document
        .entries()
        .filter(|(key, value)| !is_text_or_number(value) && !is_no_graph(key, value));
    let own: Vec<_> = collections.filter_map(|(key, _)| key.as_str()).collect();
    let resembles = |keys: &[&str]| {
        keys.iter().filter(|key| nearest(key, own.iter().copied()).is_some()).count() >= 2
    };
    let (kind, keys) = KEYS.iter().find(|(_, keys)| resembles(keys))?;
    let cause = match keys.iter().find(|key| document.get(**key).is_none()) {
        Some(key) => format!("it has no key `{key}`"),
        None => format!("`{}` does not hold what it should", keys[0]),
    };
    Some(damaged(Path::default(), kind, &cause))
}

/// `control` and `coordinates` are common words, and mean a graph only above its `elements`.
fn is_no_graph(key: &Value, value: &Value) -> bool {
    let inner = value.entries().filter_map(|(key, _)| key.as_str());
    matches!(key.as_str(), Some("control" | "coordinates"))
        && value.entries().len() > 0
        && nearest("elements", inner).is_none()
}

fn is_text_or_number(value: &Value) -> bool {
    value.as_str().is_some() || value.as_number().is_some()
}

/// In the list layout a version comes first, then a name, and the problem type is the fifth item.
fn like_a_logic_file(items: &[Value]) -> Option<Finding> {
    let first = items.first()?;
    let first_keys = first.entries().filter_map(|(key, _)| key.as_str());
    let version_key = nearest(VERSION, first_keys);
    let is_cut_short = version_key.is_some() && items.len() == 1;
    let has_problem_type = items.iter().take(8).any(is_problem_type)
        && items.iter().any(|item| item.as_sequence().is_some());
    let has_name = version_key.is_some() && items.get(1).is_some_and(is_text_or_number);
    if !(is_cut_short || has_problem_type || has_name) {
        return None;
    }
    let (index, cause) = match version_key {
        None => (0, format!("its first item is not `{{{VERSION}: ...}}`")),
        Some(VERSION) if is_cut_short => (0, "it ends after its first item".to_owned()),
        Some(VERSION) => (1, "its second item is not a schedule's name".to_owned()),
        Some(misspelt) => (0, format!("its first key is `{misspelt}`, and not `{VERSION}`")),
    };
    Some(damaged(Path::of(index), "a logic file", &cause))
}

fn is_problem_type(item: &Value) -> bool {
    let keys = ["OperationType", "DataType", "TransposeA", "TransposeB", "IndexAssignmentsA"];
    keys.iter().filter(|key| item.get(**key).is_some()).count() >= 2
}

fn damaged(path: Path, kind: &str, cause: &str) -> Finding {
    rules::DAMAGED_FILE.at(path, format!("this looks like {kind}, but {cause}"))
}
