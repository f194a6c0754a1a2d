//! A graph that cannot be analysed whole gets no all-clear.

use crate::run::piped;
use crate::{assembly, edited, samples, yaml};

fn racy() -> String {
    yaml(&samples::tiled::gemm().unwrap())
}

fn sound() -> String {
    yaml(&samples::tiled::with_second_barrier().unwrap())
}

#[test]
fn races_passes_only_a_graph_that_is_known_to_have_none() {
    assert_eq!(piped("races -", sound()).exits(0).out, "no races\n");
    piped("check - --lowered --strict", sound()).exits(0);

    let racy = racy();
    let cut_short = &racy[..racy.find("    - control: 12\n").unwrap()];
    let role = "{type: TypeAndSubDimension, id: LDS, subdimension: 0}";
    for (text, cause) in [
        (racy.replace("StoreLDSTile", "StoreLDSSwizzled"), "what StoreLDSSwizzled #12 reads"),
        (cut_short.to_owned(), "`LDS` connection, so cannot tell"),
        (racy.replace("Node.LDS", "Node.Shared"), "its LDS is Shared c24"),
        (racy.replace(role, "{type: WaveGroupBranch, id: LDS}"), "in the role `WaveGroupBranch`"),
        (edited(&sound(), "Edge.Initialize", "Edge.Prologue"), "what the edge Prologue #7 does"),
        (racy.replace("Node.StoreLDSTile", "Node.LoadTiled"), "does with the buffer c24"),
        (edited(&sound(), "type: DataFlowTag", "type: Tag"), "an expression of the kind `Tag`"),
    ] {
        assert_eq!(piped("races -", &text).exits(1).says(cause).out, "");
        let json = piped("races - --json", &text).exits(1).json();
        assert!(json["error"]["message"].as_str().unwrap().contains(cause), "{json}");
        piped("check - --lowered --strict --allow unknown-name", &text).exits(1).says(cause);
        piped("uses -", &text).exits(1).prints(cause);
        piped("uses - --json", &text).exits(1).says(cause);
    }
}

#[test]
fn the_races_that_can_be_seen_are_listed_beside_the_gaps() {
    let text = edited(&racy(), "Node.Multiply", "Node.Mystery");
    let gap = "cannot tell what Mystery #28 reads and writes";
    piped("races -", &text).exits(1).prints(gap).prints("8 races, in 2 problems");
    piped("uses - c5", &text).exits(1).says(gap);
    piped("address - 28", &text).exits(2).says("cannot tell what it reads and writes");
    piped("address - 22", &text).exits(0);
    let unknown_scope = edited(&racy(), "Node.SetCoordinate", "Node.Bind");
    piped("address - 22", unknown_scope).exits(1).prints("cannot tell what Bind #20");
}

#[test]
fn check_reports_any_access_that_lacks_its_connection() {
    let text = sound();
    let without = |operation: u32| {
        let start = text.find(&format!("    - control: {operation}\n")).unwrap();
        let length: usize = text[start..].split_inclusive('\n').take(3).map(str::len).sum();
        [&text[..start], &text[start + length..]].concat()
    };
    for (operation, missing) in [
        (22, "LoadLDSTile #22 has no `LDS` connection"),
        (60, "StoreTiled #60 has no `User` connection"),
        (10, "LoadTiled #10 has no `User` connection"),
        (58, "Multiply #58 has no `LHS.MacroTile` connection"),
        (8, "Assign #8 has no connection"),
    ] {
        piped("uses -", without(operation)).exits(1).prints(missing);
        piped("check - --strict", without(operation)).exits(1).says(missing).says("1 warning");
    }
    // A tensor has no bearing on races.
    piped("races -", without(60)).exits(0);
    piped("check - --strict", yaml(&samples::graph(30))).exits(0);
}

#[test]
fn the_reads_within_an_unknown_kind_or_key_are_found() {
    let read = "read    Assign #8, in loop #4";
    piped("uses - c1", edited(&racy(), "{type: Add,", "{type: Frobnicate,")).exits(0).prints(read);

    let tag = "{type: DataFlowTag, tag: 5, regType: SGPR, varType: {dataType: UInt32, pointerType: Value}}";
    for (from, to) in [
        ("{type: Add,", format!("{{type: Add, carry: {tag},")),
        ("{type: Add,", format!("{{type: Sum, others: [{{weighted: {tag}}}],")),
        ("- id: 8\n", format!("- id: 8\n      mask: {tag}\n")),
        ("- id: 8\n", format!("- id: 8\n      masks: !all [{tag}]\n")),
    ] {
        piped("uses - c5", edited(&racy(), from, &to)).exits(0).prints(read);
    }
}

#[test]
fn an_expression_that_names_no_coordinate_is_an_error() {
    let size = "size: {type: DataFlowTag, tag: 998, regType: SGPR, varType: {dataType: UInt32, pointerType: Value}}";
    for (from, to, message) in [
        ("tag: 1,", "tag: 999,", "ForLoopOp #4 reads c999, which does not exist"),
        ("tag: 1,", "tag: -1,", "ForLoopOp #4 reads c-1, which does not exist"),
        ("size: {is-null: true}", size, "User c7 reads c998, which does not exist"),
    ] {
        let run = piped("check -", edited(&racy(), from, to)).exits(1);
        run.says(message).says("[dangling-expression]");
    }
    let dangling = edited(&racy(), "tag: 1,", "tag: 999,");
    piped("uses -", &dangling).exits(1).prints("c999 does not exist");
    piped("address - 22", &dangling).exits(1).prints("c999 does not exist");
}

#[test]
fn order_does_not_take_what_is_unknown_for_nothing() {
    let unknown_edge =
        edited(&racy(), "- id: 13\n      type: Edge.Sequence", "- id: 13\n      type: Edge.Then");
    piped("order - 10 12", unknown_edge).exits(1).says("cannot tell what the edge Then #13 does");
    let run = piped("order - 12 22", edited(&racy(), "Node.Barrier", "Node.Fence")).exits(0);
    assert!(run.out.ends_with("#22\nCannot tell whether these are barriers: #18\n"), "{}", run.out);
}

#[test]
fn assembly_without_its_graph_does_not_pass_for_a_lowered_kernel() {
    piped("check - --strict", assembly("s_endpgm")).exits(0);
    piped("check - --strict --lowered", assembly("s_endpgm")).exits(1).says("[cannot-tell]");
}

#[test]
fn an_unknown_edge_may_make_coordinates_share_their_storage() {
    let unknown = sound().replace("Edge.DataFlow.DataFlow", "Edge.Newer");
    piped("uses -", &unknown).exits(1).prints("what the edge Newer c3 does");
    piped("races -", &unknown).exits(0);
    let at_a_buffer = sound().replace("Edge.Transform.", "Edge.Newer");
    piped("races -", at_a_buffer).exits(1).says("cannot tell what the edge NewerFlatten c27 does");
}
