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
        match T::KIND {
            Kind::Tensile if loaded.is_ok() => findings.extend(nulls(stored)),
            Kind::Tensile => {}
            _ => findings.extend(rounded_bits(stored)),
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
fn rounded_bits(stored: &Value) -> Vec<Finding> {
    let message = "this Raw32 was written as a float of six digits, so its low bits are lost";
    let mut findings = Vec::new();
    each_collection(stored, &mut Vec::new(), &mut |value, path| {
        if value["dataType"].as_str() == Some("Raw32")
            && value["value"].as_number().is_some_and(|number| number.is_float())
        {
            findings.push(Finding::warning("rounded-bits", path().join("value"), message));
        }
    });
    findings
}

/// Warns once of the keys of a library that are null.
fn nulls(stored: &Value) -> Option<Finding> {
    let message = "Tensile has no null: under a known key it counts as absent or empty";
    let mut finding = None::<Finding>;
    each_collection(stored, &mut Vec::new(), &mut |value, path| {
        let entries = value.as_map().into_iter().flat_map(|map| map.iter());
        for (key, _) in entries.filter(|entry| entry.1.is_null()) {
            match &mut finding {
                Some(first) => first.count += 1,
                None => {
                    finding = Some(Finding::warning("null", path().join(&*key.key_text()), message))
                }
            }
        }
    });
    finding
}

/// Calls `visit` with a value and each collection within it, and a way to get its path.
fn each_collection<'v>(
    value: &'v Value,
    trail: &mut Vec<(usize, Option<&'v Value>)>,
    visit: &mut dyn FnMut(&Value, &dyn Fn() -> Path),
) {
    let segment = |&(place, key): &(usize, Option<&Value>)| {
        key.map_or(Segment::Index(place), |key| Segment::from(&*key.key_text()))
    };
    visit(value, &|| Path(trail.iter().map(segment).collect()));
    let items = value.as_list().unwrap_or_default().iter().map(|item| (None, item));
    let entries = value.as_map().into_iter().flat_map(|map| map.iter());
    let members = items.chain(entries.map(|(key, value)| (Some(key), value)));
    for (place, (key, member)) in members.enumerate() {
        if matches!(member, Value::List(_) | Value::Map(_)) {
            trail.push((place, key));
            each_collection(member, trail, visit);
            trail.pop();
        }
    }
}
