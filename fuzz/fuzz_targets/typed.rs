//! Any bytes, as the kind of file that they seem to be: no panic in checking, loading, walking or
//! drawing, and what loads can be saved and loaded again.

#![no_main]

use kgraph_rocm::file::{Checks, Document, Format, Input, Kind, Limits};
use kgraph_rocm::rocroller::kernel::Metadata;
use kgraph_rocm::rocroller::{Command, Drawing, Expr, KernelGraph, Part};
use kgraph_rocm::tensile::SolutionLibrary;

fn exercise<T: Document + serde::Serialize>(input: &Input) -> Option<T> {
    let mut checks = Checks::default();
    checks.lowered = true;
    let sound = input.check::<T>(checks).iter().all(|it| !it.finding.is_error());
    assert!(!sound || input.load_lossy::<T>().is_ok());
    let document = input.load::<T>().ok()?;
    let save = |document: &T| Format::Yaml.encode(document, Limits::default()).ok();
    let saved = save(&document)?;
    let again =
        Input::from_bytes("saved.yaml", saved.clone(), Limits::default()).unwrap().load().unwrap();
    assert_eq!(save(&again).map(String::from_utf8), Some(String::from_utf8(saved)));
    Some(document)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut limits = Limits::default();
    limits.max_alias_growth = 1;
    limits.max_decompressed = 1 << 20;
    let Ok(input) = Input::from_bytes("absent/input", bytes.to_vec(), limits) else { return };
    match input.kind() {
        Kind::Graph => {
            let Some(graph) = exercise::<KernelGraph>(&input) else { return };
            let mut drawing = Drawing::default();
            drawing.part = Part::Both;
            drop((graph.view().draw(drawing), graph.control.walk()));
            drop(
                graph
                    .control
                    .roots()
                    .zip(graph.control.leaves())
                    .next()
                    .map(|(a, b)| graph.control.order(a, b)),
            );
        }
        Kind::Command => drop(exercise::<Command>(&input).map(|it| it.text(Some(&[0; 40])))),
        Kind::Expression => drop(exercise::<Expr>(&input).map(|it| (it.text(), it.to_string()))),
        Kind::Kernel => drop(exercise::<Metadata>(&input)),
        Kind::Tensile => drop(exercise::<SolutionLibrary>(&input)),
        _ => {}
    }
});
