//! Any bytes, as the kind of file that they seem to be: no panic in checking, loading, walking or
//! drawing, and what loads can be saved and loaded again.

#![no_main]

use kgraph_rocm::file::{Document, Format, Input, Limits, Source};
use kgraph_rocm::rocroller::kernel::Metadata;
use kgraph_rocm::rocroller::picture::{Drawing, Part};
use kgraph_rocm::rocroller::{Command, Dialect, Expr, KernelGraph, Options};
use kgraph_rocm::tensile::SolutionLibrary;

fn exercise<T: Document + serde::Serialize>(source: &Source) -> Option<T> {
    let input = source.input();
    let sound = source.check().iter().all(|it| !it.finding.is_error());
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
    let mut options = Options::default();
    options.lowered = true;
    let Ok(source) = kgraph_rocm::reader(&Dialect::builtin(), options).source(input) else { return };
    match source.kind().name() {
        "graph" => {
            let Some(graph) = exercise::<KernelGraph>(&source) else { return };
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
        "command" => drop(exercise::<Command>(&source).map(|it| it.text(Some(&[0; 40])))),
        "expression" => drop(exercise::<Expr>(&source).map(|it| (it.text(), it.to_string()))),
        "kernel" => drop(exercise::<Metadata>(&source)),
        "tensile" => drop(exercise::<SolutionLibrary>(&source)),
        _ => {}
    }
});
