//! The whole tool for the IR.

use kgraph::DocumentTool;
use pipeline::{Pipeline, fuse};

fn main() -> std::process::ExitCode {
    let tool =
        DocumentTool::<Pipeline>::new().with_pass("fuse", "Runs all filters in one loop", fuse);
    tool.run(std::env::args_os()).into()
}
