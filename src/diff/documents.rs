//! Comparing commands, kernels, expressions, libraries and untyped streams.

use kgraph_core::Value;
use kgraph_rocm::rocroller::command::{Behavior, DataFlow};
use kgraph_rocm::rocroller::kernel::Metadata;
use kgraph_rocm::rocroller::{Command, Expr};
use kgraph_rocm::tensile::SolutionLibrary;

use super::values::Comparison::{Exact, RocRoller};
use super::{Changes, Item, value_of};

/// Takes a key's list out of a mapping.
fn take_list(value: &mut Value, key: &str) -> Vec<Value> {
    let Value::Map(map) = value else { return Vec::new() };
    if let Some(Value::List(items)) = map.remove(key) { items } else { Vec::new() }
}

/// Sorts the sets that a T_Execute writes in hash order.
fn in_order(mut operation: Value) -> Value {
    if let Value::Map(map) = &mut operation {
        for (key, value) in map.iter_mut() {
            if let (Some("inputs" | "outputs"), Value::List(tags)) = (key.as_str(), value) {
                tags.sort_by_key(Value::as_i64);
            }
        }
    }
    operation
}

impl Changes {
    pub(crate) fn commands(&mut self, old: &Command, new: &Command) {
        let [mut old_rest, mut new_rest] = [old, new].map(value_of);
        let sides = [(old, &mut old_rest), (new, &mut new_rest)].map(|(command, rest)| {
            let operations = command.operations().zip(take_list(rest, "operations"));
            operations
                .map(|(operation, value)| {
                    (operation.tag(), (operation.text(&command.view(None)), value))
                })
                .collect()
        });
        self.keyed("operations", RocRoller, sides, |tag, (text, value)| Item {
            id: tag.map(|tag| tag.0.into()),
            subject: format!(
                "{}{}",
                value["type"],
                tag.map_or(String::new(), |tag| format!(" #{tag}"))
            ),
            detail: text.unwrap_or_default().replace("\n ", ";"),
            value: in_order(value),
        });
        self.values("command", RocRoller, &old_rest, &new_rest);
    }

    pub(crate) fn kernels(&mut self, mut old: Metadata, mut new: Metadata) {
        for (old, new) in old.kernels.iter_mut().zip(&mut new.kernels) {
            // It is drawn from the graph.
            (old.graph_dot, new.graph_dot) = (None, None);
            let [old_graph, new_graph] = [&mut old.graph, &mut new.graph]
                .map(|it| it.take().and_then(|it| it.0).unwrap_or_default());
            self.graphs(&old_graph, &new_graph);
            let [old, new] = [&mut old.command, &mut new.command]
                .map(|it| it.take().and_then(|it| it.0).unwrap_or_default());
            self.commands(&old, &new);
        }
        self.values("metadata", RocRoller, &value_of(&old), &value_of(&new));
    }

    pub(crate) fn expressions(&mut self, old: &Expr, new: &Expr) {
        let [old, new] =
            [old, new].map(|it| Value::Map([("expression", value_of(it))].into_iter().collect()));
        self.values("document", RocRoller, &old, &new);
    }

    pub(crate) fn libraries(&mut self, mut old: SolutionLibrary, mut new: SolutionLibrary) {
        if old == new {
            return;
        }
        let sides = [&mut old, &mut new]
            .map(|library| library.solutions_mut().drain(..).map(|it| (it.index, it)).collect());
        self.keyed("solutions", Exact, sides, |index, solution| Item {
            id: Some(index.0.into()),
            subject: format!("solution {index}"),
            value: value_of(&solution),
            detail: solution.name,
        });
        self.values("library", Exact, &value_of(&old), &value_of(&new));
    }

    pub(crate) fn streams(&mut self, old: Vec<Value>, new: Vec<Value>) {
        match (&old[..], &new[..]) {
            ([old], [new]) => self.values("document", Exact, old, new),
            _ => self.values("documents", Exact, &old.into(), &new.into()),
        }
    }
}
