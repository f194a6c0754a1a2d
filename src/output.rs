//! Standard output and files.
//!
//! A reader that closes its pipe has had enough. That is no failure, and changes no verdict.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstream::AutoStream;
use kgraph_rocm::file::{write_file, write_stream};

use crate::failure::{Failure, Outcome, Verdict};

/// Prints text, whose styles are dropped unless it goes to a terminal that wants them.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    // The buffer comes after the styles are dropped, which cuts the text into small pieces.
    let buffer: Box<dyn Write> = Box::new(BufWriter::with_capacity(64 << 10, io::stdout().lock()));
    let mut out = AutoStream::new(buffer, AutoStream::choice(&io::stdout()));
    match write(&mut out).and_then(|()| out.flush()) {
        Ok(()) => Ok(Verdict::Fine),
        Err(why) => unwritten(None, &why),
    }
}

pub(crate) fn print_json(json: &serde_json::Value) -> Outcome {
    // JSON leaves some characters that act on a terminal unescaped.
    let escape = |character: char| character > '~' && kgraph_core::text::is_control(character);
    let mut text = format!("{json:#}\n");
    while let Some(found) = text.chars().find(|&character| escape(character)) {
        text = text.replace(found, &format!("\\u{:04x}", u32::from(found)));
    }
    save(None, text.as_bytes())
}

/// Tells the user something on the side. Failing to is no reason to stop.
pub(crate) fn note(text: &str) {
    anstream::stderr().write_all(text.as_bytes()).ok();
}

/// The file that `-o` names, or `None` for standard output.
pub(crate) fn file(argument: Option<&Path>) -> Option<&Path> {
    argument.filter(|path| *path != "-")
}

/// Writes bytes to a file or to standard output.
pub(crate) fn save(file: Option<&Path>, bytes: &[u8]) -> Outcome {
    match write(file, |writer| writer.write_all(bytes)) {
        Ok(()) => Ok(Verdict::Fine),
        Err(why) => unwritten(file, &why),
    }
}

/// Gives a file, or standard output, what `write` writes.
pub(crate) fn write<T, E: From<io::Error>>(
    file: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    match file {
        Some(path) => write_file(path, write),
        None => write_stream(io::stdout().lock(), write),
    }
}

/// What comes of an error in writing.
pub(crate) fn unwritten(file: Option<&Path>, why: &io::Error) -> Outcome {
    if why.kind() == io::ErrorKind::BrokenPipe {
        return Ok(Verdict::Fine);
    }
    let name = file.map_or("the output".into(), Path::to_string_lossy);
    Err(Failure::CouldNotRun(format!("cannot write {name}: {why}")))
}
