use kgraph_core::NamedVariant;
use kgraph_file::{Error, Input};
use kgraph_rocroller::{Expr, KernelGraph};
use kgraph_yaml::ErrorKind;

use crate::samples;

#[test]
fn a_strict_load_suggests_the_nearest_operation() {
    let text =
        kgraph_yaml::to_string(&samples::gemm()).unwrap().replace("Node.Multiply", "Node.Mulitply");
    let input = Input::from_bytes("gemm.yaml", text.into(), Default::default()).unwrap();
    let graph = input.load::<KernelGraph>().unwrap();
    assert_eq!(graph.control.nodes().filter(|(_, node)| node.name() == "Mulitply").count(), 1);
    let Err(Error::Faulty(refusal)) = input.load_strict::<KernelGraph>() else { panic!() };
    assert_eq!(refusal.finding.message, "unknown Operation `Mulitply`; did you mean `Multiply`?");
}

#[test]
fn pitfall_13_deep_expressions_load_and_deeper_ones_are_refused() {
    let nested = |depth| {
        format!("{}{{is-null: true}}{}", "{arg: ".repeat(depth), ", type: Negate}".repeat(depth))
    };
    let expression: Expr = kgraph_yaml::from_str(&nested(290)).unwrap();
    assert_eq!(
        kgraph_yaml::from_str::<Expr>(&kgraph_yaml::to_string(&expression).unwrap()).unwrap(),
        expression
    );
    let too_deep = kgraph_yaml::from_str::<Expr>(&nested(100_000)).unwrap_err();
    assert_eq!(too_deep.kind(), ErrorKind::DepthLimit);
    assert!(too_deep.to_string().contains("raise `max_depth`"), "{too_deep}");
}
