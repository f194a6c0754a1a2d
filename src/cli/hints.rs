//! The flags that answer a message of the libraries, which know none.

use kgraph_core::{Rule, Severity};
use kgraph_file::{Error, FileReport, Refusal, rules};

/// A rule whose message names a setting of the libraries, that name, and the setting's flag.
type Setting = (&'static Rule, &'static str, &'static str);

const SETTINGS: &[Setting] = &[
    (&rules::MAX_DEPTH, "`max_depth`", "`--max-depth`"),
    (&rules::MAX_ALIAS_GROWTH, "`max_alias_growth`", "`--max-alias-growth`"),
    (&rules::MAX_DECOMPRESSED, "`max_decompressed`", "`--max-decompressed`"),
    (&rules::CANNOT_WRITE, "`DropTags::Always`", "`--drop-tags`"),
];

/// A rule, and what is added to its message in a text file.
const WAYS_OUT: &[(&Rule, &str)] = &[
    (&rules::REPEATED_KEY, "; `--repeated-keys` accepts that"),
    (&rules::MORE_DOCUMENTS, "; `--kind any` reads it as untyped data"),
    (&rules::DAMAGED_FILE, "; `--kind any` takes it for untyped data"),
    (&rules::EMPTY_FILE, "; `--kind any` takes it for a stream of no documents"),
];

/// The hints that only some tools have.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Hints {
    pub(crate) settings: &'static [Setting],
    /// The kinds of file that have been shipped with mistyped values, so that there has to be a way
    /// to look at them.
    pub(crate) shipped_mistyped: &'static [&'static str],
}

impl Hints {
    pub(crate) fn add(&self, report: &mut FileReport) {
        for finding in &mut report.findings {
            let settings = SETTINGS.iter().chain(self.settings);
            for (_, setting, flag) in settings.filter(|(rule, ..)| rule.name == finding.rule) {
                finding.message = finding.message.replace(setting, flag);
            }
            // A warning has stopped nothing, so it needs no way out.
            if let Some((_, way_out)) = WAYS_OUT.iter().find(|(rule, _)| rule.name == finding.rule)
                && finding.line.is_some()
                && finding.severity == Severity::Error
            {
                finding.message += way_out;
            }
        }
    }

    /// Like [`add`](Self::add), for a file that a command could not load.
    pub(crate) fn add_to_failure(&self, report: &mut FileReport) {
        self.add(report);
        let mistyped = [&rules::WRONG_TYPE, &rules::WRONG_LENGTH, &rules::MISSING_KEY];
        for finding in &mut report.findings {
            if report.kind.is_some_and(|kind| self.shipped_mistyped.contains(&kind))
                && mistyped.iter().any(|rule| rule.name == finding.rule)
            {
                finding.message += "; `--kind any` opens the file as it is";
            }
        }
    }
}

pub(crate) fn for_error(error: &Error) -> String {
    let hint = match error {
        Error::Refused(Refusal::NoStack(why)) => {
            return format!("cannot get the stack for this `--max-depth`: {why}");
        }
        Error::Refused(Refusal::DifferentKinds(..)) => "; `--kind any` compares them untyped",
        Error::Refused(Refusal::ForeignFormat { .. }) => ", or make a picture with `draw`",
        _ => "",
    };
    format!("{error}{hint}")
}
