//! Each rule of `check`, on a sound document with one thing changed.

use kgraph_core::graph::NodeId;
use kgraph_rocm::file::{Checks, Document, Input, Limits};
use kgraph_rocm::rocroller::KernelGraph;
use kgraph_rocm::rocroller::control::{Edge, NOP, SetCoordinate};
use kgraph_rocm::rocroller::mapper::Role;
use kgraph_rocm::tensile::SolutionLibrary;

use crate::samples;

#[track_caller]
fn rules<T: Document>(text: &str, from: &str, to: &str) -> Vec<String> {
    assert!(text.contains(from), "{from}");
    let input =
        Input::from_bytes("changed.yaml", text.replacen(from, to, 1).into(), Limits::default())
            .unwrap();
    let mut checks = Checks::default();
    checks.lowered = true;
    input
        .check::<T>(checks)
        .iter()
        .map(|it| format!("{:?} {}", it.finding.severity, it.finding.rule))
        .collect()
}

#[test]
fn graphs() {
    let mut graph = samples::gemm();
    let new = kgraph_yaml::to_string(&graph).unwrap();
    (graph.control.form_mut().incidence_list, graph.control.form_mut().next_index) = (true, true);
    let old = kgraph_yaml::to_string(&graph).unwrap();
    for (text, from, to, rule) in [
        (&old, "nextIndex: 21", "nextIndex: 20", "Error next-index"),
        (&old, "{src: 1, dst: 11,", "{src: 1, dst: 99,", "Error incidence"),
        (&old, "{src: 1, dst: 11,", "{src: 1, dst: 2,", "Error incidence"),
        (&old, "{src: 11, dst: 2,", "{src: 1, dst: 11,", "Error incidence"),
        (&old, "{src: 12, dst: 3,", "{src: 12, dst: 2,", "Error cycle"),
        (&old, "    - {src: 20, dst: 10, edgeOrder: 0}\n", "", "Error control-edge"),
        (&new, "- id: 2\n", "- id: 1\n", "Error repeated-id"),
        (&new, "      1: [11]", "      1: []", "Error incidence"),
        (&new, "      1: [11]", "      1: [11, 11]", "Error incidence"),
        (&new, "      5: [7, 8, 9, 10]", "      5: [7, 8, 9]", "Error order-table"),
        (&new, "control: 2\n", "control: 77\n", "Error dangling-mapping"),
        (
            &new,
            "Transform.PassThrough",
            "Transform.PairSwap\n      rowsPerBankRow: 3",
            "Error rows-per-group",
        ),
        (&new, "valueCount: 16", "valueCount: many", "Error wrong-type"),
        (&new, "regType: SGPR", "regType: SPGR", "Warning unknown-name"),
        (&new, "expressionStr: 0:U32", "expressionStr: 1:U32", "Warning stale-text"),
        (&new, "memoryType: WAVE", "memoryType: WAVE_LDS", "Warning lds-tile"),
        (&new, "Transform.Tile", "Transform.Flatten", "Warning arity"),
        (&new, "Transform.Tile", "Transform.ConstructMacroTile", "Warning macro-tile-edge"),
        (
            &new,
            "Node.MacroTileIndex",
            "Node.JammedWaveTileNumber",
            "Warning dangling-jammed-number",
        ),
        (&new, "Node.Kernel", "Node.Barrier", "Warning unexpected-body"),
    ] {
        assert!(rules::<KernelGraph>(text, from, to).contains(&rule.into()), "{to}");
        // The two loads are in no order, and that is all.
        assert_eq!(rules::<KernelGraph>(text, "", ""), ["Warning ambiguous-order"]);
    }
}

#[test]
fn a_coordinate_is_not_set_to_one_value_twice() {
    let faults = |values: [u32; 3]| {
        let (mut graph, mut parent) = (samples::gemm(), NodeId(1));
        for value in values {
            let setter = graph.control.add_node(SetCoordinate::new(value)).unwrap();
            graph.mapper.connect(setter, NodeId(1), Role::None);
            graph
                .control
                .connect(Edge::Body, [std::mem::replace(&mut parent, setter)], [setter])
                .unwrap();
        }
        let leaf = graph.control.add_node(NOP::default()).unwrap();
        graph.control.connect(Edge::Body, [parent], [leaf]).unwrap();
        graph.check().iter().map(|finding| finding.rule).collect::<Vec<_>>()
    };
    assert_eq!((faults([1, 2, 3]), faults([1, 2, 1])), (vec![], vec!["set-coordinate"]));
}

#[test]
fn libraries() {
    let text = kgraph_yaml::to_string(&samples::library(3, 6)).unwrap();
    assert_eq!(rules::<SolutionLibrary>(&text, "", ""), [""; 0]);
    for (from, to, rule) in [
        ("index: 2, speed", "index: 9, speed", "Error dangling-reference"),
        ("    index: 2\n", "    index: 1\n", "Error repeated-solution-index"),
        ("    debugKernel: false\n", "", "Error missing-key"),
        ("index: 2, speed", "speed", "Error missing-key"),
        ("properties: [", "properties: [],\n#", "Error empty-list"),
        ("WGM1", "WGM0\n    x: 1", "Warning unknown-key"),
        ("[64, 64, 256]", "[64, 32, 256]", "Warning repeated-table-key"),
        ("[64, 64, 256]", "[1, 64, 256]", "Warning unsorted-table"),
        ("[64, 64, 256]", "[64, 64]", "Warning key-length"),
        ("value: 8}", "value: 0}", "Warning zero-divisor"),
        (
            "library:\n  type: Hardware",
            "library:\n  type: Placeholder\n  value: absent",
            "Warning placeholder",
        ),
    ] {
        assert!(rules::<SolutionLibrary>(&text, from, to).contains(&rule.into()), "{to}");
    }
}
