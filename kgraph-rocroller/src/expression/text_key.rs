//! The `...Str` keys: beside a key `size`, rocRoller writes the text of its value under `sizeStr`.

use kgraph_core::{Path, Segment, Value};

const SUFFIX: &str = "Str";

/// Where the text of the expression at `path` is.
pub(crate) fn text_path(mut path: Path) -> Path {
    if let Some(Segment::Key(key)) = path.0.last_mut() {
        key.push_str(SUFFIX);
    }
    path
}

/// Whether a key of this mapping is only the text of another, which is an expression or a flag.
pub(crate) fn is_text_key(mapping: &Value, key: &Value) -> bool {
    let Some(stem) = key.as_str().and_then(|key| key.strip_suffix(SUFFIX)) else { return false };
    is_expression(&mapping[stem]) || mapping[stem].as_bool().is_some()
}

/// Below an element's own keys, a mapping with a tag is an expression.
pub(crate) fn is_expression(value: &Value) -> bool {
    value.get("type").is_some() || value.get("is-null").is_some()
}
