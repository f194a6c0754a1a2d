//! What is built or edited is written so that the rocRoller of its generation loads it.

use kgraph_core::description::{Description, Field, Payload, Role, Shape};
use kgraph_core::graph::NodeId;
use kgraph_core::{Describe, NamedVariant, Nullable, Value, from_value, to_value};
use kgraph_file::{Document, Input, Limits};
use kgraph_rocroller::Generation::{Of2025, Of2026};
use kgraph_rocroller::command::{self, DataFlow, SubTileTranspose, Tag, Tensor};
use kgraph_rocroller::control::{
    Assign, ComputeIndex, LoadTiled, LoadTiledTDMToLDS, Multiply, Operation, TensorContraction,
};
use kgraph_rocroller::coordinates::{LDS, MacroTile, WaveTile};
use kgraph_rocroller::expression::{Cast, ExprKind};
use kgraph_rocroller::kernel::{Argument, Kernel, Metadata};
use kgraph_rocroller::{
    Command, DataType, Expr, Generation, KernelGraph, Literal, PointerType, RegType, VarType,
};
use kgraph_samples::check::findings;
use kgraph_samples::kinds::{self, keys};
use kgraph_samples::replaced;
use serde::Serialize;

use crate::samples;

const FLAGS: &str = "      isTransposedTile: false\n      isDirect2LDS: false\n";

/// The ids of the sample graph's two loads.
const LOADS: [NodeId; 2] = [NodeId(5), NodeId(6)];

fn yaml(document: &impl Serialize) -> String {
    kgraph_yaml::to_string(document).unwrap()
}

fn load<T: Document>(text: &str) -> T {
    kgraph_yaml::from_str(text).unwrap()
}

fn dump(generation: Generation) -> String {
    let mut graph = samples::gemm();
    graph.set_generation(generation).unwrap();
    yaml(&graph)
}

/// The keys of the last element of the control graph.
fn last_keys(graph: &impl Serialize) -> Vec<String> {
    keys(to_value(graph).unwrap()["control"]["elements"].as_sequence().unwrap().last().unwrap())
}

fn refusal<T: Serialize>(
    mut document: T,
    set_generation: fn(&mut T, Generation) -> Result<(), kgraph_rocroller::GenerationError>,
    generation: Generation,
) -> String {
    let before = yaml(&document);
    let refusal = set_generation(&mut document, generation).unwrap_err().to_string();
    assert_eq!(yaml(&document), before);
    refusal
}

#[test]
fn no_kind_lacks_a_key_or_has_a_name_that_its_generation_throws_on() {
    let is_of_reading =
        |rule: &&str| ["missing-key", "unreadable-name", "generation"].contains(rule);
    for sample in kinds::all() {
        let mut generations = 0;
        for (generation, other) in [(Of2025, Of2026), (Of2026, Of2025)] {
            let added = sample.written(generation, None).unwrap();
            let mut rules: Vec<_> = added.findings.iter().map(|finding| finding.rule).collect();
            rules.retain(is_of_reading);
            let Ok(converted) = sample.written(other, Some(generation)) else {
                assert_eq!(rules, ["generation"], "{sample:?}");
                continue;
            };
            generations += 1;
            assert_eq!(keys(&added.mapping), keys(&converted.mapping), "{sample:?}");

            let input = Input::from_bytes("a.yaml", added.text.into(), Limits::default()).unwrap();
            let reader = samples::check::reader();
            let stored = reader.source(input).unwrap().check();
            rules.extend(stored.iter().map(|found| found.finding.rule).filter(is_of_reading));
            // rocRoller writes this kind of expression, and has no reader for it.
            let is_unreadable = sample.names() == ("expression", "WaveTile");
            let expected: &[&str] = if is_unreadable { &["unreadable-name"; 2] } else { &[] };
            assert_eq!(rules, expected, "{sample:?}");
        }
        assert_ne!(generations, 0, "{sample:?}");
    }
}

#[test]
fn defaults_are_upstreams() {
    let text = |value: Value| value.to_string().replace("{is-null: true}", "null");
    assert_eq!(text(to_value(Multiply::default()).unwrap()), "{scaleA: None, scaleB: None}");
    assert_eq!(
        text(to_value(MacroTile::default()).unwrap()),
        "{size: null, stride: null, rank: 0, memoryType: None, layoutType: None, sizes: [], subTileSizes: []}"
    );
    assert_eq!(to_value(WaveTile::default()).unwrap()["layout"], "None");
    let contraction = to_value(TensorContraction::default()).unwrap();
    assert_eq!(contraction["scaleModeA"], "None");
    assert_eq!(contraction["accType"]["dataType"], "Float");
    assert_eq!(Assign::default().value_count, 1);
    // A null expression has no type, whatever the defaults of the types are.
    assert_eq!(Expr::default().result_type().unwrap().reg_type, RegType::Unset);
}

/// Each key whose enum has a spelling for "unset", with that spelling.
fn unset_spellings(
    description: Description,
    key: &'static str,
    seen: &mut Vec<&'static str>,
    found: &mut Vec<(&'static str, &'static str)>,
) {
    if let Shape::Cases { cases, .. } = description.shape {
        let is_unset = |name: &&str| ["Invalid", "INVALID", "Count"].contains(name);
        let names = cases.iter().map(|case| case.name).filter(is_unset);
        return found.extend(names.map(|name| (key, name)));
    }
    if !description.rust_type.is_empty() && seen.contains(&description.rust_type) {
        return;
    }
    seen.push(description.rust_type);
    let mut parts = Vec::new();
    let keyed = |field: &Field| (field.value, field.key);
    match description.shape {
        Shape::Struct(fields) => parts.extend(fields.iter().map(keyed)),
        Shape::OneOf(links) | Shape::Tuple(links) => {
            parts.extend(links.iter().map(|&it| (it, key)))
        }
        Shape::List { item: inner, .. } | Shape::Nullable(inner) => parts.push((inner, key)),
        Shape::Variants { variants, .. } => {
            for variant in variants {
                match variant.payload {
                    Payload::Fields(fields) => parts.extend(fields.iter().map(keyed)),
                    Payload::Mapping(inner) | Payload::WithTail(inner) => parts.push((inner, key)),
                    _ => {}
                }
            }
        }
        _ => {}
    }
    for (link, key) in parts {
        unset_spellings(link(), key, seen, found);
    }
}

#[test]
fn every_unset_name_is_warned_of() {
    fn set_first(value: &mut Value, key: &str, name: &str) -> bool {
        match value {
            Value::Mapping(map) if map.get(key).is_some_and(|old| old.as_str().is_some()) => {
                map.insert(key.into(), name.into()).is_some()
            }
            Value::Mapping(map) => map.iter_mut().any(|(_, member)| set_first(member, key, name)),
            Value::Sequence(items) => items.iter_mut().any(|item| set_first(item, key, name)),
            _ => false,
        }
    }

    let mut spellings = Vec::new();
    unset_spellings(<Metadata>::describe(), "", &mut Vec::new(), &mut spellings);
    spellings.sort_unstable();
    spellings.dedup();
    assert_eq!(spellings.len(), 15, "{spellings:?}");
    let documents: Vec<Value> = kinds::all()
        .iter()
        .map(|sample| load(&sample.written(Of2026, None).unwrap().text))
        .collect();
    for (key, name) in spellings {
        let mut changed = documents.iter().cloned();
        let document = changed.find_map(|mut it| set_first(&mut it, key, name).then_some(it));
        let findings = match document.unwrap() {
            graph if graph.get("control").is_some() => {
                from_value::<KernelGraph>(graph).unwrap().check()
            }
            command => from_value::<Command>(command).unwrap().check(),
        };
        let message = format!("rocRoller cannot read `{key}: {name}`");
        assert!(findings.iter().any(|it| it.message == message && !it.is_error()), "{message}");
    }
}

#[test]
fn a_name_is_warned_of_where_it_is_an_enums_and_once() {
    let text = replaced(&dump(Of2026), "loopName: KLoop", "loopName: Count");
    assert_eq!(findings("graph", &text), [""; 0]);
    assert_eq!(
        findings("graph", &replaced(&text, "memoryType: WAVE", "memoryType: INVALID")),
        ["warning unreadable-name: coordinates.elements[1].memoryType: \
          rocRoller cannot read `memoryType: INVALID` (and 2 more)"]
    );
    assert_eq!(
        findings("expression", "{type: Convert, arg: {is-null: true}, dataType: invalid}"),
        ["warning unreadable-name: dataType: rocRoller cannot read `dataType: Invalid`"]
    );
}

#[test]
fn what_is_added_to_a_dump_gets_its_flags() {
    let mut graph: KernelGraph = load(&dump(Of2025));
    assert_eq!(graph.generation(), Of2025);
    graph.control.replace_node(NodeId(2), LoadTiled::new(DataType::Half)).unwrap();
    for role in ["User", "MacroTile"].map(kgraph_rocroller::mapper::Role::of_kind) {
        let coordinate = graph.edit().unwrap().coordinate(LOADS[0], &role).unwrap();
        graph.mapper.connect(NodeId(2), coordinate, role);
    }
    *graph.control.node_mut(LOADS[0]).unwrap() = LoadTiled::new(DataType::Float).into();
    graph.coordinates.add_node(LDS::default()).unwrap();
    let text = yaml(&graph);
    assert_eq!(text.matches(FLAGS).count(), 3);
    assert_eq!(text.matches("isDirect2LDS: false").count(), 4);
    assert_eq!(findings("graph", &text), [""; 0]);
    assert_eq!(load::<KernelGraph>(&text), graph);

    let mut newer: KernelGraph = load(&dump(Of2026));
    newer.control.add_node(graph.control.node(LOADS[1]).unwrap().clone()).unwrap();
    assert_eq!(last_keys(&newer), ["varType"]);
}

#[test]
fn a_dump_from_between_the_generations_keeps_its_form_and_passes_it_on() {
    let list_without_flags = replaced(&dump(Of2025), FLAGS, "");
    let typed = "Node.LoadTiled\n      varType: {dataType: Half, pointerType: Value}\n";
    let maps_with_flags = replaced(&dump(Of2026), typed, &format!("{typed}{FLAGS}"));
    for (text, keys) in [(list_without_flags, 1), (maps_with_flags, 3)] {
        let mut graph: KernelGraph = load(&text);
        assert_eq!(yaml(&graph), text);
        graph.control.add_node(LoadTiled::new(DataType::Half)).unwrap();
        assert_eq!(last_keys(&graph).len(), keys);
    }
}

#[test]
fn one_call_converts_a_graph_either_way() {
    let old = dump(Of2025);
    assert_eq!(old.matches("nextIndex").count(), 2);
    assert_eq!(old.matches("  incidence:\n    - {src: ").count(), 2);
    assert_eq!(old.matches(FLAGS).count(), 2);
    assert_eq!(dump(Of2026), yaml(&samples::gemm()));
    for (from, to) in [(Of2025, Of2026), (Of2026, Of2025)] {
        let mut graph: KernelGraph = load(&dump(from));
        graph.set_generation(to).unwrap();
        assert_eq!(graph.generation(), to);
        assert_eq!(yaml(&graph), dump(to));
    }
    let mut lacking: KernelGraph = load(&replaced(&old, FLAGS, ""));
    lacking.set_generation(Of2025).unwrap();
    assert_eq!(yaml(&lacking), old);
}

#[test]
fn what_a_generation_cannot_express_is_refused() {
    let with = |operation: Operation| {
        let mut graph = samples::gemm();
        graph.control.replace_node(LOADS[0], operation).unwrap();
        graph
    };
    let mut transposed = LoadTiled::new(DataType::Half);
    transposed.is_transposed_tile = Some(true);
    let raw = Assign::new(RegType::SGPR, Literal::Raw32(1), 1);
    for (operation, generation, key, what) in [
        (transposed.into(), Of2026, "isTransposedTile", "`isTransposedTile: true`"),
        (ComputeIndex::default().into(), Of2026, "type", "the kind `ComputeIndex`"),
        (LoadTiledTDMToLDS::default().into(), Of2025, "type", "the kind `LoadTiledTDMToLDS`"),
        (LoadTiled::new(DataType::E5M3).into(), Of2025, "varType.dataType", "`dataType: E5M3`"),
        (raw.into(), Of2025, "expression.dataType", "a literal of type `Raw32`"),
    ] {
        assert_eq!(
            refusal(with(operation), KernelGraph::set_generation, generation),
            format!("control.elements[4].{key}: rocRoller of {generation} cannot read {what}")
        );
    }
}

#[test]
fn an_expression_with_a_name_of_2026_is_not_written_for_2025() {
    let mut old = Expr::from(ExprKind::Convert(Cast::new(1, DataType::Raw32)));
    assert_eq!(old.set_generation(Of2025), Ok(()));
    let new = Expr::from(ExprKind::Reinterpret(Cast::new(1, DataType::Float)));
    assert_eq!(
        refusal(new, Expr::set_generation, Of2025),
        "type: rocRoller of 2025 cannot read `type: Reinterpret`"
    );
}

#[test]
fn a_graph_is_warned_of_the_keys_that_its_generation_needs() {
    let old = dump(Of2025);
    let missing = |path: &str, key: &str, rest: &str| {
        [format!("warning missing-key: {path}: missing key `{key}`, which rocRoller {rest}")]
    };
    let one_flag = old.replacen("      isTransposedTile: false\n", "", 1);
    let no_flags = replaced(&old, "      isDirect2LDS: false\n", "");
    assert_eq!(
        findings("graph", &one_flag),
        missing("control.elements[4]", "isTransposedTile", "of 2025 needs")
    );
    assert_eq!(
        findings("graph", &no_flags),
        missing("control.elements[4]", "isDirect2LDS", "of 2025 needs (and 1 more)")
    );
    assert_eq!(
        findings("graph", &replaced(&old, "  nextIndex: 21\n", "")),
        missing("control", "nextIndex", "of 2025 needs")
    );

    // A name of 2026 shows a file from between the two, which may have lost a key altogether.
    let between = |text| findings("graph", &replaced(text, ": WAVE\n", ": WAVE_FROM_GLOBAL\n"));
    assert_eq!(between(&no_flags), [""; 0]);
    assert_eq!(between(&one_flag), findings("graph", &one_flag));
}

#[test]
fn each_derived_text_is_needed() {
    let Shape::Variants { variants, .. } = Operation::describe().shape else { panic!() };
    let mut needed = Vec::new();
    for sample in kinds::all().iter().filter(|sample| sample.names().0 == "operation") {
        let variant = variants.iter().find(|it| it.case.name == sample.names().1).unwrap();
        let Payload::Mapping(payload) = variant.payload else { panic!() };
        let Shape::Struct(fields) = payload().shape else { panic!() };
        for field in fields.iter().filter(|field| field.role == Role::Computed) {
            let text = sample.written(Of2026, None).unwrap().text;
            let lines = text.lines().filter(|line| !line.contains(field.key));
            let found = findings("graph", &lines.collect::<Vec<_>>().join("\n"));
            let expected = format!(
                "warning missing-key: control.elements[1]: missing key `{}`, which rocRoller needs",
                field.key
            );
            assert!(found.contains(&expected), "{found:?}");
            needed.push(variant.case.name);
        }
    }
    needed.dedup();
    assert_eq!(needed.len(), 8, "{needed:?}");
}

fn transposing(generation: Generation) -> Command {
    let mut command = samples::vector_add(generation);
    command.add(SubTileTranspose::new(Tag(1), [64, 4, 2])).unwrap();
    command
}

#[test]
fn one_call_converts_a_command_and_moves_no_argument() {
    for (from, to) in [(Of2025, Of2026), (Of2026, Of2025)] {
        let mut command = transposing(from);
        command.set_generation(to).unwrap();
        assert!(command.arguments().starts_with(transposing(from).arguments()));
        let text = yaml(&command);
        assert_eq!(text.matches("    extent: ").count(), if to == Of2025 { 3 } else { 0 });
        assert_eq!(text.contains("transpose: false"), to == Of2026);
        assert_eq!(findings("command", &text), [""; 0]);
        assert_eq!(load::<Command>(&text).generation(), to);
    }
    let mut command = transposing(Of2025);
    command.set_generation(Of2026).unwrap();
    command.set_generation(Of2025).unwrap();
    assert_eq!(command, transposing(Of2025));

    let text = replaced(&yaml(&transposing(Of2026)), "transpose: false", "transpose: true");
    assert_eq!(
        refusal(load::<Command>(&text), Command::set_generation, Of2025),
        "operations[11].transpose: rocRoller of 2025 cannot read `transpose: true`"
    );
}

#[test]
fn a_command_is_warned_of_the_keys_that_its_generation_needs() {
    let without = |generation, key: &str| {
        let text = yaml(&transposing(generation));
        let lines = text.lines().filter(|line| !line.starts_with(&format!("    {key}:")));
        findings("command", &lines.collect::<Vec<_>>().join("\n"))
    };
    assert_eq!(
        without(Of2025, "extent"),
        ["warning missing-key: operations[0]: \
          missing key `extent`, which rocRoller of 2025 needs (and 2 more)"]
    );
    assert_eq!(
        without(Of2026, "transpose"),
        [
            "warning missing-key: operations[11]: missing key `transpose`, which rocRoller of 2026 needs"
        ]
    );
}

#[test]
fn a_consumers_enums_follow_the_generation_too() {
    #[derive(Debug, NamedVariant)]
    enum MyOperation {
        Prefetch,
        #[kgraph(flatten)]
        Builtin(Operation),
    }

    #[derive(Debug, NamedVariant, DataFlow)]
    enum MyCommand {
        #[kgraph(flatten)]
        Builtin(command::Operation),
    }

    let mut graph: KernelGraph<MyOperation> = load(&dump(Of2026));
    graph.control.add_node(MyOperation::Prefetch).unwrap();
    graph.set_generation(Of2025).unwrap();
    graph.control.add_node(MyOperation::Builtin(LoadTiled::default().into())).unwrap();
    assert_eq!(yaml(&graph).matches(FLAGS).count(), 3);

    let mut command = Command::<MyCommand>::default();
    command.add(MyCommand::Builtin(Tensor::new(DataType::Float, 1).into())).unwrap();
    command.set_generation(Of2025).unwrap();
    assert_eq!(
        command.text(None).unwrap(),
        "Tensor.Float.d1 0, (base=&0, lim=&24, sizes={&8 }, strides={&16 })\n"
    );
}

fn metadata(command: Command) -> Metadata {
    let mut kernel = Kernel::default();
    kernel.graph = Some(Nullable(Some(samples::gemm())));
    kernel.command = Some(Nullable(Some(command)));
    let mut metadata = Metadata::default();
    metadata.kernels.push(kernel);
    metadata
}

#[test]
fn a_kernel_is_converted_whole_or_not_at_all() {
    let mut sound = metadata(samples::vector_add(Of2026));
    sound.set_generation(Of2025).unwrap();
    let text = yaml(&sound);
    assert_eq!(findings("kernel", &text), [""; 0]);
    let kernel = load::<Metadata>(&text).kernels.remove(0);
    assert_eq!(kernel.graph.unwrap().0.unwrap().generation(), Of2025);
    assert_eq!(kernel.command.unwrap().0.unwrap().generation(), Of2025);

    let mut command = Command::default();
    command.add(command::Scratch::default()).unwrap();
    assert_eq!(
        refusal(metadata(command), Metadata::set_generation, Of2025),
        "[\"amdhsa.kernels\"][0][\".command\"].operations[0].type: \
         rocRoller of 2025 cannot read the kind `Scratch`"
    );
}

#[test]
fn a_kernel_of_rocrollers_is_warned_of_the_keys_that_it_needs() {
    let mut pointer = Argument::default();
    pointer.variable_type = Some(VarType::new(DataType::Float, PointerType::PointerGlobal));
    let mut metadata = metadata(Command::default());
    metadata.kernels[0].arguments = Some(vec![Argument::default(), pointer]);
    metadata.kernels[0].workgroup_size = None;
    let found = findings("kernel", &yaml(&metadata));
    let keys: Vec<_> = found.iter().map(|finding| finding.split('`').nth(1).unwrap()).collect();
    assert_eq!(keys, [".workgroup_size", ".address_space", ".actual_access"]);
}
