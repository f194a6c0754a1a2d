//! Each rule of `check`, on a sound document with one thing changed.

use kgraph_core::graph::{NodeId, OrderTable};
use kgraph_core::to_value;
use kgraph_file::Format;
use kgraph_rocroller::control::{Edge, Kernel, NOP, SetCoordinate};
use kgraph_rocroller::mapper::Role;
use kgraph_rocroller::{Generation, KernelGraph};
use kgraph_samples::check::{added, lowered, rules};
use kgraph_samples::mutants::assert_short_cuts_agree;

use crate::samples;

#[test]
fn graphs() {
    let mut graph = samples::gemm();
    let new = kgraph_yaml::to_string(&graph).unwrap();
    graph.set_generation(Generation::Of2025).unwrap();
    let old = kgraph_yaml::to_string(&graph).unwrap();
    for (text, from, to, rule) in [
        (&old, "nextIndex: 21", "nextIndex: 20", "error next-index"),
        (&old, "{src: 1, dst: 11,", "{src: 1, dst: 99,", "error incidence"),
        (&old, "{src: 1, dst: 11,", "{src: 1, dst: 2,", "error incidence"),
        (&old, "{src: 11, dst: 2,", "{src: 1, dst: 11,", "error incidence"),
        (&old, "{src: 12, dst: 3,", "{src: 12, dst: 2,", "error cycle, error single-root"),
        (
            &old,
            "    - {src: 20, dst: 10, edgeOrder: 0}\n",
            "",
            "error single-root, error control-edge",
        ),
        (&new, "- id: 2\n", "- id: 1\n", "error repeated-id, error incidence"),
        (&new, "      1: [11]", "      1: []", "error incidence"),
        (&new, "      1: [11]", "      1: [11, 11]", "error incidence"),
        (&new, "      5: [7, 8, 9, 10]", "      5: [7, 8, 9]", "error order-table"),
        (&new, "      5: [7, 8, 9, 10]", "      5: [7, 8, 9, 10, 99]", "error order-table"),
        (&new, "      5: [7, 8, 9, 10]", "      5: [7, 8, 9, 65546]", "error order-table"),
        (&new, "      5: [7, 8, 9, 10]", "      5: [10, 7, 9, 8, 7]", ""),
        (&new, "coordinate: 26\n", "coordinate: 77\n", "error dangling-mapping"),
        (&new, "      1: [11, 12]", "      1: [11, 12, 99]", "error incidence"),
        (
            &new,
            "control: 2\n",
            "control: 77\n",
            "warning missing-connection, error dangling-mapping",
        ),
        (
            &new,
            "Transform.PassThrough",
            "Transform.PairSwap\n      rowsPerBankRow: 3",
            "error rows-per-group",
        ),
        (&new, "valueCount: 16", "valueCount: many", "error wrong-type"),
        (&new, "      regType: ACCVGPR\n", "", "error missing-key"),
        (&new, "mapper:", "invented: 1\nmapper:", "warning unknown-key"),
        (&new, "argument: RHS", "argument: LHS", "warning repeated-mapping"),
        (&new, "regType: SGPR", "regType: SPGR", "warning unknown-name"),
        (&new, "expressionStr: 0:U32", "expressionStr: 1:U32", "warning stale-text"),
        (&new, "memoryType: WAVE", "memoryType: WAVE_LDS", "warning lds-tile"),
        (&new, "Transform.Tile", "Transform.Flatten", "warning arity"),
        (&new, "Transform.Tile", "Transform.ConstructMacroTile", "warning macro-tile-edge"),
        (
            &new,
            "Node.MacroTileIndex",
            "Node.JammedWaveTileNumber",
            "warning dangling-jammed-number",
        ),
        (&new, "Node.Kernel", "Node.Barrier", "warning unexpected-body"),
    ] {
        assert_eq!(rules(added("graph", text, from, to)), rule, "{to}");
    }
    for sound in [old, new] {
        assert_eq!(
            lowered("graph", &sound),
            ["warning ambiguous-order: control.elements[4]: LoadTiled #5 and #6 are in no order"]
        );
    }
}

#[test]
fn messages_print_an_operation_as_a_number_sign_and_a_coordinate_as_c() {
    let text = kgraph_yaml::to_string(&samples::gemm()).unwrap();
    for (from, to, message) in [
        (
            "  connections:\n",
            "  connections:\n    - {control: 77, coordinate: 1, connection: {type: NaryArgument, argument: DEST}}\n",
            "this connection names control element #77, which does not exist",
        ),
        (
            "coordinate: 26\n",
            "coordinate: 77\n",
            "this connection names coordinate element c77, which does not exist",
        ),
        ("1: [11]", "1: [11, 11]", "the incidence from #1 to #11 repeats"),
        ("1: [11, 12]", "1: [11, 12, 12]", "the incidence from c1 to c12 repeats"),
        ("memoryType: WAVE", "memoryType: LDS", "MacroTile c2 still has the memory type LDS"),
        (
            "Transform.Tile",
            "Transform.Flatten",
            "Flatten c6 has 1 inputs and 2 outputs, but needs one output",
        ),
        (
            "Transform.Tile",
            "Transform.DestructMacroTile",
            "DestructMacroTile c6 has not been lowered",
        ),
        (
            "Node.MacroTileIndex",
            "Node.JammedWaveTileNumber",
            "JammedWaveTileNumber c5 needs an incoming and an outgoing edge",
        ),
        ("Node.Kernel", "Node.Barrier", "Barrier #1 is not meant to have a body"),
    ] {
        let findings = added("graph", &text, from, to);
        let messages: Vec<_> = findings.iter().map(|it| it.rsplit_once(": ").unwrap().1).collect();
        assert_eq!(messages, [message]);
    }
}

#[test]
fn a_coordinate_is_not_set_to_one_value_twice() {
    let faults = |values: [u32; 3]| {
        let mut graph = samples::gemm();
        let mut parent = NodeId(1);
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
fn a_sequence_does_not_lead_into_a_body() {
    let mut graph: KernelGraph = KernelGraph::default();
    let kernel = graph.control.add_node(Kernel::default()).unwrap();
    let inner = graph.control.add_node(NOP::default()).unwrap();
    graph.control.connect(Edge::Body, [kernel], [inner]).unwrap();
    graph.control.connect(Edge::Sequence, [kernel], [inner]).unwrap();
    graph.control.order_table = OrderTable::Omit;
    let text = kgraph_yaml::to_string(&graph).unwrap();
    assert_eq!(rules(lowered("graph", &text)), "error scope");
}

#[test]
fn expressions() {
    let rounded = "{type: LiteralValue, dataType: Raw32, value: 1.23457e+09}";
    assert_eq!(rules(lowered("expression", rounded)), "warning rounded-bits");
    let not_of_float = "{type: LogicalNot, arg: {type: LiteralValue, dataType: Float, value: 1.5}}";
    assert_eq!(rules(lowered("expression", not_of_float)), "warning operand-types");
}

#[test]
fn commands() {
    let text = kgraph_yaml::to_string(&samples::vector_add(Generation::Of2026)).unwrap();
    let argument = "\n  - {size: 8, offset: 8,";
    for (from, to, rule) in [
        ("srcTag: 10", "srcTag: 99", "error undefined-tag"),
        ("tag: 13", "tag: 9", "error repeated-tag"),
        ("nextTag: 14", "nextTag: 13", "error next-tag"),
        ("outputs: [8, 9, 10]", "outputs: [8, 9]", "warning step-tags"),
        ("numDims: 1", "numDims: 2", "error dimensions"),
        ("0 Size 0: 8", "0 Size 0: 0", "error argument-copy"),
        ("runtimeArgsOffset: 88", "runtimeArgsOffset: 8", "error argument-range"),
        (argument, "\n  - {size: 8, offset: 0,", "error argument-copy, error argument-overlap"),
        (
            argument,
            "\n  - {size: 8, offset: 9,",
            "error argument-copy, error argument-alignment, error argument-overlap",
        ),
        (argument, "\n  - {size: 4, offset: 8,", "error argument-copy, error argument-size"),
    ] {
        assert_eq!(rules(added("command", &text, from, to)), rule, "{to}");
    }
}

#[test]
fn a_graph_that_does_not_load_has_an_error() {
    let graph = to_value(samples::graph(6)).unwrap();
    assert!(
        assert_short_cuts_agree::<KernelGraph>("graph", &graph, &[Format::Yaml, Format::Json])
            > 100
    );
}
