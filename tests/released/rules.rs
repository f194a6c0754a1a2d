//! Each rule keeps its name and its severity, for programs that filter `check --json`.

use crate::run::{Folder, kgraph, piped};
use crate::{file, text};

#[track_caller]
fn assert_finds(expected: &str, flags: &str, name: &str, bytes: &[u8]) {
    let folder = Folder::new();
    let ended = kgraph(&format!("check --json {flags}"), &[&folder.file(name, bytes)]);
    let code = if expected.starts_with("error") { 1 } else { ended.code().unwrap().min(1) };
    let report = ended.exits(code).json();
    let findings = report["files"][0]["findings"].as_array().unwrap();
    let name_of = |finding: &serde_json::Value| {
        format!("{} {}", finding["severity"].as_str().unwrap(), finding["rule"].as_str().unwrap())
    };
    let found: Vec<_> = findings.iter().map(name_of).collect();
    assert!(found.iter().any(|it| it == expected), "no `{expected}` among {found:?}");
}

/// Each case is a finding, a piece of the stored file, and what to put in its place.
#[track_caller]
fn assert_edits_find(name: &str, cases: &[(&str, &str, &str)]) {
    let sound = text(name);
    for (expected, from, to) in cases {
        assert!(sound.contains(from), "{from}");
        assert_finds(expected, "--lowered", name, sound.replacen(from, to, 1).as_bytes());
    }
}

#[test]
fn files() {
    let laughs: String = (1..12)
        .map(|level| format!("- &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9)))
        .collect();
    let laughs = format!("- &a0 [ha, ha, ha, ha, ha, ha, ha, ha, ha]\n{laughs}");
    let block = ".amdgpu_metadata\namdhsa.kernels: []\n.end_amdgpu_metadata\n";
    let compressed = std::fs::read(file("graph.yaml.gz")).unwrap();
    let graph = text("graph.yaml");
    let cases: &[(&str, &str, &str, &[u8])] = &[
        ("error syntax", "", "a.yaml", b"a: ]"),
        ("error empty-file", "", "a.yaml", b"\n"),
        ("error encoding", "", "a.yaml", b"a: \xff"),
        ("error compression", "", "a.yaml.gz", &compressed[..100]),
        ("error repeated-key", "", "a.yaml", b"a: 1\na: 2"),
        ("error invalid-value", "", "a.yaml", b"!!binary '?'"),
        ("error more-documents", "--kind graph", "a.yaml", b"a: 1\n---\nb: 2"),
        ("error no-metadata", "", "a.s", b"s_endpgm"),
        ("error more-metadata", "", "a.s", &block.repeat(2).into_bytes()),
        ("error max-depth", "--max-depth 1", "a.yaml", b"[[[1]]]"),
        ("error max-alias-growth", "", "a.yaml", laughs.as_bytes()),
        ("error max-decompressed", "--max-decompressed 9", "a.yaml.gz", &compressed),
        ("warning max-order-nodes", "--max-order-nodes 1", "a.yaml", graph.as_bytes()),
        (
            "warning mixed-types",
            "",
            "a.yaml",
            b"- {SolutionIndex: 0, SourceSwap: 1}\n- {SolutionIndex: 1, SourceSwap: false}",
        ),
        (
            "warning rounded-bits",
            "",
            "a.yaml",
            b"{type: LiteralValue, dataType: Raw32, value: 1.23457e+09}",
        ),
        (
            "warning operand-types",
            "",
            "a.yaml",
            b"{type: LogicalNot, arg: {type: LiteralValue, dataType: Float, value: 1.5}}",
        ),
    ];
    for (expected, flags, name, bytes) in cases {
        assert_finds(expected, flags, name, bytes);
    }
}

#[test]
fn other_commands() {
    piped("convert - --to json", "[.inf]").exits(1).says("[cannot-write]");
    let cycle = graph_of(&["NOP", "NOP"], &[("Sequence", 1, 2), ("Sequence", 2, 1)]);
    piped("walk -", cycle).exits(1).says("[walk]");
}

/// A control graph whose nodes have the ids from 1 on.
fn graph_of(nodes: &[&str], edges: &[(&str, u32, u32)]) -> String {
    let mut elements = Vec::new();
    let mut incidences = Vec::new();
    for (node, id) in nodes.iter().zip(1..) {
        elements.push(format!("{{id: {id}, type: Node.{node}}}"));
    }
    for ((edge, from, to), id) in edges.iter().zip(100..) {
        elements.push(format!("{{id: {id}, type: Edge.{edge}}}"));
        incidences.push(format!("{{src: {from}, dst: {id}, edgeOrder: 0}}"));
        if *to != 0 {
            incidences.push(format!("{{src: {id}, dst: {to}, edgeOrder: 0}}"));
        }
    }
    format!(
        "control: {{elements: [{}], incidence: [{}]}}
coordinates: {{elements: [], incidence: []}}
mapper: {{connections: []}}",
        elements.join(", "),
        incidences.join(", ")
    )
}

#[test]
fn graphs() {
    let setter = "SetCoordinate, value: {is-null: true}";
    for (expected, graph) in [
        ("error single-root", graph_of(&["NOP", "NOP"], &[])),
        ("error control-edge", graph_of(&["Kernel"], &[("Body", 1, 0)])),
        ("error cycle", graph_of(&["NOP", "NOP"], &[("Sequence", 1, 2), ("Sequence", 2, 1)])),
        ("error scope", graph_of(&["Kernel", "NOP"], &[("Body", 1, 2), ("Sequence", 1, 2)])),
        ("error set-coordinate", graph_of(&[setter, "NOP"], &[("Body", 1, 2)])),
    ] {
        assert_finds(expected, "", "a.yaml", graph.as_bytes());
    }
    assert_edits_find(
        "graph.yaml",
        &[
            ("error wrong-type", "valueCount: 16", "valueCount: many"),
            ("error missing-key", "      regType: ACCVGPR\n", ""),
            ("warning unknown-key", "mapper:", "invented: 1\nmapper:"),
            ("warning unknown-name", "regType: SGPR", "regType: SPGR"),
            ("error repeated-id", "- id: 2\n", "- id: 1\n"),
            ("error next-index", "control:\n", "control:\n  nextIndex: 2\n"),
            ("error incidence", "      1: [11]", "      1: []"),
            ("error order-table", "5: [7, 8, 9, 10]", "5: [7, 8, 9]"),
            ("error dangling-mapping", "control: 2\n", "control: 77\n"),
            ("warning repeated-mapping", "argument: RHS", "argument: LHS"),
            ("error rows-per-group", "PassThrough", "PairSwap\n      rowsPerBankRow: 3"),
            ("warning stale-text", "expressionStr: 0:U32", "expressionStr: 1:U32"),
            ("warning ambiguous-order", "", ""),
            ("warning unexpected-body", "Node.Kernel", "Node.Barrier"),
            ("warning lds-tile", "memoryType: WAVE", "memoryType: WAVE_LDS"),
            ("warning dangling-jammed-number", "MacroTileIndex", "JammedWaveTileNumber"),
            ("warning macro-tile-edge", "Transform.Tile", "Transform.ConstructMacroTile"),
            ("warning arity", "Transform.Tile", "Transform.Flatten"),
        ],
    );
}

#[test]
fn commands() {
    assert_edits_find(
        "command.yaml",
        &[
            ("error undefined-tag", "srcTag: 10", "srcTag: 99"),
            ("error repeated-tag", "tag: 13", "tag: 9"),
            ("error next-tag", "nextTag: 14", "nextTag: 13"),
            ("warning step-tags", "outputs: [8, 9, 10]", "outputs: [8, 9]"),
            ("error dimensions", "numDims: 1", "numDims: 2"),
            ("error argument-copy", "0 Size 0: 8", "0 Size 0: 0"),
            ("error argument-range", "runtimeArgsOffset: 88", "runtimeArgsOffset: 8"),
            ("error argument-overlap", "\n  - {size: 8, offset: 8,", "\n  - {size: 8, offset: 0,"),
            (
                "error argument-alignment",
                "\n  - {size: 8, offset: 8,",
                "\n  - {size: 8, offset: 9,",
            ),
            ("error argument-size", "\n  - {size: 8, offset: 8,", "\n  - {size: 4, offset: 8,"),
        ],
    );
}

#[test]
fn libraries() {
    assert_edits_find(
        "tensile.yaml",
        &[
            ("error dangling-reference", "index: 1, speed", "index: 9, speed"),
            ("error repeated-solution-index", "    index: 1\n", "    index: 0\n"),
            ("error wrong-length", "[16, 16, 1]", "[16, 16, 1, 1]"),
            ("error empty-list", "properties: [", "properties: [],\n#"),
            ("warning repeated-solution-name", "MT64x64x8_SN_GSU1_WGM1", "MT32x64x8_SN_GSU1_WGM0"),
            ("warning unreferenced-solution", "index: 1, speed", "index: 0, speed"),
            ("warning repeated-table-key", "[64, 64, 256]", "[64, 32, 256]"),
            ("warning unsorted-table", "[64, 64, 256]", "[1, 64, 256]"),
            ("warning key-length", "[64, 64, 256]", "[64, 64]"),
            ("warning zero-divisor", "value: 8}", "value: 0}"),
            ("warning null", "debugKernel:", "ideals: null\n    debugKernel:"),
        ],
    );
    let sound = text("tensile.yaml");
    let (solutions, _) = sound.split_once("\nlibrary:").unwrap();
    let single = "{type: Single, index: 0}";
    let size = "[{type: FreeSizeA, index: 0}]";
    let row = format!("{{predicate: {{type: TruePred}}, library: {single}}}");
    let node = "{featureIdx: 7, threshold: 0.5, nextIdxLTE: 9, nextIdxGT: -2}";
    let network = "{scaler: {mean: [], scale: []}, res_blocks: [], dense: {weight: [1], bias: []}}";
    for (expected, library) in [
        ("warning placeholder", "type: Placeholder, value: absent".into()),
        ("warning repeated-row-predicate", format!("type: Problem, rows: [{row}, {row}]")),
        (
            "warning empty-table",
            format!("type: Matching, properties: {size}, table: [], distance: Ratio"),
        ),
        (
            "warning exact-outside-indices",
            "type: GranularitySelection, indices: [0], exact: [{key: [1], value: 1}]".into(),
        ),
        (
            "warning faulty-tree",
            format!(
                "type: DecisionTree, features: {size}, trees: [{{tree: [{node}], value: {single}}}], nullValue: {single}"
            ),
        ),
        ("warning faulty-network", format!("type: MLPClassification, table: [0], mlp: {network}")),
    ] {
        let text = format!("{solutions}\nlibrary: {{{library}}}\n");
        assert_finds(expected, "", "a.yaml", text.as_bytes());
    }
}
