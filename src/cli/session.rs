//! One run of a tool: its reader and its end.

use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use kgraph_core::Rule;
use kgraph_file::{FileError, Reader};

use super::args::Reading;
use super::failure::{Failure, Outcome, Verdict};
use super::output;

/// What every command is given.
pub(crate) struct Session {
    pub(crate) reader: Reader,
    /// Every rule that the tool knows.
    pub(crate) rules: Vec<&'static Rule>,
    /// How far a run over many files has come. It shows only on a terminal.
    pub(crate) progress: ProgressBar,
}

/// Runs a command, and reports its failure.
pub(crate) fn run(
    reader: Reader,
    reading: &Reading,
    rules: Vec<&'static Rule>,
    wants_json: bool,
    command: impl FnOnce(&Session) -> Outcome + Send,
) -> Verdict {
    let outcome = Session::new(reader, reading, rules).and_then(|session| {
        let outcome = session.reader.limits.with_stack(|| command(&session));
        session.progress.finish_and_clear();
        outcome?
    });
    outcome.unwrap_or_else(|failure| {
        output::note_failure(&failure);
        if wants_json {
            // If this fails too, the text has said enough.
            output::print_json(&failure.to_value()).ok();
        }
        failure.verdict()
    })
}

impl Session {
    fn new(reader: Reader, reading: &Reading, rules: Vec<&'static Rule>) -> Outcome<Self> {
        let progress = ProgressBar::no_length();
        if let Ok(style) = ProgressStyle::with_template("{bar:40} {pos}/{len} files") {
            progress.set_style(style);
        }
        let bar = progress.clone();
        let mut reader = reading.apply(reader)?;
        reader.progress = Arc::new(move |done, total| {
            bar.update(|state| {
                state.set_len(total as u64);
                state.set_pos(done as u64);
            });
        });
        Ok(Self { reader, rules, progress })
    }

    /// Ends a run over many files, and reports those that it left out. The verdict is the worst of theirs.
    pub(crate) fn report(&self, failures: Vec<FileError>) -> Verdict {
        self.progress.finish_and_clear();
        let mut verdict = Verdict::Fine;
        for failure in failures.into_iter().map(Failure::from) {
            output::note_failure(&failure);
            verdict = verdict.max(failure.verdict());
        }
        verdict
    }
}
