//! `kgraph walk`.

use kgraph_file::Reader;

use kgraph_rocm::Dialect;
use kgraph_rocm::rocroller::listing::{Layout, ListingOptions};

use super::args::Walk;
use crate::cli::failure::Outcome;
use crate::cli::output;

pub(super) fn run(args: &Walk, dialect: &Dialect, reader: &Reader) -> Outcome {
    let mut options = ListingOptions::default();
    options.from = args.from;
    options.depth = args.depth;
    options.only = args.only.clone();
    options.omits_fields = !args.json;
    let listing = dialect.ask(&reader.open(&args.file)?, |graph| graph.listing(&options))?;
    if args.json {
        return output::print_json(&listing);
    }
    let terminal_width = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    let mut layout = Layout::default();
    layout.width = if args.full { None } else { args.width.or(terminal_width) };
    layout.is_folded = args.fold;
    output::print(&listing.text(layout))
}
