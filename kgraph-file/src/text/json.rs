//! Answers as JSON.

use kgraph_core::text::is_control;
use kgraph_core::value::Error;
use kgraph_core::{NumberExt, TagExt, Value, ValueExt, to_value};
use serde::ser::{Error as _, Serialize, Serializer};

use crate::format::lossless_json;

/// A value in the forms that JSON has, so that an answer which quotes a YAML file can always be
/// printed. Keys become text, an infinity or NaN `"inf"` or `"NaN"`, bytes Base64, and a tagged value
/// a mapping from its tag.
#[derive(Debug, Clone, Copy)]
pub struct Json<'a>(pub &'a Value);

impl Json<'_> {
    /// An answer in those forms, safe for a terminal, on one line and without a line break.
    pub fn line(answer: &impl Serialize) -> Result<String, Error> {
        // Going by way of a value takes twice the time, and only what JSON lacks needs it.
        let line = match lossless_json(answer) {
            Some(line) => line,
            None => Json(&to_value(answer)?).compact()?,
        };
        Ok(for_terminal(line))
    }

    /// The value on indented lines, safe for a terminal.
    pub fn indented(self) -> Result<String, Error> {
        serde_json::to_string_pretty(&self).map(for_terminal).map_err(Error::custom)
    }

    /// JSON in which nothing ends a `<script>`, and whose strings cannot reorder the text around them.
    pub fn for_script(self) -> Result<String, Error> {
        let json = self.compact()?.replace('<', "\\u003c");
        // With its backslash doubled for JSON, the escape is what the page shows.
        Ok(escape_controls(json, |control| format!("\\{}", control.escape_default())))
    }

    fn compact(self) -> Result<String, Error> {
        serde_json::to_string(&self).map_err(Error::custom)
    }
}

fn for_terminal(json: String) -> String {
    escape_controls(json, |control| format!("\\u{:04x}", u32::from(control)))
}

/// JSON escapes the control characters below the space, and leaves the others as they are.
fn escape_controls(json: String, escape: fn(char) -> String) -> String {
    if json.is_ascii() && !json.contains('\u{7f}') {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character > '~' && is_control(character) {
            escaped += &escape(character);
        } else {
            escaped.push(character);
        }
    }
    escaped
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Number(number) if !number.to_f64().is_finite() => {
                serializer.collect_str(&number.to_f64())
            }
            Value::Tagged(binary) if self.0.is_bytes() => binary.value.serialize(serializer),
            Value::Sequence(items) => serializer.collect_seq(items.iter().map(Json)),
            Value::Mapping(map) => {
                serializer.collect_map(map.iter().map(|(key, value)| (key.key_text(), Json(value))))
            }
            Value::Tagged(tagged) => {
                serializer.collect_map([(tagged.tag.name(), Json(&tagged.value))])
            }
            Value::Null => serializer.serialize_unit(),
            Value::Bool(value) => serializer.serialize_bool(*value),
            Value::Number(number) => number.serialize(serializer),
            Value::String(text) => serializer.serialize_str(text),
        }
    }
}
