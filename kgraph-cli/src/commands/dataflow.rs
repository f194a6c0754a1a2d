//! `kgraph uses`, `kgraph races` and `kgraph address`.

use kgraph_rocm::answers::Undescribed;
use serde::Serialize;

use crate::args::{Address, Races, Uses};
use crate::failure::{Outcome, Verdict};
use crate::output;
use crate::session::Session;

pub(super) fn uses(args: &Uses, session: &Session) -> Outcome {
    let uses = session.ask(&args.file, |graph| graph.uses(args.coordinate))?;
    if args.json { print_array(&uses.accesses, &uses.undescribed) } else { output::print(&uses) }
}

pub(super) fn races(args: &Races, session: &Session) -> Outcome {
    let races = session.ask(&args.file, |graph| graph.races(session.limits.max_order_nodes))?;
    if args.json {
        print_array(&races.races, &races.undescribed)?;
    } else {
        output::print(&races)?;
    }
    Ok(Verdict::fine_if(races.races.is_empty()))
}

pub(super) fn address(args: &Address, session: &Session) -> Outcome {
    let addresses = session.ask(&args.file, |graph| graph.address(args.operation, &args.set))?;
    if args.json {
        print_array(&addresses.targets, &addresses.undescribed)
    } else {
        output::print(&addresses)
    }
}

/// An array has no place for what could not be told, so that goes to standard error.
fn print_array(items: &impl Serialize, undescribed: &Undescribed) -> Outcome {
    for line in undescribed.to_string().lines() {
        output::warn(line);
    }
    output::print_as_json(items)
}
