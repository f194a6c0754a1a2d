//! `check`.

use kgraph_core::Rule;
use kgraph_file::text::counted;
use kgraph_file::{FileReport, Policy};

use super::args::Check;
use super::failure::{Failure, Outcome, Verdict};
use super::output;
use super::session::Session;

pub(crate) fn run(args: &Check, session: &Session) -> Outcome {
    let rule =
        |name: &String| Rule::find(&session.program.rules, name).map_err(Failure::CouldNotRun);
    if let Some(name) = &args.explain {
        return output::print(rule(name)?);
    }
    let mut policy = Policy::default();
    policy.is_strict = args.strict;
    policy.allowed = args.allow.iter().map(rule).collect::<Outcome<_>>()?;

    let watch = |file: &mut FileReport| {
        session.program.hints.add(file);
        let has_news = !file.findings.is_empty() || !file.fixed.is_empty();
        if (has_news && !args.json) || file.unreadable.is_some() {
            session.progress.suspend(|| output::note(&format!("{file:#}")));
        }
    };
    let outcome = if args.fix {
        session.reader.fix(&args.files, &policy, watch)?
    } else {
        session.reader.check(&args.files, &policy, watch)?
    };
    session.progress.finish_and_clear();
    let report = outcome.answer;
    if args.json {
        output::print_json(&report)?;
    } else {
        output::note(&format!("{report:#}"));
    }

    if outcome.failures.is_empty() {
        return Ok(Verdict::fine_if(policy.accepts(&report)));
    }
    let files = counted(outcome.failures.len(), "file");
    let verb = if args.fix { "read or written" } else { "read" };
    output::note_error(&format!("{files} could not be {verb}"));
    Ok(Verdict::Unfinished)
}
