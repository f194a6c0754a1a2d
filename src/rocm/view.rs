//! `kgraph view`.

use std::path::Path;

use kgraph_file::Reader;
use kgraph_rocm::Dialect;

use super::args::View;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::output;

pub(super) fn run(args: &View, dialect: &Dialect, reader: &Reader) -> Outcome {
    let output = output::file(Some(&args.output));
    if let Some(path) = output {
        require_html(path)?;
    }
    let source = reader.open(&args.file)?;
    let page = match &args.after {
        None => dialect.page(&source)?,
        Some(after) => dialect.page_of_pass(&source, &reader.open(after)?)?,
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
