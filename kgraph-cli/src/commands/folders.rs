//! Working on many files at once.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, thread};

use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{Outcome, Verdict};
use crate::output;
use crate::session::Session;

/// How many files are worked on before their results are handed over.
const BATCH: usize = 64;

/// Does `work` for each item in parallel, with progress on a terminal, and hands the results to
/// `take` in order.
pub(super) fn in_parallel<I: Sync, T: Send + Sync>(
    session: &Session,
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
        for_each_below(batch.len(), session.stack_size(), &|index| {
            results[index].get_or_init(|| work(&batch[index]));
            progress.inc(1);
        });
        progress
            .suspend(|| results.into_iter().filter_map(OnceLock::into_inner).for_each(&mut take));
    }
    progress.finish_and_clear();
}

/// Calls `work` with each number below `count`, on this thread and on one for each further core.
fn for_each_below(count: usize, stack_size: usize, work: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let claimed = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        claimed.take_while(|&index| index < count).for_each(work);
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        for _ in 1..cores.min(count) {
            // If a thread cannot be had, the others do its share.
            thread::Builder::new().stack_size(stack_size).spawn_scoped(scope, take_turns).ok();
        }
        take_turns();
    });
}

/// Like [`in_parallel`], for work that can fail. A failure is reported and `take` gets nothing for
/// it, but the other items go on. The verdict is that of the worst failure.
pub(super) fn each_in_parallel<'i, I: Sync, T: Send + Sync>(
    session: &Session,
    items: &'i [I],
    work: impl Fn(&I) -> Outcome<T> + Sync,
    mut take: impl FnMut(&'i I, Option<T>),
) -> Verdict {
    let mut verdict = Verdict::Fine;
    let mut in_order = items.iter();
    in_parallel(session, items, work, |outcome| {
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
