//! `kgraph view`.

use std::path::Path;

use kgraph_rocm::DiffError;
use kgraph_rocm::answers::{Diff, Page, Unanswerable};
use kgraph_rocm::rocroller::GraphView;

use crate::args::View;
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::session::Session;

pub(super) fn run(args: &View, session: &Session) -> Outcome {
    let output = output::file(Some(&args.output));
    if let Some(path) = output {
        require_html(path)?;
    }
    let page = match &args.after {
        None => page_of_file(&args.file, session)?,
        Some(after) => page_of_pass(&args.file, after, session)?,
    };
    output::save(output, page.to_string().as_bytes())
}

/// A browser goes by the extension. And `-o after.yaml` is a slip that would cost the dump.
fn require_html(path: &Path) -> Outcome<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "html" || extension == "htm" {
        return Ok(());
    }
    Err(Failure::CouldNotRun(format!("{} must end in .html", path.display())))
}

fn page_of_file(file: &Path, session: &Session) -> Outcome<Page> {
    let dialect = &session.dialect;
    let source = session.open(file)?;
    let shown = dialect.ask(&source, |graph| Ok(dialect.page_graph(&source, graph)));
    Ok(Page::of(shown.map_err(|error| Failure::of(&source, error))?))
}

fn page_of_pass(before: &Path, after: &Path, session: &Session) -> Outcome<Page> {
    let dialect = &session.dialect;
    let before = session.open(before)?;
    let after = session.open(after)?;
    // A graph is only lent, so the second is loaded while the first is held.
    let with_old = |old: &GraphView<'_>| {
        dialect.ask(&after, |new| {
            let earlier = dialect.page_graph(&before, old);
            let later = dialect.page_graph(&after, new);
            let diff = Diff::of_graphs(old, new)
                .map_err(|why| Unanswerable::Misdirected(DiffError::from(why).to_string()))?;
            Ok(Page::of_pass(earlier, later, diff))
        })
    };
    let page = dialect.ask(&before, |old| Ok(with_old(old)));
    page.map_err(|error| Failure::of(&before, error))?.map_err(|error| Failure::of(&after, error))
}
