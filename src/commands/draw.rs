//! `kgraph draw`.

use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use kgraph_core::graph::Id;
use kgraph_rocm::rocroller::{Drawing, Part};

use crate::args::{Draw, Graph, Reading};
use crate::failure::{Failure, Outcome};
use crate::source::Source;
use crate::{output, report};

/// A drawing with more lines of DOT than this is slow to lay out and hard to read.
const LARGE_DRAWING: usize = 1500;

pub(super) fn run(args: &Draw, reading: Reading) -> Outcome {
    let output = args.output.as_deref().filter(|path| *path != "-");
    let picture = output.map(picture_format).transpose()?.flatten();
    let graph = Source::open(&args.file, reading)?.graph()?;
    let mut drawing = Drawing::default();
    (drawing.around, drawing.depth) = (args.around.map(Id), args.depth);
    drawing.part = match args.graph {
        Graph::Control => Part::Control,
        Graph::Coordinates => Part::Coordinates,
        Graph::Both => Part::Both,
    };
    let missing = drawing.around.and_then(|id| match drawing.part {
        Part::Coordinates => (!graph.coordinates.contains(id)).then_some(("coordinate", id)),
        _ => (!graph.control.contains(id)).then_some(("control", id)),
    });
    if let Some((name, id)) = missing {
        return Err(Failure::CouldNotRun(format!("the {name} graph has no element {id}")));
    }
    let dot = graph.draw(drawing).to_string();
    let Some(format) = picture else { return output::save(output, dot.as_bytes()) };
    if dot.lines().count() > LARGE_DRAWING {
        output::note(&report::warning(
            "this drawing is large, and Graphviz may take long; `--around` and `--depth` cut out a piece",
        ));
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
    // A file rather than a pipe, so that neither side can wait for the other.
    let mut input = tempfile::tempfile()?;
    input.write_all(dot.as_bytes()).and_then(|()| input.rewind())?;
    let finished = Command::new("dot").arg(format!("-T{format}")).stdin(Stdio::from(input)).output().map_err(|why| {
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
