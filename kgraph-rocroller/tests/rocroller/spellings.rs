//! The spellings that rocRoller's and LLVM's files have: what is read, and what is written back.

use kgraph_core::{Describe, Value, json_schema, to_value};
use kgraph_file::{Document, Format, Input, Limits};
use kgraph_rocroller::command::Generation;
use kgraph_rocroller::coordinates::WaveTile;
use kgraph_rocroller::expression::ExprKind;
use kgraph_rocroller::kernel::Metadata;
use kgraph_rocroller::{Command, Expr, KernelGraph, Literal, command};
use kgraph_samples::check::findings;
use kgraph_samples::kinds;
use kgraph_samples::{replaced, round_trip};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::samples;

fn rewritten<T: Serialize + DeserializeOwned>(text: &str) -> String {
    kgraph_yaml::to_string(&kgraph_yaml::from_str::<T>(text).unwrap()).unwrap()
}

fn expression(data_type: &str, value: &str) -> String {
    format!("{{type: LiteralValue.{data_type}, dataType: {data_type}, value: {value}}}\n")
}

#[test]
fn a_literal_keeps_its_spelling_wherever_it_stands() {
    let mut spellings = vec![("Raw32", "{value: 131072}"), ("Raw32", "131072"), ("FP8", "nan")];
    for data_type in ["Float", "Double", "Half", "BFloat16", "BF8"] {
        let words = ["inf", "-inf", "nan", "-nan", ".inf", "-.inf", ".nan"];
        spellings.extend(words.map(|word| (data_type, word)));
    }
    for data_type in ["FP8", "BF8", "FP6", "BF6", "FP4", "E8M0", "E5M3", "E4M3"] {
        spellings.extend([(data_type, "[9]"), (data_type, "2.0")]);
    }
    for (data_type, value) in spellings {
        let literal = format!("{{dataType: {data_type}, value: {value}}}");
        let alone = expression(data_type, value);
        round_trip(&kgraph_yaml::from_str::<Expr>(&alone).unwrap(), &alone);

        let reordered = format!("{{value: {value}, dataType: {data_type}, type: LiteralValue}}");
        assert_eq!(rewritten::<Expr>(&reordered), alone);

        let register = format!("{{type: RegisterValue, literalValue: {literal}}}\n");
        assert_eq!(rewritten::<Expr>(&register), register);

        let tile = kgraph_yaml::to_string(&WaveTile::default()).unwrap();
        let tile =
            replaced(&tile, "vgpr: {is-null: true}", &format!("vgpr: {{literalValue: {literal}}}"));
        assert_eq!(rewritten::<WaveTile>(&tile), tile);

        let operation = format!("type: Literal\ntag: 0\nvalue: {literal}\n");
        assert_eq!(rewritten::<command::Operation>(&operation), operation);
    }
}

#[test]
fn every_code_in_a_list_is_written_back() {
    for (data_type, codes) in [("FP8", 256), ("BF8", 256), ("FP6", 64), ("FP4", 16), ("E8M0", 256)]
    {
        for code in 0..codes {
            let text = expression(data_type, &format!("[{code}]"));
            assert_eq!(rewritten::<Expr>(&text), text);
        }
    }
}

#[test]
fn a_spelling_is_no_part_of_the_value() {
    let read =
        |data_type, value| kgraph_yaml::from_str::<Expr>(&expression(data_type, value)).unwrap();
    assert_eq!(read("Float", "inf"), read("Float", ".inf"));
    assert_eq!(read("FP8", "[64]"), read("FP8", "1"));
    assert_eq!(read("Raw32", "16"), Literal::Raw32(16).into());
    assert_eq!(read("Raw32", "0x10"), Literal::Raw32(16).into());

    let changed = |mut expression: Expr, literal| {
        *expression.kind_mut().unwrap() = ExprKind::LiteralValue(literal);
        kgraph_yaml::to_string(&expression).unwrap()
    };
    assert_eq!(changed(read("FP8", "[64]"), Literal::FP8(2.0)), expression("FP8", "[72]"));
    assert_eq!(changed(read("Float", "inf"), Literal::Float(2.0)), expression("Float", "2.0"));
    assert_eq!(changed(read("Float", "1"), Literal::Raw32(7)), expression("Raw32", "{value: 7}"));
}

#[test]
fn forms_survive_other_formats_and_their_infinity_is_yamls() {
    for (data_type, value) in
        [("Raw32", "{value: 7}"), ("Raw32", "7"), ("FP8", "[64]"), ("Float", "-.inf")]
    {
        let text = expression(data_type, value);
        let original: Expr = kgraph_yaml::from_str(&text).unwrap();
        for (format, name) in [(Format::Json, "a.json"), (Format::MessagePack, "a.dat")] {
            let bytes = format.encode(&original, Limits::default()).unwrap();
            let loaded: Expr =
                Input::from_bytes(name, bytes, Limits::default()).unwrap().load().unwrap();
            assert_eq!(kgraph_yaml::to_string(&loaded).unwrap(), text);
        }
    }
}

/// Replaces each boolean with 0 or 1, and says how many there were.
fn to_integers(value: &mut Value) -> usize {
    match value {
        Value::Bool(flag) => {
            *value = u8::from(*flag).into();
            1
        }
        Value::Sequence(items) => items.iter_mut().map(to_integers).sum(),
        Value::Mapping(map) => map.iter_mut().map(|(_, member)| to_integers(member)).sum(),
        _ => 0,
    }
}

fn assert_integers_are_booleans<T: Document + Serialize>(kind: &str, text: &str) -> usize {
    let mut value: Value = kgraph_yaml::from_str(text).unwrap();
    let booleans = to_integers(&mut value);
    let with_integers = kgraph_yaml::to_string(&value).unwrap();
    let expected = rewritten::<T>(text);
    assert_eq!(rewritten::<T>(&with_integers), expected);
    assert_eq!(findings(kind, &with_integers), findings(kind, text));
    let packed: T = rmp_serde::from_slice(&rmp_serde::to_vec(&value).unwrap()).unwrap();
    assert_eq!(kgraph_yaml::to_string(&packed).unwrap(), expected);
    booleans
}

#[test]
fn any_boolean_may_be_an_integer() {
    let mut booleans = 0;
    for sample in kinds::all() {
        booleans += match sample.names().0 {
            "command" | "step" => assert_integers_are_booleans::<Command>(
                "command",
                &sample.written(Generation::Of2026, None).unwrap().text,
            ),
            _ => assert_integers_are_booleans::<KernelGraph>(
                "graph",
                &sample.written(Generation::Of2025, None).unwrap().text,
            ),
        };
    }
    assert!(booleans > kinds::all().len());
    let combine = "{type: BitfieldCombine, lhs: {is-null: true}, rhs: {is-null: true}, \
                   srcOffset: 0, dstOffset: 0, width: 8, srcIsZero: true, dstIsZero: false}";
    assert_eq!(assert_integers_are_booleans::<Expr>("expression", combine), 4);
    let present = "{is-null: false, type: PositionalArgument, slot: 0}";
    assert_eq!(assert_integers_are_booleans::<Expr>("expression", present), 1);
    assert_eq!(rewritten::<Expr>(&expression("Bool", "-2")), expression("Bool", "true"));
}

fn fits_schema<T: Describe>(text: &str) -> bool {
    let schema = serde_json::to_value(json_schema::<T>()).unwrap();
    jsonschema::is_valid(&schema, &kgraph_yaml::from_str(text).unwrap())
}

#[test]
fn a_boolean_is_nothing_else() {
    assert!(fits_schema::<Expr>("{is-null: 1}"));
    assert!(!fits_schema::<Expr>("{is-null: 0}"));
    let text = kgraph_yaml::to_string(&samples::vector_add(Generation::Of2026)).unwrap();
    for (value, is_sound) in [("1", true), ("0.5", false), ("maybe", false), ("[]", false)] {
        let text = replaced(&text, "sync: false", &format!("sync: {value}"));
        assert_eq!(kgraph_yaml::from_str::<Command>(&text).is_ok(), is_sound, "{value}");
        assert_eq!(findings("command", &text).is_empty(), is_sound, "{value}");
        assert_eq!(fits_schema::<Command>(&text), is_sound, "{value}");
    }
}

/// Every key of LLVM's manual and of its back end, and Tensile's own.
const LLVM_METADATA: &str = "\
amdhsa.version: [1, 2]
amdhsa.target: amdgcn-amd-amdhsa--gfx1250
amdhsa.printf: ['1:1:4:%d']
custom.config: {ProblemType: {TransposeA: 1, Batched: true}}
amdhsa.kernels:
  - {.name: k, .symbol: k.kd, .language: HIP, .language_version: [2, 0], .kind: normal,
     .reqd_workgroup_size: [64, 1, 1], .workgroup_size_hint: [64, 1, 1], .vec_type_hint: float4,
     .device_enqueue_symbol: k.handle, .kernarg_segment_size: 8, .group_segment_fixed_size: 0,
     .private_segment_fixed_size: 0, .kernarg_segment_align: 8, .wavefront_size: 32,
     .sgpr_count: 10, .vgpr_count: 4, .agpr_count: 0, .max_flat_workgroup_size: 64,
     .sgpr_spill_count: 0, .vgpr_spill_count: 0, .uses_dynamic_stack: false,
     .max_num_work_groups_x: 1, .max_num_work_groups_y: 2, .max_num_work_groups_z: 3,
     .max_num_workgroups_x: 1, .max_num_workgroups_y: 2, .max_num_workgroups_z: 4294967295,
     .workgroup_processor_mode: 1, .uniform_work_group_size: 1, .cluster_dims: [2, 1, 1],
     .args: [{.name: a, .type_name: 'float*', .size: 8, .offset: 0, .value_kind: global_buffer,
              .value_type: f32, .pointee_align: 4, .address_space: global, .access: read_only,
              .actual_access: read_only, .is_const: true, .is_restrict: true, .is_volatile: false,
              .is_pipe: false}]}
";

#[test]
fn llvms_metadata_is_known_and_kept() {
    for mode in ["1", "true"] {
        let text = replaced(LLVM_METADATA, "processor_mode: 1", &format!("processor_mode: {mode}"));
        assert_eq!(findings("kernel", &text), [""; 0]);
        let metadata: Metadata = kgraph_yaml::from_str(&text).unwrap();
        assert_eq!(to_value(&metadata).unwrap(), kgraph_yaml::from_str::<Value>(&text).unwrap());
    }
    assert_eq!(
        findings("kernel", &replaced(LLVM_METADATA, ".sgpr_spill_count", ".sgpr_spil_count")),
        ["warning unknown-key: [\"amdhsa.kernels\"][0][\".sgpr_spil_count\"]: \
          unknown key `.sgpr_spil_count`; did you mean `.sgpr_spill_count`?"]
    );
}
