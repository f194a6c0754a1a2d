//! Comparing commands, kernels, expressions, libraries and untyped streams.

use std::collections::HashSet;

use kgraph_core::graph::OrderTable;
use kgraph_core::{Nullable, Value};
use kgraph_rocm::file::{Format, Limits};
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
    if operation.get("xops").is_some()
        && let Value::Map(map) = &mut operation
    {
        for (key, value) in map.iter_mut() {
            if let (Some("inputs" | "outputs"), Value::List(tags)) = (key.as_str(), value) {
                tags.sort_by_key(Value::as_i64);
            }
        }
    }
    operation
}

/// The order of the operations that a command shares with another.
fn order_of(command: &Command, other: &Command) -> Value {
    let shared: HashSet<_> = other.operations().filter_map(DataFlow::tag).collect();
    let mut seen = HashSet::new();
    let tags = command.operations().filter_map(DataFlow::tag);
    let order = tags.filter(|tag| shared.contains(tag) && seen.insert(*tag));
    let order: Value = order.map(|tag| format!("#{tag}")).collect();
    Value::Map([("order of operations", order)].into_iter().collect())
}

/// Takes a kernel's graph or command, and leaves an empty one where there was one.
fn take_part<T: Default>(part: &mut Option<Nullable<T>>) -> T {
    match part {
        Some(Nullable(Some(part))) => std::mem::take(part),
        _ => T::default(),
    }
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
        self.values("command", Exact, &order_of(old, new), &order_of(new, old));
    }

    pub(crate) fn kernels(&mut self, mut old: Metadata, mut new: Metadata) {
        for (old, new) in old.kernels.iter_mut().zip(&mut new.kernels) {
            self.graphs(&take_part(&mut old.graph), &take_part(&mut new.graph));
            self.commands(&take_part(&mut old.command), &take_part(&mut new.command));
        }
        for kernel in old.kernels.iter_mut().chain(&mut new.kernels) {
            // These two are worked out from the graph.
            kernel.graph_dot = None;
            if let Some(Nullable(Some(graph))) = &mut kernel.graph {
                graph.control.order_table = OrderTable::Omit;
            }
        }
        self.values("metadata", RocRoller, &value_of(&old), &value_of(&new));
    }

    pub(crate) fn expressions(&mut self, old: &Expr, new: &Expr) {
        let [old, new] =
            [old, new].map(|it| Value::Map([("expression", value_of(it))].into_iter().collect()));
        self.values("document", RocRoller, &old, &new);
    }

    pub(crate) fn libraries(&mut self, mut old: SolutionLibrary, mut new: SolutionLibrary) {
        // The short way for equal files. `==` would not do: it takes -0.0 for 0.0.
        let text = |library| Format::Yaml.encode(library, Limits::default()).ok();
        if old == new && text(&old).is_some_and(|old| Some(old) == text(&new)) {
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
