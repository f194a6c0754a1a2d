//! A test of one column or parameter.

use std::cmp::Ordering;
use std::str::FromStr;

use kgraph_core::Value;
use kgraph_core::text::abridged;

use super::cell::{cell_text, number};
use super::sources::Entry;
use crate::gemm::Transposes;
use crate::gpus::is_same_gpu;
use crate::logic::identity::same_value;
use crate::names::DataType;

/// A test of a parameter, parsed from text such as `DepthU=64`, `tile=128x64x32` or `sizes>=10`.
/// The relations are `=`, `!=`, `<`, `<=`, `>` and `>=`. Only `!=` holds for an absent parameter.
#[derive(Debug, Clone, PartialEq)]
pub struct Condition {
    pub(super) name: String,
    relation: Relation,
    pub(super) text: String,
    /// What the text means in YAML.
    pub(super) value: Value,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// A sign comes before those that it starts with.
const RELATIONS: [(&str, Relation); 7] = [
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("=", Relation::Equal),
    ("<", Relation::Less),
    (">", Relation::Greater),
];

impl FromStr for Condition {
    type Err = String;

    fn from_str(condition: &str) -> Result<Self, String> {
        let (name, rest) = condition.split_at(condition.find(['=', '!', '<', '>']).unwrap_or(0));
        let found = RELATIONS.iter().find(|(sign, _)| rest.starts_with(sign));
        let (sign, relation) = match found {
            Some(&found) if !name.trim().is_empty() => found,
            _ => {
                let message =
                    "expected a name, one of = != < <= > >=, and a value, as in `DepthU=64`";
                return Err(message.into());
            }
        };
        let text = rest[sign.len()..].trim();
        let value = kgraph_yaml::from_str(text).unwrap_or_else(|_| Value::from(text));
        let mut condition = Self { name: name.trim().into(), relation, text: text.into(), value };
        if condition.is_by_size() && number(&condition.value).is_none() {
            return Err(format!("`{sign}` compares numbers, and `{}` is none", abridged(text)));
        }
        if !condition.is_by_size() && !text.is_empty() && !condition.value.is_null() {
            condition.value = column_value(&condition.name, text, condition.value)?;
        }
        Ok(condition)
    }
}

/// The value of a column whose text is not YAML. `yaml` is what the text means as YAML.
fn column_value(column: &str, text: &str, yaml: Value) -> Result<Value, String> {
    let expected =
        |example| format!("expected `{column}` like `{example}`, found `{}`", abridged(text));
    let sides = || -> Option<Vec<u64>> {
        text.split(['x', 'X']).map(|side| side.trim().parse().ok()).collect()
    };
    match column {
        _ if yaml.as_sequence().is_some() => Ok(yaml),
        // A side that a kernel lacks is shown as `?`.
        "tile" if text.contains('?') => Ok(yaml),
        "tile" => match sides().as_deref() {
            Some(&[m, n, depth]) => Ok(Value::from_iter([m, n, depth])),
            _ => Err(expected("128x64x32")),
        },
        "instruction" => match sides().as_deref() {
            Some(&[m, n, k]) => Ok(Value::from_iter([m, n, k, 1])),
            Some(&[m, n, k, blocks]) => Ok(Value::from_iter([m, n, k, blocks])),
            _ => Err(expected("16x16x16")),
        },
        "transposes" => match text.parse::<Transposes>() {
            Ok(transposes) => Ok(transposes.to_string().into()),
            Err(_) => Err(expected("TN")),
        },
        "types" if text.split(',').count() == 3 => {
            let name = |name: &str| Ok(DataType::from_any_name(name.trim())?.to_string());
            text.split(',').map(name).collect()
        }
        "types" => Err(expected("Half,Half,Float")),
        "prefetch" => {
            let is_depth = |part: &str| {
                let depth = part.strip_prefix("PGR").or(part.strip_prefix("PLR"));
                depth.is_some_and(|depth| depth.parse::<i64>().is_ok())
            };
            if text.split(' ').all(is_depth) { Ok(yaml) } else { Err(expected("PGR2 PLR1")) }
        }
        _ => Ok(yaml),
    }
}

impl Condition {
    /// Whether it is one of `<`, `<=`, `>` and `>=`.
    pub(super) fn is_by_size(&self) -> bool {
        !matches!(self.relation, Relation::Equal | Relation::Unequal)
    }

    pub(super) fn equals(&self, found: &Value) -> bool {
        match found.as_str() {
            // A kernel of a library may be for several.
            Some(gpus) if self.name == "gpu" => {
                gpus == self.text || gpus.split(' ').any(|gpu| is_same_gpu(gpu, &self.text))
            }
            _ => same_value(found, &self.value) || cell_text(&self.name, found) == self.text,
        }
    }

    pub(super) fn holds(&self, entry: &Entry<'_>) -> bool {
        let Some(found) = entry.get(&self.name) else { return self.relation == Relation::Unequal };
        let order = number(&found).and_then(|found| found.partial_cmp(&number(&self.value)?));
        match self.relation {
            Relation::Equal => self.equals(&found),
            Relation::Unequal => !self.equals(&found),
            Relation::Less => order.is_some_and(Ordering::is_lt),
            Relation::AtMost => order.is_some_and(Ordering::is_le),
            Relation::Greater => order.is_some_and(Ordering::is_gt),
            Relation::AtLeast => order.is_some_and(Ordering::is_ge),
        }
    }
}
