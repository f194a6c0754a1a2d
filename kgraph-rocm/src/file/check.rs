//! Finding all that is wrong with a file.

use kgraph_core::{Finding, Path, Segment, Severity, Value};

use super::{Diagnostic, Document, Error, Input, Kind};

/// Which rules to apply, besides those that always hold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checks {
    /// The rules that hold for a graph only after rocRoller's last pass.
    pub lowered: bool,
}

impl Input {
    /// Everything that is wrong with this file as a `T`, in the order of the file: values of the
    /// wrong type, unknown keys and names and, if it loads, the breaches of its kind's rules.
    pub fn check<T: Document>(&self, checks: Checks) -> Vec<Diagnostic> {
        let mut diagnostics =
            self.all_faults::<T>(checks).unwrap_or_else(|error| vec![diagnostic(error)]);
        if let Err(error) = self.refuse_malformed()
            && !matches!(T::KIND, Kind::Tensile | Kind::Any)
        {
            let mut malformed = diagnostic(error);
            malformed.finding.severity = Severity::Warning;
            malformed.finding.message =
                "these bytes are not text, and their value is lost; rocRoller writes E8M0 codes so"
                    .into();
            diagnostics.push(malformed);
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.position);
        diagnostics
    }

    fn all_faults<T: Document>(&self, checks: Checks) -> Result<Vec<Diagnostic>, Error> {
        if T::KIND == Kind::Any {
            // Places can be found in the first document alone.
            let first = self.documents()?.into_iter().next().unwrap_or_default();
            return Ok(self.locate(first.faults(&first, self, checks)));
        }
        let file = self.value()?;
        let root = T::root(&file);
        let stored = file.at(&root).unwrap_or(&file);
        let loaded = self.load_lossy::<T>();
        if root.is_root() && T::KIND != Kind::Kernel && self.kind() == Kind::Kernel {
            return loaded.map(|_| Vec::new());
        }
        let mut findings = self.conform::<T>(stored);
        if T::KIND != Kind::Tensile {
            rounded_bits(stored, &mut Vec::new(), &mut findings);
        }
        match &loaded {
            Ok(document) => findings.extend(document.faults(stored, self, checks)),
            Err(_) => findings.extend(T::stored_faults(stored)),
        }
        let unexplained = loaded.err().filter(|_| !findings.iter().any(Finding::is_error));
        let mut diagnostics =
            self.locate(findings.into_iter().map(|finding| finding.under(&root)).collect());
        diagnostics.extend(unexplained.map(diagnostic));
        Ok(diagnostics)
    }
}

fn diagnostic(error: Error) -> Diagnostic {
    match error {
        Error::Faulty(diagnostic) => *diagnostic,
        Error::Io(why) => Diagnostic {
            finding: Finding::error("io", Path::default(), why.to_string()),
            position: None,
        },
    }
}

/// Warns of the Raw32 literals that LLVM has written through a float.
fn rounded_bits(value: &Value, trail: &mut Vec<Segment>, findings: &mut Vec<Finding>) {
    if value["dataType"].as_str() == Some("Raw32")
        && value["value"].as_number().is_some_and(|number| number.is_float())
    {
        let message = "this Raw32 was written as a float of six digits, so its low bits are lost";
        findings.push(Finding::warning("rounded-bits", Path(trail.clone()).join("value"), message));
    }
    let is_collection = |value: &Value| matches!(value, Value::List(_) | Value::Map(_));
    let items =
        value.as_list().unwrap_or_default().iter().enumerate().filter(|item| is_collection(item.1));
    let entries = value
        .as_map()
        .into_iter()
        .flat_map(|map| map.iter())
        .filter(|entry| is_collection(entry.1));
    let members = items.map(|(index, item)| (index.into(), item));
    for (step, member) in
        members.chain(entries.map(|(key, value)| (Segment::from(&*key.key_text()), value)))
    {
        trail.push(step);
        rounded_bits(member, trail, findings);
        trail.pop();
    }
}
