//! What `kgraph_rocm.yaml` calls.

mod dump;
mod load;
mod update;

pub(crate) use dump::dump_documents;
use kgraph_yaml::{Error, ErrorKind};
pub(crate) use load::{Documents, load_document};
pub(crate) use update::update_documents;

/// How deep collections may nest. PyYAML's own functions reach Python's recursion limit sooner.
const MAX_DEPTH: usize = 500;

/// More than the stack that loading or dumping takes for each level.
const STACK_PER_LEVEL: usize = if cfg!(debug_assertions) { 12 << 10 } else { 3 << 10 };

/// How deep collections may nest on this thread, to which a program may have given a small stack.
fn max_depth() -> usize {
    max_depth_at(STACK_PER_LEVEL)
}

fn max_depth_at(stack_per_level: usize) -> usize {
    stacker::remaining_stack().map_or(MAX_DEPTH, |bytes| MAX_DEPTH.min(bytes / stack_per_level))
}

/// An error's message. Those about limits would name options that only Rust has.
fn problem(error: &Error) -> String {
    match error.kind() {
        ErrorKind::DepthLimit => format!(
            "collections nest deeper than {MAX_DEPTH} levels, or than this thread has stack for"
        ),
        ErrorKind::AliasLimit => "merge keys or tags expand the text far beyond its size".into(),
        _ => error.message().into(),
    }
}
