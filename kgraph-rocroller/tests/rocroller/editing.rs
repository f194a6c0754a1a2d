//! Editing graphs.

use std::collections::BTreeSet;

use kgraph_core::NamedVariant;
use kgraph_core::graph::{
    Dispatch, EditError, GraphError, NodeId, Ordering, Orderings, Relation, Scope, Walker,
};
use kgraph_rocroller::control::{self, Assign, Barrier, Block, ForLoopOp, NOP};
use kgraph_rocroller::coordinates::Linear;
use kgraph_rocroller::expression::{Binary, DataFlowTag, ExprKind, Ternary};
use kgraph_rocroller::mapper::Role;
use kgraph_rocroller::{DataType, Expr, KernelEditor, KernelGraph, RegType};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::samples;

const KERNEL: NodeId = NodeId(1);
const CLEAR: NodeId = NodeId(2);
const LOOP: NodeId = NodeId(3);
const LOAD_A: NodeId = NodeId(5);
const LOAD_B: NodeId = NodeId(6);
const MULTIPLY: NodeId = NodeId(7);
const SCALE: NodeId = NodeId(9);
const STORE: NodeId = NodeId(10);

#[derive(Debug, Clone, Copy)]
enum Edit {
    Before,
    After,
    Append,
    Erase,
    Replace,
    Wrap,
    Copy,
    Sequence,
    Rewire,
    Unlink,
    EraseDimension,
}

fn edits() -> impl Strategy<Value = Vec<(Edit, [Index; 3])>> {
    use Edit::*;
    let kinds = [
        Before,
        After,
        Append,
        Erase,
        Replace,
        Wrap,
        Copy,
        Sequence,
        Rewire,
        Unlink,
        EraseDimension,
    ];
    proptest::collection::vec(
        (proptest::sample::select(kinds.to_vec()), any::<[Index; 3]>()),
        1..40,
    )
}

/// Makes an edit on nodes that the picks choose, mostly of one scope.
fn apply(editor: &mut KernelEditor<'_>, edit: Edit, picks: [Index; 3]) -> Result<(), EditError> {
    let nodes: Vec<_> = editor.nodes().map(|(id, _)| id).collect();
    let node = *picks[0].get(&nodes);
    let anywhere = *picks[1].get(&nodes);
    let siblings: Vec<_> =
        nodes.iter().copied().filter(|&other| editor.scope(other) == editor.scope(node)).collect();
    let sibling = *picks[1].get(&siblings);
    let edge = editor.incoming(node).next().unwrap_or(kgraph_core::graph::EdgeId(0));
    match edit {
        Edit::Before => editor.insert_before(node, NOP::default()).map(drop),
        Edit::After => editor.insert_after(node, Barrier::default()).map(drop),
        Edit::Append => editor.append(node, Relation::Body, NOP::default()).map(drop),
        Edit::Erase => editor.erase(node).map(drop),
        Edit::Replace => editor.replace(node, Barrier::default()).map(drop),
        Edit::Wrap => editor.wrap([node, sibling], Block::default()).map(drop),
        Edit::Copy if nodes.len() < 200 => editor.copy_after(node, anywhere).map(drop),
        Edit::Copy => Ok(()),
        Edit::Sequence => editor.sequence(node, sibling).map(drop),
        Edit::Rewire => editor.rewire(edge, sibling, *picks[2].get(&[node, anywhere])),
        Edit::Unlink => editor.unlink(edge).map(drop),
        Edit::EraseDimension => editor.erase_dimension(NodeId(picks[2].index(40) as u32)).map(drop),
    }
}

fn snapshot(
    editor: &KernelEditor<'_>,
) -> kgraph_core::graph::Program<control::Operation, control::Edge> {
    (***editor).clone()
}

proptest! {
    #[test]
    fn random_edits_keep_the_graph_sound_and_the_rest_in_order(edits in edits()) {
        let mut graph = samples::gemm();
        let mut editor = graph.edit().unwrap();
        for (edit, picks) in edits {
            let before = snapshot(&editor);
            let outcome = apply(&mut editor, edit, picks);
            let after = snapshot(&editor);
            if outcome.is_err() {
                prop_assert_eq!(&after, &before);
                prop_assert_eq!(after.next_id(), before.next_id());
            }
            for step in after.walk().unwrap() {
                prop_assert_eq!(editor.scope(step.id), Some(step.scope));
            }
            let kept: Vec<_> = before.nodes().map(|(id, _)| id).collect();
            let mut changes = Vec::new();
            let now = Orderings::new(&after).unwrap();
            Orderings::new(&before).unwrap().each_difference(&now, &kept, |_, _, old, _| changes.push(old));
            match edit {
                Edit::Rewire | Edit::Unlink => {}
                Edit::Wrap | Edit::Sequence => prop_assert!(changes.iter().all(|old| *old == Ordering::Undefined)),
                _ => prop_assert_eq!(changes, []),
            }
        }
        // Erasing a tile leaves its load with no connection, which is a warning.
        let mut findings = graph.check();
        findings.retain(|finding| !finding.is(&kgraph_rocroller::rules::MISSING_CONNECTION));
        prop_assert_eq!(findings, []);
        let reloaded: KernelGraph = kgraph_yaml::from_str(&kgraph_yaml::to_string(&graph).unwrap()).unwrap();
        prop_assert_eq!(reloaded, graph);
    }

    #[test]
    fn the_nodes_between_two_are_those_that_the_orderings_say(edits in edits(), picks in any::<[Index; 2]>()) {
        let mut graph = samples::gemm();
        let mut editor = graph.edit().unwrap();
        for (edit, picks) in edits {
            apply(&mut editor, edit, picks).ok();
        }
        let orderings = Orderings::new(&graph.control).unwrap();
        let mut nodes: Vec<_> = graph.control.nodes().map(|(id, _)| id).collect();
        let [first, second] = picks.map(|pick| *pick.get(&nodes));
        let is_before = |left, right| orderings.get(left, right) == Some(Ordering::LeftFirst);
        nodes.retain(|&node| is_before(first, node) && is_before(node, second));
        prop_assert_eq!(graph.control.between(first, second).unwrap(), nodes);
    }
}

#[test]
fn an_edit_that_would_break_the_graph_says_why() {
    let mut graph = samples::gemm();
    let mut editor = graph.edit().unwrap();
    let into_store = editor.incoming(STORE).next().unwrap();
    let body = Scope::Within(LOOP, Relation::Body);
    let top = Scope::Within(KERNEL, Relation::Body);
    assert_eq!(editor.erase(KERNEL), Err(EditError::Root(KERNEL)));
    assert_eq!(editor.erase(NodeId(99)), Err(GraphError::NoNode(NodeId(99)).into()));
    assert_eq!(editor.sequence(STORE, CLEAR), Err(EditError::Cycle(STORE, CLEAR)));
    assert_eq!(
        editor.sequence(CLEAR, LOAD_A),
        Err(EditError::OtherScope { node: LOAD_A, actual: body, wanted: top })
    );
    assert_eq!(editor.unlink(into_store), Err(EditError::Stranded(STORE)));
    assert_eq!(editor.wrap([CLEAR, SCALE], Block::default()), Err(EditError::InBetween(LOOP)));
    assert_eq!(editor.wrap([], Block::default()), Err(EditError::NothingToWrap));
    assert_eq!(editor.wrap([CLEAR], Barrier::default()), Err(EditError::NoBody("Barrier".into())));
    assert_eq!(editor.replace(LOOP, Barrier::default()), Err(EditError::NoBody("Barrier".into())));
    assert_eq!(editor.append(LOOP, Relation::Sequence, NOP::default()), Err(EditError::NoSection));
    assert_eq!(
        editor.connect(CLEAR, NodeId(999), Role::DEST),
        Err(GraphError::NoNode(NodeId(999)).into())
    );
    assert_eq!(graph, samples::gemm());
}

#[test]
fn an_edit_that_would_run_out_of_ids_changes_nothing() {
    let text = kgraph_yaml::to_string(&samples::gemm()).unwrap();
    let text = text.replacen("control:\n", &format!("control:\n  nextIndex: {}\n", u32::MAX), 1);
    let before: KernelGraph = kgraph_yaml::from_str(&text).unwrap();
    let mut graph = before.clone();
    assert_eq!(
        graph.edit().unwrap().insert_after(CLEAR, NOP::default()),
        Err(GraphError::OutOfIds.into())
    );
    assert_eq!(graph.control.add_node(NOP::default()), Err(GraphError::OutOfIds));
    assert_eq!(graph, before);
}

#[test]
fn asking_for_an_edge_as_a_node_is_no_edit() {
    let text = kgraph_yaml::to_string(&samples::gemm()).unwrap();
    let mut graph: KernelGraph = kgraph_yaml::from_str(&text).unwrap();
    let (edge, _) = graph.control.edges().next().unwrap();
    assert!(graph.control.node_mut(NodeId(edge.0)).is_none());
    assert!(graph.control.is_as_read(edge));
}

#[test]
fn a_copy_has_fresh_ids_and_the_same_connections_and_erasing_it_leaves_no_trace() {
    let mut graph = samples::gemm();
    let mut editor = graph.edit().unwrap();
    let tile = editor.coordinate(LOAD_A, &Role::of_kind("MacroTile")).unwrap();
    let copies = editor.copy_after(LOOP, LOOP).unwrap();
    let copies_of = |ids: &[NodeId]| ids.iter().map(|id| copies.of[id]).collect::<Vec<_>>();
    assert_eq!(editor.children(KERNEL, Relation::Body), [CLEAR, LOOP, copies.root, SCALE, STORE]);
    assert_eq!(
        editor.children(copies.root, Relation::Body),
        copies_of(&[LOAD_A, LOAD_B, MULTIPLY])
    );
    let users = [vec![LOAD_A, MULTIPLY], copies_of(&[LOAD_A, MULTIPLY])].concat();
    assert_eq!(editor.operations_on(tile), users.into_iter().collect());

    editor.payload_mut::<ForLoopOp>(copies.root).unwrap().loop_name = "Again".into();
    assert!(editor.payload_mut::<Assign>(copies.root).is_none());
    assert_eq!(editor.payload::<ForLoopOp>(LOOP).unwrap().loop_name, "KLoop");
    let erased = editor.erase(copies.root).unwrap();
    assert_eq!(erased.len(), 6);
    assert_eq!(erased[0].1.payload::<ForLoopOp>().unwrap().loop_name, "Again");
    let original = samples::gemm();
    assert_eq!(graph.control.walk(), original.control.walk());
    assert_eq!(graph.control.edges().count(), original.control.edges().count());
    assert_eq!(graph.mapper, original.mapper);
}

#[test]
fn the_editor_finds_and_removes_connections() {
    let mut graph = samples::gemm();
    let mut editor = graph.edit().unwrap();
    let sum = editor.coordinate(CLEAR, &Role::DEST).unwrap();
    assert_eq!(editor.operations_on(sum), BTreeSet::from([CLEAR, MULTIPLY, SCALE, STORE]));
    assert_eq!(editor.disconnect(CLEAR, &Role::DEST), Some(sum));
    assert_eq!(editor.disconnect(CLEAR, &Role::DEST), None);
    assert_eq!(editor.operations_on(sum), BTreeSet::from([MULTIPLY, SCALE, STORE]));
}

#[test]
fn a_walker_says_when_it_leaves_a_scope() {
    let graph = samples::gemm();
    let events = std::cell::RefCell::new(Vec::new());
    let mut visitor = Dispatch::new()
        .otherwise(|step| events.borrow_mut().push(step.id.to_string()))
        .on_leave(|scope| events.borrow_mut().push(format!("end of {scope}")));
    Walker::new(&graph.control).walk_node(LOOP, &mut visitor).unwrap();
    let expected = "3, 4, end of the Initialize of node 3, 5, 6, 7, end of the Body of node 3, 8, end of the Increment of node 3";
    assert_eq!(events.borrow().join(", "), expected);
}

#[test]
fn every_kind_of_expression_lends_out_the_operands_that_it_shows() {
    let mut kinds = 0;
    let mut graph = samples::kinds::graph();
    let compare = |expression: &mut Expr| {
        let Some(kind) = expression.kind_mut() else { return };
        let shown: Vec<_> = kind.operands().into_iter().cloned().collect();
        assert_eq!(
            kind.operands_mut().into_iter().map(|operand| operand.clone()).collect::<Vec<_>>(),
            shown
        );
        kinds += usize::from(!shown.is_empty());
    };
    graph.each_expression_mut(compare).unwrap();
    assert!(kinds >= 44, "{kinds}");
}

#[test]
fn a_rewrite_goes_from_the_leaves_up_and_drops_only_a_text_that_it_outdates() {
    let mut expression =
        Expr::from(ExprKind::MultiplyAdd(Ternary::new(1, ExprKind::Add(Binary::new(2, 3)), 4)));
    expression.keep_text("as read".into());
    let mut seen = Vec::new();
    assert!(!expression.rewrite(&mut |part| {
        seen.push(part.to_string());
        None
    }));
    assert_eq!(seen, ["1", "2", "3", "2 + 3", "4", "MultiplyAdd(1, 2 + 3, 4)"]);
    assert_eq!(expression.written_text(), "as read");
    assert!(expression.rewrite(&mut |part| (*part == Expr::from(3)).then(|| 9.into())));
    assert_eq!(expression.to_string(), "MultiplyAdd(1, 2 + 9, 4)");
    assert_ne!(expression.written_text(), "as read");
}

#[test]
fn a_dimension_is_not_erased_while_an_expression_reads_it() {
    let mut graph = samples::tiled::gemm().unwrap();
    let counter = NodeId(1);
    let read = |id| ExprKind::DataFlowTag(DataFlowTag::new(id, RegType::SGPR, DataType::UInt32));
    let mut editor = graph.edit().unwrap();
    let refusal =
        |editor: &mut KernelEditor<'_>, id| editor.erase_dimension(id).unwrap_err().to_string();

    assert!(refusal(&mut editor, counter).starts_with("an expression of operation #4 reads c1"));
    editor.payload_mut::<ForLoopOp>(NodeId(4)).unwrap().condition = true.into();
    assert!(refusal(&mut editor, counter).contains("operation #8"));
    let copy = editor.copy_after(NodeId(8), NodeId(8)).unwrap().of[&NodeId(8)];
    editor.erase(NodeId(8)).unwrap();
    assert!(refusal(&mut editor, counter).contains(&format!("operation #{copy}")));
    editor.replace(copy, NOP::default()).unwrap();

    // The edge c3 goes with the counter, and a dimension may read a coordinate too.
    let sized = editor.add_dimension(Linear::new(read(NodeId(3)), 1_u32)).unwrap();
    assert!(refusal(&mut editor, counter).contains(&format!("coordinate c{sized} reads c3")));
    editor.erase_dimension(sized).unwrap();
    editor.erase_dimension(counter).unwrap();
    let left: Vec<_> = graph.check().into_iter().map(|finding| finding.message).collect();
    assert_eq!(left, ["Assign #6 has no connection, so cannot tell what it accesses"]);
}
