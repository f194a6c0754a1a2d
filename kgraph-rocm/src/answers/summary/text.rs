//! The text form of a summary: its mapping, laid out for people.

use std::cmp::Reverse;
use std::fmt;

use kgraph_core::text::printable;
use kgraph_core::{Value, to_value};

use super::{FileSummary, Summary};
use crate::answers::style::Styles;

/// How many items of a list of scalars are shown.
const SHOWN_ITEMS: usize = 12;

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Logic(summary) => summary.fmt(f),
            Self::Mapping(summary) => summary.fmt(f),
            _ => lay_out(f, &to_value(self).map_err(|_| fmt::Error)?, "", ""),
        }
    }
}

impl fmt::Display for FileSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, .. } = Styles::of(f);
        writeln!(f, "{bold}== {}{bold:#}", printable(&self.file))?;
        self.summary.fmt(f)
    }
}

fn text(scalar: &Value) -> String {
    printable(&scalar.key_text()).into_owned()
}

/// `id_mark` stands before each id.
fn lay_out(
    f: &mut fmt::Formatter<'_>,
    mapping: &Value,
    indent: &str,
    id_mark: &str,
) -> fmt::Result {
    let Styles { bold, .. } = Styles::of(f);
    for (key, value) in mapping.entries() {
        let label = format!("{indent}{bold}{}{bold:#}:", text(key));
        match value {
            Value::Null => {}
            Value::Sequence(items) if items.is_empty() => {}
            Value::Mapping(entries) if entries.is_empty() => {}
            Value::Mapping(entries)
                if entries.iter().all(|(_, count)| count.as_u64().is_some()) =>
            {
                writeln!(f, "{label}")?;
                let mut counts: Vec<_> = entries.iter().collect();
                counts.sort_by_key(|(_, count)| Reverse(count.as_u64()));
                for (name, count) in counts {
                    writeln!(f, "{indent}{:>8}  {}", text(count), text(name))?;
                }
            }
            Value::Mapping(_) => {
                writeln!(f, "{label}")?;
                let id_mark = if key.as_str() == Some("coordinates") { "c" } else { "" };
                lay_out(f, value, &format!("{indent}  "), id_mark)?;
            }
            Value::Sequence(items) if items[0].as_mapping().is_some() => {
                writeln!(f, "{label} {}", items.len())?;
                for line in items
                    .iter()
                    .flat_map(|item| item["toString"].as_str().unwrap_or_default().lines())
                {
                    writeln!(f, "{indent}  {}", printable(line))?;
                }
            }
            Value::Sequence(items) => {
                let marked = |item| format!("{id_mark}{}", text(item));
                let shown =
                    items.iter().take(SHOWN_ITEMS).map(marked).collect::<Vec<_>>().join(", ");
                write!(f, "{label} {shown}")?;
                if items.len() > SHOWN_ITEMS {
                    write!(f, ", ... ({} in all)", items.len())?;
                }
                writeln!(f)?;
            }
            _ => writeln!(f, "{label} {}", text(value))?,
        }
    }
    Ok(())
}
