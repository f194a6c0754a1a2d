//! Peak memory.

use std::path::Path;

use crate::inputs::Sample;
use crate::measure::{KGRAPH, python, table};

pub(crate) fn peak_of_info(file: &Path) -> f64 {
    python(&["peak".as_ref(), KGRAPH.as_ref(), "info".as_ref(), file.as_ref()])
}

pub(crate) fn peaks(samples: &[Sample]) {
    let columns = samples
        .iter()
        .map(|it| (it.name, vec![it.text.len() as f64 / 1e6, peak_of_info(&it.file)]));
    table("memory, MB", &["the text", "peak of `kgraph info`"], true, columns);
}
