//! The one rule for untyped data, which may hold the solutions of a logic file.

use indexmap::IndexMap;
use kgraph_core::text::abridged;
use kgraph_core::{Finding, Path, Value, ValueExt};

use crate::library::rules::entries::MIXED_TYPES;

/// Warns of each key that is a boolean in one solution and an integer in another.
///
/// The solutions are a list of mappings with a `SolutionIndex`: the root, or one of its members.
pub fn mixed_types(root: &Value) -> Vec<Finding> {
    let items = root.items().iter().enumerate().map(|(index, item)| (Path::new(index), item));
    let lists = items
        .chain(root.entries().map(|(key, value)| (Path::new(&*key.key_text()), value)))
        .chain([(Path::default(), root)])
        .filter(|(_, list)| list[0].get("SolutionIndex").is_some());
    lists
        .flat_map(|(path, list)| among(list.items()).map(move |finding| finding.under(&path)))
        .collect()
}

fn among(solutions: &[Value]) -> impl Iterator<Item = Finding> {
    // For each key, the solutions in which it is an integer, and those in which it is a boolean.
    let mut indices = IndexMap::<&Value, [Vec<usize>; 2]>::new();
    for (index, solution) in solutions.iter().enumerate() {
        for (key, value) in solution.entries() {
            if value.as_i64().is_some() || value.as_bool().is_some() {
                indices.entry(key).or_default()[usize::from(value.as_bool().is_some())].push(index);
            }
        }
    }
    indices.into_iter().filter_map(|(key, [integers, booleans])| {
        let name = key.key_text();
        let message = format!(
            "`{}` is a boolean in {} solutions and an integer in {}",
            abridged(&name),
            booleans.len(),
            integers.len()
        );
        let rarer = *if booleans.len() < integers.len() { booleans } else { integers }.first()?;
        Some(MIXED_TYPES.at(Path::new(rarer).join(&*name), message))
    })
}
