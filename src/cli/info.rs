//! `info`.

use super::args::Info;
use super::failure::Outcome;
use super::output;
use super::session::Session;

pub(crate) fn run(args: &Info, session: &Session) -> Outcome {
    let outcome = session.reader.summaries(&args.files)?;
    let verdict = session.report(outcome.failures);
    output::print_answer(&outcome.answer, args.json)?;
    Ok(verdict)
}
