//! The built binary, in scratch folders.

mod check;
mod convert;
mod diff;
mod draw;
mod output;
mod reading;
#[path = "../run/mod.rs"]
mod run;
#[path = "../samples/mod.rs"]
mod samples;
mod saving;
mod walk;

fn yaml(document: &impl serde::Serialize) -> String {
    kgraph_yaml::to_string(document).unwrap()
}

fn gemm() -> String {
    yaml(&samples::gemm())
}
