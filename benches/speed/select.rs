//! Choosing a solution, beside the plain scan that the tests keep as their model.

use std::hint::black_box;

use kgraph_core::{Mapping, Value, ValueExt, from_value};
use kgraph_rocm::tensile::select::{Query, Selector};
use kgraph_rocm::tensile::{Flavor, Processor, SolutionLibrary};
use kgraph_samples::plain_scan::PlainScan;

use crate::inputs::Sample;
use crate::measure::{best, rounds, table};

pub(crate) fn compare(samples: &[Sample]) {
    let sample = samples.last().unwrap();
    let library: SolutionLibrary = kgraph_yaml::from_str(&sample.text).unwrap();
    let model = PlainScan::new(&library);
    let selector = Selector::new(library.clone()).unwrap();
    let queries = queries(&sample.name);

    let microseconds =
        |call: &dyn Fn(&Query)| best(|| queries.iter().for_each(call)) * 1e3 / queries.len() as f64;
    let times = rounds(|| {
        [
            microseconds(&|query| drop(black_box(selector.select(query)))),
            microseconds(&|query| drop(black_box(selector.explain(query)))),
            microseconds(&|query| {
                black_box(model.best(&query.fill(Flavor::Classic).unwrap()));
            }),
        ]
    });
    let columns = ["`select`", "`explain`", "the plain scan"];
    table("a query, µs", &columns, true, [(&*sample.name, times)].into_iter());
    predictions();
}

/// The corpus's `Prediction` library for gfx950, which nothing generated resembles.
fn predictions() {
    let file = kgraph_samples::corpus("selection-rocm7/libraries/Lite72_Prediction_gfx950.dat.gz");
    let Ok(selector) = Selector::open(file, Default::default()) else { return };
    let query = |step: u64| {
        let mut query = Query::new(Processor::Gfx950, 8 * step, 1 + step * 37 % 8192, 64 * step);
        query.set("type", "bf16").unwrap();
        query.set("trans", "TN").unwrap();
        query
    };
    let queries: Vec<_> = (1..=1000).map(query).collect();
    let select = |query| selector.select(query).unwrap().solution.unwrap();
    let time = rounds(|| [best(|| queries.iter().map(select).max())])[0];
    let rows = [("gfx950", vec![queries.len() as f64 / time])].into_iter();
    table("a `Prediction` library", &["thousands of queries a second"], false, rows)
        .at_least(0, 20.0);
}

/// The corpus's queries for a library or, without it, sizes across the generated table.
fn queries(library: &str) -> Vec<Query> {
    let folder = kgraph_samples::corpus("selection");
    let Ok(text) = std::fs::read_to_string(folder.join(library).with_extension("jsonl")) else {
        let query = |step| Query::new(Processor::Gfx942, 120 * step, 1 + step * 37 % 3200, step);
        return (1..=1000).map(query).collect();
    };
    let query = |line| {
        let Ok(Value::Mapping(case)) = serde_json::from_str(line) else { panic!("{line}") };
        let is_input = |key: &Value| Query::KEYS.contains(&&*key.key_text());
        let inputs = case.into_iter().filter(|(key, _)| is_input(key));
        from_value(Value::Mapping(inputs.collect())).unwrap()
    };
    text.lines().map(query).collect()
}
