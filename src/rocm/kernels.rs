//! `kgraph kernels`.

use std::io;

use kgraph_file::write_stream;
use kgraph_rocm::tensile::kernels::{FoundKernels, KernelQuery};

use super::args::Kernels;
use crate::cli::failure::Outcome;
use crate::cli::output;
use crate::cli::session::Session;

pub(super) fn run(args: &Kernels, session: &Session) -> Outcome {
    let outcome = query(args).run(&session.reader, &args.files)?;
    let verdict = session.report(outcome.failures);
    let FoundKernels { table, skipped, .. } = outcome.answer;
    if let Some((first, others)) = skipped.split_first() {
        let more =
            if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
        output::warn(&format!(
            "skipped {}{more}: no logic file or solution library",
            first.display()
        ));
    }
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
