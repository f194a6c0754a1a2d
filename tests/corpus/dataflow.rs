//! Accesses, races and addresses, against rocRoller's tracer and evaluator and the reference's rule.

use std::collections::BTreeSet;
use std::path::PathBuf;

use kgraph_core::NamedVariant;
use kgraph_core::graph::{NodeId, OrderTable};
use kgraph_rocm::rocroller::control::NOP;
use kgraph_rocm::rocroller::dataflow::{Race, Setting};
use kgraph_rocm::rocroller::{Effect, KernelGraph};
use serde_json::{Value as Json, json};

use crate::run::kgraph;
use crate::{corpus, files, name};

/// Each dump, with what is expected of it.
fn dumps() -> impl Iterator<Item = (PathBuf, Json)> {
    files(&["dataflow"], ".expected.json", 17).into_iter().map(|file| {
        let plain =
            corpus("rocroller/graphs").join(name(&file).replace("expected.json", "yamlcpp.yaml"));
        let dump = if plain.exists() { plain } else { plain.with_added_extension("gz") };
        (dump, serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap())
    })
}

fn dump(name: &str) -> PathBuf {
    corpus("rocroller/graphs").join(format!("{name}.yamlcpp.yaml.gz"))
}

fn rows(objects: &Json, keys: &[&str]) -> Vec<Json> {
    let row = |object: &Json| keys.iter().map(|key| object[key].clone()).collect();
    objects.as_array().unwrap().iter().map(row).collect()
}

fn ids(list: &Json) -> Vec<NodeId> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn traced_accesses_are_the_tracers() {
    for (file, expected) in dumps() {
        let uses = kgraph("uses --json", &[&file]).exits(0).json();
        let traced: Json =
            uses.as_array().unwrap().iter().filter(|it| it["traced"] == true).cloned().collect();
        let set = |rows: &[Json]| rows.iter().map(Json::to_string).collect::<BTreeSet<_>>();
        let found = rows(&traced, &["operation", "coordinate", "access"]);
        assert_eq!(set(&found), set(expected["accesses"].as_array().unwrap()), "{file:?}");
        assert_eq!(set(&found).len(), found.len(), "{file:?}");
    }
}

/// Each untraced access is of a kind that the reference lists as omitted.
#[test]
#[ignore = "needs ../shared"]
fn other_accesses_are_those_that_the_tracer_omits() {
    let mut seen = BTreeSet::new();
    for (file, expected) in dumps() {
        let graph: KernelGraph = kgraph_rocm::open(&file).unwrap();
        let in_headers = ids(&expected["untracedOperations"]);
        let uses = graph.view().uses(None).unwrap();
        assert_eq!(uses.gaps.findings, []);
        for access in uses.accesses.iter().filter(|access| !access.traced) {
            let coordinate = graph.coordinates.kind(access.coordinate).unwrap();
            let is_register = ["Offset", "Stride", "Buffer"].contains(&&*coordinate);
            let reason = match (&*access.kind, access.effect) {
                _ if in_headers.contains(&access.operation) => "a loop's header",
                ("Exchange", Effect::Write) => "an exchange",
                ("TensorContraction", _) => "a contraction",
                ("SetCoordinate", Effect::Bind) => "a binding",
                ("Deallocate", Effect::Free) => "a deallocation",
                ("ComputeIndex", Effect::Write) if is_register => "an address being made",
                (_, Effect::Read) if is_register => "an address being used",
                (kind, Effect::Read)
                    if coordinate == "User"
                        && kind.starts_with("Load")
                        && kind != "LoadLDSTile" =>
                {
                    "a load"
                }
                (kind, Effect::Write) if coordinate == "User" && kind.starts_with("Store") => {
                    "a store"
                }
                _ => panic!("{file:?}: {access:?}"),
            };
            seen.insert(reason);
        }
    }
    assert_eq!(seen.len(), 9, "{seen:?}");
}

fn races_without(graph: &KernelGraph, barriers: &[NodeId]) -> Vec<Race> {
    let mut graph = graph.clone();
    for &barrier in barriers {
        assert_eq!(graph.control.replace_node(barrier, NOP::default()).unwrap().name(), "Barrier");
    }
    graph.view().races(OrderTable::NODE_LIMIT).unwrap().races
}

#[test]
#[ignore = "needs ../shared"]
fn races_are_the_references_with_all_barriers_with_none_and_without_each() {
    for (file, expected) in dumps() {
        let findings = expected["findings"].as_array().unwrap();
        let printed =
            kgraph("races --json", &[&file]).exits(i32::from(!findings.is_empty())).json();
        assert_eq!(
            rows(&printed, &["kind", "buffer", "first", "second", "loop"]),
            *findings,
            "{file:?}"
        );

        let graph: KernelGraph = kgraph_rocm::open(&file).unwrap();
        let barriers = ids(&expected["barriers"]);
        assert_eq!(
            json!(races_without(&graph, &barriers).len()),
            expected["findingsWithoutBarriers"],
            "{file:?}"
        );
        let unchanged = races_without(&graph, &[]);
        let is_needed = |barrier: &NodeId| {
            races_without(&graph, &[*barrier]).iter().any(|race| !unchanged.contains(race))
        };
        let needed: Vec<_> = barriers.iter().copied().filter(is_needed).collect();
        assert_eq!(needed, ids(&expected["neededBarriers"]), "{file:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn many_races_read_as_few_problems() {
    let direct = dump("gemm_f32_direct2lds.lowered");
    kgraph("races", &[&direct])
        .exits(1)
        .prints("64 races, in 2 problems")
        .prints("LoadTileDirect2LDS #540, in the next pass of loop #37, may overwrite LDS c13")
        .prints("A barrier would help in loop #37");
    kgraph("check --lowered", &[&direct]).exits(0).says("2 warnings").says("[race]");
    kgraph("races", &[&dump("gemm_fp4_prefetch_d2l.lowered")])
        .exits(1)
        .prints("barrier #6471: in no order with #6865");

    kgraph("check --lowered", &[&corpus("faults/store_unordered.json.gz")])
        .exits(0)
        .says("StoreLDSTile #6 writes LDS c14 and LoadLDSTile #51 reads it, in no order")
        .says("1 warning");
}

fn settings(sample: &Json) -> Vec<Setting> {
    let of = |key: &str, mark: &str| {
        let setting =
            |(name, value): (&String, &Json)| format!("{mark}{name}={value}").parse().unwrap();
        sample[key].as_object().unwrap().iter().map(setting).collect::<Vec<Setting>>()
    };
    [of("coordinates", "c"), of("arguments", "")].concat()
}

#[test]
#[ignore = "needs ../shared"]
fn every_sample_has_rocrollers_offset() {
    let mut samples = 0;
    for (file, expected) in dumps() {
        let graph: KernelGraph = kgraph_rocm::open(&file).unwrap();
        let view = graph.view();
        for sample in expected["addresses"].as_array().unwrap() {
            let address = |settings: &[Setting]| {
                let operation: NodeId =
                    serde_json::from_value(sample["operation"].clone()).unwrap();
                let addresses = view
                    .address(operation, settings)
                    .unwrap_or_else(|why| panic!("{file:?}: {why}"));
                addresses
                    .targets
                    .into_iter()
                    .find(|it| json!(it.target) == sample["target"])
                    .unwrap()
            };
            let settings = settings(sample);
            assert_eq!(json!(address(&settings).offset), sample["offset"], "{file:?}: {sample}");

            // Values that are given are worked out exactly, so this is what tests the simplifying.
            let formula = address(&[]);
            let value_of = |shown: &str| {
                let (name, _) = formula.shown.iter().find(|(_, own)| *own == shown).unwrap();
                settings
                    .iter()
                    .find(|setting| setting.name == *name)
                    .unwrap_or_else(|| panic!("{name}: {sample}"))
                    .value
            };
            let value = crate::samples::arithmetic::evaluate(&formula.expression, &value_of);
            assert_eq!(json!(value), sample["offset"], "{file:?}: {}", formula.expression);
            samples += 1;
        }
    }
    assert_eq!(samples, 466);
}

#[test]
#[ignore = "needs ../shared"]
fn a_graph_that_is_not_lowered_has_no_addresses() {
    let translated = corpus("rocroller/graphs/gemm_fp8_scaled.translated.yamlcpp.yaml");
    kgraph("address", &[&translated, &"2"]).exits(2).says("not lowered enough");
}

#[test]
#[ignore = "needs ../shared"]
fn a_diff_of_two_stages_leads_with_kinds_and_order() {
    let early = dump("gemm_f32_lds.stage09_ConstantPropagation");
    kgraph("diff", &[&early, &dump("gemm_f32_lds.lowered")])
        .exits(1)
        .prints("+8 Barrier")
        .prints("operations that both have");
}
