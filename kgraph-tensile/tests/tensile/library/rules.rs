//! Each rule of `check`, on a sound library with one thing changed.

use kgraph_samples::check::{added, findings, rules};

use crate::samples;

#[test]
fn libraries() {
    let text = kgraph_yaml::to_string(&samples::library(3, 6)).unwrap();
    assert_eq!(findings("tensile", &text), [""; 0]);
    for (from, to, rule) in [
        ("index: 2, speed", "index: 9, speed", "error dangling-reference"),
        (
            "    index: 2\n",
            "    index: 1\n",
            "error repeated-solution-index, error dangling-reference",
        ),
        ("    debugKernel: false\n", "", "error missing-key"),
        ("index: 2, speed", "speed", "error missing-key"),
        ("properties: [", "properties: [],\n#", "error empty-list, warning key-length"),
        ("WGM1", "WGM0\n    x: 1", "warning unknown-key"),
        ("[64, 64, 256]", "[64, 32, 256]", "warning repeated-table-key"),
        ("[64, 64, 256]", "[1, 64, 256]", "warning unsorted-table"),
        ("[64, 64, 256]", "[64, 64]", "warning key-length"),
        ("[16, 16, 1]", "[16, 16, 1, 1]", "error wrong-length"),
        ("MT64x64x8_SN_GSU1_WGM1", "MT32x64x8_SN_GSU1_WGM0", "warning repeated-solution-name"),
        ("debugKernel:", "ideals: null\n    debugKernel:", "warning null"),
        ("value: 8}", "value: 0}", "warning zero-divisor"),
        (
            "library:\n  type: Hardware",
            "library:\n  type: Placeholder\n  value: absent",
            "warning unreferenced-solution, error placeholder, warning unknown-key",
        ),
    ] {
        assert_eq!(rules(added("tensile", &text, from, to)), rule, "{to}");
    }
}

#[test]
fn each_kind_of_library_node() {
    let sound = kgraph_yaml::to_string(&samples::library(2, 2)).unwrap();
    let (solutions, _) = sound.split_once("\nlibrary:").unwrap();
    let single = "{type: Single, index: 0}";
    let size = "[{type: FreeSizeA, index: 0}]";
    let row = format!("{{predicate: {{type: TruePred}}, library: {single}}}");
    let node = "{featureIdx: 7, threshold: 0.5, nextIdxLTE: 9, nextIdxGT: -2}";
    let tree = format!("{{tree: [{node}], value: {single}}}");
    let network = "{scaler: {mean: [], scale: []}, res_blocks: [], dense: {weight: [1], bias: []}}";
    for (library, rule) in [
        (format!("type: Problem, rows: [{row}, {row}]"), "warning repeated-row-predicate"),
        (
            format!("type: Matching, properties: {size}, table: [], distance: Ratio"),
            "warning empty-table",
        ),
        (
            "type: GranularitySelection, indices: [0], exact: [{key: [1], value: 1}]".into(),
            "warning exact-outside-indices",
        ),
        (
            format!("type: DecisionTree, features: {size}, trees: [{tree}], nullValue: {single}"),
            "warning faulty-tree",
        ),
        (format!("type: MLPClassification, table: [0], mlp: {network}"), "warning faulty-network"),
    ] {
        let text = format!("{solutions}\nlibrary: {{{library}}}\n");
        let mut findings = findings("tensile", &text);
        findings.retain(|finding| !finding.starts_with("warning unreferenced-solution"));
        assert_eq!(rules(findings), rule, "{library}");
    }
}
