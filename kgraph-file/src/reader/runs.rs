//! Working on many files at once.

use std::io;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use rayon::prelude::*;

use super::folders::{FoundFile, files_within};
use super::open::Reader;

use crate::{FileError, FileSummary, Refusal, Source, Summaries};

/// How many files are worked on before their results are handed over.
const BATCH: usize = 64;

/// The answer of a run, and the files that it had to leave out.
#[derive(Debug)]
pub struct Outcome<T> {
    /// What the other files give.
    pub answer: T,
    /// What went wrong with each of those, in the order of the files.
    pub failures: Vec<FileError>,
}

impl<T> Outcome<T> {
    /// The answer if it is about all files, and else the first failure.
    pub fn complete(self) -> Result<T, FileError> {
        self.failures.into_iter().next().map_or(Ok(self.answer), Err)
    }

    pub(super) fn new(answer: T) -> Self {
        Self { answer, failures: Vec::new() }
    }
}

impl<T> Outcome<Vec<T>> {
    pub(super) fn add(&mut self, result: Result<T, FileError>) {
        match result {
            Ok(answer) => self.answer.push(answer),
            Err(failure) => self.failures.push(failure),
        }
    }
}

impl Reader {
    /// What files and folders hold.
    pub fn summaries(&self, paths: &[PathBuf]) -> Result<Outcome<Summaries>, FileError> {
        if let [file] = paths
            && !file.is_dir()
        {
            return Ok(Outcome::new(Summaries::One(self.open(file)?.summary()?)));
        }
        let summary = |source: &Source| {
            let file = source.input().path().to_string_lossy().into_owned();
            Ok(FileSummary { file, summary: source.summary()? })
        };
        let Outcome { answer, failures } = self.each(paths, summary)?;
        Ok(Outcome { answer: Summaries::Several(answer), failures })
    }

    /// Does `work` for each of these files, and for each file of these folders, in parallel.
    pub fn each<T: Send>(
        &self,
        paths: &[PathBuf],
        work: impl Fn(&Source) -> Result<T, FileError> + Sync,
    ) -> Result<Outcome<Vec<T>>, FileError> {
        let mut outcome = Outcome::new(Vec::new());
        let open_and_work = |found: &FoundFile| work(&self.open_found(found)?);
        self.in_parallel(&self.find_files(paths)?, open_and_work, |_, result| outcome.add(result))?;
        Ok(outcome)
    }

    /// The paths, with each folder replaced by its files that are of a known format, by name.
    pub(super) fn find_files(&self, paths: &[PathBuf]) -> Result<Vec<FoundFile>, FileError> {
        let mut found = Vec::new();
        for path in paths {
            if !path.is_dir() {
                found.push(FoundFile { path: path.clone(), obstacle: None });
                continue;
            }
            let within = files_within(path, &|file| self.is_readable(file));
            if within.is_empty() {
                return Err(self.empty_folder(path));
            }
            found.extend(within);
        }
        Ok(found)
    }

    pub(super) fn open_found(&self, found: &FoundFile) -> Result<Source, FileError> {
        match &found.obstacle {
            Some(why) => Err(FileError::new(&found.path, io::Error::other(why.clone()))),
            None => self.open(&found.path),
        }
    }

    /// Does `work` for each item, and hands the results to `take` in order.
    pub(super) fn in_parallel<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> T + Sync,
        mut take: impl FnMut(&I, T),
    ) -> Result<(), FileError> {
        if let [only] = items {
            take(only, work(only));
            return Ok(());
        }
        // A pool that outlived the run would have no threads in a process that is forked later.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(thread::available_parallelism().map_or(1, NonZero::get).min(items.len()))
            .stack_size(self.limits.stack_size())
            .build()
            .map_err(|why| Refusal::NoStack(why.to_string()))?;
        let done = AtomicUsize::new(0);
        let work_and_count = |item| {
            let result = work(item);
            (self.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, items.len());
            result
        };
        for batch in items.chunks(BATCH) {
            // Files differ widely in size, so each is a job of its own.
            let jobs = batch.par_iter().with_max_len(1);
            let results: Vec<_> = pool.install(|| jobs.map(work_and_count).collect());
            for (item, result) in batch.iter().zip(results) {
                take(item, result);
            }
        }
        Ok(())
    }
}
