//! Each rule of `check`, on a sound document with one thing changed.

use kgraph_core::graph::NodeId;
use kgraph_rocm::file::{Checks, Document};
use kgraph_rocm::rocroller::control::{Edge, NOP, SetCoordinate};
use kgraph_rocm::rocroller::mapper::Role;
use kgraph_rocm::rocroller::{Generation, KernelGraph};
use kgraph_rocm::tensile::SolutionLibrary;

use crate::{findings_of, samples};

/// The findings that one change adds to those of the sound text.
#[track_caller]
fn added<T: Document>(text: &str, from: &str, to: &str) -> Vec<String> {
    assert!(text.contains(from), "{from}");
    let sound = lowered::<T>(text);
    let mut changed = lowered::<T>(&text.replacen(from, to, 1));
    changed.retain(|finding| !sound.contains(finding));
    changed
}

fn lowered<T: Document>(text: &str) -> Vec<String> {
    let mut checks = Checks::default();
    checks.lowered = true;
    findings_of::<T>(text, checks)
}

#[test]
fn graphs() {
    let mut graph = samples::gemm();
    let new = kgraph_yaml::to_string(&graph).unwrap();
    graph.set_generation(Generation::Of2025).unwrap();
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
        (&new, "coordinate: 26\n", "coordinate: 77\n", "Error dangling-mapping"),
        (&new, "      1: [12, 13]", "      1: [12, 13, 99]", "Error incidence"),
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
        println!("@@{rule}@{:?}", added::<KernelGraph>(text, from, to));
    }
    for sound in [old, new] {
        assert_eq!(
            lowered::<KernelGraph>(&sound),
            ["warning ambiguous-order: control.elements[4]: LoadTiled #5 and #6 are in no order"]
        );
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
        graph.check().iter().map(|it| format!("{}: {}", it.rule, it.message)).collect::<Vec<_>>()
    };
    assert_eq!(faults([1, 2, 3]), [""; 0]);
    assert_eq!(
        faults([1, 2, 1]),
        ["set-coordinate: SetCoordinate #25 sets c1 to 1, as #21 around it has"]
    );
}

#[test]
fn libraries() {
    let text = kgraph_yaml::to_string(&samples::library(3, 6)).unwrap();
    assert_eq!(lowered::<SolutionLibrary>(&text), [""; 0]);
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
        println!("@@{rule}@{:?}", added::<SolutionLibrary>(&text, from, to));
    }
}
