//! `diff`.

use kgraph_rocm::rocroller::command::Generation;

use crate::run::{Folder, kgraph};
use crate::{gemm, samples, yaml};

#[test]
fn diff_names_what_a_pass_did() {
    let (folder, mut graph) = (Folder::new(), samples::gemm());
    let before = folder.file("before.yaml", gemm());
    graph.control.remove_node(kgraph_core::graph::NodeId(10)).unwrap();
    graph.mapper.connections[0].coordinate.0 = 2;
    let after = yaml(&graph)
        .replace("UInt32, value: 16}}", "UInt32, value: 32}}")
        .replace(" 18: [8]", " 18: [4]")
        .replace(" 8: [18]", " 8: []");
    let after = folder.file("after.yaml", after.replace(" 4: [13]", " 4: [13, 18]"));
    let run = kgraph("diff", &[&before, &after])
        .exits(1)
        .prints("condition: c37 < 16  =>  c37 < 32")
        .prints("- StoreTiled #10")
        .prints("3 -> 8  =>  3 -> 4");
    assert!(
        run.out.starts_with("control: 2 removed, 1 changed, 1 rewired\nconnections: 1 changed\n"),
        "{}",
        run.out
    );
    assert_eq!(
        kgraph("diff --json", &[&before, &after]).exits(1).json()["changes"][2]["fields"][0]["path"],
        "condition"
    );
}

#[test]
fn diff_allows_six_digits_and_matches_by_tag_and_index() {
    let folder = Folder::new();
    let literal = |value: &str| {
        folder.file(
            &format!("{value}.yaml"),
            format!("{{type: LiteralValue, dataType: Float, value: {value}}}"),
        )
    };
    kgraph("diff", &[&literal("0.333333343"), &literal("0.333333")]).exits(0);
    kgraph("diff", &[&literal("0.333333343"), &literal("0.3333331")]).exits(1);
    let text = yaml(&samples::vector_add(Generation::Of2026));
    let changed = text
        .replace("inputs: [1, 5, 3, 7]", "inputs: [7, 5, 3, 1]")
        .replace("srcTag: 10", "srcTag: 9");
    kgraph("diff", &[&folder.file("a.yaml", text), &folder.file("b.yaml", changed)])
        .exits(1)
        .prints("operations: 1 changed\n")
        .prints("T_Store_Linear #13");
    let mut library = samples::library(3, 4);
    library.solutions_mut().reverse();
    library.solutions_mut()[0].debug_kernel = true;
    let run = kgraph(
        "diff",
        &[
            &folder.file("a.yaml", yaml(&samples::library(3, 3))),
            &folder.file("b.yaml", yaml(&library)),
        ],
    );
    run.exits(1)
        .prints("solutions: 1 changed\nlibrary: 1 added\n")
        .prints("solution 2\n      debugKernel: false  =>  true");
}
