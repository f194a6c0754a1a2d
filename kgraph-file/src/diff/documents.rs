//! Comparing two documents of one type, as they are written.

use kgraph_core::graph::{AnyVariant, Hypergraph};
use kgraph_core::{Error, Path, Value, ValueExt};

use super::change::Diff;
use super::changes::Changes;
use super::graphs::GraphPart;
use super::values::Exact;

impl Diff {
    /// The elements of a graph that both have at one path are matched by id.
    pub(crate) fn between_documents(mut old: Value, mut new: Value) -> Result<Self, Error> {
        let mut changes = Changes::default();
        take_graphs(&mut old, &mut new, &mut Path::default(), &mut changes)?;
        changes.values("document", &Exact, &old, &new);
        Ok(changes.into_diff())
    }
}

/// What the graph at this path of a document is called.
pub(crate) fn graph_name(path: &Path) -> String {
    if path.is_root() { "graph".into() } else { path.to_string() }
}

/// Compares the graphs within two values, and takes out of them what it has compared.
fn take_graphs(
    old: &mut Value,
    new: &mut Value,
    path: &mut Path,
    changes: &mut Changes,
) -> Result<(), Error> {
    if let (Some(before), Some(after)) =
        (Hypergraph::from_written(old), Hypergraph::from_written(new))
    {
        let section = graph_name(path);
        let part =
            GraphPart { section: &section, path, id_prefix: "#", end_prefix: "#", meaning: &Exact };
        let [before, after] =
            [&before, &after].map(|graph| graph.map(AnyVariant::new, AnyVariant::new));
        changes.hypergraphs(part, &before, &after)?;
        for graph in [old, new].into_iter().filter_map(Value::as_mapping_mut) {
            for key in ["nextIndex", "elements", "incidence", "orderTable"] {
                graph.shift_remove(key);
            }
        }
        return Ok(());
    }
    let mut descend = |step, old: &mut Value, new: &mut Value| {
        path.0.push(step);
        take_graphs(old, new, path, changes)?;
        path.0.pop();
        Ok::<_, Error>(())
    };
    match (old, new) {
        (Value::Mapping(olds), Value::Mapping(news)) => {
            for (key, old) in olds.iter_mut() {
                if let Some(new) = news.get_mut(key) {
                    descend((&*key.key_text()).into(), old, new)?;
                }
            }
        }
        // Once an item is added or removed, an index no longer says which graphs belong together.
        (Value::Sequence(olds), Value::Sequence(news)) if olds.len() == news.len() => {
            for (index, (old, new)) in olds.iter_mut().zip(news).enumerate() {
                descend(index.into(), old, new)?;
            }
        }
        (Value::Tagged(old), Value::Tagged(new)) if old.tag == new.tag => {
            take_graphs(&mut old.value, &mut new.value, path, changes)?;
        }
        _ => {}
    }
    Ok(())
}
