//! `kgraph uses`, `kgraph races` and `kgraph address`.

use std::fmt::Display;

use kgraph_file::Reader;

use kgraph_rocm::Dialect;
use kgraph_rocm::rocroller::dataflow::Gaps;
use serde::Serialize;

use super::args::{Address, Races, Uses};
use crate::cli::failure::{Outcome, Verdict};
use crate::cli::output;

pub(super) fn uses(args: &Uses, dialect: &Dialect, reader: &Reader) -> Outcome {
    let uses = dialect.ask(&reader.open(&args.file)?, |graph| graph.uses(args.coordinate))?;
    print(args.json, &uses, &uses.accesses, &uses.gaps)?;
    Ok(Verdict::fine_if(uses.gaps.is_empty()))
}

pub(super) fn races(args: &Races, dialect: &Dialect, reader: &Reader) -> Outcome {
    let races = dialect
        .ask(&reader.open(&args.file)?, |graph| graph.races(reader.limits.max_order_nodes))?;
    print(args.json, &races, &races.races, &races.gaps)?;
    Ok(Verdict::fine_if(races.races.is_empty()))
}

pub(super) fn address(args: &Address, dialect: &Dialect, reader: &Reader) -> Outcome {
    let addresses =
        dialect.ask(&reader.open(&args.file)?, |graph| graph.address(args.operation, &args.set))?;
    print(args.json, &addresses, &addresses.targets, &addresses.gaps)?;
    Ok(Verdict::fine_if(addresses.gaps.is_empty()))
}

/// The JSON is an array, which has no room for the gaps. So there they go to standard error.
fn print(as_json: bool, text: &impl Display, array: &[impl Serialize], gaps: &Gaps) -> Outcome {
    if !as_json {
        return output::print(text);
    }
    for line in gaps.to_string().lines() {
        output::warn(line);
    }
    output::print_json(&array)
}
