//! Writes the fuzzers' first inputs for a target into a folder.

use kgraph_rocm::file::{Format, Limits};
use kgraph_rocm::rocroller::command::Generation;
use kgraph_rocm::tensile::logic::{Layout, LogicFile};
use kgraph_samples as samples;

const SNIPPETS: [&str; 5] = [
    "%YAML 1.2\n%TAG !e! tag:e,2000:\n--- !e!m\na: &x [1, -0x1f, 2.5e+3, 'it''s', \"\\u00e9\\n\"]\n? [k]\n: *x\n...\n--- >-\n a\n\n  b\n",
    "b: &b {x: 1, y: !!binary AAE=}\nc:\n- <<: [*b]\n  z: |+2\n     text\n\n- ~ # note\n- [a: b, ? c, {d}]\ntype: T.u\n",
    "{type: Add, lhs: {type: LiteralValue, dataType: FP8, value: 448}, rhs: {arg: {is-null: true}, dataType: Half, type: Convert}}",
    "type: Concatenate\noperands: [\n  - {type: LiteralValue, dataType: E8M0, value: A}\n  - {type: PositionalArgument, slot: 1} ]\ndataType: Raw32\n",
    ".amdgpu_metadata\namdhsa.version: [1, 2]\namdhsa.kernels: [{.name: k, .command: {is-null: true}}]\n.end_amdgpu_metadata\n",
];

const QUERIES: [&str; 3] = [
    "{\"gpu\": \"gfx942\", \"m\": 64, \"n\": 32, \"k\": 256, \"type\": \"f32_r\", \"top\": 2}\n",
    "sizes\nM;N;K;transA;batch_count;lda\n\"4,096\";32;256;N;2;4096\n",
    "rocblas-bench -f gemm_ex --transposeA N -m 64 -n 32 -k 256 --alpha 1 --a_type f32_r --ldc 64\n\
     hipblaslt-bench --api_method c -m 8 -n 8 -k 8 --transA T --bias_vector --activation_type gelu\n",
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
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [target, folder] = &arguments[..] else { panic!("expected a target and a folder") };
    let seeds = match target.as_str() {
        "query" => QUERIES.map(Vec::from).into(),
        "logic" => logic_files(),
        _ => documents(),
    };
    for (index, bytes) in seeds.into_iter().enumerate() {
        std::fs::write(format!("{folder}/seed{index}"), bytes).unwrap();
    }
}

fn logic_files() -> Vec<Vec<u8>> {
    let list = samples::logic::logic_file(2, 3);
    let mapping = LogicFile::new(Layout::Mapping, (*list).clone());
    [list, mapping].map(|file| file.to_yaml().unwrap().into()).into()
}

fn documents() -> Vec<Vec<u8>> {
    let mut listed = samples::graph(4);
    listed.set_generation(Generation::Of2025).unwrap();
    let built = [
        forms(&samples::graph(3)),
        forms(&listed),
        forms(&samples::gemm()),
        forms(&samples::vector_add(Generation::Of2025)),
        forms(&samples::library(1, 2)),
    ];
    built.into_iter().flatten().chain(SNIPPETS.map(Vec::from)).collect()
}
