//! Writes the fuzzers' first inputs into a folder.

#[path = "../tests/samples/mod.rs"]
mod samples;

use kgraph_rocm::file::{Format, Limits};
use kgraph_rocm::rocroller::command::Generation;

const SNIPPETS: [&str; 5] = [
    "%YAML 1.2\n%TAG !e! tag:e,2000:\n--- !e!m\na: &x [1, -0x1f, 2.5e+3, 'it''s', \"\\u00e9\\n\"]\n? [k]\n: *x\n...\n--- >-\n a\n\n  b\n",
    "b: &b {x: 1, y: !!binary AAE=}\nc:\n- <<: [*b]\n  z: |+2\n     text\n\n- ~ # note\n- [a: b, ? c, {d}]\ntype: T.u\n",
    "{type: Add, lhs: {type: LiteralValue, dataType: FP8, value: 448}, rhs: {arg: {is-null: true}, dataType: Half, type: Convert}}",
    "type: Concatenate\noperands: [\n  - {type: LiteralValue, dataType: E8M0, value: A}\n  - {type: PositionalArgument, slot: 1} ]\ndataType: Raw32\n",
    ".amdgpu_metadata\namdhsa.version: [1, 2]\namdhsa.kernels: [{.name: k, .command: {is-null: true}}]\n.end_amdgpu_metadata\n",
];

fn forms(document: &impl serde::Serialize) -> [Vec<u8>; 3] {
    let encoded = |format: Format| format.encode(document, Limits::default()).unwrap();
    [
        encoded(Format::Yaml),
        encoded(Format::MessagePack),
        samples::with_sorted_keys(document).into(),
    ]
}

fn main() {
    let folder = std::path::PathBuf::from(std::env::args_os().nth(1).unwrap());
    let mut listed = samples::graph(4);
    listed.control.form_mut().incidence_list = true;
    let built = [
        forms(&samples::graph(3)),
        forms(&listed),
        forms(&samples::gemm()),
        forms(&samples::vector_add(Generation::Of2025)),
        forms(&samples::library(1, 2)),
    ];
    for (index, bytes) in built.into_iter().flatten().chain(SNIPPETS.map(Vec::from)).enumerate() {
        std::fs::write(folder.join(format!("seed{index}")), bytes).unwrap();
    }
}
