//! `uses`, `races` and `address`, and what makes `walk` and `order` readable on a lowered graph.

use serde_json::json;

use crate::run::piped;
use crate::{gemm, samples, yaml};

fn tiled() -> String {
    yaml(&samples::tiled::gemm().unwrap())
}

#[test]
fn uses_lists_accesses_in_program_order_with_their_loops() {
    let expected = "\
MacroTile c76
  write   Assign #2
  update  Multiply #28, in loop #4
";
    assert!(piped("uses - c76", tiled()).exits(0).out.starts_with(expected));
    let uses = piped("uses - 1 --json", tiled()).exits(0).json();
    let rows: Vec<_> = uses
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["operation"], it["access"], it["traced"], it["loop"]]))
        .collect();
    assert_eq!(
        json!(rows),
        json!([
            [4, "read", true, null],
            [6, "write", false, null],
            [8, "read", false, 4],
            [8, "write", false, 4]
        ])
    );
    piped("uses - c5", tiled()).exits(0).prints("Workgroup c5: no accesses");
    piped("uses - c999", tiled()).exits(2).says("the graph has no coordinate c999");
    piped("uses - #12", tiled()).exits(2).says("#12 is an operation's id");
}

#[test]
fn a_race_is_a_failure_for_races_and_a_warning_for_check() {
    let races = piped("races - --json", tiled()).exits(1).json();
    assert_eq!(
        races[0].to_string(),
        r#"{"kind":"read-write","buffer":24,"first":22,"second":12,"loop":4}"#
    );
    piped("check -", tiled()).exits(0).says("0 warnings");
    piped("check - --lowered", tiled()).exits(0).says("2 warnings");
    assert_eq!(piped("races -", gemm()).exits(0).out, "no races\n");
    piped("races - --max-order-nodes 5", tiled()).exits(1).says("raise `--max-order-nodes`");
}

#[test]
fn an_address_is_a_formula_until_every_name_has_a_value() {
    let formula = "65536 * Workgroup.x + 4096 * ElementNumber.c21 + 1024 * (Workitem.x / 64) + 64 * KLoop + Workitem.x % 64";
    let address = |words: &str| {
        piped(&format!("address - 10 --json {words}"), tiled()).exits(0).json()[0].clone()
    };
    let free = address("");
    assert_eq!(
        (&free["target"], &free["expression"], free.get("offset")),
        (&json!(7), &json!(formula), None)
    );
    assert_eq!(free["free"], json!(["c5", "c21", "c22", "c2"]));
    assert_eq!(
        address("--set Workitem.x=70 --set KLoop=2")["expression"],
        "65536 * Workgroup.x + 4096 * ElementNumber.c21 + 1158"
    );
    // The loop's counter will do for the coordinate that follows it.
    assert_eq!(
        address("--set c5=1 --set ElementNumber.c21=0 --set c22=70 --set c1=2")["offset"],
        66694
    );
    piped("address - 42", tiled()).exits(0).prints("4 * Workitem.x + VGPR.c29 + 2048");

    piped("address - 28", tiled())
        .exits(2)
        .says("Multiply #28 has no address: it is no load or store");
    piped("address - c7", tiled()).exits(2).says("c7 is a coordinate");
    piped("address - 10 --set c999=1", tiled()).exits(2).says("no coordinate c999");
    piped("address - 10 --set 22=1", tiled()).exits(2).says("a coordinate is set as");
    piped("address - 10 --set c22", tiled()).exits(2).says("expected NAME=VALUE");
}

#[test]
fn a_name_that_the_graph_lacks_is_a_typing_error() {
    let address = |setting: &str| piped(&format!("address - 10 --set {setting}"), tiled());
    address("Klop=1").exits(2).says("unknown name `Klop`; did you mean `KLoop`?");
    address("Workitem.y=1").exits(2).says("did you mean `Workitem.x`?");
    address("ElementNumber.c22=1").exits(2).says("expected `Workitem.x.c22`");
    // The graph has these, though this formula has not.
    for setting in ["Workgroup.y=1", "VGPR.c29=1", "A=1"] {
        assert_eq!(address(setting).exits(0).out, piped("address - 10", tiled()).exits(0).out);
    }
    for setting in ["KLoop.c2=1", "ForLoop.c2=1", "c2=1"] {
        assert_eq!(address(setting).exits(0).out, address("KLoop=1").exits(0).out);
    }
}

#[test]
fn order_names_the_barriers_between() {
    piped("order - 22 12", tiled()).exits(0).prints("Barriers between them: #18");
    piped("order - 10 12", tiled()).exits(0).prints("No barrier lies between them");
    assert_eq!(piped("order - 2 60 --json", tiled()).exits(0).json()["barriers"], json!([18]));
}

#[test]
fn walk_folds_filters_and_fits() {
    piped("walk - --fold", tiled())
        .exits(0)
        .prints("10        2 x (LoadTiled, StoreLDSTile)  [to #16]")
        .prints(
            "20        4 x (LoadLDSTile, LoadLDSTile, Multiply)  [to #58, each in SetCoordinate]",
        );
    let expected = " 1  Kernel
 4    ForLoopOp KLoop while c1 < 16  [DEST: Linear c1]
        body:
18        Barrier  [LDS c24, LDS[1] c50]
";
    assert_eq!(piped("walk - --only barrier", tiled()).exits(0).out, expected);
    piped("walk - --only Barier", tiled()).exits(2).says("did you mean `Barrier`?");

    let widest =
        |words: &str| piped(words, tiled()).exits(0).out.lines().map(str::len).max().unwrap();
    assert_eq!(widest("walk - --width 50"), 50);
    assert!(widest("walk -") > 100);
}
