//! `draw`.

use std::fs;

use crate::gemm;
use crate::run::{Folder, command, finish, kgraph, piped};

#[test]
fn drawing_needs_graphviz_only_for_pictures() {
    let folder = Folder::new();
    let file = folder.file("a.yaml", gemm());
    let draw = |name| {
        finish(command().env("PATH", "").arg("draw").arg(&file).arg("-o").arg(folder.path(name)))
    };
    draw("a.dot").exits(0);
    draw("a.svg").exits(2).says("install Graphviz");
    let piece = piped("draw - --graph both --around 7 --depth 1", gemm())
        .exits(0)
        .prints("Body of ForLoopOp #3")
        .prints("MacroTile #26")
        .out;
    assert!(!piece.contains("StoreTiled") && !piece.contains("SubDimension"));
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_each_graph() {
    let folder = Folder::new();
    let file = folder.file("a.yaml", gemm().replace("KLoop", r#"'<b>&lt;"\N'"#));
    for graph in ["coordinates", "both", "control"] {
        kgraph(&format!("draw --graph {graph} -o"), &[&folder.path("a.svg"), &file]).exits(0);
    }
    assert!(
        fs::read_to_string(folder.path("a.svg")).unwrap().contains(r"&lt;b&gt;&amp;lt;&quot;\N")
    );
}
