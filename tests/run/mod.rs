//! Running the built binary.

#![allow(dead_code, reason = "each user needs only some of them")]

use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::process::Command;

pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(
            self.code,
            code,
            "{}{}",
            self.err,
            &self.out[..self.out.floor_char_boundary(2000)]
        );
        self
    }

    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(
            self.err.contains(text) || self.out.contains(text),
            "no {text:?} in:\n{}{}",
            self.err,
            self.out
        );
        self
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

pub(crate) fn command() -> Command {
    Command::new(env!("CARGO_BIN_EXE_kgraph"))
}

pub(crate) fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run {
        code: output.status.code().unwrap_or(-1),
        out: text(&output.stdout),
        err: text(&output.stderr),
    }
}

/// Runs `kgraph` with these words, and then these files.
pub(crate) fn kgraph(words: &str, files: &[&dyn AsRef<OsStr>]) -> Run {
    finish(command().args(words.split_whitespace()).args(files))
}

/// Runs `kgraph` with these words, on this standard input.
pub(crate) fn piped(words: &str, input: impl AsRef<[u8]>) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    finish(command().args(words.split_whitespace()).stdin(file))
}
