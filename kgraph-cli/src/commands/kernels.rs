//! `kgraph kernels`.

use std::io;

use kgraph_rocm::answers::{KernelQuery, KernelTable};
use kgraph_rocm::file::{FoundFile, find_files, write_stream};

use super::folders::each_in_parallel;
use crate::args::Kernels;
use crate::failure::{Failure, Outcome, Verdict};
use crate::output;
use crate::session::Session;

pub(super) fn run(args: &Kernels, session: &Session) -> Outcome {
    let query = query(args);
    let work = |found: &FoundFile| {
        let source = session.open_found(found)?;
        KernelTable::of_source(&query, &source, &args.files)
            .map_err(|why| Failure::of(&source, why))
    };

    let files = find_files(&args.files)?;
    let mut table = KernelTable::new(&query);
    let mut has_source = false;
    let mut skipped = Vec::new();
    let mut add = |found: &FoundFile, part: Option<KernelTable>| match part {
        Some(part) => {
            has_source = true;
            table.append(part);
        }
        None => skipped.push(found.path.clone()),
    };
    let verdict = if let [only] = &files[..] {
        add(only, work(only)?);
        Verdict::Fine
    } else {
        each_in_parallel(session, &files, work, |found, part| {
            if let Some(part) = part {
                add(found, part);
            }
        })
    };
    if let Some((first, others)) = skipped.split_first() {
        let more =
            if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
        output::warn(&format!(
            "skipped {}{more}: no logic file or solution library",
            first.display()
        ));
    }
    if !has_source && verdict == Verdict::Fine {
        return Err(Failure::CouldNotRun("found no logic file or solution library".into()));
    }

    let table = table.finish(&query)?;
    if args.csv {
        output::finished(None, write_stream(io::stdout().lock(), |out| table.write_csv(out)))?;
    } else {
        output::print_answer(&table, args.json)?;
    }
    Ok(verdict)
}

fn query(args: &Kernels) -> KernelQuery {
    let mut query = KernelQuery::default();
    query.gpus.clone_from(&args.gpu);
    query.input_types.clone_from(&args.input_type);
    query.conditions.clone_from(&args.conditions);
    query.order.clone_from(&args.sort);
    if !args.columns.is_empty() {
        query.columns.clone_from(&args.columns);
    } else if args.json || args.csv {
        query.columns = KernelQuery::COLUMNS.map(String::from).into();
    }
    query
}
