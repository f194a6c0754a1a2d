//! `check`.

use kgraph_core::Rule;
use kgraph_file::Policy;

use super::args::Check;
use super::failure::{Failure, Outcome, Verdict};
use super::session::Session;
use super::{hints, output};

pub(crate) fn run(args: &Check, session: &Session) -> Outcome {
    let rule = |name: &String| Rule::find(&session.rules, name).map_err(Failure::CouldNotRun);
    if let Some(name) = &args.explain {
        return output::print(rule(name)?);
    }
    let mut policy = Policy::default();
    policy.is_strict = args.strict;
    policy.allowed = args.allow.iter().map(rule).collect::<Outcome<_>>()?;

    let outcome = session.reader.check(&args.files, &policy, |file| {
        hints::add(file);
        let has_news = !args.json && !file.findings.is_empty() || file.unreadable.is_some();
        if has_news {
            session.progress.suspend(|| output::note(&format!("{file:#}")));
        }
    })?;
    session.progress.finish_and_clear();
    let report = outcome.answer;
    if args.json {
        output::print_as_json(&report)?;
    } else {
        output::note(&format!("{report:#}"));
    }

    match outcome.failures.len() {
        0 => return Ok(Verdict::fine_if(policy.accepts(&report))),
        1 => output::note_error("1 file could not be read"),
        many => output::note_error(&format!("{many} files could not be read")),
    }
    Ok(Verdict::Unfinished)
}
