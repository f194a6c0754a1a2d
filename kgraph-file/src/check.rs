//! Finding all that is wrong with a file, of any kind.

use kgraph_core::{Finding, Path, Rule, Severity, Tally};

use crate::{Diagnostic, Error, Faults, Format, Input, Kind, Position, Report, rules};

/// Which findings are reported, and which of them fail a check.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Policy {
    /// Whether a warning fails too.
    pub is_strict: bool,
    /// The rules whose findings are left out. An error that keeps a file from loading is reported
    /// all the same, since the rest of the file has then not been checked.
    pub allowed: Vec<&'static Rule>,
}

impl Policy {
    /// Whether the files that could be read are good enough.
    pub fn accepts(&self, report: &Report) -> bool {
        report.errors == 0 && (report.warnings == 0 || !self.is_strict)
    }

    pub(crate) fn allows(&self, finding: &Finding) -> bool {
        self.allowed.iter().any(|rule| finding.is(rule) && !(rule.is_fatal && finding.is_error()))
    }
}

/// Everything that is wrong with a file, in the order of the file.
pub(crate) fn check(kind: &dyn Kind, input: &Input) -> Faults {
    // Nearly every file is valid YAML 1.2, and then has no leniency to search for.
    let mut faults = strict_faults(kind, &input.strictly()).unwrap_or_else(|| {
        let mut faults = match content_faults(kind, input) {
            Err(first) if first.is(&rules::REPEATED_KEY) => with_repeated_keys(kind, input, first),
            other => other.unwrap_or_else(fatal),
        };
        faults.diagnostics.extend(leniencies(input));
        faults
    });
    if let Some(position) = input.raw_bytes().filter(|_| input.quirks().raw_bytes) {
        let message = "these bytes are not text, and their value is lost";
        let finding = rules::ENCODING.at(Path::default(), message).with_severity(Severity::Warning);
        faults.diagnostics.push(Diagnostic::new(finding, Some(position)));
    }
    faults.diagnostics.sort_by_key(|diagnostic| diagnostic.position);
    faults
}

/// The faults of a file, if they can be told without any leniency.
fn strict_faults(kind: &dyn Kind, input: &Input) -> Option<Faults> {
    let of_text = [&rules::SYNTAX, &rules::REPEATED_KEY, &rules::ENCODING, &rules::MORE_DOCUMENTS];
    match kind.faults(input) {
        Ok(faults) => Some(faults),
        Err(first) if of_text.iter().any(|rule| first.is(rule)) => None,
        Err(_) => kind.load_faults(input).ok().filter(has_error),
    }
}

fn content_faults(kind: &dyn Kind, input: &Input) -> Result<Faults, Error> {
    if !input.quirks().raw_bytes {
        input.refuse_raw_bytes()?;
    }
    let first = match kind.faults(input) {
        Err(first) if !first.is(&rules::REPEATED_KEY) && !first.is(&rules::MORE_DOCUMENTS) => first,
        outcome => return outcome,
    };
    let mut faults = kind.load_faults(input)?;
    // The loader stops at its first error, which the findings mostly have already.
    if !has_error(&faults) {
        faults.diagnostics.extend(fatal(first).diagnostics);
    }
    Ok(faults)
}

/// Every repeated key and, in a text, what else is wrong if the last value of each counts.
fn with_repeated_keys(kind: &dyn Kind, input: &Input, first: Error) -> Faults {
    let mut repeats = input.repeated_keys();
    if repeats.is_empty() {
        // A key is there under two of its spellings.
        return kind.load_faults(input).ok().filter(has_error).unwrap_or_else(|| fatal(first));
    }
    if input.format() == Format::MessagePack {
        return repeats.into();
    }
    if input.may_repeat_keys() {
        for repeat in &mut repeats {
            repeat.finding.severity = Severity::Warning;
        }
    }
    let mut faults = content_faults(kind, &input.with_last_keys()).unwrap_or_else(fatal);
    // The repeat may be all that hides the file's kind.
    let of_kind = [&rules::UNKNOWN_KIND, &rules::DAMAGED_FILE];
    faults.diagnostics.retain(|other| !of_kind.iter().any(|rule| other.finding.is(rule)));
    faults.diagnostics.splice(..0, repeats);
    faults
}

/// Warns once of each way in which the text strays from YAML 1.2. LLVM's way does not count,
/// since nobody can fix it.
fn leniencies(input: &Input) -> Vec<Diagnostic> {
    let Some(text) = input.text() else { return Vec::new() };
    if input.format() == Format::Json || input.limits().strict_yaml {
        return Vec::new();
    }
    let mut tally = Tally::default();
    let mut first_positions = Vec::new();
    for leniency in input.any_options().leniencies(text) {
        tally.add(leniency.message().to_owned(), |message| {
            first_positions.push(leniency.location().map(Position::Text));
            rules::LENIENT_YAML.at(Path::default(), message)
        });
    }
    let pairs = tally.into_findings().into_iter().zip(first_positions);
    pairs.map(|(finding, position)| Diagnostic::new(finding, position)).collect()
}

fn has_error(faults: &Faults) -> bool {
    faults.diagnostics.iter().any(Diagnostic::is_error)
}

fn fatal(error: Error) -> Faults {
    let diagnostic = match error {
        Error::Faulty(diagnostic) => *diagnostic,
        other => rules::IO.at(Path::default(), other.to_string()).into(),
    };
    vec![diagnostic].into()
}
