//! Writing a drawing as DOT or, through Graphviz, as a picture.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::Command;

use kgraph_core::graph::Dot;

use super::failure::{Failure, Outcome};
use super::output;

/// A drawing with more lines of DOT than this is slow to lay out and hard to read.
const LARGE_DRAWING: usize = 1500;

/// `advice` follows the warning that a drawing is large.
pub(crate) fn draw(
    output: Option<&Path>,
    advice: &str,
    dot: impl FnOnce() -> Outcome<Dot>,
) -> Outcome {
    let output = output::file(output);
    let picture = output.map(picture_format).transpose()?.flatten();
    let dot = dot()?.to_string();
    let Some(format) = picture else { return output::save(output, dot.as_bytes()) };
    if dot.lines().count() > LARGE_DRAWING {
        output::warn(&format!("this drawing is large, and Graphviz may take long{advice}"));
    }
    output::save(output, &render(&dot, format)?)
}

/// Graphviz's name for the format of a file, or `None` for DOT itself.
fn picture_format(path: &Path) -> Outcome<Option<&'static str>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match ["svg", "png", "pdf"].into_iter().find(|format| *format == extension) {
        None if !matches!(&*extension, "dot" | "gv") => Err(Failure::CouldNotRun(format!(
            "{} must end in .dot, .svg, .png or .pdf",
            path.display()
        ))),
        format => Ok(format),
    }
}

fn render(dot: &str, format: &str) -> Outcome<Vec<u8>> {
    let input = temporary_file(dot)
        .map_err(|why| Failure::CouldNotRun(format!("cannot write a temporary file: {why}")))?;
    let finished = Command::new("dot").arg(format!("-T{format}")).stdin(input).output().map_err(|why| {
        Failure::CouldNotRun(match why.kind() {
            io::ErrorKind::NotFound => format!("a .{format} file needs Graphviz's `dot`, which is not on the PATH; install Graphviz, or write a .dot file"),
            _ => format!("cannot run Graphviz's `dot`: {why}"),
        })
    })?;
    if !finished.status.success() {
        return Err(Failure::CouldNotRun(format!(
            "Graphviz failed: {}",
            String::from_utf8_lossy(&finished.stderr).trim()
        )));
    }
    Ok(finished.stdout)
}

/// Graphviz reads a file rather than a pipe, so that neither side can wait for the other.
fn temporary_file(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}
