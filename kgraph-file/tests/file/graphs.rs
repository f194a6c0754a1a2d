//! The hypergraphs within any document.

use std::sync::Arc;

use kgraph_core::graph::Hypergraph;
use kgraph_core::{Mapping, Value};
use kgraph_file::{Conversion, Format, Input, Limits, Passes, Plain, Source};

#[derive(Debug, Mapping)]
struct Module {
    functions: Vec<Function>,
}

#[derive(Debug, Mapping)]
#[kgraph(validate = Self::has_a_name)]
struct Function {
    name: String,
    body: Hypergraph<Step, After>,
}

impl Function {
    fn has_a_name(&mut self) -> Result<(), &'static str> {
        if self.name.is_empty() { Err("it has no name") } else { Ok(()) }
    }
}

#[derive(Debug, Mapping)]
struct Step {
    cost: u8,
}

#[derive(Debug, Mapping)]
struct After {}

const NODES: &str = "{id: 1, type: Node, cost: 1}, {id: 2, type: Node, cost: 2}";
const ENDS: &str = "{src: 1, dst: 3, edgeOrder: 0}, {src: 3, dst: 2, edgeOrder: 0}";

fn module(name: &str, elements: &str, incidence: &str) -> Source {
    let text = format!(
        "functions: [{{name: {name}, body: {{elements: [{elements}], incidence: [{incidence}]}}}}]"
    );
    let input = Input::from_bytes("a.yaml", text.into(), Limits::default()).unwrap();
    Source::new(&input, Arc::new(Plain::<Module>::default()))
}

fn joined() -> Source {
    module("f", &format!("{NODES}, {{id: 3, type: Edge}}"), ENDS)
}

#[test]
fn a_removed_edge_is_one_change_wherever_its_graph_is() {
    let diff = joined().diff(&module("g", NODES, "")).unwrap();
    let expected = "\
functions[0].body: 1 removed
  -1 Edge
document: 1 changed

functions[0].body
  - Edge #3: #1 -> #2

document
  ~ functions[0].name
      f  =>  g
";
    assert_eq!(diff.to_string(), expected);
    let path: Value = kgraph_yaml::from_str("[functions, 0, body, elements, 2]").unwrap();
    assert_eq!(kgraph_core::to_value(&diff).unwrap()["changes"][0]["path"], path);
}

#[test]
fn the_order_of_the_elements_is_no_change() {
    let reordered = module("f", &format!("{{id: 3, type: Edge}}, {NODES}"), ENDS);
    assert!(joined().diff(&reordered).unwrap().is_equal());
}

#[test]
fn each_graph_is_counted_and_drawn() {
    let summary = joined().summary().unwrap();
    assert_eq!(summary.value()["graphs"]["functions[0].body"]["nodes"], 2);
    assert_eq!(summary.value()["lists"]["functions"], 1);
    let dot = Plain::<Module>::draw(joined().input()).unwrap().to_string();
    assert!(dot.contains("functions[0].body") && dot.contains("cost=2"), "{dot}");
}

#[test]
fn a_pass_that_leaves_a_fault_is_named() {
    let mut passes = Passes::<Module>::default();
    passes.add("strip", |module| {
        module.functions.first_mut().map(|it| it.name.clear()).ok_or("empty")
    });
    let source = joined();
    let Err(error) = passes.run(&["strip".into()], &source, Conversion::to(Format::Json)) else {
        panic!("the result was accepted")
    };
    assert_eq!(
        error.to_string(),
        "the pass `strip` failed: its result is faulty: functions[0]: it has no name"
    );
}
