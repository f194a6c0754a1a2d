//! `kgraph diff`.

use std::fmt::Display;

use kgraph_rocm::answers::{Comparison, FolderDiff};
use kgraph_rocm::file::{FilePair, Source, pair_files};
use serde::Serialize;

use super::folders::each_in_parallel;
use crate::args::Diff;
use crate::failure::{Failure, Outcome, Verdict};
use crate::output;
use crate::session::Session;

pub(super) fn run(args: &Diff, session: &Session) -> Outcome {
    if args.a.is_dir() && args.b.is_dir() {
        return folders(args, session);
    }
    for (folder, file) in [(&args.a, &args.b), (&args.b, &args.a)] {
        if folder.is_dir() && file.exists() {
            let [folder, file] = [folder, file].map(|path| path.display());
            let why =
                format!("{folder} is a folder and {file} is not; name two files or two folders");
            return Err(Failure::CouldNotRun(why));
        }
        if folder.is_dir() {
            // The trouble is with the other path, and opening that says what it is.
            session.open(file)?;
        }
    }
    let comparison = compare(&session.open(&args.a)?, &session.open(&args.b)?, session)?;
    print(args, &comparison, &comparison.markdown())?;
    Ok(Verdict::fine_if(comparison.diff().equal))
}

fn folders(args: &Diff, session: &Session) -> Outcome {
    let pairing = pair_files(&args.a, &args.b)?;
    let mut diff = FolderDiff::new(pairing.only_in_old, pairing.only_in_new);
    let work = |pair: &FilePair| {
        if pair.is_opaque() {
            return Ok(Comparison::of_bytes(pair)?);
        }
        compare(&session.open_found(&pair.old)?, &session.open_found(&pair.new)?, session)
    };
    let verdict =
        each_in_parallel(session, &pairing.pairs, work, |pair, comparison| match comparison {
            Some(comparison) => diff.add(pair.name.clone(), comparison),
            None => diff.add_failure(pair.name.clone()),
        });
    print(args, &diff, &diff.markdown())?;
    Ok(verdict.max(Verdict::fine_if(diff.equal)))
}

fn compare(old: &Source, new: &Source, session: &Session) -> Outcome<Comparison> {
    let comparison = session
        .dialect
        .diff(old, new)
        .map_err(|failure| Failure::of(if failure.is_in_new { new } else { old }, failure.error))?;
    for source in [old, new] {
        if source.input.malformed().is_some() && !comparison.diff().equal {
            let file = source.input.path().display();
            output::warn(&format!(
                "{file} has bytes that are not text, and their values are not compared"
            ));
        }
    }
    Ok(comparison)
}

fn print(args: &Diff, answer: &(impl Serialize + Display), markdown: &dyn Display) -> Outcome {
    if args.markdown { output::print(markdown) } else { output::print_answer(answer, args.json) }
}
