//! Counting like findings as one.

use indexmap::IndexMap;
use indexmap::map::Entry;
use kgraph_core::Finding;

/// The first finding with each message, which stands for the rest.
pub(crate) fn tally(findings: impl IntoIterator<Item = Finding>) -> Vec<Finding> {
    let mut firsts = IndexMap::<String, Finding>::new();
    for finding in findings {
        match firsts.entry(finding.message.clone()) {
            Entry::Occupied(mut first) => first.get_mut().count += finding.count,
            Entry::Vacant(place) => drop(place.insert(finding)),
        }
    }
    firsts.into_values().collect()
}
