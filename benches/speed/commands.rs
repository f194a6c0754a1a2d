//! Whole runs of every command, in CPU time and in peak memory.

use std::path::PathBuf;

use kgraph_core::graph::Relation;
use kgraph_core::json_schema;
use kgraph_rocm::rocroller::Expr;
use kgraph_rocm::rocroller::control::NOP;
use kgraph_rocm::tensile::SolutionLibrary;

use crate::graphs::without_table;
use crate::inputs::{Sample, scratch_file};
use crate::measure::{Usage, table, usage};
use crate::samples;

/// What `check` and `diff` cost beside `info`.
pub(crate) fn on_samples(samples: &[Sample]) {
    let measure = |Sample { file, .. }: &Sample| {
        ["info FILE", "check FILE", "diff FILE FILE"].map(|command| usage(command, &[file, file]))
    };
    let usages: Vec<_> = samples.iter().map(|sample| (&*sample.name, measure(sample))).collect();
    let rows = |figure: fn(Usage) -> f64| {
        usages.iter().map(move |(name, usages)| (*name, usages.map(figure).to_vec()))
    };
    let columns = ["`info`", "`check`", "`diff` with itself"];
    // `diff` reads two files, so its targets are twice those against `info` of both.
    table("command, ms", &columns, true, rows(|it| it.milliseconds))
        .at_most(1, 2.5)
        .at_most(2, 10.0);
    table("command, MB", &columns, true, rows(|it| it.megabytes)).at_most(1, 2.0).at_most(2, 6.0);
    without_documents();
}

/// The commands that read no document. An expression has a small schema, and a library a large one.
fn without_documents() {
    let stored = |name, schema| scratch_file(name, &kgraph_yaml::to_string(&schema).unwrap());
    let small = stored("small_schema", json_schema::<Expr>());
    let large = stored("large_schema", json_schema::<SolutionLibrary>());
    let runs = [
        ("schema expression", &small),
        ("schema tensile", &large),
        ("schema expression --against FILE", &small),
        ("schema tensile --against FILE", &large),
        ("completions bash", &small),
    ];
    let rows = runs.into_iter().map(|(command, file)| {
        let Usage { milliseconds, megabytes } = usage(command, &[file]);
        (command, vec![milliseconds, megabytes])
    });
    table("command", &["ms", "MB"], false, rows);
}

/// Generated inputs of one kind, and the commands to run on them.
struct Family {
    /// It gives the smaller size.
    name: &'static str,
    /// The text of an input, at 1 or 10 times that size.
    text: fn(usize) -> String,
    commands: &'static [&'static str],
    /// How many times as much the larger input may cost.
    most: f64,
}

const ON_LDS: &[&str] = &["races FILE", "view FILE -o -", "check --lowered FILE"];

const FAMILIES: &[Family] = &[
    Family {
        name: "a graph of 25,000 nodes",
        text: |times| without_table(samples::graph(25_000 * times)),
        commands: &[
            "info FILE",
            "check FILE",
            "walk FILE",
            "walk --json FILE",
            "uses FILE",
            "order FILE 2 4",
            "draw FILE",
            "convert FILE",
            "convert FILE --generation 2025",
            "convert FILE --to json",
            "diff FILE FILE",
        ],
        most: 12.0,
    },
    Family {
        name: "a graph of 25,000 nodes that does not load",
        text: |times| {
            let text = without_table(samples::graph(25_000 * times));
            let (before, after) = text.rsplit_once("valueCount: ").unwrap();
            format!("{before}valueCount: x{after}")
        },
        commands: &["check FILE"],
        most: 12.0,
    },
    Family {
        name: "a tiled GEMM among 25,000 nodes",
        text: |times| padded_gemm(25_000 * times),
        commands: &["address FILE 10"],
        most: 12.0,
    },
    Family {
        name: "900 accesses in a loop",
        text: |times| lds(&format!("for {}", "W B R B ".repeat(450 * times))),
        commands: ON_LDS,
        most: 15.0,
    },
    Family {
        name: "loops 350 deep",
        text: |times| lds(&"for B W B R ".repeat(350 * times)),
        commands: ON_LDS,
        most: 15.0,
    },
    Family {
        name: "400 accesses that all race",
        text: |times| lds(&"W R ".repeat(200 * times)),
        commands: &["races FILE", "races --json FILE"],
        // The list of races is quadratic by nature.
        most: 120.0,
    },
    Family {
        name: "a library of 5,000 solutions",
        text: |times| samples::with_sorted_keys(&samples::library(5000 * times, 20_000 * times)),
        commands: &[
            "info FILE",
            "check FILE",
            "kernels FILE",
            "select FILE --gpu gfx942 -m 640 -n 96 -k 100",
            "convert FILE --to msgpack -o -",
            "diff FILE FILE",
        ],
        most: 12.0,
    },
    Family {
        name: "a logic file of 500 solutions",
        text: |times| samples::logic::logic_file(500 * times, 4000 * times).to_yaml().unwrap(),
        commands: &[
            "info FILE",
            "check FILE",
            "kernels FILE",
            "convert FILE",
            "diff FILE FILE",
            "merge FILE FILE --dry-run",
        ],
        most: 12.0,
    },
    Family {
        name: "a logic file of 500 solutions, half of them unused",
        text: |times| samples::logic::logic_file(500 * times, 250 * times).to_yaml().unwrap(),
        commands: &["check --fix FILE"],
        most: 12.0,
    },
];

fn padded_gemm(nodes: usize) -> String {
    let mut graph = samples::tiled::gemm().unwrap();
    let root = graph.control.roots().next().unwrap();
    let mut editor = graph.edit().unwrap();
    let mut last = editor.append(root, Relation::Body, NOP::default()).unwrap();
    for _ in 1..nodes {
        last = editor.insert_after(last, NOP::default()).unwrap();
    }
    without_table(graph)
}

fn lds(words: &str) -> String {
    without_table(samples::lds::kernel(words))
}

/// What ten times the input costs.
pub(crate) fn growth(_: &[Sample]) {
    for (index, family) in FAMILIES.iter().enumerate() {
        let files: [PathBuf; 2] = [1, 10]
            .map(|times| scratch_file(&format!("growth_{index}_{times}"), &(family.text)(times)));
        let row = |&command| {
            let [small, large] = files.each_ref().map(|file| usage(command, &[file, file]));
            let figures = vec![
                small.milliseconds,
                large.milliseconds,
                large.milliseconds / small.milliseconds,
                small.megabytes,
                large.megabytes,
                large.megabytes / small.megabytes,
            ];
            (command, figures)
        };
        let columns =
            ["ms", "at ten times", "ratio of times", "MB", "at ten times", "ratio of peaks"];
        table(family.name, &columns, false, family.commands.iter().map(row))
            .at_most(2, family.most)
            .at_most(5, family.most);
    }
}
