//! The flags that answer a message of the libraries, which know none.

use kgraph_core::{Rule, Severity};
use kgraph_file::{Error, FileReport, Refusal, rules};

/// A rule whose message names a setting of the libraries, that name, and the setting's flag.
const SETTINGS: &[(&Rule, &str, &str)] = &[
    (&rules::MAX_DEPTH, "`max_depth`", "`--max-depth`"),
    (&rules::MAX_ALIAS_GROWTH, "`max_alias_growth`", "`--max-alias-growth`"),
    (&rules::MAX_DECOMPRESSED, "`max_decompressed`", "`--max-decompressed`"),
    (&rules::MAX_ORDER_NODES, "`max_order_nodes`", "`--max-order-nodes`"),
    (&rules::CANNOT_WRITE, "`DropTags::Always`", "`--drop-tags`"),
    (&rules::CANNOT_WRITE, "`OrderTable::Omit`", "`--no-order-table`"),
    (&rules::CANNOT_WRITE, "`OrderTable::UpTo`", "`--max-order-nodes`"),
];

/// A rule, and what is added to its message in a text file.
const WAYS_OUT: &[(&Rule, &str)] = &[
    (&rules::REPEATED_KEY, "; `--repeated-keys` accepts that"),
    (&rules::MORE_DOCUMENTS, "; `--kind any` reads it as untyped data"),
    (&rules::DAMAGED_FILE, "; `--kind any` takes it for untyped data"),
    (&rules::EMPTY_FILE, "; `--kind any` takes it for a stream of no documents"),
];

pub(crate) fn add(report: &mut FileReport) {
    for finding in &mut report.findings {
        for (_, setting, flag) in SETTINGS.iter().filter(|(rule, ..)| rule.name == finding.rule) {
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

/// Tensile libraries have been shipped with mistyped values, so there has to be a way to look at them.
pub(crate) fn add_way_to_look(report: &mut FileReport) {
    let mistyped = [&rules::WRONG_TYPE, &rules::WRONG_LENGTH, &rules::MISSING_KEY];
    for finding in &mut report.findings {
        if matches!(report.kind, Some("tensile" | "logic" | "mapping"))
            && mistyped.iter().any(|rule| rule.name == finding.rule)
        {
            finding.message += "; `--kind any` opens the file as it is";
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
