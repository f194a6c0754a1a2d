//! The passes, on rocRoller's real dumps.

use kgraph_core::NamedVariant;
use kgraph_core::graph::{Ordering, Orderings};
use kgraph_rocm::answers::ListingOptions;
use kgraph_rocm::file::Policy;
use kgraph_rocm::rocroller::control::ForLoopOp;
use kgraph_rocm::rocroller::dataflow::Setting;
use kgraph_rocm::rocroller::expression::ExprKind;
use kgraph_rocm::rocroller::{Dialect, Expr, KernelGraph, Options};
use kgraph_samples::corpus;

use crate::{fold, unroll};

fn dump(name: &str) -> KernelGraph {
    kgraph_rocm::open(corpus("rocroller/graphs").join(format!("{name}.yamlcpp.yaml.gz"))).unwrap()
}

/// Asserts what `kgraph check --strict` does, with `--lowered` or without.
#[track_caller]
fn assert_is_clean_once_saved(graph: &KernelGraph, lowered: bool) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("after.yaml");
    kgraph_rocm::save(&path, graph).unwrap();

    let mut options = Options::default();
    options.lowered = lowered;
    let mut policy = Policy::default();
    policy.is_strict = true;
    let reader = kgraph_rocm::reader(&Dialect::builtin(), options);
    let checked = reader.check(&[path], &policy, |file| print!("{file}")).unwrap();
    assert!(policy.accepts(&checked.complete().unwrap()));
}

#[test]
#[ignore = "needs ../shared"]
fn unrolling_doubles_a_loops_work_and_keeps_the_order() {
    for (name, lowered) in
        [("gemm_f32_lds.lowered", true), ("gemm_f32_lds.stage08_Simplify", false)]
    {
        let before = dump(name);
        let is_k_loop = |node: &_| {
            NamedVariant::payload(node).is_some_and(|it: &ForLoopOp| it.loop_name == "KLoop")
        };
        let (k_loop, _) = before.control.nodes().find(|(_, node)| is_k_loop(*node)).unwrap();
        let mut after = before.clone();
        unroll::unroll_by_two(&mut after.edit().unwrap(), k_loop).unwrap();
        assert_is_clean_once_saved(&after, lowered);

        let multiplies = |graph: &KernelGraph| {
            let listing =
                graph.view().listing(&ListingOptions::default().with_from(k_loop)).unwrap();
            let found =
                listing.operations.into_iter().filter(|operation| operation.kind == "Multiply");
            found.map(|operation| operation.connections).collect::<Vec<_>>()
        };
        assert_eq!(multiplies(&before).len(), 32);
        assert_eq!(multiplies(&after), [multiplies(&before), multiplies(&before)].concat());

        let kept: Vec<_> = before.control.nodes().map(|(id, _)| id).collect();
        let now = Orderings::new(&after.control).unwrap();
        let changed = |left, right, old: Ordering, new: Ordering| {
            panic!("{left} and {right}: {old:?} to {new:?}")
        };
        Orderings::new(&before.control).unwrap().each_difference(&now, &kept, changed);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn folding_shortens_expressions_and_keeps_every_address() {
    // rocRoller has folded what it could. Once the sizes are known, there is more.
    let mut before = dump("gemm_f32_streamk.lowered");
    let mut known_size = |part: &Expr| {
        matches!(part.kind()?, ExprKind::CommandArgument(_)).then(|| Expr::from(1024_u32))
    };
    before.each_expression_mut(|expression| _ = expression.rewrite(&mut known_size)).unwrap();
    let mut after = before.clone();
    assert!(fold::fold_constants(&mut after).unwrap() > 0);
    assert_eq!(fold::fold_constants(&mut after.clone()), Ok(0));
    assert_is_clean_once_saved(&after, true);

    let addresses = |graph: &KernelGraph| {
        let view = graph.view();
        let none: [Setting; 0] = [];
        view.sites().filter_map(|site| view.address(site.id, &none).ok()).collect::<Vec<_>>()
    };
    assert!(addresses(&before).len() > 100);
    assert_eq!(addresses(&after), addresses(&before));
}
