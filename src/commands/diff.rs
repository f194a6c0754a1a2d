//! `kgraph diff`.

use std::io::{self, Write};

use anstyle::AnsiColor;
use indexmap::IndexMap;
use kgraph_core::EnumCase;
use kgraph_core::text::printable;
use kgraph_rocm::file::Kind;
use serde_json::json;

use crate::args::{Diff, Reading};
use crate::diff::{Action, Change, Changes};
use crate::failure::{Failure, Outcome, Verdict};
use crate::output;
use crate::report::{self, BOLD};
use crate::source::Source;

/// How many characters of a value are shown.
const VALUE_WIDTH: usize = 160;

type Summary<'a> = IndexMap<&'a str, IndexMap<&'a str, usize>>;

pub(super) fn run(args: &Diff, reading: Reading) -> Outcome {
    let (a, b) = (Source::open(&args.a, reading)?, Source::open(&args.b, reading)?);
    let changes = compare(&a, &b)?;
    for source in [&a, &b].into_iter().filter(|source| source.input.malformed().is_some()) {
        let file = source.input.path().display();
        output::note(&report::warning(&format!(
            "{file} has bytes that are not text, and their values are not compared"
        )));
    }
    let mut summary = Summary::new();
    for change in &changes {
        *summary.entry(change.section).or_default().entry(change.action.name()).or_default() += 1;
    }
    if args.json {
        output::print_json(
            &json!({ "equal": changes.is_empty(), "summary": kgraph_core::WithContext(&summary, &()), "changes": changes }),
        )?;
    } else {
        output::print(|out| write(out, &summary, &changes))?;
    }
    Ok(if changes.is_empty() { Verdict::Fine } else { Verdict::NotFine })
}

fn compare(a: &Source, b: &Source) -> Outcome<Vec<Change>> {
    let untyped = |source: &Source| source.input.documents().map_err(|error| source.fail(error));
    let mut changes = Changes::default();
    match (a.kind, b.kind) {
        (Kind::Kernel, Kind::Kernel) => changes.kernels(a.view()?, b.view()?),
        (Kind::Graph | Kind::Kernel, Kind::Graph | Kind::Kernel) => {
            changes.graphs(&a.view()?, &b.view()?)
        }
        (Kind::Command | Kind::Kernel, Kind::Command | Kind::Kernel) => {
            changes.commands(&a.view()?, &b.view()?)
        }
        (Kind::Expression, Kind::Expression) => changes.expressions(&a.view()?, &b.view()?),
        (Kind::Tensile, Kind::Tensile) => changes.libraries(a.view()?, b.view()?),
        (Kind::Any, Kind::Any) => changes.streams(untyped(a)?, untyped(b)?),
        (one, other) => {
            // A file that is not even YAML has no kind, and that is the thing to say.
            [a, b]
                .into_iter()
                .filter(|source| source.kind == Kind::Any)
                .try_for_each(|source| untyped(source).map(drop))?;
            let (one, other) = (one.name(), other.name());
            return Err(Failure::CouldNotRun(format!(
                "the files are of the kinds `{one}` and `{other}`; `--kind any` compares them untyped"
            )));
        }
    }
    Ok(changes.into_list())
}

fn write(out: &mut dyn Write, summary: &Summary<'_>, changes: &[Change]) -> io::Result<()> {
    if changes.is_empty() {
        return writeln!(out, "no differences");
    }
    for (section, counts) in summary {
        let counts: Vec<_> =
            counts.iter().map(|(action, count)| format!("{count} {action}")).collect();
        writeln!(out, "{BOLD}{section}{BOLD:#}: {}", counts.join(", "))?;
    }
    for section in changes.chunk_by(|a, b| a.section == b.section) {
        writeln!(out, "\n{BOLD}{}{BOLD:#}", section[0].section)?;
        for change in section {
            let (sign, colour) = match change.action {
                Action::Added => ('+', AnsiColor::Green.on_default()),
                Action::Removed => ('-', AnsiColor::Red.on_default()),
                Action::Changed => ('~', AnsiColor::Yellow.on_default()),
                Action::Rewired => ('>', AnsiColor::Cyan.on_default()),
            };
            let detail = if change.detail.is_empty() {
                String::new()
            } else {
                format!(": {}", window(&change.detail, 0))
            };
            writeln!(out, "  {colour}{sign} {}{colour:#}{detail}", printable(&change.subject))?;
            for field in &change.fields {
                let (from, to) = (
                    field.from.as_deref().unwrap_or("(absent)"),
                    field.to.as_deref().unwrap_or("(absent)"),
                );
                let common = from.chars().zip(to.chars()).take_while(|(a, b)| a == b).count();
                let label =
                    if field.path.is_empty() { String::new() } else { format!("{}: ", field.path) };
                writeln!(out, "      {label}{}  =>  {}", window(from, common), window(to, common))?;
            }
        }
    }
    Ok(())
}

/// The part of a long text that has the character at `focus`.
fn window(text: &str, focus: usize) -> String {
    let length = text.chars().count();
    let start = if focus < VALUE_WIDTH * 3 / 4 || length <= VALUE_WIDTH {
        0
    } else {
        focus - VALUE_WIDTH / 4
    };
    let dots = |cut: bool| if cut { "..." } else { "" };
    let shown: String = text.chars().skip(start).take(VALUE_WIDTH).collect();
    format!("{}{}{}", dots(start > 0), printable(&shown), dots(start + VALUE_WIDTH < length))
}
