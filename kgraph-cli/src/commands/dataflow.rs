//! `kgraph uses`, `kgraph races` and `kgraph address`.

use std::fmt::Display;

use kgraph_rocm::answers::Gaps;
use serde::Serialize;

use crate::args::{Address, Races, Uses};
use crate::failure::{Outcome, Verdict};
use crate::output;
use crate::session::Session;

pub(super) fn uses(args: &Uses, session: &Session) -> Outcome {
    let uses = session.ask(&args.file, |graph| graph.uses(args.coordinate))?;
    print(args.json, &uses, &uses.accesses, &uses.gaps)?;
    Ok(Verdict::fine_if(uses.gaps.is_empty()))
}

pub(super) fn races(args: &Races, session: &Session) -> Outcome {
    let races = session.ask(&args.file, |graph| graph.races(session.limits.max_order_nodes))?;
    print(args.json, &races, &races.races, &races.gaps)?;
    Ok(Verdict::fine_if(races.races.is_empty()))
}

pub(super) fn address(args: &Address, session: &Session) -> Outcome {
    let addresses = session.ask(&args.file, |graph| graph.address(args.operation, &args.set))?;
    print(args.json, &addresses, &addresses.targets, &addresses.gaps)?;
    Ok(Verdict::fine_if(addresses.gaps.is_empty()))
}

/// The JSON is an array, which has no room for the gaps. So there they go to standard error.
fn print(as_json: bool, text: &impl Display, array: &impl Serialize, gaps: &Gaps) -> Outcome {
    if !as_json {
        return output::print(text);
    }
    for line in gaps.to_string().lines() {
        output::warn(line);
    }
    output::print_as_json(array)
}
