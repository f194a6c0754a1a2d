//! Which differences between two of rocRoller's values count.

use kgraph_core::{Describe, Value, from_value, search};
use kgraph_file::diff::Meaning;

use super::details::{details_of, readable};
use super::text_key::{is_expression, is_text_key};
use super::tree::Expr;
use crate::literal::{Literal, RoundedFloats};

/// `...Str` texts and the spelling of a literal do not count, nor do the digits that the floats of
/// each document have lost. Expressions are shown whole, in infix form.
pub(crate) struct Values {
    pub(crate) rounded_in_old: RoundedFloats,
    pub(crate) rounded_in_new: RoundedFloats,
}

impl Values {
    pub(crate) fn new<T: Describe + 'static>(old: &T, new: &T) -> Self {
        Self { rounded_in_old: rounded_floats(old), rounded_in_new: rounded_floats(new) }
    }

    /// Whether two mappings are one literal in two spellings: a Raw32's `7` and `{value: 7}`, or a
    /// float whole and in six digits.
    fn differ_in_spelling(&self, old: &Value, new: &Value) -> bool {
        let literal = |mapping: &Value| {
            let entry = |key: &str| Some((key.into(), mapping.get(key)?.clone()));
            let alone = [entry("dataType")?, entry("value")?].into_iter().collect();
            from_value::<Literal>(Value::Mapping(alone)).ok()
        };
        old["value"] != new["value"]
            && literal(old).zip(literal(new)).is_some_and(|(old, new)| {
                old == new
                    || self.rounded_in_old.may_be_rounded_from(&old, &new)
                    || self.rounded_in_new.may_be_rounded_from(&new, &old)
            })
    }
}

impl Meaning for Values {
    fn show(&self, value: &Value) -> String {
        readable(value)
    }

    fn details(&self, element: &Value) -> Vec<String> {
        details_of(element).into_iter().map(|(key, value)| format!("{key}={value}")).collect()
    }

    fn ignores(&self, key: &Value, old: &Value, new: &Value) -> bool {
        is_text_key(old, key)
            || is_text_key(new, key)
            || key.as_str() == Some("value") && self.differ_in_spelling(old, new)
    }

    fn is_shown_whole(&self, mapping: &Value) -> bool {
        is_expression(mapping)
    }
}

fn rounded_floats(document: &(impl Describe + 'static)) -> RoundedFloats {
    let mut floats = RoundedFloats::default();
    // A float that is out of reach is compared exactly, which hides no difference.
    let _ = search::each(document, |expression: &Expr, _| expression.note_rounding(&mut floats));

    floats
}
