//! The two products side by side.

use std::collections::HashSet;

use kgraph_core::NamedVariant;
use kgraph_rocm::file::{Format, Limits};
use kgraph_rocm::rocroller::{Expr, KernelGraph};
use kgraph_rocm::rules;
use kgraph_rocm::tensile::logic::Optional;

#[test]
fn each_rule_has_one_entry() {
    let mut names = HashSet::new();
    for rule in rules::all() {
        assert!(names.insert(rule.name), "{}", rule.name);
        assert!(rule.meaning.ends_with('.') && rule.remedy.ends_with('.'), "{}", rule.name);
    }
}

#[test]
fn expressions_are_found_in_an_optional() {
    #[derive(NamedVariant)]
    enum Waiting {
        Sleep { cycles: Optional<Expr> },
    }

    let mut graph = KernelGraph::<Waiting>::default();
    graph.control.add_node(Waiting::Sleep { cycles: Optional::Given(8_u32.into()) }).unwrap();
    graph.each_expression_mut(|expression| *expression = 9_u32.into()).unwrap();
    let mut found = Vec::new();
    graph.each_expression(|expression, path| found.push(format!("{path}: {expression}"))).unwrap();
    assert_eq!(found, ["control.elements[0].cycles: 9"]);
}

#[test]
fn documents_are_written_as_serde_json_and_rmp_serde_write_them() {
    fn compare(document: &impl serde::Serialize) {
        let encode = |format: Format| format.encode(document, Limits::default()).unwrap();
        assert_eq!(encode(Format::MessagePack), rmp_serde::to_vec_named(document).unwrap());
        assert_eq!(
            String::from_utf8(encode(Format::Json)).unwrap(),
            serde_json::to_string(document).unwrap() + "\n"
        );
    }
    compare(&kgraph_samples::kinds::graph());
    compare(&kgraph_samples::library(3, 20));
}
