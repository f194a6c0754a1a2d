//! Peak memory, and what ten times the input costs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use kgraph_core::graph::OrderTable;

use crate::inputs::{Sample, scratch_file};
use crate::measure::{python, table};
use crate::samples;

const KGRAPH: &str = env!("CARGO_BIN_EXE_kgraph");

fn peak(file: &Path) -> f64 {
    python(&["peak".as_ref(), KGRAPH.as_ref(), "info".as_ref(), file.as_ref()])
}

fn time(job: &str, file: &Path) -> f64 {
    let mut command = Command::new(KGRAPH);
    command.arg(job).arg(file).args((job == "convert").then_some("--no-order-table"));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    assert!(command.status().unwrap().success());
    start.elapsed().as_secs_f64()
}

/// The median over five rounds. Each sets one large run against the ten small ones around it, which
/// take about as long: the best of each would credit the small one with the machine's best moment.
fn time_ratio(job: &str, [small, large]: &[PathBuf; 2]) -> f64 {
    let five_small = || (0..5).map(|_| time(job, small)).sum::<f64>();
    let mut ratios = [(); 5].map(|()| {
        let (before, large, after) = (five_small(), time(job, large), five_small());
        10.0 * large / (before + after)
    });
    ratios.sort_by(f64::total_cmp);
    ratios[2]
}

pub(crate) fn memory(samples: &[Sample]) {
    let columns =
        samples.iter().map(|it| (it.name, vec![it.text.len() as f64 / 1e6, peak(&it.file)]));
    table("memory, MB", &["the text", "peak of `kgraph info`"], true, columns);
}

/// Each job is a process of its own. Called in a loop, the smaller one would reuse the memory that
/// it had freed, while the larger one is given fresh pages each time.
pub(crate) fn growth(_: &[Sample]) {
    const JOBS: [&str; 4] = ["info", "convert", "check", "walk"];

    let ratios = |is_graph: bool, text: &dyn Fn(usize) -> String| {
        let files = [1, 10].map(|times| scratch_file(&format!("growth_{times}"), &text(times)));
        let ratio =
            |job| if job == "walk" && !is_graph { f64::NAN } else { time_ratio(job, &files) };
        JOBS.map(ratio).into_iter().chain([peak(&files[1]) / peak(&files[0])]).collect()
    };
    let graph = |nodes| {
        let mut graph = samples::graph(nodes);
        graph.control.order_table = OrderTable::Omit;
        kgraph_yaml::to_string(&graph).unwrap()
    };
    let library = |solutions, rows| samples::with_sorted_keys(&samples::library(solutions, rows));
    let columns = [
        ("25,000 nodes", ratios(true, &|times| graph(25_000 * times))),
        ("10,000 solutions", ratios(false, &|times| library(10_000 * times, 1))),
        ("100,000 rows", ratios(false, &|times| library(1, 100_000 * times))),
    ];
    let rows = [&JOBS[..], &["peak memory of info"]].concat();
    table("cost of ten times", &rows, false, columns.into_iter());
}
