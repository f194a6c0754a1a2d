//! Holding predicates against a problem: the verdict and, on request, the reasons.

use std::fmt;

use kgraph_core::text::printable;
use kgraph_core::{Mapping, NamedVariant, Value, to_value};
use serde::Serialize;

use super::size_mapping::SizeMapping;
use crate::gemm::{Gemm, Size};

/// Whether a predicate holds. In this order, `And` is the least of its parts and `Or` the greatest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Fails,
    /// It rests on a test whose rule is not known.
    Unknown,
    Holds,
}

impl Verdict {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Fails => Self::Holds,
            Self::Unknown => Self::Unknown,
            Self::Holds => Self::Fails,
        }
    }
}

/// Who asks whether a solution fits. They do not all make the same tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Asker {
    /// A table, or another node that makes every test.
    Search,
    /// A `Prediction` library, which skips the task's predicate.
    Prediction,
    /// hipBLASLt, when it fills a short list.
    Fill,
}

/// A family of tests: those of the hardware, of a problem or of a task.
pub(crate) trait Test: NamedVariant + Serialize {
    fn evaluate(&self, trial: &mut Trial) -> Verdict;

    /// Whether the test is of the GPU's name, the types or the transposes, and fails. A row with
    /// such a test is for another problem altogether, and is no near miss.
    fn rules_out(&self, _gemm: &Gemm) -> bool {
        false
    }

    /// The test in a few words, or none if it only asks that an option be off.
    fn in_words(&self) -> Option<String> {
        name_and_value(&as_value(self))
    }
}

/// The parts of a library are plain data, which always has a value.
pub(crate) fn as_value(part: &impl Serialize) -> Value {
    to_value(part).unwrap_or_default()
}

/// `UseBias 1`, or none for `UseBias 0`.
pub(crate) fn name_and_value(test: &Value) -> Option<String> {
    let name = &test["type"];
    match test["value"].to_string().as_str() {
        _ if test.get("value").is_none() => Some(name.to_string()),
        "true" => Some(name.to_string()),
        "false" | "0" | "" | "None" => None,
        value => Some(format!("{name} {value}")),
    }
}

/// How a size has to compare with a number.
#[derive(Clone, Copy)]
pub(crate) enum Relation {
    Equal,
    Greater,
    Less,
    AtLeast,
    Multiple,
}

/// A test that a problem fails.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Failure {
    /// The test, as the library has it.
    pub predicate: Value,
    /// Why it fails, with the numbers: "K = 100 is not a multiple of 32".
    pub message: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&format!("{} ({})", self.message, self.predicate["type"])))
    }
}

/// What a verdict rests on.
#[derive(Default)]
pub(crate) struct Reasons {
    pub(crate) failures: Vec<Failure>,
    /// The tests that could not be evaluated.
    pub(crate) unknown: Vec<Value>,
}

/// A problem that predicates are held against.
pub(crate) struct Trial<'a> {
    pub(crate) gemm: &'a Gemm,
    /// That of the solution whose predicates these are, if they are not a row's.
    pub(crate) mapping: Option<&'a SizeMapping>,
    pub(crate) asker: Asker,
    /// Whether a chip also passes for the one that it falls back to.
    pub(crate) takes_fallback: bool,
    /// Whether `WorkgroupMappingXCCCheck` holds whatever it says.
    pub(crate) waives_chiplets: bool,
    /// Where to put the reasons. Without it, no message is ever formatted.
    pub(crate) reasons: Option<&'a mut Reasons>,
    /// What the test under way has said, until [`Self::record`] files it.
    message: Option<String>,
    is_unknown: bool,
}

impl<'a> Trial<'a> {
    pub(crate) fn new(gemm: &'a Gemm, reasons: Option<&'a mut Reasons>) -> Self {
        Self {
            gemm,
            mapping: None,
            asker: Asker::Search,
            takes_fallback: true,
            waives_chiplets: false,
            reasons,
            message: None,
            is_unknown: false,
        }
    }

    /// The verdict of a test whose rule is known.
    #[inline]
    pub(crate) fn require(&mut self, holds: bool, otherwise: fmt::Arguments) -> Verdict {
        if holds {
            return Verdict::Holds;
        }
        if self.reasons.is_some() {
            self.message = Some(otherwise.to_string());
        }
        Verdict::Fails
    }

    /// Requires a setting of the problem to be the one that the test names.
    #[inline]
    pub(crate) fn equal<T>(&mut self, name: &str, actual: T, wanted: T) -> Verdict
    where
        T: PartialEq + fmt::Display,
    {
        self.require(actual == wanted, format_args!("{name} is {actual}, not {wanted}"))
    }

    /// Requires this relation between a size and a bound. With no size, the test names an axis that a GEMM lacks.
    #[inline]
    pub(crate) fn compare(
        &mut self,
        size: Option<Size>,
        relation: Relation,
        bound: u64,
    ) -> Verdict {
        let Some(size) = size else { return self.unknown() };
        let (holds, complaint) = match relation {
            Relation::Equal => (size.value == bound, "is not"),
            Relation::Greater => (size.value > bound, "is not greater than"),
            Relation::Less => (size.value < bound, "is not less than"),
            Relation::AtLeast => (size.value >= bound, "is less than"),
            // Upstream would divide by zero.
            Relation::Multiple if bound == 0 => return self.unknown(),
            Relation::Multiple => (size.value.is_multiple_of(bound), "is not a multiple of"),
        };
        self.require(holds, format_args!("{size} {complaint} {bound}"))
    }

    /// Requires so many bytes of workspace.
    pub(crate) fn workspace(&mut self, needed: u64) -> Verdict {
        let available = self.gemm.workspace;
        let otherwise = format_args!("it needs {needed} bytes of workspace, and has {available}");
        self.require(needed <= available, otherwise)
    }

    /// The verdict of a test that has no known rule, or that makes no sense for a GEMM.
    pub(crate) fn unknown(&mut self) -> Verdict {
        self.is_unknown = true;
        Verdict::Unknown
    }

    /// Files what the last call of `require` or `unknown` said under the test that made it.
    #[inline]
    pub(crate) fn record(&mut self, test: &impl Serialize) {
        let Some(reasons) = &mut self.reasons else { return };
        if let Some(message) = self.message.take() {
            reasons.failures.push(Failure { predicate: as_value(test), message });
        }
        if std::mem::take(&mut self.is_unknown) {
            reasons.unknown.push(as_value(test));
        }
    }
}
