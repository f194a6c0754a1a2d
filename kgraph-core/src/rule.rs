//! The entries that findings refer to.

use std::fmt;

use crate::text::unknown_name;

/// How much a finding matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    /// The document works, but may not be what was meant.
    Warning,
    /// The document is faulty.
    Error,
}

impl Severity {
    /// `warning` or `error`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// One thing that a check looks for.
///
/// ```
/// use kgraph_core::{Path, Rule};
///
/// static EMPTY_TILE: Rule = Rule::error("empty-tile", "A tile has no rows.", "Give it at least one.");
///
/// let finding = EMPTY_TILE.at(Path::new("rows"), "this is 0");
/// assert!(finding.is(&EMPTY_TILE));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rule {
    /// Its name, such as `unknown-key`.
    pub name: &'static str,
    /// How much its findings matter, unless its meaning names an exception.
    pub severity: Severity,
    /// Whether an error of it keeps a file from loading, and so from being checked any further.
    pub is_fatal: bool,
    /// Whether its findings have one right remedy, which `check --fix` applies.
    pub is_fixable: bool,
    /// What a finding of it means.
    pub meaning: &'static str,
    /// What to do about one.
    pub remedy: &'static str,
}

impl Rule {
    /// A rule whose findings are warnings.
    pub const fn warning(name: &'static str, meaning: &'static str, remedy: &'static str) -> Self {
        Self {
            name,
            severity: Severity::Warning,
            is_fatal: false,
            is_fixable: false,
            meaning,
            remedy,
        }
    }

    /// A rule whose findings are errors in a file that loads.
    pub const fn error(name: &'static str, meaning: &'static str, remedy: &'static str) -> Self {
        Self { severity: Severity::Error, ..Self::warning(name, meaning, remedy) }
    }

    /// A rule whose findings keep a file from loading.
    pub const fn fatal(name: &'static str, meaning: &'static str, remedy: &'static str) -> Self {
        Self::error(name, meaning, remedy).fatal_as_error()
    }

    /// The rule with this name among these. The error suggests the nearest name.
    pub fn find(rules: &[&'static Self], name: &str) -> Result<&'static Self, String> {
        rules.iter().copied().find(|rule| rule.name == name).ok_or_else(|| {
            let names: Vec<_> = rules.iter().map(|rule| rule.name).collect();
            unknown_name("rule", name, &names)
        })
    }

    /// The same rule, for one that mostly warns, and whose errors keep a file from loading.
    #[must_use]
    pub(crate) const fn fatal_as_error(self) -> Self {
        Self { is_fatal: true, ..self }
    }

    /// The same rule, for one whose findings a kind of file can fix.
    #[must_use]
    pub const fn fixable(self) -> Self {
        Self { is_fixable: true, ..self }
    }
}

/// The name and severity, the meaning and the remedy, a paragraph each.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, severity, meaning, remedy, .. } = self;
        let fixable = if self.is_fixable { ", fixable" } else { "" };
        writeln!(f, "{name} ({}{fixable})\n\n{meaning}\n\n{remedy}", severity.name())
    }
}

/// Rules that belong together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RuleGroup {
    /// What they are about.
    pub title: &'static str,
    /// The rules.
    pub rules: &'static [&'static Rule],
}

/// Declares rules as statics, each documented by its meaning, and a [`RuleGroup`] that lists them.
///
/// ```
/// kgraph_core::rules! {
///     TILES: "Tiles";
///
///     EMPTY_TILE = error("empty-tile", "A tile has no rows.", "Give it at least one.");
/// }
///
/// assert_eq!(TILES.rules, [&EMPTY_TILE]);
/// ```
#[macro_export]
macro_rules! rules {
    (
        $group:ident: $title:literal;
        $($rule:ident = $kind:ident($name:literal, $meaning:literal, $remedy:literal $(,)?)
            $(.$modifier:ident())?;)*
    ) => {
        #[doc = concat!("The rules under the title \"", $title, "\".")]
        pub static $group: $crate::RuleGroup = $crate::RuleGroup { title: $title, rules: &[$(&$rule),*] };

        $(
            #[doc = $meaning]
            pub static $rule: $crate::Rule = $crate::Rule::$kind($name, $meaning, $remedy)$(.$modifier())?;
        )*
    };
}
