//! Standard output, standard error and files.
//!
//! A reader that closes its pipe has had enough. That is no failure, and changes no verdict.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use kgraph_core::text::printable;

use kgraph_file::text::Json;
use kgraph_file::{write_file, write_stream};
use serde::Serialize;

use super::failure::{Failure, Outcome, Verdict};

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// Prints an answer as JSON, or as its text.
pub(crate) fn print_answer(answer: &(impl Serialize + Display), as_json: bool) -> Outcome {
    if as_json { print_json(answer) } else { print(answer) }
}

/// Prints a text form, with its styles if it goes to a terminal that wants them.
pub(crate) fn print(text: &dyn Display) -> Outcome {
    let mut buffer: Box<dyn Write> =
        Box::new(BufWriter::with_capacity(64 << 10, io::stdout().lock()));
    let written = match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => write!(buffer, "{text}").and_then(|()| buffer.flush()),
        choice => {
            let mut styled = AutoStream::new(buffer, choice);
            write!(styled, "{text:#}").and_then(|()| styled.flush())
        }
    };
    finished(None, written)
}

pub(crate) fn print_json(answer: &impl Serialize) -> Outcome {
    print_each(Json::Indented, [answer])
}

/// Prints each answer as it comes, and a line break after it.
pub(crate) fn print_each(
    style: Json,
    answers: impl IntoIterator<Item = impl Serialize>,
) -> Outcome {
    let write_all = || {
        let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
        for answer in answers {
            style.write(&mut out, &answer)?;
            writeln!(out)?;
        }
        out.flush()
    };
    finished(None, write_all())
}

/// Tells the user something on the side. Failing to is no reason to stop.
pub(crate) fn note(text: &str) {
    anstream::stderr().write_all(text.as_bytes()).ok();
}

pub(crate) fn warn(what: &str) {
    note(&format!("{WARNING}warning{WARNING:#}: {}\n", printable(what)));
}

pub(crate) fn note_failure(failure: &Failure) {
    match failure {
        Failure::Faulty(report) => note(&format!("{report:#}")),
        Failure::NoAnswer(why) | Failure::CouldNotRun(why) => note_error(why),
    }
}

pub(crate) fn note_error(why: &str) {
    note(&format!("{ERROR}error{ERROR:#}: {}\n", printable(why)));
}

/// The file that `-o` names, or `None` for standard output.
pub(crate) fn file(argument: Option<&Path>) -> Option<&Path> {
    argument.filter(|path| *path != "-")
}

/// Writes bytes to a file or to standard output.
pub(crate) fn save(file: Option<&Path>, bytes: &[u8]) -> Outcome {
    let write = |writer: &mut dyn Write| writer.write_all(bytes);
    let written = match file {
        Some(path) => write_file(path, write),
        None => write_stream(io::stdout().lock(), write),
    };
    finished(file, written)
}

/// What comes of having written.
pub(crate) fn finished(file: Option<&Path>, written: io::Result<()>) -> Outcome {
    match written {
        Err(why) if why.kind() != io::ErrorKind::BrokenPipe => {
            let name = file.map_or("the output".into(), Path::to_string_lossy);
            Err(Failure::CouldNotRun(format!("cannot write {name}: {why}")))
        }
        _ => Ok(Verdict::Fine),
    }
}
