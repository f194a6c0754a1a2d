//! `kgraph view`, and its page in Chromium.

use std::path::Path;
use std::process::Command;

use crate::inputs::{Kind, Sample};
use crate::measure::{KGRAPH, best, rounds, rounds_of, table};

pub(crate) fn view(samples: &[Sample]) {
    let graphs = || samples.iter().filter(|sample| sample.kind == Kind::Graph);
    let columns = ["`kgraph info`", "`kgraph view`"];
    table("command, ms", &columns, true, graphs().map(|sample| (&*sample.name, commands(sample))));
    let columns = ["size, MB", "opening, ms", "slowest selection, ms"];
    table("page", &columns, false, graphs().map(|sample| (&*sample.name, in_browser(sample))));
}

fn commands(sample: &Sample) -> Vec<f64> {
    let mut info = Command::new(KGRAPH);
    info.arg("info").arg(&sample.file);
    let mut view = Command::new(KGRAPH);
    view.arg("view").arg(&sample.file).arg("-o").arg(sample.file.with_extension("html"));
    let time = |command: &mut Command| best(|| assert!(command.output().unwrap().status.success()));
    rounds(|| [time(&mut info), time(&mut view)])
}

/// The figures of the page that [`commands`] wrote. Without Node or Chromium the times are NaN.
fn in_browser(sample: &Sample) -> Vec<f64> {
    let page = sample.file.with_extension("html");
    let megabytes = page.metadata().unwrap().len() as f64 / 1e6;
    let script =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("kgraph-rocroller/page/tests/measure.js");
    rounds_of(3, || {
        let output = Command::new("node").arg(&script).arg(&page).output();
        let printed = output.map(|output| output.stdout).unwrap_or_default();
        let printed = String::from_utf8_lossy(&printed);
        let mut times = printed.split_whitespace().filter_map(|word| word.parse().ok());
        [megabytes, times.next().unwrap_or(f64::NAN), times.next().unwrap_or(f64::NAN)]
    })
}
