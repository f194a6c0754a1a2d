//! `diff`.

use super::args::Diff;
use super::failure::{Outcome, Verdict};
use super::output;
use super::session::Session;

pub(crate) fn run(args: &Diff, session: &Session) -> Outcome {
    let outcome = session.reader.diff(&args.a, &args.b)?;
    let verdict = session.report(outcome.failures);
    let comparison = outcome.answer;
    for file in &comparison.lossy_files {
        let file = file.display();
        output::warn(&format!(
            "{file} has bytes that are not text, and their values are not compared"
        ));
    }
    if args.markdown {
        output::print(&comparison.markdown())?;
    } else {
        output::print_answer(&comparison, args.json)?;
    }
    Ok(verdict.max(Verdict::fine_if(comparison.is_equal())))
}
