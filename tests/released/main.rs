//! What release 0.1.0 (commit 2abd541) promised: its files open, and its command line holds.
//!
//! That release wrote everything in `files` and `output`, from the project's samples. Never write
//! them again: add those of a later release beside them. `.ci/api` guards the libraries' API.

mod interface;
mod rules;
#[path = "../run/mod.rs"]
mod run;
mod stored;

use std::path::{Path, PathBuf};

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

fn file(name: &str) -> PathBuf {
    folder("files").join(name)
}

fn text(name: &str) -> String {
    std::fs::read_to_string(file(name)).unwrap()
}
