//! Any bytes, as a logic file: no panic, and `check` has an error for what does not load. What
//! loads is no retune of itself, and can be changed, saved and loaded again.

#![no_main]

use kgraph_rocm::answers::Retune;
use kgraph_rocm::file::{Input, Limits, Source};
use kgraph_rocm::tensile::logic::{LogicFile, Position, Row};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut limits = Limits::default();
    limits.max_alias_growth = 1;
    limits.max_decompressed = 1 << 20;
    let open = |bytes: &[u8], limits| Input::from_bytes("logic.yaml", bytes.to_vec(), limits).ok();
    let Some(input) = open(bytes, limits) else { return };
    let reader = kgraph_rocm::reader(&kgraph_rocm::Dialect::builtin(), Default::default());
    let findings = Source::new(&input, reader.kind("logic").unwrap()).check();
    let Ok(mut file) = input.load::<LogicFile>() else {
        return assert!(findings.iter().any(|found| found.finding.is_error()));
    };
    assert!(Retune::between(&file, &file).is_empty());

    file.rows_mut().push(Row::new([1, 2, 3, 4], Position(0), 5.0));
    let Ok(saved) = file.to_yaml() else { return };
    let again: LogicFile = open(saved.as_bytes(), limits).unwrap().load().unwrap();
    assert!(Retune::between(&file, &again).is_empty(), "{saved}");
});
