//! `kgraph walk`.

use kgraph_rocm::answers::{Layout, ListingOptions};

use crate::args::Walk;
use crate::failure::Outcome;
use crate::output;
use crate::session::Session;

pub(super) fn run(args: &Walk, session: &Session) -> Outcome {
    let mut options = ListingOptions::default();
    options.from = args.from;
    options.depth = args.depth;
    options.only = args.only.clone();
    options.omits_fields = !args.json;
    let listing = session.ask(&args.file, |graph| graph.listing(&options))?;
    if args.json {
        return output::print_as_json(&listing);
    }
    let terminal_width = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    let width = if args.full { None } else { args.width.or(terminal_width) };
    output::print(&listing.text(Layout::default().with_width(width).with_folding(args.fold)))
}
