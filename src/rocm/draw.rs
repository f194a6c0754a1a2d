//! `kgraph draw`.

use kgraph_core::graph::Dot;
use kgraph_file::Reader;
use kgraph_rocm::Dialect;
use kgraph_rocm::rocroller::picture::{Drawing, Part};
use kgraph_rocm::rocroller::{GraphView, PrintedId, Unanswerable};

use super::args::{Draw, Graph};
use crate::cli::failure::Outcome;
use crate::cli::{graphviz, output};

pub(super) fn run(args: &Draw, dialect: &Dialect, reader: &Reader) -> Outcome {
    graphviz::draw(args.output.as_deref(), "; `--around` and `--depth` cut out a piece", || {
        Ok(dialect.ask(&reader.open(&args.file)?, |graph| dot(graph, args))?)
    })
}

/// The whole control graph is folded, unless all of it is asked for.
fn dot(graph: &GraphView<'_>, args: &Draw) -> Result<Dot, Unanswerable> {
    let drawing = drawing(args);
    if !args.all
        && drawing == Drawing::default()
        && let Some(outline) = graph.outline()
    {
        output::note(&format!("note: {}; `--all` draws every one\n", outline.note));
        return Ok(outline.dot);
    }
    graph.draw(drawing)
}

fn drawing(args: &Draw) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.around = args.around;
    drawing.depth = args.depth;
    drawing.part = match (args.graph, args.around) {
        (Some(Graph::Coordinates), _) | (None, Some(PrintedId::Coordinate(_))) => Part::Coordinates,
        (Some(Graph::Control) | None, _) => Part::Control,
        (Some(Graph::Both), _) => Part::Both,
    };
    drawing
}
