//! One run of a tool: its reader and its end.

use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use kgraph_file::{FileError, Reader};

use super::args::Reading;
use super::failure::{Failure, Outcome, Verdict};
use super::output;
use super::program::Program;

/// What every command is given.
pub(crate) struct Session {
    pub(crate) program: Program,
    pub(crate) reader: Reader,
    /// How far a run over many files has come. It shows only on a terminal.
    pub(crate) progress: ProgressBar,
}

impl Session {
    /// Runs a command, and reports its failure.
    pub(crate) fn run(
        program: Program,
        reader: Reader,
        reading: &Reading,
        command: impl FnOnce(&Self) -> Outcome + Send,
    ) -> Verdict {
        let Program { hints, wants_json, .. } = program;
        let outcome = Self::new(program, reader, reading).and_then(|session| {
            let outcome = session.reader.limits.with_stack(|| command(&session));
            session.progress.finish_and_clear();
            outcome?
        });
        outcome.unwrap_or_else(|failure| {
            let failure = failure.with_hints(&hints);
            output::note_failure(&failure);
            if wants_json {
                // If this fails too, the text has said enough.
                output::print_json(&failure.to_value()).ok();
            }
            failure.verdict()
        })
    }

    fn new(program: Program, reader: Reader, reading: &Reading) -> Outcome<Self> {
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
        Ok(Self { program, reader, progress })
    }

    /// Ends a run over many files, and reports those that it left out. The verdict is the worst of theirs.
    pub(crate) fn report(&self, failures: Vec<FileError>) -> Verdict {
        self.progress.finish_and_clear();
        let mut verdict = Verdict::Fine;
        for failure in failures {
            let failure = Failure::from(failure).with_hints(&self.program.hints);
            output::note_failure(&failure);
            verdict = verdict.max(failure.verdict());
        }
        verdict
    }
}
