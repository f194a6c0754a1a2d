//! `kgraph merge`.

use kgraph_rocm::tensile::logic::merge::MergeOptions;

use super::args::Merge;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::output;
use crate::cli::session::Session;

pub(super) fn run(args: &Merge, session: &Session) -> Outcome {
    let mut options = MergeOptions::default();
    options.only_faster = args.faster;
    options.keeps_long_sizes = args.no_trim;
    let target = args.output.as_deref().filter(|_| !args.dry_run);
    if target.is_some() && output::file(target).is_none() {
        let why = "standard output is for the report; give `-o` a file or a folder";
        return Err(Failure::CouldNotRun(why.into()));
    }

    let outcome = options.run(&session.reader, &args.base, &args.increment, target)?;
    let report = outcome.answer;
    let Some(first) = outcome.failures.first().map(Failure::new) else {
        session.progress.finish_and_clear();
        return output::print_answer(&report, args.json);
    };
    let verdict = session.report(outcome.failures);
    output::note_error(if report.written {
        "only the other files were written"
    } else {
        "nothing was written"
    });
    if args.json {
        output::print_json(&first.with_hints(&session.program.hints).to_value())?;
    }
    Ok(verdict)
}
