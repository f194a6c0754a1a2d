//! Standard output, and files that are replaced whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstream::AutoStream;

use crate::failure::{Failure, Outcome, Verdict};

/// Prints text, whose styles are dropped unless it goes to a terminal that wants them.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    // The buffer comes after the styles are dropped, which cuts the text into small pieces.
    let buffer: Box<dyn Write> = Box::new(BufWriter::with_capacity(64 << 10, io::stdout().lock()));
    let mut out = AutoStream::new(buffer, AutoStream::choice(&io::stdout()));
    write(&mut out).and_then(|()| out.flush())?;
    Ok(Verdict::Fine)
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

/// Writes to a file or, with none or `-`, to standard output.
pub(crate) fn save(path: Option<&Path>, bytes: &[u8]) -> Outcome {
    match path.filter(|path| *path != "-") {
        None => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())?,
        Some(path) => replace(path, bytes).map_err(|why| match why.kind() {
            io::ErrorKind::BrokenPipe => Failure::PipeClosed,
            _ => Failure::CouldNotRun(format!("cannot write {}: {why}", path.display())),
        })?,
    }
    Ok(Verdict::Fine)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe has nothing to lose, and must not be renamed over.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    // Through a link, it is the file behind it that is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |path: &Path| fs::File::create_new(path);
    let mut temporary = tempfile::Builder::new()
        .prefix(".kgraph")
        .make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path).map(drop).map_err(|failed| failed.error)
}
