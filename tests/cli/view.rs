//! `view`. What the page does in a browser is tested in kgraph-rocroller/page.

use std::fs;

use kgraph_core::Nullable;
use kgraph_core::graph::NodeId;
use kgraph_rocm::rocroller::control::Edge;
use kgraph_rocm::rocroller::kernel::{Kernel, Metadata};
use serde_json::{Value, json};

use crate::run::{Folder, kgraph, piped};
use crate::{edited, gemm, samples, yaml};

fn data_of(page: &str) -> Value {
    let (_, rest) = page.split_once("id=\"data\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn shown(text: String) -> Value {
    data_of(&piped("view - -o -", text).exits(0).out)["graph"].take()
}

#[test]
fn a_page_has_the_operations_of_the_walk() {
    let graph = shown(gemm());
    let walk = piped("walk - --json", gemm()).exits(0).json();
    let ids = |list: &Value| -> Vec<_> {
        list.as_array().unwrap().iter().map(|operation| operation["id"].clone()).collect()
    };
    assert_eq!(ids(&graph["operations"]), ids(&walk));
}

#[test]
fn a_name_cannot_end_the_script() {
    let graph = shown(edited(&gemm(), "KLoop", "'</script>\"'"));
    let operations = graph["operations"].as_array().unwrap();
    let found = operations.iter().find(|operation| operation["category"] == "loop").unwrap();
    assert_eq!(found["fields"]["loopName"], "</script>\"");
}

#[test]
fn a_cycle_gives_a_page_with_its_finding() {
    let mut graph = samples::gemm();
    graph.control.connect(Edge::Sequence, [NodeId(10)], [NodeId(9)]).unwrap();
    let page = shown(yaml(&graph));
    assert_eq!(page["operations"].as_array().unwrap().len(), graph.control.nodes().count());
    assert_eq!(page["findings"][0]["rule"], "cycle");
    assert!(page["findings"][0]["element"].as_str().unwrap().starts_with('#'));
    assert_eq!(page.get("races"), None);
}

#[test]
fn a_finding_has_its_element_whichever_kernel_has_the_graph() {
    let mut graph = samples::gemm();
    graph.control.connect(Edge::Sequence, [NodeId(10)], [NodeId(9)]).unwrap();
    let mut metadata: Metadata = Metadata::default();
    metadata.kernels = vec![Kernel::default(), Kernel::default()];
    metadata.kernels[1].graph = Some(Nullable(Some(graph.clone())));
    let element = |text| {
        let page = shown(text);
        let mut findings = page["findings"].as_array().unwrap().iter();
        findings.find(|finding| finding["rule"] == "cycle").unwrap()["element"].clone()
    };
    assert_eq!(element(kgraph_yaml::to_string(&metadata).unwrap()), element(yaml(&graph)));
}

#[test]
fn two_graphs_give_their_changes() {
    let folder = Folder::new();
    let before = folder.file("before.yaml", gemm());
    let after = folder.file("after.yaml", edited(&gemm(), "KLoop", "Outer"));
    kgraph("view -o", &[&folder.path("a.html"), &before, &after]).exits(0);
    let page = data_of(&fs::read_to_string(folder.path("a.html")).unwrap());
    assert_eq!(page["before"]["name"], "before.yaml");
    assert_eq!(page["diff"]["summary"], json!({"control": {"changed": 1}}));
}

#[test]
fn a_refusal_writes_nothing() {
    let folder = Folder::new();
    let graph = folder.file("a.yaml", gemm());
    let other = folder.file("b.yaml", "a: 1");
    kgraph("view -o", &[&graph, &graph]).exits(2).says("must end in .html");
    kgraph("view -o", &[&folder.path("a.html"), &graph, &other]).exits(2).says("b.yaml");
    assert_eq!(fs::read_to_string(graph).unwrap(), gemm());
    assert!(!folder.path("a.html").exists());
}

#[test]
fn a_finding_has_its_element_and_its_line() {
    let text = edited(&gemm(), "loopName: KLoop", "loopName: KLoop\n      lopName: L");
    let line = text.lines().position(|line| line.contains("lopName")).unwrap() + 1;
    let finding = &shown(text)["findings"][0];
    assert_eq!(finding["rule"], "unknown-key");
    assert_eq!(finding["element"], "#3");
    assert_eq!(finding["line"], line);
}

#[test]
fn the_page_of_a_large_text_has_the_findings_of_check() {
    let text = edited(&gemm(), "loopName: KLoop", "loopName: KLoop\n      lopName: L");
    let text = text + &format!("# {}\n", "-".repeat(1000)).repeat(9000);
    assert_eq!(shown(text)["findings"][0]["rule"], "unknown-key");
}

#[test]
fn the_page_does_not_count_races_that_cannot_be_ruled_out() {
    let page = shown(edited(&gemm(), "Node.Multiply", "Node.Mystery"));
    assert_eq!(page.get("races"), None);
    assert!(page["gaps"][0].as_str().unwrap().starts_with("races cannot be ruled out"));
}

#[test]
fn a_finding_names_the_others_that_it_represents() {
    let sample = include_str!("../../examples/tiled_gemm.yaml");
    let page = shown(sample.replace("Node.Multiply", "Node.Mystery"));
    let operations = page["operations"].as_array().unwrap();
    let mysteries = operations.iter().filter(|operation| operation["type"] == "Mystery");
    let ids: Vec<_> = mysteries.map(|operation| format!("#{}", operation["id"])).collect();
    assert!(ids.len() > 1);
    for finding in [&page["findings"][0], &page["unclear"][0]] {
        let others = finding["others"].as_array().unwrap().iter().map(|other| &other[1]);
        let elements: Vec<_> = [&finding["element"]].into_iter().chain(others).collect();
        assert_eq!(json!(elements), json!(ids));
    }
}
