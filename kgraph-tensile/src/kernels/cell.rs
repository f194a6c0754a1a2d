//! The value in a cell, as text and as a number.

use itertools::Itertools;
use kgraph_core::Value;

/// A cell as people write it: `128x64x32` for a tile.
pub(super) fn cell_text(column: &str, value: &Value) -> String {
    let listed = |items: &[Value], separator| {
        let text = |item: &Value| if item.is_null() { "?".into() } else { item.to_string() };
        items.iter().map(text).join(separator)
    };
    match (column, value) {
        (_, Value::Null) => String::new(),
        ("instruction", Value::Sequence(items))
            if items.len() == 4 && items[3].as_u64() == Some(1) =>
        {
            listed(&items[..3], "x")
        }
        ("tile" | "instruction", Value::Sequence(items)) => listed(items, "x"),
        ("types", Value::Sequence(items)) => listed(items, ","),
        // A spreadsheet would take `2/1` for a date. Old files have booleans for 0 and 1.
        ("prefetch", Value::Sequence(items)) => {
            let parts = ["PGR", "PLR"].into_iter().zip(items).filter(|(_, depth)| !depth.is_null());
            let text = |(name, depth): (&str, &Value)| match depth.as_bool() {
                Some(is_on) => format!("{name}{}", u8::from(is_on)),
                None => format!("{name}{depth}"),
            };
            parts.map(text).join(" ")
        }
        _ => value.to_string(),
    }
}

pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_f64().or(value.as_bool().map(f64::from))
}
