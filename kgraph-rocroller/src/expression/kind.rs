//! An expression that is alone in a file.

use kgraph_core::{Finding, Mapping, NamedVariant, Path, Value, to_value};
use kgraph_file::diff::{Changes, under};
use kgraph_file::{Document, Error, Quirks, Sign, Summary};

use super::meaning::Values;
use super::tree::{Expr, ExprKind};
use crate::common_rules::OPERAND_TYPES;
use crate::dump::kind::{Checking, Dump, QUIRKS, summary};
use crate::dump::stored::Stored;
use crate::generation::names::Names;
use crate::generation::{Generation, GenerationError};

/// An expression's two texts.
#[derive(Mapping)]
#[kgraph(write_only)]
struct ExpressionSummary {
    /// As people write it.
    infix: String,
    /// As rocRoller writes it.
    #[kgraph(rename = "toString")]
    text: String,
}

impl Expr {
    /// Fails with what this rocRoller cannot express, if the expression has any such thing.
    pub fn set_generation(&mut self, generation: Generation) -> Result<(), GenerationError> {
        GenerationError::unless_empty(Names::within(self).obstacles(generation))
    }
}

impl Document for Expr {
    const QUIRKS: Quirks = QUIRKS;
}

impl Dump for Expr {
    const NAME: &str = "expression";
    const SIGNS: &[Sign] =
        &[Sign::Keys(&[&["is-null"]]), Sign::Entry { key: |_, key| key == "type", value: is_tag }];

    fn faults(&self, _: &Stored<'_>, _: Checking) -> Vec<Finding> {
        let mut findings = Names::within(self).unreadable();
        if let Err(fault) = self.result_type() {
            findings.push(OPERAND_TYPES.at(Path::default(), fault.to_string()));
        }
        findings
    }

    fn summary(&self) -> Result<Summary, Error> {
        let text = self.written_text().into_owned();
        summary(<Self as Dump>::NAME, &ExpressionSummary { infix: self.to_string(), text })
    }

    fn compare(self, new: Self, changes: &mut Changes) -> Result<(), kgraph_core::Error> {
        // Under a key, an expression is shown whole. The key is in neither file.
        let before = under("expression", to_value(&self)?);
        let after = under("expression", to_value(&new)?);
        let mut keyed = Changes::default();
        keyed.values("document", &Values::new(&self, &new), &before, &after);
        for mut change in keyed.into_diff().changes {
            change.path.0.remove(0);
            changes.record(change);
        }
        Ok(())
    }

    fn write_for(&mut self, generation: Generation) -> Result<(), GenerationError> {
        self.set_generation(generation)
    }
}

fn is_tag(tag: &Value) -> bool {
    let name = tag.as_str().and_then(|tag| tag.split('.').next());
    name.is_some_and(|name| ExprKind::NAMES.contains(&name))
}
