//! The kind of all other data.

use std::sync::Arc;

use kgraph_core::{Finding, Path, Value, json_schema};

use super::interface::{Faults, Kind};
use crate::{Error, Input, rules};

/// Any stream of documents.
#[derive(Debug, Clone)]
pub(crate) struct Untyped {
    /// The rules for the first document.
    pub(crate) rules: fn(&Value) -> Vec<Finding>,
    /// The kinds that the file was expected to be of, unless untyped data was asked for.
    pub(crate) expected: Option<Vec<Arc<dyn Kind>>>,
}

impl Kind for Untyped {
    fn name(&self) -> &'static str {
        "any"
    }

    fn schema(&self) -> Value {
        json_schema::<Value>()
    }

    fn faults(&self, input: &Input) -> Result<Faults, Error> {
        let first = input.documents()?.into_iter().next().unwrap_or_default();
        let mut findings = (self.rules)(&first);
        if let Some(kinds) = &self.expected {
            let damage = kinds.iter().find_map(|kind| kind.damage(&first));
            let message = "this file is of no known kind, so only its syntax was checked";
            findings.push(damage.unwrap_or(rules::UNKNOWN_KIND.at(Path::default(), message)));
        }
        Ok(input.locate(findings).into())
    }

    fn is_typed(&self) -> bool {
        false
    }
}
