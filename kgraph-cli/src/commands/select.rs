//! `kgraph select`.

use std::path::Path;

use kgraph_rocm::tensile::select::{Error, Overview, Query, QueryFile, Selector};

use crate::args::Select;
use crate::failure::{Failure, Outcome, Verdict};
use crate::output;
use crate::session::{self, Session};

pub(super) fn run(args: &Select, session: &Session) -> Outcome {
    let query = &args.query.0;
    let Some(path) = &args.queries else {
        let selection = open(&args.library, session)?.explain(query)?;
        output::print_answer(&selection, args.json)?;
        return Ok(Verdict::fine_if(selection.kernel.is_some()));
    };
    if path == "-" && args.library == Path::new("-") {
        let message = "standard input cannot hold both the library and the queries";
        return Err(Failure::CouldNotRun(message.into()));
    }
    let queries = QueryFile::read(&session::read(path)?)
        .map_err(|error| Failure::NoAnswer(format!("{}: {error}", path.display())))?;
    for warning in &queries.warnings {
        output::warn(&format!("{}: {warning}", path.display()));
    }
    answer_all(&open(&args.library, session)?, queries, query, args.json)
}

fn open(path: &Path, session: &Session) -> Outcome<Selector> {
    if path.is_dir() {
        return Ok(Selector::open(path, session.limits)?);
    }
    let source = session.open(path)?;
    Selector::from_input(&source.input).map_err(|error| match error {
        Error::File { cause, .. } => Failure::of_source(&source, &cause),
        other => other.into(),
    })
}

fn answer_all(selector: &Selector, queries: QueryFile, defaults: &Query, as_json: bool) -> Outcome {
    let mut all_solved = true;
    let mut answers = selector.answers(queries.lines, defaults).inspect(|answer| {
        all_solved &= answer.outcome.as_ref().is_ok_and(|selection| selection.kernel.is_some());
    });
    if as_json {
        output::print_json_lines(&mut answers)?;
        // After a closed pipe, the rest still count for the status.
        answers.for_each(drop);
    } else {
        output::print(&answers.collect::<Overview>())?;
    }
    Ok(Verdict::fine_if(all_solved))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Query(message) => Self::CouldNotRun(message),
            Error::File { path, cause } => Self::new(&path, None, None, &cause),
            other => Self::NoAnswer(other.to_string()),
        }
    }
}
