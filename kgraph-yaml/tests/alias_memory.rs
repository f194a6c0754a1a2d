//! The peak memory of aliases, in a process of its own.

#![cfg(target_os = "linux")]

mod common;

use common::peak;
use kgraph_yaml::{ErrorKind, Options, Value};

#[test]
fn aliases_within_the_limit_on_text_are_refused_before_they_fill_the_memory() {
    let padding = "#".repeat(2 << 20);
    let text = format!("{padding}\n- &a [{}]\n{}", "0,".repeat(100_000), "- *a\n".repeat(39));
    let error = Options::new().max_alias_growth(4).from_str::<Value>(&text).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::AliasLimit);
    // All four million values would take 128 MB.
    assert!(peak() < 40 << 20, "{} bytes", peak());
}
