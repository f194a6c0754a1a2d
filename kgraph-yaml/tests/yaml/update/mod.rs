//! Editing a text.

mod aliases;
mod documents;
mod layout;
mod random;
mod repair;
mod streams;
mod types;

use kgraph_yaml::{Value, from_str, update};

/// Expects that updating `before` with the value of `after` gives just that text, with each kind
/// of line break, and with a byte order mark.
#[track_caller]
fn edits(before: &str, after: &str) {
    let value: Value = from_str(after).unwrap();
    for (start, line_break) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
        if line_break != "\n" && !before.contains('\n') {
            continue;
        }
        let dressed = |text: &str| start.to_owned() + &text.replace('\n', line_break);
        assert_eq!(update(&dressed(before), &value).unwrap(), dressed(after));
    }
}

/// Like [`edits`], for a text and the same with one part replaced.
#[track_caller]
fn replaces(text: &str, old: &str, new: &str) {
    assert!(text.contains(old));
    edits(text, &text.replacen(old, new, 1));
}
