//! Documents that show no [sign](crate::Sign) of a kind, and yet are a damaged one of it.

use kgraph_core::text::nearest;
use kgraph_core::{Finding, Path, Value, ValueExt};

use crate::rules;

/// The error for a document that looks like `what`, such as "a pipeline", but for this cause.
pub fn finding(path: Path, what: &str, cause: &str) -> Finding {
    rules::DAMAGED_FILE.at(path, format!("this looks like {what}, but {cause}"))
}

/// The error for a mapping that has two of a kind's `keys`, even if they are misspelt. Only the
/// entries that `counts` accepts are looked at, and none whose value is a text or a number.
pub fn by_keys(
    document: &Value,
    what: &str,
    keys: &[&str],
    counts: impl Fn(&str, &Value) -> bool,
) -> Option<Finding> {
    let mut own = Vec::new();
    for (key, value) in document.entries() {
        if let Some(key) = key.as_str()
            && !matches!(value, Value::String(_) | Value::Number(_))
            && counts(key, value)
        {
            own.push(key);
        }
    }
    if keys.iter().filter(|key| nearest(key, own.iter().copied()).is_some()).count() < 2 {
        return None;
    }
    let cause = match keys.iter().find(|key| document.get(**key).is_none()) {
        Some(key) => format!("it has no key `{key}`"),
        None => format!("`{}` does not hold what it should", keys[0]),
    };
    Some(finding(Path::default(), what, &cause))
}
