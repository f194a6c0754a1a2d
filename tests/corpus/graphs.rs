use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use kgraph_core::graph::{NodeId, OrderTable, Ordering, Orderings, Walker};
use kgraph_core::{EnumCase, Value};
use kgraph_rocm::open_strict;
use kgraph_rocm::rocroller::{Expr, Generation, KernelGraph};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::run::kgraph;
use crate::{corpus, expected, files, is_large, judged, name, text};

fn graphs() -> Vec<PathBuf> {
    files(&["rocroller/graphs", "rocroller/synthetic2026"], ".yaml", 73)
}

/// Compares the commands' answers about a graph, or an assembly file's, with rocRoller's.
pub(crate) fn assert_as_expected(file: &Path, info: &Json, expected: &Json) {
    for key in ["control", "coordinates", "connections"] {
        assert_eq!(info[key], expected[key], "{file:?}");
    }
    let graph: KernelGraph = open_strict(file).unwrap();
    let walk = kgraph("walk --json", &[&file]).exits(0).json();
    assert_eq!(
        walk.as_array().unwrap().iter().map(|step| step["id"].clone()).collect::<Json>(),
        expected["walk"],
        "{file:?}"
    );
    for (start, ids) in expected["walkFromLoop"].as_object().unwrap() {
        let mut steps = Vec::new();
        Walker::new(&graph.control).walk_node(NodeId(start.parse().unwrap()), &mut steps).unwrap();
        assert_eq!(json!(steps.iter().map(|step| step.id).collect::<Vec<_>>()), *ids, "{file:?}");
    }
    let orderings = Orderings::new(&graph.control).unwrap();
    for name in Ordering::NAMES.iter().filter(|name| **name != "Undefined") {
        let pairs = expected["orderPairs"][name].as_u64().unwrap_or(0);
        assert_eq!(orderings.count(Ordering::from_name(name).unwrap()) as u64, pairs, "{file:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn counts_walks_and_order_pairs_are_rocrollers() {
    for file in graphs() {
        assert_as_expected(
            &file,
            &kgraph("info --json", &[&file]).exits(0).json(),
            &expected(&file),
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn only_faulty_graphs_fail_the_check() {
    for file in graphs() {
        match name(&file).split('.').next() {
            Some("empty" | "two_roots") => kgraph("check", &[&file])
                .exits(1)
                .says("needs one root")
                .says("1 error, 0 warnings"),
            // Its loads and stores were built with no connections.
            Some("all_kinds") => {
                kgraph("check --strict --allow missing-connection", &[&file]).exits(0)
            }
            _ => kgraph("check", &[&file]).exits(0).says("0 errors, 0 warnings"),
        };
    }
    for file in files(&["rocroller/broken"], ".yaml", 20) {
        let fault = if name(&file).contains("cycle") || name(&file).contains("loop") {
            "has a cycle"
        } else {
            "crosses scopes"
        };
        kgraph("check", &[&file]).exits(1).says(fault);
        kgraph("walk", &[&file]).exits(1).says(fault);
    }
}

/// A dump without its `orderTable`, and that table as sets.
fn split_table(text: &str) -> (String, BTreeMap<String, BTreeMap<u32, BTreeSet<u32>>>) {
    let start = text.find("  orderTable:").unwrap();
    let end = text.find("\ncoordinates:").unwrap();
    let table: BTreeMap<String, _> = serde_yaml::from_str(&text[start..end]).unwrap();
    ([&text[..start], &text[end..]].concat(), table.into_values().next().unwrap())
}

#[test]
#[ignore = "needs ../shared"]
fn saving_keeps_the_data_the_key_order_and_the_style() {
    let mut invalid = 0;
    for file in graphs() {
        let saved = kgraph("convert --reformat", &[&file]).exits(0).out;
        let mut original = split_table(&text(&file));
        let mut digits = 17;
        if serde_yaml::from_str::<serde::de::IgnoredAny>(&original.0).is_err() {
            original =
                split_table(&text(&file.with_file_name(name(&file).replace("llvm", "yamlcpp"))));
            digits = 6;
            invalid += 1;
        }
        let mut ours = split_table(&saved);
        if file.parent().unwrap().ends_with("synthetic2026") {
            ours.1.remove("RightFirst");
        }
        assert!(ours.1 == original.1, "{file:?}");
        assert!(judged(&ours.0, digits) == judged(&original.0, digits), "{file:?}");
        let flow_maps = |text: &str| text.matches('{').count();
        assert!(
            name(&file).contains("llvm") || flow_maps(&ours.0) == flow_maps(&original.0),
            "{file:?}"
        );
        assert!(
            kgraph_yaml::to_string(&kgraph_yaml::from_str::<KernelGraph>(&saved).unwrap()).unwrap()
                == saved
        );
    }
    assert_eq!(invalid, 3);
}

#[test]
#[ignore = "needs ../shared"]
fn the_types_round_trip_through_other_formats() {
    for file in graphs().into_iter().filter(|file| !is_large(file)) {
        let graph: KernelGraph = kgraph_yaml::from_str(&text(&file)).unwrap();
        assert!(
            serde_yaml::from_str::<KernelGraph>(&serde_yaml::to_string(&graph).unwrap()).unwrap()
                == graph
        );
        assert!(
            serde_json::from_str::<KernelGraph>(&serde_json::to_string(&graph).unwrap()).unwrap()
                == graph
        );
        assert!(
            rmp_serde::from_slice::<KernelGraph>(&rmp_serde::to_vec(&graph).unwrap()).unwrap()
                == graph
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn texts_are_regenerated_but_for_comments() {
    let mut same = 0;
    let mut commented = 0;
    for file in files(&["rocroller/graphs"], "yamlcpp", 35) {
        let graph: Value = kgraph_yaml::from_str(&split_table(&text(&file)).0).unwrap();
        for element in graph["control"]["elements"].as_sequence().unwrap() {
            for key in ["value", "condition", "size", "expression"]
                .into_iter()
                .filter(|key| element.get(key).is_some())
            {
                let mut expression = Expr::deserialize(&element[key]).unwrap();
                let stored = element[&*format!("{key}Str")].to_string();
                if stored.contains('{') {
                    expression.keep_text(stored);
                    assert!(expression.stored_text_matches());
                    commented += 1;
                } else {
                    assert_eq!(expression.text().unwrap(), stored);
                    same += 1;
                }
            }
        }
    }
    assert_eq!((same, commented), (2819, 4));
}

#[test]
#[ignore = "needs ../shared"]
fn the_back_ends_do_not_differ_and_the_stages_do() {
    for file in
        files(&["rocroller/graphs", "rocroller/commands", "rocroller/assembly"], ".yamlcpp", 49)
    {
        let twin = files(
            &[file.parent().unwrap().to_str().unwrap()],
            &format!("{}.llvm", name(&file).split(".yamlcpp").next().unwrap()),
            1,
        );
        kgraph("diff", &[&file, &twin[0]]).exits(0);
    }
    let stages: Vec<_> = files(&["rocroller/graphs"], "stage0", 12)
        .into_iter()
        .filter(|file| name(file).contains("yamlcpp"))
        .collect();
    for pair in stages.windows(2) {
        let summary =
            &kgraph("diff --json", &[&pair[0], &pair[1]]).exits(1).json()["summary"]["control"];
        let size = |file| {
            ["nodes", "edges"]
                .map(|key| expected(file)["control"][key].as_i64().unwrap())
                .iter()
                .sum::<i64>()
        };
        assert!(summary.as_object().is_some_and(|actions| !actions.is_empty()));
        let count = |action: &str| summary[action].as_i64().unwrap_or(0);
        assert_eq!(count("added") - count("removed"), size(&pair[1]) - size(&pair[0]));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_rules_of_lowered_graphs_tell_the_stages_apart() {
    let check = |stage| {
        kgraph(
            "check --lowered",
            &[&corpus(&format!("rocroller/graphs/gemm_f32_plain.{stage}.yamlcpp.yaml"))],
        )
        .exits(0)
    };
    check("translated").says("[macro-tile-edge]");
    check("lowered").says("0 errors, 0 warnings");
}

#[test]
#[ignore = "needs ../shared"]
fn dumps_convert_to_the_other_generation_and_back() {
    let saved = |graph: &KernelGraph| kgraph_yaml::to_string(graph).unwrap();
    for file in files(&["rocroller/synthetic2026"], ".yaml", 3) {
        let stem = name(&file).trim_end_matches(".yaml");
        let stage = if stem.starts_with("gemm") { "translated" } else { "hand" };
        let real = corpus(&format!("rocroller/graphs/{stem}.{stage}.yamlcpp.yaml"));
        let old: KernelGraph = open_strict(real).unwrap();
        let new: KernelGraph = open_strict(&file).unwrap();
        assert_eq!((old.generation(), new.generation()), (Generation::Of2025, Generation::Of2026));
        for (from, to) in [(&old, &new), (&new, &old)] {
            let mut converted = from.clone();
            converted.set_generation(to.generation()).unwrap();
            assert!(saved(&converted) == saved(to), "{stem} to {}", to.generation());
        }
    }
    let mut lowered: KernelGraph =
        open_strict(corpus("rocroller/graphs/gemm_f32_plain.lowered.yamlcpp.yaml")).unwrap();
    let refusal = lowered.set_generation(Generation::Of2026).unwrap_err();
    assert_eq!(
        refusal.findings[0].message,
        "rocRoller of 2026 cannot read the kind `ComputeIndex`"
    );
}

#[test]
#[ignore = "needs ../shared"]
fn choosing_the_generation_that_a_dump_has_changes_nothing() {
    for file in files(&["rocroller/graphs"], "yamlcpp", 35).iter().filter(|file| !is_large(file)) {
        let mut graph: KernelGraph = kgraph_rocm::open(file).unwrap();
        graph.control.order_table = OrderTable::Omit;
        let before = kgraph_yaml::to_string(&graph).unwrap();
        graph.set_generation(Generation::Of2025).unwrap();
        assert!(kgraph_yaml::to_string(&graph).unwrap() == before, "{file:?}");
    }
}
