//! The walker and the orderings.

use kgraph_core::graph::Orderings;
use kgraph_rocm::rocroller::KernelGraph;

use crate::inputs::Sample;
use crate::measure::{best, rounds, table};

pub(crate) fn walk(samples: &[Sample]) {
    let measure = |sample: &Sample| {
        let graph: KernelGraph = kgraph_yaml::from_str(&sample.text).unwrap();
        let (control, steps) = (&graph.control, graph.control.walk().unwrap());
        let (middle, last) = (steps[steps.len() / 2].id, steps[steps.len() - 1].id);
        let times = rounds(|| {
            [
                best(|| control.walk().unwrap()),
                best(|| control.order(middle, last).unwrap()),
                best(|| Orderings::new(control).unwrap()),
            ]
        });
        (sample.name, times)
    };
    let rows = ["walk", "order of one pair", "orderings of all pairs"];
    table(
        "control graph, ms",
        &rows,
        false,
        samples.iter().filter(|sample| sample.is_graph).map(measure),
    );
}
