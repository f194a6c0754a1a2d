//! YAML's tags, and binary data, which is a string with the tag `!!binary`.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Value, ValueExt};

/// The [name](TagExt::name) of `!!binary`.
const BINARY: &str = "!binary";

/// A YAML tag. It displays as `!Name`, and equals that text with or without the `!`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag {
    pub(super) name: String,
}

impl Tag {
    /// The tag with this name, which may start with its `!`.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: without_mark(&name.into()).to_owned() }
    }

    /// Whether this is a tag such as `!Name`, which can name a variant, and not `!!set` or `!<uri>`.
    pub(crate) fn is_local(&self) -> bool {
        !self.name.starts_with(['!', '<'])
    }
}

/// More methods for [`Tag`] than serde_yaml has.
pub trait TagExt {
    /// The tag as it is written, without its first `!`: `Local`, `!set`, `<tag:example.com,2000:x>`.
    fn name(&self) -> &str;
}

impl TagExt for Tag {
    fn name(&self) -> &str {
        &self.name
    }
}

pub(super) fn without_mark(tag: &str) -> &str {
    match tag.strip_prefix('!') {
        None | Some("") => tag,
        Some(name) => name,
    }
}

impl<T: AsRef<str> + ?Sized> PartialEq<T> for Tag {
    fn eq(&self, other: &T) -> bool {
        self.name == without_mark(other.as_ref())
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "!{}", self.name)
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A value with a tag.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TaggedValue {
    /// The tag.
    pub tag: Tag,
    /// The value that it tags.
    pub value: Value,
}

impl TaggedValue {
    pub(super) fn binary(bytes: &[u8]) -> Self {
        Self { tag: Tag { name: BINARY.into() }, value: BASE64_STANDARD.encode(bytes).into() }
    }

    /// The base64 text, if this is binary data.
    #[cold]
    pub(super) fn base64(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) if self.tag.name == BINARY => Some(text),
            _ => None,
        }
    }

    /// The bytes, if this is binary data.
    pub(super) fn bytes(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(self.base64()?).ok()
    }
}

impl Value {
    pub(super) fn untagged_mut(&mut self) -> &mut Self {
        let mut value = self;
        while value.as_tagged().is_some() {
            let Self::Tagged(tagged) = value else { unreachable!("it has a tag") };
            value = &mut tagged.value;
        }
        value
    }
}

impl From<TaggedValue> for Value {
    fn from(tagged: TaggedValue) -> Self {
        Self::Tagged(Box::new(tagged))
    }
}
