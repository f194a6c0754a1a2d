//! A part of a stored schema, and where it is.

use super::SchemaError;
use crate::schema::bounds::Bounds;
use crate::text::abridged;
use crate::{Number, Value, ValueExt};

#[derive(Clone)]
pub(super) struct Node<'v> {
    pub(super) value: &'v Value,
    /// As in a JSON pointer.
    pointer: String,
}

impl<'v> Node<'v> {
    pub(super) fn new(root: &'v Value) -> Self {
        Self { value: root, pointer: String::new() }
    }

    pub(super) fn error(&self, reason: impl Into<String>) -> SchemaError {
        SchemaError { pointer: self.pointer.clone(), reason: reason.into() }
    }

    fn member(&self, step: &str, value: &'v Value) -> Self {
        Self { value, pointer: format!("{}/{}", self.pointer, abridged(step)) }
    }

    pub(super) fn has(&self, keyword: &str) -> bool {
        self.value.get(keyword).is_some()
    }

    pub(super) fn get(&self, keyword: &str) -> Option<Self> {
        Some(self.member(keyword, self.value.get(keyword)?))
    }

    pub(super) fn require(&self, keyword: &str) -> Result<Self, SchemaError> {
        self.get(keyword).ok_or_else(|| self.error(format!("`{keyword}` is missing")))
    }

    pub(super) fn text(&self) -> Result<&'v str, SchemaError> {
        self.value.as_str().ok_or_else(|| self.error("expected a string"))
    }

    pub(super) fn number(&self) -> Result<Number, SchemaError> {
        let number = self.value.as_number().filter(Number::is_finite);
        number.ok_or_else(|| self.error("expected a number"))
    }

    /// Whether the keyword is there and is true.
    pub(super) fn flag(&self, keyword: &str) -> Result<bool, SchemaError> {
        let Some(flag) = self.get(keyword) else { return Ok(false) };
        flag.value.as_bool().ok_or_else(|| flag.error("expected a boolean"))
    }

    /// The items of the list under a keyword, or none if that is absent.
    pub(super) fn items(&self, keyword: &str) -> Result<Vec<Self>, SchemaError> {
        let Some(list) = self.get(keyword) else { return Ok(Vec::new()) };
        let items = list.value.as_sequence().ok_or_else(|| list.error("expected a list"))?;
        let items = items.iter().enumerate();
        Ok(items.map(|(index, item)| list.member(&index.to_string(), item)).collect())
    }

    /// Likewise for a list of strings.
    pub(super) fn texts(&self, keyword: &str) -> Result<Vec<&'v str>, SchemaError> {
        self.items(keyword)?.iter().map(Self::text).collect()
    }

    /// The entries of the mapping under a keyword, or none if that is absent.
    pub(super) fn entries(&self, keyword: &str) -> Result<Vec<(&'v str, Self)>, SchemaError> {
        let Some(map) = self.get(keyword) else { return Ok(Vec::new()) };
        let entries = map.value.as_mapping().ok_or_else(|| map.error("expected a mapping"))?;
        let entry = |(key, value): (&'v Value, &'v Value)| {
            let key = key.as_str().ok_or_else(|| map.error("a key is no string"))?;
            Ok((key, map.member(key, value)))
        };
        entries.iter().map(entry).collect()
    }

    /// The numbers under the keywords for the least and the greatest.
    pub(super) fn bounds(&self, [min, max]: [&str; 2]) -> Result<Bounds, SchemaError> {
        let bound = |keyword| self.get(keyword).map(|bound| bound.number()).transpose();
        Ok(Bounds { min: bound(min)?, max: bound(max)? })
    }
}
