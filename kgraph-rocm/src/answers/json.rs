//! Answers as JSON.

use base64::prelude::{BASE64_STANDARD, Engine};
use kgraph_core::value::Error;
use kgraph_core::{Value, to_value};
use serde::ser::{Error as _, Serialize, Serializer};

use crate::file::lossless_json;

/// A value in the forms that JSON has, so that an answer which quotes a YAML file can always be
/// printed. Keys become text, an infinity or NaN its YAML spelling, bytes Base64, and a tagged value
/// a mapping from its tag.
#[derive(Debug, Clone, Copy)]
pub struct Json<'a>(pub &'a Value);

impl Json<'_> {
    /// An answer in those forms, on one line and without a line break.
    pub fn line(answer: &impl Serialize) -> Result<String, Error> {
        // Going by way of a value takes twice the time, and only what JSON lacks needs it.
        match lossless_json(answer) {
            Some(line) => Ok(line),
            None => Json(&to_value(answer)?).to_line(),
        }
    }

    fn to_line(self) -> Result<String, Error> {
        serde_json::to_string(&self).map_err(Error::custom)
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Number(number) if !number.to_f64().is_finite() => serializer.collect_str(number),
            Value::Bytes(bytes) => serializer.serialize_str(&BASE64_STANDARD.encode(bytes)),
            Value::List(items) => serializer.collect_seq(items.iter().map(Json)),
            Value::Map(map) => {
                serializer.collect_map(map.iter().map(|(key, value)| (key.key_text(), Json(value))))
            }
            Value::Tagged(tagged) => {
                let (tag, value) = &**tagged;
                serializer.collect_map([(tag, Json(value))])
            }
            Value::Null => serializer.serialize_unit(),
            Value::Bool(value) => serializer.serialize_bool(*value),
            Value::Number(number) => number.serialize(serializer),
            Value::String(text) => serializer.serialize_str(text),
        }
    }
}
