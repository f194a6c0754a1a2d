//! The hypergraph, and the walker and the orderings beside naive models of rocRoller's.

use std::collections::{BTreeSet, HashMap};

use kgraph_core::NamedVariant;
use kgraph_core::graph::Relation::{self, Body, Else, Increment, Initialize, Sequence};
use kgraph_core::graph::{
    Dispatch, Flow, GraphError, Hypergraph, NodeId, OrderTable, Ordering, Orderings, Program,
    Walker,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Debug, Clone, PartialEq, NamedVariant)]
enum Node {
    Plain,
    Other,
}

type Graph = Program<Node, Relation>;

const SECTIONS: [Relation; 4] = [Initialize, Body, Else, Increment];

fn graph(nodes: u32, edges: impl IntoIterator<Item = (u32, Relation, u32)>) -> Graph {
    let mut graph = Graph::default();
    (0..nodes).for_each(|_| assert!(graph.add_node(Node::Plain).is_ok()));
    edges.into_iter().for_each(|(from, edge, to)| {
        assert!(graph.connect(edge, [NodeId(from)], [NodeId(to)]).is_ok())
    });
    graph
}

fn next(graph: &Graph, node: NodeId, relation: Relation) -> BTreeSet<NodeId> {
    graph.successors(node, |edge| *edge == relation).collect()
}

fn reach(
    graph: &Graph,
    mut nodes: BTreeSet<NodeId>,
    by: fn(&Relation) -> bool,
) -> BTreeSet<NodeId> {
    for _ in graph.nodes() {
        nodes.extend(nodes.iter().flat_map(|&node| graph.successors(node, by)).collect::<Vec<_>>());
    }
    nodes
}

/// Sweeps each scope in ascending id, again and again.
fn naive_walk(
    graph: &Graph,
    starts: BTreeSet<NodeId>,
    done: &mut Vec<NodeId>,
    visited: &mut Vec<NodeId>,
) {
    let mut pending = reach(graph, starts, |edge| *edge == Sequence);
    while !pending.is_empty() {
        for node in pending.clone() {
            if graph
                .predecessors(node, |edge| *edge == Sequence)
                .all(|before| done.contains(&before))
            {
                visited.push(node);
                SECTIONS.iter().for_each(|&section| {
                    naive_walk(graph, next(graph, node, section), done, visited)
                });
                done.push(node);
                pending.remove(&node);
            }
        }
    }
}

/// `None` if the rules conflict.
fn naive_orderings(graph: &Graph) -> Option<HashMap<(NodeId, NodeId), Ordering>> {
    let mut facts = Vec::new();
    for (node, _) in graph.nodes() {
        let sets = [Initialize, Body, Else, Increment, Sequence]
            .map(|edge| reach(graph, next(graph, node, edge), |_| true));
        for (rank, set) in sets.iter().enumerate() {
            facts.extend(set.iter().map(|&other| {
                (
                    node,
                    other,
                    if rank < 4 { Ordering::RightInBodyOfLeft } else { Ordering::LeftFirst },
                )
            }));
            facts.extend(set.iter().flat_map(|&a| {
                sets[rank + 1..].iter().flatten().map(move |&b| (a, b, Ordering::LeftFirst))
            }));
        }
    }
    let mut table = HashMap::new();
    let mut both_ways = facts
        .into_iter()
        .flat_map(|(a, b, ordering)| [((a, b), ordering), ((b, a), ordering.reversed())]);
    both_ways
        .all(|(pair, ordering)| *table.entry(pair).or_insert(ordering) == ordering)
        .then_some(table)
}

/// Nested scopes, with ids that have nothing to do with the program's order.
fn sound_graphs() -> impl Strategy<Value = Graph> {
    let choices =
        prop::collection::vec((any::<prop::sample::Index>(), 0..8_usize, any::<u32>()), 1..24);
    choices
        .prop_flat_map(|choices| {
            (Just((1..=choices.len() as u32 + 1).collect::<Vec<_>>()).prop_shuffle(), Just(choices))
        })
        .prop_map(|(ids, choices)| {
            let mut scopes = vec![(0, Sequence)];
            let mut edges = Vec::new();
            for (node, (other, kind, extra)) in (1..).zip(choices) {
                let other = other.index(node);
                let edge =
                    SECTIONS.get(kind).copied().unwrap_or(if other == 0 { Body } else { Sequence });
                scopes.push(if edge == Sequence { scopes[other] } else { (other, edge) });
                edges.push((ids[other], edge, ids[node]));
                let siblings = (1..node).filter(|&earlier| {
                    earlier != other && scopes[earlier] == scopes[node] && extra >> earlier & 1 == 1
                });
                edges.extend(siblings.map(|earlier| (ids[earlier], Sequence, ids[node])));
            }
            graph(ids.len() as u32, edges)
        })
}

fn any_graphs() -> impl Strategy<Value = Graph> {
    let edge = prop::sample::select(
        &[Initialize, Body, Body, Else, Increment, Sequence, Sequence, Sequence][..],
    );
    prop::collection::vec((1..8_u32, edge, 1..8_u32), 0..9).prop_map(|edges| graph(7, edges))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sound_graphs_are_walked_and_ordered_as_by_the_models(graph in sound_graphs()) {
        let mut visited = Vec::new();
        naive_walk(&graph, graph.roots().collect(), &mut Vec::new(), &mut visited);
        prop_assert_eq!(graph.walk().unwrap().iter().map(|step| step.id).collect::<Vec<_>>(), &visited[..]);
        let model = naive_orderings(&graph).unwrap();
        let orderings = Orderings::new(&graph).unwrap();
        for (&a, &b) in visited.iter().flat_map(|a| visited.iter().map(move |b| (a, b))) {
            let expected = model.get(&(a, b)).copied().unwrap_or(Ordering::Undefined);
            prop_assert_eq!((orderings.get(a, b), graph.order(a, b).unwrap().ordering), (Some(expected), expected));
        }
    }

    #[test]
    fn any_graph_has_a_fault_or_is_walked_whole_and_no_node_twice(graph in any_graphs()) {
        let mut visited = Vec::new();
        let mut faults = 0;
        let count = |_| {
            faults += 1;
            Ok(())
        };
        Walker::new(&graph).walk(&mut Dispatch::new().otherwise(|step| visited.push(step.id)).on_fault(count)).unwrap();
        prop_assert_eq!(visited.iter().collect::<BTreeSet<_>>().len(), visited.len());
        prop_assert!(faults > 0 || visited.len() == 7 && naive_orderings(&graph).is_some());
        prop_assert_eq!(Orderings::new(&graph).is_ok(), naive_orderings(&graph).is_some());
    }
}

#[test]
fn a_walk_can_start_anywhere_and_be_steered() {
    let graph = graph(5, [(1, Body, 2), (2, Sequence, 3), (2, Body, 4), (1, Else, 5)]);
    let mut walker = Walker::new(&graph);
    let mut steps = Vec::new();
    walker.walk_node(NodeId(2), &mut steps).unwrap();
    walker.walk(&mut steps).unwrap();
    assert_eq!(steps.iter().map(|step| step.id.0).collect::<Vec<_>>(), [2, 4, 1, 3, 5]);

    let mut seen = Vec::new();
    let steer = Dispatch::new().otherwise(|step| {
        seen.push(step.id.0);
        [Flow::Continue, Flow::Skip, Flow::Stop][step.id.0 as usize - 1]
    });
    Walker::new(&graph).walk(&mut { steer }).unwrap();
    assert_eq!(seen, [1, 2, 3]);
}

#[test]
fn edits_keep_ids_and_the_order_of_ends() {
    let mut graph = Hypergraph::<Node, Relation>::default();
    let [a, b, c] = [(); 3].map(|()| graph.add_node(Node::Plain).unwrap());
    let edge = graph.connect(Body, [c, a], [b]).unwrap();
    assert_eq!(graph.predecessors(b, |_| true).collect::<Vec<_>>(), [c, a]);
    assert_eq!(graph.connect(Body, [a, a], [b]), Err(GraphError::RepeatedEnd(a)));
    assert_eq!(graph.replace_node(a, Node::Other), Ok(Node::Plain));
    assert_eq!(graph.remove_node(c), Ok(Node::Plain));
    assert_eq!(
        (graph.inputs(edge).collect(), graph.roots().collect(), graph.leaves().collect()),
        (vec![a], vec![a], vec![b])
    );
    assert_eq!(graph.remove_node(a), Ok(Node::Other));
    assert_eq!((graph.add_node(Node::Plain), graph.edge(edge)), (Ok(NodeId(5)), None));
}

fn line_of(nodes: u32, edge: Relation) {
    let mut built = graph(nodes, (1..nodes).map(|node| (node, edge, node + 1)));
    assert!(kgraph_yaml::to_string(&built).unwrap_err().to_string().contains("OrderTable::Omit"));
    built.order_table = OrderTable::Omit;
    let graph: Graph = kgraph_yaml::from_str(&kgraph_yaml::to_string(&built).unwrap()).unwrap();
    assert_eq!((graph.walk().unwrap().len(), graph.check()), (nodes as usize, vec![]));
    assert_ne!(graph.order(NodeId(1), NodeId(nodes)).unwrap().ordering, Ordering::Undefined);
}

#[test]
fn deep_scopes_need_no_stack() {
    line_of(100_000, Body);
}

#[test]
#[ignore = "takes a minute unless it is optimized"]
fn a_chain_of_a_million_needs_no_stack() {
    line_of(1_000_000, Sequence);
}

#[test]
fn a_huge_id_costs_no_memory() {
    let text =
        "elements: [{id: 1, type: Node.Plain}, {id: 2000000000, type: Node.Other}]\nincidence: []";
    let graph: Graph = kgraph_yaml::from_str(text).unwrap();
    assert_eq!(graph.walk().unwrap()[1].id, NodeId(2_000_000_000));
    assert!(kgraph_yaml::to_string(&graph).unwrap().contains("id: 2000000000"));
}

#[test]
fn a_repeated_adjacency_key_is_refused_in_any_format() {
    let json = serde_json::to_string(&graph(2, [(1, Body, 2)])).unwrap();
    let repeated = json.replacen(r#""1":[3]"#, r#""1":[3],"1":[]"#, 1);
    assert_ne!(json, repeated);
    let refusal = serde_json::from_str::<Graph>(&repeated).unwrap_err().to_string();
    assert!(refusal.contains("repeated key `1`"), "{refusal}");
}
