//! The arguments of the commands that every tool has. clap makes help of each doc comment.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use kgraph_file::{Limits, Reader, Refusal};

#[derive(Debug, Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct Reading {
    /// Read the files as this kind, whatever their keys suggest; `any` is untyped data
    #[arg(long, global = true)]
    kind: Option<String>,
    /// Let a YAML or JSON mapping repeat a key; the last value counts
    #[arg(long, global = true)]
    repeated_keys: bool,
    /// Refuse what YAML 1.2 forbids, though other programs read or write it
    #[arg(long, global = true)]
    strict_yaml: bool,
    /// How deep collections may nest
    #[arg(long, global = true, value_name = "LEVELS", default_value_t = Limits::default().max_depth)]
    max_depth: usize,
    /// How far YAML aliases may expand, as a multiple of the file's size
    #[arg(long, global = true, value_name = "FACTOR", default_value_t = Limits::default().max_alias_growth)]
    max_alias_growth: usize,
    /// How much a compressed file may hold
    #[arg(long, global = true, value_name = "BYTES", default_value_t = Limits::default().max_decompressed)]
    max_decompressed: u64,
}

impl Reading {
    /// Has a reader read files as these flags say.
    pub(crate) fn apply(&self, mut reader: Reader) -> Result<Reader, Refusal> {
        reader.limits.max_depth = self.max_depth;
        reader.limits.max_alias_growth = self.max_alias_growth;
        reader.limits.max_decompressed = self.max_decompressed;

        reader.limits.repeated_keys = self.repeated_keys;
        reader.limits.strict_yaml = self.strict_yaml;
        reader.reads_stdin = true;
        match &self.kind {
            Some(name) => reader.with_kind(name),
            None => Ok(reader),
        }
    }
}

#[derive(Debug, Args)]
#[group(skip)]
pub(crate) struct Check {
    /// Files, or folders to search for them
    #[arg(required_unless_present = "explain", value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// First fix, in place, the findings that have one right remedy
    #[arg(long)]
    pub(crate) fix: bool,
    /// Fail on a warning too
    #[arg(long)]
    pub(crate) strict: bool,
    /// Leave out this rule's findings, except errors that keep a file from loading
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub(crate) allow: Vec<String>,
    /// Say what a rule means and what to do about it, and check nothing
    #[arg(long, value_name = "RULE", conflicts_with_all = ["files", "json", "fix"])]
    pub(crate) explain: Option<String>,
    /// Print the findings as JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Info {
    /// Files, or folders to search for them
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// Print JSON: an object for one file, and an array for a folder or several
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
#[group(skip)]
pub(crate) struct Convert {
    /// The file
    pub(crate) file: PathBuf,
    /// The format to write [default: that of OUT's extension, or else yaml]
    #[arg(long, value_name = "FORMAT")]
    pub(crate) to: Option<Target>,
    /// Where to write [default: standard output]. It may be FILE itself, and .gz or .zlib compresses it
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: Option<PathBuf>,
    /// Leave out the YAML tags that the output cannot hold, instead of refusing them
    #[arg(long)]
    pub(crate) drop_tags: bool,
    /// Format YAML afresh, instead of keeping FILE's text. Comments and anchors are lost
    #[arg(long)]
    pub(crate) reformat: bool,
}

#[derive(Debug, ValueEnum, Clone, Copy)]
pub(crate) enum Target {
    Yaml,
    Json,
    Msgpack,
}

#[derive(Debug, Args)]
pub(crate) struct Diff {
    /// The old file or folder
    pub(crate) a: PathBuf,
    /// The new file or folder
    pub(crate) b: PathBuf,
    /// Print Markdown, to paste into a review
    #[arg(long, conflicts_with = "json")]
    pub(crate) markdown: bool,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
#[group(skip)]
pub(crate) struct Run {
    /// The passes to run, in this order
    #[arg(short, long = "pass", value_name = "NAME", value_delimiter = ',', required = true)]
    pub(crate) passes: Vec<String>,
    #[command(flatten)]
    pub(crate) files: Convert,
}

#[derive(Debug, Args)]
#[group(skip)]
pub(crate) struct Schema {
    /// Instead, list the ways in which files that fit this earlier schema would no longer load, or
    /// would load as something else
    #[arg(long, value_name = "OLD.json")]
    pub(crate) against: Option<PathBuf>,
    /// Print that list as JSON
    #[arg(long)]
    pub(crate) json: bool,
}
