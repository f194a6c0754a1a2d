//! Comparing commands, kernels, expressions, libraries and untyped streams.

use foldhash::HashSet;
use kgraph_core::graph::OrderTable;
use kgraph_core::value::Error;
use kgraph_core::{
    Describe, Mapping, NamedVariant, Nullable, Path, Value, WriteMapping, search, to_value,
};
use serde::Serialize;

use super::changes::{Changes, Item, under};
use super::values::Comparison::{Exact, RocRoller};
use super::{Area, Diff};
use crate::file::{Format, Limits};
use crate::rocroller::command::{Behavior, Literal, Tag};
use crate::rocroller::kernel::{self, Metadata};
use crate::rocroller::{Command, Expr, KernelGraph, RoundedFloats};
use crate::tensile::{Solution, SolutionLibrary};

/// All but the last fail if a part of a document cannot be written.
impl Diff {
    /// Compares two commands. Operations are matched by tag.
    pub fn of_commands<O: WriteMapping + Behavior + 'static>(
        old: &Command<O>,
        new: &Command<O>,
    ) -> Result<Self, Error> {
        let mut changes = Changes::default();
        changes.commands(CommandParts::of(old)?, CommandParts::of(new)?)?;
        Ok(changes.into_diff())
    }

    /// Compares the metadata of two assembly files, kernel by kernel. It takes them apart to do so.
    pub fn of_kernels<O, D, E, C>(
        mut old: Metadata<KernelGraph<O, D, E>, Command<C>>,
        mut new: Metadata<KernelGraph<O, D, E>, Command<C>>,
    ) -> Result<Self, Error>
    where
        O: NamedVariant + WriteMapping + Serialize + 'static,
        D: NamedVariant + WriteMapping + Serialize + 'static,
        E: NamedVariant + WriteMapping + Serialize + 'static,
        C: WriteMapping + Behavior + 'static,
    {
        let mut changes = Changes::default();
        for (index, (old, new)) in old.kernels.iter_mut().zip(&mut new.kernels).enumerate() {
            changes.root = kernel::path(index).join(kernel::GRAPH);
            changes.graphs(&take_part(&mut old.graph).view(), &take_part(&mut new.graph).view())?;
            changes.root = kernel::path(index).join(kernel::COMMAND);
            let [old, new] =
                [old, new].map(|kernel| CommandParts::of(&take_part(&mut kernel.command)));
            changes.commands(old?, new?)?;
        }
        for kernel in old.kernels.iter_mut().chain(&mut new.kernels) {
            // These two are worked out from the graph.
            kernel.graph_dot = None;
            if let Some(Nullable(Some(graph))) = &mut kernel.graph {
                graph.control.order_table = OrderTable::Omit;
            }
        }
        changes.root = Path::default();
        let rounded = [&old, &new].map(rounded_floats);
        changes.values(Area::Metadata, RocRoller(&rounded), &to_value(&old)?, &to_value(&new)?);
        Ok(changes.into_diff())
    }

    /// Compares two expressions.
    pub fn of_expressions(old: &Expr, new: &Expr) -> Result<Self, Error> {
        let rounded = [old, new].map(rounded_floats);
        // Under a key, an expression is shown whole. The key is in neither file.
        let old = under("expression", to_value(old)?);
        let new = under("expression", to_value(new)?);
        let mut changes = Changes::default();
        changes.values(Area::Document, RocRoller(&rounded), &old, &new);
        let mut diff = changes.into_diff();
        for change in &mut diff.changes {
            change.path.0.remove(0);
        }
        Ok(diff)
    }

    /// Compares two solution libraries. Solutions are matched by index. It takes them apart to do so.
    pub fn of_libraries(mut old: SolutionLibrary, mut new: SolutionLibrary) -> Result<Self, Error> {
        let mut changes = Changes::default();
        // The short way for equal files. `==` would not do: it takes -0.0 for 0.0.
        let text = |library: &SolutionLibrary| Format::Yaml.encode(library, Limits::default()).ok();
        if old == new && text(&old).is_some_and(|old| Some(old) == text(&new)) {
            return Ok(changes.into_diff());
        }
        let sides = [&mut old, &mut new].map(|library| {
            let solutions = library.solutions_mut().drain(..).enumerate();
            solutions.map(|(place, solution)| (solution.index, (place, solution))).collect()
        });
        changes.keyed(Area::Solutions, Exact, sides, |(place, solution): (usize, Solution)| {
            Ok(Item {
                id: Some(solution.index.0.into()),
                kind: None,
                subject: format!("solution {}", solution.index),
                path: Path::of("solutions").join(place),
                value: to_value(&solution)?,
                detail: solution.name,
                ends: None,
            })
        })?;
        changes.values(Area::Library, Exact, &to_value(&old)?, &to_value(&new)?);
        Ok(changes.into_diff())
    }

    /// Compares two streams of untyped documents. The items of lists are matched by content.
    pub fn of_streams(old: Vec<Value>, new: Vec<Value>) -> Self {
        let mut changes = Changes::default();
        match (&old[..], &new[..]) {
            ([old], [new]) => changes.values(Area::Document, Exact, old, new),
            _ => changes.values(Area::Documents, Exact, &old.into(), &new.into()),
        }
        changes.into_diff()
    }
}

fn rounded_floats(document: &(impl Describe + 'static)) -> RoundedFloats {
    let mut floats = RoundedFloats::default();
    // A float that is out of reach is compared exactly, which hides no difference.
    let _ = search::each(document, |expression: &Expr, _| expression.note_rounding(&mut floats));
    let _ = search::each(document, |literal: &Literal, _| literal.note_rounding(&mut floats));
    floats
}

/// Takes a kernel's graph or command, and leaves an empty one where there was one.
fn take_part<T: Default>(part: &mut Option<Nullable<T>>) -> T {
    match part {
        Some(Nullable(Some(part))) => std::mem::take(part),
        _ => T::default(),
    }
}

/// A command, whatever the type of its operations.
struct CommandParts {
    /// What it writes.
    value: Value,
    /// Each operation's tag and text.
    operations: Vec<(Option<Tag>, String)>,
    rounded: RoundedFloats,
}

impl CommandParts {
    fn of<O: Mapping + Behavior + 'static>(command: &Command<O>) -> Result<Self, Error>
    where
        Command<O>: Serialize,
    {
        let view = command.view(None);
        let tag_and_text =
            |operation: &O| (operation.tag(), operation.text(&view).unwrap_or_default());
        Ok(Self {
            value: to_value(command)?,
            operations: command.operations().map(tag_and_text).collect(),
            rounded: rounded_floats(command),
        })
    }

    fn tags(&self) -> impl Iterator<Item = Tag> {
        self.operations.iter().filter_map(|(tag, _)| *tag)
    }

    /// The order of the operations that this command shares with another.
    fn order_beside(&self, other: &Self) -> Value {
        let mut shared: HashSet<_> = other.tags().collect();
        let order: Value =
            self.tags().filter(|tag| shared.remove(tag)).map(|tag| format!("#{tag}")).collect();
        under("order of operations", order)
    }

    /// Takes the operations out of the value.
    fn take_items(&mut self) -> Vec<(Option<Tag>, Item)> {
        let Value::Mapping(map) = &mut self.value else { return Vec::new() };
        let Some(Value::Sequence(values)) = map.shift_remove("operations") else {
            return Vec::new();
        };
        let mut items = Vec::new();
        for (place, ((tag, text), value)) in self.operations.iter().zip(values).enumerate() {
            let item = Item {
                id: tag.map(|tag| tag.0.into()),
                kind: None,
                subject: format!(
                    "{}{}",
                    value["type"],
                    tag.map_or(String::new(), |tag| format!(" #{tag}"))
                ),
                detail: text.replace("\n ", ";"),
                path: Path::of("operations").join(place),
                value: in_order(value),
                ends: None,
            };
            items.push((*tag, item));
        }
        items
    }
}

/// Sorts the sets that a T_Execute writes in hash order.
fn in_order(mut operation: Value) -> Value {
    if operation.get("xops").is_some()
        && let Value::Mapping(map) = &mut operation
    {
        for (key, value) in map.iter_mut() {
            if let (Some("inputs" | "outputs"), Value::Sequence(tags)) = (key.as_str(), value) {
                tags.sort_by_key(Value::as_i64);
            }
        }
    }
    operation
}

impl Changes {
    fn commands(&mut self, mut old: CommandParts, mut new: CommandParts) -> Result<(), Error> {
        let rounded = [&mut old, &mut new].map(|parts| std::mem::take(&mut parts.rounded));
        let how = RocRoller(&rounded);
        self.keyed(Area::Operations, how, [old.take_items(), new.take_items()], Ok)?;
        self.values(Area::Command, how, &old.value, &new.value);
        self.values(Area::Command, Exact, &old.order_beside(&new), &new.order_beside(&old));
        Ok(())
    }
}
