//! `kgraph info`.

use std::fmt::{self, Display};

use kgraph_rocm::answers::{FileSummary, Summary};
use kgraph_rocm::file::{FoundFile, Source, find_files};

use super::folders::each_in_parallel;
use crate::args::Info;
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::session::Session;

pub(super) fn run(args: &Info, session: &Session) -> Outcome {
    if let [file] = &args.files[..]
        && !file.is_dir()
    {
        return output::print_answer(&summary(&session.open(file)?, session)?, args.json);
    }
    let mut summaries = Vec::new();
    let work = |found: &FoundFile| summary(&session.open_found(found)?, session);
    let verdict = each_in_parallel(session, &find_files(&args.files)?, work, |found, summary| {
        summaries.extend(summary.map(|summary| FileSummary::new(&found.path, summary)));
    });
    if args.json {
        output::print_as_json(&summaries)?;
    } else {
        output::print(&fmt::from_fn(|f| {
            for (index, summary) in summaries.iter().enumerate() {
                f.write_str(if index > 0 { "\n" } else { "" })?;
                summary.fmt(f)?;
            }
            Ok(())
        }))?;
    }
    Ok(verdict)
}

fn summary(source: &Source, session: &Session) -> Outcome<Summary> {
    session.dialect.summary(source).map_err(|error| Failure::of(source, error))
}
