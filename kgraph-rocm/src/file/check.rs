//! Finding all that is wrong with a file.

use kgraph_core::{Finding, Path, Segment, Severity, Tally, Value, search};

use super::input::Content;
use super::stored::StoredFile;
use super::{Diagnostic, Document, Error, Format, Input, Kind, Limits, Position, json};
use crate::message_pack;
use crate::rules;
use crate::tensile::Unexpanded;
use crate::tensile::logic::LogicFile;

/// How many repeated keys of a MessagePack file are reported. Each may take two bytes of the file,
/// and has a copy of its path.
const MOST_REPEATS: usize = 1000;

/// Which rules to apply, besides those that always hold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checks {
    /// The rules that hold for a graph only after rocRoller's last pass.
    pub lowered: bool,
    /// Whether to report that untyped data is of no known kind.
    pub(crate) expects_a_kind: bool,
}

impl Checks {
    /// Sets [`lowered`](Self::lowered).
    #[must_use]
    pub fn with_lowered(self, lowered: bool) -> Self {
        Self { lowered, ..self }
    }
}

/// What a check needs of a document's type, so that the rest is compiled once for all types.
struct Checker<'a> {
    kind: Kind,
    checks: Checks,
    faults_within: fn(&Input, &StoredFile, Checks) -> Result<Vec<Diagnostic>, Error>,
    /// Is shown a logic file once it has been read.
    inspect: &'a dyn Fn(&LogicFile),
}

impl Input {
    /// Everything that is wrong with this file as a `T`, in the order of the file: values of the
    /// wrong type, unknown keys and names and, if it loads, the breaches of its kind's rules.
    pub fn check<T: Document>(&self, checks: Checks) -> Vec<Diagnostic> {
        self.check_inspecting::<T>(checks, &|_| {})
    }

    /// Like [`check`](Self::check), but spares a caller who needs a logic file reading it again.
    pub(crate) fn check_inspecting<T: Document>(
        &self,
        checks: Checks,
        inspect: &dyn Fn(&LogicFile),
    ) -> Vec<Diagnostic> {
        let faults_within = Self::faults_within::<T>;
        self.check_as(&Checker { kind: T::KIND, checks, faults_within, inspect })
    }

    fn check_as(&self, checker: &Checker<'_>) -> Vec<Diagnostic> {
        let mut diagnostics = match self.faults_if_plain(checker) {
            Some(diagnostics) => diagnostics,
            None => self.faults_of_any(checker),
        };
        diagnostics.sort_by_key(|diagnostic| diagnostic.position);
        diagnostics
    }

    /// A short cut for a file that is strict YAML and loads, as nearly all do. Whole trees of these
    /// are checked, and this spares them the search for leniencies and all or most of the untyped
    /// data. It gives what [`faults_of_any`](Self::faults_of_any) would, or nothing.
    fn faults_if_plain(&self, checker: &Checker<'_>) -> Option<Vec<Diagnostic>> {
        match checker.kind {
            Kind::Logic => self.faults_of_strict_logic(checker.inspect),
            Kind::Tensile => self.faults_of_plain_library(checker.checks),
            Kind::Graph | Kind::Kernel if self.text().is_some() => {
                let file = self.read_plain(self.options())?;
                (checker.faults_within)(self, &file, checker.checks).ok()
            }
            _ => None,
        }
    }

    /// Only nulls, and unknown keys and names, would take the untyped data to report.
    fn faults_of_plain_library(&self, checks: Checks) -> Option<Vec<Diagnostic>> {
        let stored: Unexpanded = self.read_plain(self.limits.yaml())?;
        let library = stored.expand(self.limits.max_depth).ok()?;
        if search::keeps_unknown(&library) {
            return None;
        }
        let nothing = StoredFile::default();
        Some(self.locate(library.faults(&nothing.part(Path::default()), self, checks)))
    }

    fn faults_of_any(&self, checker: &Checker<'_>) -> Vec<Diagnostic> {
        let mut diagnostics = match self.all_faults(checker).map_err(diagnostic) {
            Ok(diagnostics) => diagnostics,
            Err(first) if first.finding.is(&rules::REPEATED_KEY) => {
                self.with_repeated_keys(first, checker)
            }
            Err(fault) => vec![fault],
        };
        diagnostics.extend(self.leniencies());
        if let Err(error) = self.refuse_malformed()
            && checker.kind.is_of_rocroller()
        {
            let mut malformed = diagnostic(error);
            malformed.finding.severity = Severity::Warning;
            malformed.finding.message =
                "these bytes are not text, and their value is lost; rocRoller writes E8M0 codes so"
                    .into();
            diagnostics.push(malformed);
        }
        diagnostics
    }

    /// Every repeated key and, in a text, what else is wrong if the last value of each stands.
    fn with_repeated_keys(&self, first: Diagnostic, checker: &Checker<'_>) -> Vec<Diagnostic> {
        let mut diagnostics: Vec<_> = match &self.content {
            Content::Text(text) if self.format() == Format::Json => {
                json::repeats(text, self.options())
            }
            Content::Text(text) => {
                self.options().repeats(text).iter().map(Diagnostic::of_yaml).collect()
            }
            Content::Binary(bytes) => {
                let repeats = message_pack::repeated_keys(bytes, MOST_REPEATS);
                return repeats.into_iter().map(Diagnostic::of_message_pack).collect();
            }
        };
        if diagnostics.is_empty() {
            diagnostics.push(first);
        }
        let tolerant = self.with_limits(Limits { repeated_keys: true, ..self.limits });
        // The repeat may be all that hides the file's kind.
        let checks = Checks { expects_a_kind: false, ..checker.checks };
        match tolerant.all_faults(&Checker { checks, ..*checker }).map_err(diagnostic) {
            Ok(others) => diagnostics.extend(others),
            Err(fault) if fault.finding.is(&rules::REPEATED_KEY) => {}
            Err(fault) => diagnostics.push(fault),
        }
        diagnostics
    }

    /// Warns once of each way in which the text strays from YAML 1.2. LLVM's way does not count,
    /// since nobody can mend it.
    fn leniencies(&self) -> Vec<Diagnostic> {
        let Content::Text(text) = &self.content else { return Vec::new() };
        if self.format() == Format::Json || self.limits.strict_yaml {
            return Vec::new();
        }
        let mut tally = Tally::default();
        let mut first_places = Vec::new();
        for leniency in self.options().leniencies(text) {
            tally.add(leniency.message().to_owned(), |message| {
                first_places.push(leniency.location().map(Position::Text));
                rules::LENIENT_YAML.at(Path::default(), message)
            });
        }
        let placed = tally.into_findings().into_iter().zip(first_places);
        placed.map(|(finding, position)| Diagnostic { finding, position }).collect()
    }

    fn all_faults(&self, checker: &Checker<'_>) -> Result<Vec<Diagnostic>, Error> {
        if checker.kind == Kind::Logic {
            return self.logic_faults(checker.inspect);
        }
        if checker.kind == Kind::Any {
            // A list of solutions, which is all that has rules here, is one document.
            let first = StoredFile::whole(self.documents()?.into_iter().next().unwrap_or_default());
            return Ok(self.locate(first.value.faults(
                &first.part(Path::default()),
                self,
                checker.checks,
            )));
        }
        (checker.faults_within)(self, &StoredFile::whole(self.value()?), checker.checks)
    }

    fn faults_within<T: Document>(
        &self,
        file: &StoredFile,
        checks: Checks,
    ) -> Result<Vec<Diagnostic>, Error> {
        let root = T::root(&file.value);
        let part = file.part(root.clone());
        let stored = part.value;
        let loaded = self.load_lossy::<T>();
        if root.is_root() && T::KIND != Kind::Kernel && self.kind() == Kind::Kernel {
            return loaded.map(|_| Vec::new());
        }
        let mut findings = self.conform::<T>(stored);
        match T::KIND {
            Kind::Tensile if loaded.is_ok() => findings.extend(nulls(stored)),
            Kind::Tensile | Kind::Mapping => {}
            _ => findings.extend(rounded_bits(stored)),
        }
        match &loaded {
            Ok(document) => findings.extend(document.faults(&part, self, checks)),
            Err(_) => findings.extend(T::stored_faults(stored)),
        }
        // The loader stops at its first error, which the findings mostly have already.
        let unexplained = if findings.iter().any(Finding::is_error) { None } else { loaded.err() };
        let mut diagnostics =
            self.locate(findings.into_iter().map(|finding| finding.under(&root)).collect());
        diagnostics.extend(unexplained.map(diagnostic));
        Ok(diagnostics)
    }
}

fn diagnostic(error: Error) -> Diagnostic {
    match error {
        Error::Faulty(diagnostic) => *diagnostic,
        other => rules::IO.at(Path::default(), other.to_string()).into(),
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
            findings.push(rules::ROUNDED_BITS.at(path().join("value"), message));
        }
    });
    findings
}

/// Warns once of the keys of a library that are null.
fn nulls(stored: &Value) -> Vec<Finding> {
    let message = "Tensile has no null: under a known key it counts as absent or empty";
    let mut tally = Tally::default();
    each_collection(stored, &mut Vec::new(), &mut |value, path| {
        for (key, _) in value.entries().filter(|(_, value)| value.is_null()) {
            tally.add((), |()| rules::NULL.at(path().join(&*key.key_text()), message));
        }
    });
    tally.into_findings()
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
    let items = value.items().iter().map(|item| (None, item));
    let members = items.chain(value.entries().map(|(key, value)| (Some(key), value)));
    for (place, (key, member)) in members.enumerate() {
        if matches!(member, Value::Sequence(_) | Value::Mapping(_)) {
            trail.push((place, key));
            each_collection(member, trail, visit);
            trail.pop();
        }
    }
}
