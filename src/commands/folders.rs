//! Working on many files at once.

use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::failure::{Outcome, Verdict};
use crate::output;

/// How many files are worked on before their results are handed over.
const BATCH: usize = 64;

/// Does `work` for each item in parallel, with progress on a terminal, and hands the results to
/// `take` in order.
pub(super) fn in_parallel<I: Sync, T: Send + Sync>(
    items: &[I],
    work: impl Fn(&I) -> T + Sync,
    mut take: impl FnMut(T),
) {
    let progress =
        if items.len() > 1 { ProgressBar::new(items.len() as u64) } else { ProgressBar::hidden() };
    if let Ok(style) = ProgressStyle::with_template("{bar:40} {pos}/{len} files") {
        progress.set_style(style);
    }
    for batch in items.chunks(BATCH) {
        let results: Vec<_> = batch.iter().map(|_| OnceLock::new()).collect();
        for_each_below(batch.len(), &|index| {
            results[index].get_or_init(|| work(&batch[index]));
            progress.inc(1);
        });
        progress
            .suspend(|| results.into_iter().filter_map(OnceLock::into_inner).for_each(&mut take));
    }
    progress.finish_and_clear();
}

/// Not generic, so that rayon's code is compiled once.
fn for_each_below(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().for_each(work);
}

/// Like [`in_parallel`], for work that can fail. A failure is reported and `take` gets nothing for
/// it, but the other items go on. The verdict is that of the worst failure.
pub(super) fn each_in_parallel<'i, I: Sync, T: Send + Sync>(
    items: &'i [I],
    work: impl Fn(&I) -> Outcome<T> + Sync,
    mut take: impl FnMut(&'i I, Option<T>),
) -> Verdict {
    let mut verdict = Verdict::Fine;
    let mut in_order = items.iter();
    in_parallel(items, work, |outcome| {
        if let Err(failure) = &outcome {
            output::note(&failure.text());
            verdict = verdict.max(failure.verdict());
        }
        if let Some(item) = in_order.next() {
            take(item, outcome.ok());
        }
    });
    verdict
}
