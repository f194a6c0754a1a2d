//! `kgraph select`.

use std::path::Path;

use kgraph_file::Reader;
use kgraph_rocm::tensile::select::{Error, Overview, Query, QueryFile, Selector};

use super::args::Select;
use crate::cli::failure::{Failure, Outcome, Verdict};
use crate::cli::output;

pub(super) fn run(args: &Select, reader: &Reader) -> Outcome {
    let open = || Selector::open_with(reader, &args.library).map_err(failure);
    let query = &args.query.0;
    let Some(path) = &args.queries else {
        let selection = open()?.explain(query).map_err(failure)?;
        output::print_answer(&selection, args.json)?;
        return Ok(Verdict::fine_if(selection.kernel.is_some()));
    };
    if path == "-" && args.library == Path::new("-") {
        let message = "standard input cannot hold both the library and the queries";
        return Err(Failure::CouldNotRun(message.into()));
    }
    let queries = QueryFile::read(&reader.read(path)?)
        .map_err(|error| Failure::NoAnswer(format!("{}: {error}", path.display())))?;
    for warning in &queries.warnings {
        output::warn(&format!("{}: {warning}", path.display()));
    }
    answer_all(&open()?, queries, query, args.json)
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

fn failure(error: Error) -> Failure {
    match error {
        Error::Query(message) => Failure::CouldNotRun(message),
        Error::File(error) => Failure::new(&error),
        other => Failure::NoAnswer(other.to_string()),
    }
}
