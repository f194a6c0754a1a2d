//! `schema`.

use kgraph_file::{Compatibility, Kind, Reader};

use super::args::Schema;
use super::failure::{Outcome, Verdict};
use super::output;

pub(crate) fn run(args: &Schema, kind: &dyn Kind, reader: &Reader) -> Outcome {
    let schema = kind.schema();
    let Some(old) = &args.against else { return output::print_json(&schema) };
    let compatibility = Compatibility::new(old, &schema, reader.limits)?;
    output::print_answer(&compatibility, args.json)?;
    Ok(Verdict::fine_if(compatibility.breaks.is_empty()))
}
