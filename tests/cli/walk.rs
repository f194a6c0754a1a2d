//! `walk` and `order`.

use serde_json::json;

use crate::gemm;
use crate::run::{Folder, kgraph, piped};

#[test]
fn a_walk_reads_like_a_program() {
    let expected = " 1  Kernel
 2    Assign c26 = 0.0 (ACCVGPR x16)  [DEST: MacroTile c26]
 3    ForLoopOp KLoop while c37 < 16  [ForLoop c37]
        initialize:
 4        Assign c37 = 0 (SGPR)  [DEST: ForLoop c37]
        body:
 5        LoadTiled Half  [MacroTile c2, User c1]
 6        LoadTiled Half  [MacroTile c14, User c13]
 7        Multiply scaleA=None scaleB=None  [DEST: MacroTile c26, LHS: MacroTile c2, RHS: MacroTile c14]
        increment:
 8        Assign c37 = c37 + 1 (SGPR)  [DEST: ForLoop c37]
 9    Assign c26 = 0.5 * c26 (VGPR x16)  [DEST: MacroTile c26]
10    StoreTiled Float  [MacroTile c26, User c25]
";
    assert_eq!(piped("walk -", gemm()).exits(0).out, expected);
    piped("walk - --depth 1", gemm()).exits(0).prints("< 16 { ... }");
    let expected = json!({
        "id": 5, "depth": 1, "type": "LoadTiled", "parent": 3, "section": "body", "text": "Half",
        "fields": { "varType": { "dataType": "Half", "pointerType": "Value" } },
        "connections": [
            {
                "role": { "type": "TypeAndSubDimension", "id": "MacroTile", "subdimension": 0 },
                "coordinate": 2,
                "type": "MacroTile",
            },
            {
                "role": { "type": "TypeAndSubDimension", "id": "User", "subdimension": 0 },
                "coordinate": 1,
                "type": "User",
            },
        ],
    });
    assert_eq!(piped("walk - --from 3 --json", gemm()).exits(0).json()[2], expected);
    piped("walk - --from 11", gemm()).exits(2).says("11 is a Body edge");
}

#[test]
fn order_says_why() {
    piped("order - 4 7", gemm())
        .exits(0)
        .prints("LeftFirst: Assign #4 runs before Multiply #7")
        .prints("ForLoopOp #3 -Initialize-> Assign #4");
    piped("order - 7 1", gemm()).exits(0).prints("LeftInBodyOfRight");
    assert_eq!(piped("order - 5 6 --json", gemm()).exits(0).json()["reason"]["ancestor"], 3);
}

#[test]
fn an_assembly_file_is_walked_with_its_own_line_numbers() {
    let assembly = |graph: &str| {
        let graph: String = graph.lines().map(|line| format!("      {line}\n")).collect();
        let counts = [
            "kernarg_segment_size",
            "group_segment_fixed_size",
            "private_segment_fixed_size",
            "kernarg_segment_align",
            "sgpr_count",
            "vgpr_count",
            "max_flat_workgroup_size",
            "wavefront_size",
        ];
        let counts: String = counts.iter().map(|key| format!("    .{key}: 8\n")).collect();
        format!(
            "s_endpgm // .amdgpu_metadata\n\t.amdgpu_metadata\n---\namdhsa.version: [1, 2]\namdhsa.kernels:\n  - .name: k\n    .symbol: k.kd\n\
             {counts}    .kernel_graph:\n{graph}...\n\t.end_amdgpu_metadata\n"
        )
    };
    let folder = Folder::new();
    let text = assembly(&gemm());
    kgraph("walk", &[&folder.file("k.s", &text)]).exits(0).prints("KLoop");
    let line = text.lines().position(|line| line.contains("valueCount: 16")).unwrap() + 1;
    kgraph("walk", &[&folder.file("k.s", text.replace("Count: 16", "Count: x"))])
        .exits(1)
        .says(&format!("k.s:{line}:25"));
    // A fault beside the graph is for `check` to report.
    let beside = folder.file("k.s", text.replace(".sgpr_count: 8", ".sgpr_count: x"));
    kgraph("walk", &[&beside]).exits(0).prints("KLoop");
    kgraph("check", &[&beside]).exits(1).says(".sgpr_count");
    piped("walk -", assembly("is-null: true")).exits(1).says("ROCROLLER_SERIALIZE_KERNEL_GRAPH");
    piped("check -", text.repeat(2)).exits(1).says("a second metadata block");
    kgraph("convert -o", &[&folder.path("k.s"), &folder.path("k.s")]).exits(2);
}

#[test]
fn ids_are_taken_as_they_are_printed() {
    let out = |line: &str| piped(line, gemm()).exits(0).out;
    assert_eq!(out("walk - --from #3"), out("walk - --from 3"));
    assert_eq!(out("order - #4 #7"), out("order - 4 7"));
    assert_eq!(out("draw - --around #7"), out("draw - --around 7"));
    assert_eq!(out("draw - --around c14"), out("draw - --graph coordinates --around 14"));
    piped("walk - --from c3", gemm()).exits(2).says("c3 is a coordinate");
    piped("order - 3 x", gemm()).exits(2).says("41, #41 or c14");
    piped("draw - --around c99", gemm()).exits(2).says("no element c99");
    piped("info -", gemm()).exits(0).prints("roots: 1\n").prints("roots: c1, c13, c25\n");
}
