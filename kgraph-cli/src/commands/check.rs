//! `kgraph check`.

use kgraph_core::Rule;
use kgraph_core::text::unknown_name;
use kgraph_rocm::answers::{CheckRun, CheckedFile, FileReport, Policy};
use kgraph_rocm::file::{Checks, Error, FoundFile, find_files};
use kgraph_rocm::rules;

use super::folders::in_parallel;
use crate::args::Check;
use crate::failure::{Failure, Outcome, Verdict};
use crate::session::Session;
use crate::{hints, output};

pub(super) fn run(args: &Check, session: &Session) -> Outcome {
    if let Some(name) = &args.explain {
        return output::print(rule(name, session)?);
    }
    let checks = Checks::default().with_lowered(args.lowered);
    let mut policy = Policy::default().with_checks(checks).with_strict(args.strict);
    for name in &args.allow {
        policy = policy.allowing(rule(name, session)?);
    }

    let mut run = CheckRun::new(&policy);
    let work = |found: &FoundFile| check(found, &policy, session);
    in_parallel(session, &find_files(&args.files)?, work, |file| {
        let file = run.add(file);
        if !args.json || file.unreadable.is_some() {
            output::note(&format!("{file:#}"));
        }
    });
    let report = run.into_report();
    if args.json {
        output::print_as_json(&report)?;
    } else {
        output::note(&format!("{report:#}"));
    }

    match report.unreadable() {
        0 => return Ok(Verdict::fine_if(policy.accepts(&report))),
        1 => output::note(&output::error_line("1 file could not be read")),
        many => output::note(&output::error_line(&format!("{many} files could not be read"))),
    }
    Ok(Verdict::Unfinished)
}

fn rule(name: &str, session: &Session) -> Outcome<&'static Rule> {
    let all = || rules::all().chain(session.own_rules.iter().copied());
    all().find(|rule| rule.name == name).ok_or_else(|| {
        let names: Vec<_> = all().map(|rule| rule.name).collect();
        Failure::CouldNotRun(unknown_name("rule", name, &names))
    })
}

fn check(found: &FoundFile, policy: &Policy, session: &Session) -> CheckedFile {
    let path = &found.path;
    if let Some(why) = &found.obstacle {
        return FileReport::of_unreadable(path, why).into();
    }
    let mut file = match session.try_open(path) {
        Ok(source) => CheckedFile::new(&session.dialect, source, policy),
        Err(Error::Faulty(diagnostic)) => {
            FileReport::new(path, None, None, vec![*diagnostic]).into()
        }
        Err(why) => FileReport::of_unreadable(path, &why).into(),
    };
    hints::add(&mut file.report);
    file
}
