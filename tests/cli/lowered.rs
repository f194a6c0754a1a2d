//! The rules for a graph after its last pass, where the generations differ.

use kgraph_core::graph::{NodeId, Relation};
use kgraph_rocm::rocroller::control::{Barrier, Edge, Kernel, Multiply, Scope};
use kgraph_rocm::rocroller::{Generation, KernelGraph};

use crate::run::piped;
use crate::{edited, samples, yaml};

/// The rule and the message of each finding.
fn findings(text: &str) -> Vec<String> {
    let report = piped("check - --lowered --json", text).exits(0).json();
    let findings = report["files"][0]["findings"].as_array().unwrap().iter();
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    findings.map(|it| format!("{}: {}", text(&it["rule"]), text(&it["message"]))).collect()
}

fn of_2025(mut graph: KernelGraph) -> String {
    graph.set_generation(Generation::Of2025).unwrap();
    yaml(&graph)
}

#[test]
fn the_memory_types_that_lowering_replaces_depend_on_the_generation() {
    let graph = samples::tiled::with_second_barrier().unwrap();
    let with = |text: &str, name: &str| {
        findings(&edited(text, "memoryType: WAVE\n", &format!("memoryType: {name}\n")))
    };
    let left = |name: &str| [format!("lds-tile: MacroTile c31 still has the memory type {name}")];
    let new = yaml(&graph);
    for name in ["LDS", "WAVE_LDS", "WAVE_LDS_FROM_GLOBAL"] {
        assert_eq!(with(&new, name), left(name));
    }
    assert_eq!(with(&new, "WAVE_Direct2LDS"), [""; 0]);
    assert_eq!(with(&of_2025(graph), "WAVE_Direct2LDS"), left("WAVE_Direct2LDS"));

    let still = ["LoadTiled #10", "StoreLDSTile #12"]
        .map(|name| format!("lds-tile: {name} still has a tile of the memory type WAVE_TDMToLDS"));
    assert_eq!(with(&new, "WAVE_TDMToLDS"), still);
    let replaced = edited(&new, "Node.LoadTiled\n", "Node.LoadVGPR\n      scalar: false\n");
    let replaced = edited(&replaced, "Node.StoreLDSTile", "Node.LoadTiledTDMToLDS");
    assert!(!with(&replaced, "WAVE_TDMToLDS").iter().any(|it| it.starts_with("lds-tile")));
}

#[test]
fn row_major_and_column_major_are_layouts_of_2026() {
    let text = yaml(&samples::tiled::with_second_barrier().unwrap());
    for name in ["ROW_MAJOR", "COLUMN_MAJOR"] {
        let text = edited(&text, "MATRIX_A", name);
        assert_eq!(findings(&text), [""; 0]);
        piped("convert - --generation 2025", text).exits(1).says(name);
    }
}

#[test]
fn multiplies_with_one_parent_need_an_order_in_2026() {
    let mut graph: KernelGraph = KernelGraph::default();
    let root = graph.control.add_node(Kernel::default()).unwrap();
    let scope = graph.control.add_node(Scope::default()).unwrap();
    let [first, second, nested] =
        [(); 3].map(|()| graph.control.add_node(Multiply::default()).unwrap());
    for (parent, child) in [(root, scope), (root, first), (root, second), (scope, nested)] {
        graph.control.connect(Edge::Body, [parent], [child]).unwrap();
    }
    assert_eq!(findings(&yaml(&graph)), ["ambiguous-order: Multiply #3 and #4 are in no order"]);
    assert_eq!(findings(&of_2025(graph.clone())), [""; 0]);
    graph.control.connect(Edge::Sequence, [second], [first]).unwrap();
    assert_eq!(findings(&yaml(&graph)), [""; 0]);
}

#[test]
fn a_barrier_before_a_write_needs_its_connection_in_2026() {
    let mut graph = samples::tiled::gemm().unwrap();
    graph.edit().unwrap().append(NodeId(4), Relation::Body, Barrier::default()).unwrap();
    piped("races -", yaml(&graph)).exits(0);
    let expected = [(52, 12, 24), (56, 16, 50)].map(|(read, write, buffer)| {
        format!(
            "unconnected-barrier: no barrier between LoadLDSTile #{read} and StoreLDSTile #{write} \
             is connected to LDS c{buffer}, as rocRoller of 2026 needs"
        )
    });
    assert_eq!(findings(&yaml(&graph)), expected);
    assert_eq!(findings(&of_2025(graph)), [""; 0]);
}

#[test]
fn the_limit_on_nodes_weighs_as_much_as_what_it_leaves_unchecked() {
    let with_table = yaml(&samples::gemm());
    let without = piped("convert - --no-order-table", &with_table).exits(0).out;
    piped("check - --max-order-nodes 5", with_table).exits(1).says("[max-order-nodes]");
    piped("check - --max-order-nodes 5 --strict", &without).exits(0);
    piped("check - --max-order-nodes 5 --lowered", without).exits(0).says("[max-order-nodes]");
}
