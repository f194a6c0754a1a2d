//! `kgraph select`.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use kgraph_file::Reader;
use kgraph_file::text::Json;
use kgraph_rocm::tensile::select::{
    Answer, Error, Overview, QueryFile, QueryLine, Selection, SelectionDiff, Selector,
};
use serde::Serialize;

use super::args::Select;
use crate::cli::failure::{Failure, Outcome, Verdict};
use crate::cli::output;

pub(super) fn run(args: &Select, reader: &Reader) -> Outcome {
    let inputs = [Some(&args.library), args.against.as_ref(), args.queries.as_ref()];
    if inputs.into_iter().flatten().filter(|path| *path == "-").count() > 1 {
        let message = "standard input can hold only one of the libraries and the queries";
        return Err(Failure::CouldNotRun(message.into()));
    }
    let lines = args.queries.as_deref().map(|path| read_queries(path, reader)).transpose()?;
    let open = |path: &PathBuf| Selector::open_with(reader, path).map_err(failure);
    let library = open(&args.library)?;
    let old = args.against.as_ref().map(open).transpose()?;

    let query = &args.query.0;
    let is_solved = |selection: &Selection| selection.kernel.is_some();
    let is_unchanged = |diff: &SelectionDiff| diff.changed == Some(false);
    match (&old, lines) {
        (None, None) => print_one(library.explain(query), is_solved, args.json),
        (Some(old), None) => print_one(library.against(old, query), is_unchanged, args.json),
        (None, Some(lines)) => print_all(library.answers(lines, query), is_solved, args.json),
        (Some(old), Some(lines)) => {
            print_all(library.answers_against(old, lines, query), is_unchanged, args.json)
        }
    }
}

fn read_queries(path: &Path, reader: &Reader) -> Result<Vec<QueryLine>, Failure> {
    let queries = QueryFile::read(&reader.read(path)?)
        .map_err(|error| Failure::NoAnswer(format!("{}: {error}", path.display())))?;
    for warning in &queries.warnings {
        output::warn(&format!("{}: {warning}", path.display()));
    }
    Ok(queries.lines)
}

fn print_one<T: Serialize + Display>(
    outcome: Result<T, Error>,
    is_fine: impl Fn(&T) -> bool,
    as_json: bool,
) -> Outcome {
    let answer = outcome.map_err(failure)?;
    output::print_answer(&answer, as_json)?;
    Ok(Verdict::fine_if(is_fine(&answer)))
}

fn print_all<T>(
    answers: impl Iterator<Item = Answer<T>>,
    is_fine: impl Fn(&T) -> bool,
    as_json: bool,
) -> Outcome
where
    Answer<T>: Serialize,
    Overview: FromIterator<Answer<T>>,
{
    let mut all_fine = true;
    let mut answers =
        answers.inspect(|answer| all_fine &= answer.outcome.as_deref().is_ok_and(&is_fine));
    if as_json {
        output::print_each(Json::Line, &mut answers)?;
        // After a closed pipe, the rest still count for the status.
        answers.for_each(drop);
    } else {
        output::print(&answers.collect::<Overview>())?;
    }
    Ok(Verdict::fine_if(all_fine))
}

fn failure(error: Error) -> Failure {
    match error {
        Error::Query(message) => Failure::CouldNotRun(message),
        Error::File(error) => Failure::new(&error),
        other => Failure::NoAnswer(other.to_string()),
    }
}
