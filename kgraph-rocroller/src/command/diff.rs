//! Comparing commands. Operations are matched by tag.

use foldhash::HashSet;
use kgraph_core::{Describe, Error, Value, WriteMapping, search, to_value};
use kgraph_file::diff::{Changes, Exact, Item, under};

use super::behavior::Behavior;
use super::document::{Command, operation_path};
use super::flow::Tag;
use super::literal::Literal;
use crate::expression::meaning::Values;

pub(super) fn compare<O: WriteMapping + Behavior + 'static>(
    old: &Command<O>,
    new: &Command<O>,
    changes: &mut Changes,
) -> Result<(), Error> {
    let meaning = &meaning(old, new);
    let mut old_value = to_value(old)?;
    let mut new_value = to_value(new)?;
    let sides = [take_operations(old, &mut old_value), take_operations(new, &mut new_value)];
    changes.keyed("operations", meaning, sides, Ok)?;
    changes.values("command", meaning, &old_value, &new_value);
    changes.values("command", &Exact, &shared_order(old, new), &shared_order(new, old));
    Ok(())
}

/// Takes the operations out of a command's value.
fn take_operations<O: WriteMapping + Behavior + 'static>(
    command: &Command<O>,
    written: &mut Value,
) -> Vec<(Option<Tag>, Item)> {
    let taken = written.as_mapping_mut().and_then(|map| map.shift_remove("operations"));
    let Some(Value::Sequence(values)) = taken else { return Vec::new() };
    let view = command.view(None);
    let mut items = Vec::new();
    for (index, (operation, value)) in command.operations().zip(values).enumerate() {
        let tag = operation.tag();
        let label = tag.map_or(String::new(), |tag| format!(" #{tag}"));
        let item = Item {
            id: tag.map(|tag| tag.0.into()),
            subject: format!("{}{label}", value["type"]),
            detail: operation.text(&view).unwrap_or_default().replace("\n ", ";"),
            path: operation_path(index),
            value: in_order(value),
            ..Item::default()
        };
        items.push((tag, item));
    }
    items
}

/// Sorts the sets that a T_Execute writes in hash order.
fn in_order(mut operation: Value) -> Value {
    if operation.get("xops").is_some() {
        for key in ["inputs", "outputs"] {
            if let Some(Value::Sequence(tags)) = operation.get_mut(key) {
                tags.sort_by_key(Value::as_i64);
            }
        }
    }
    operation
}

/// The order of the operations that a command shares with another.
fn shared_order<O: WriteMapping + Behavior + 'static>(
    own: &Command<O>,
    other: &Command<O>,
) -> Value {
    let mut shared: HashSet<_> = other.operations().filter_map(O::tag).collect();
    let tags = own.operations().filter_map(O::tag).filter(|tag| shared.remove(tag));
    under("order of operations", tags.map(|tag| format!("#{tag}")).collect::<Value>())
}

/// Like [`Values::new`], for documents that may hold the operation [`Literal`].
pub(crate) fn meaning<T: Describe + 'static>(old: &T, new: &T) -> Values {
    let mut values = Values::new(old, new);
    for (document, floats) in [(old, &mut values.rounded_in_old), (new, &mut values.rounded_in_new)]
    {
        // A float that is out of reach is compared exactly, which hides no difference.
        let _ = search::each(document, |literal: &Literal, _| floats.add(&literal.value));
    }
    values
}
