//! The styles in which a library is written, and the generations that are read.

use kgraph_core::{Finding, Scalars, Value, conform, from_value, to_value};
use kgraph_samples::check::findings;
use kgraph_samples::{replaced, round_trip};
use kgraph_tensile::{Library, Predicate, Problem, SolutionLibrary};

use crate::samples;

/// Each container of the tree, where block style is possible and then within `rows`.
pub(crate) const TREE: &str = "\
type: ProblemMap
property: {type: OperationIdentifier}
map:
  a:
    type: Matching
    properties: [{type: FreeSizeA, index: 0}, {type: BoundSize, index: 0}]
    table:
      - {key: [64, 32], index: 0, speed: 1.5}
      - {key: [128, 32], value: {type: Single, index: 1}, speed: 2}
    distance: Euclidean
  b:
    type: GranularitySelection
    indices: [0, 1]
    exact: [{key: [1, 2, 3, 4], value: 0}]
  c:
    type: DecisionTree
    features: [{type: FreeSizeA, index: 0}, {type: CUGranularity, value: {mt0: 0.5, mt1: 1, cus: 0.25}}]
    trees:
      - tree:
          - {featureIdx: 0, threshold: 0.5, nextIdxLTE: -1, nextIdxGT: -2}
        value:
          type: Single
          index: 0
    nullValue:
      type: FreeSize
      table:
        - {index: 1}
  d:
    type: MLPClassification
    table: [0]
    mlp:
      scaler:
        mean:
          - 0.5
        scale:
          - 2.0
      res_blocks: [{linear1: {weight: [
        1.0], bias: [
        2.0]}, linear2: {weight: [], bias: []}, res: {weight: [], bias: []}}]
      dense:
        weight:
          - 1.0
        bias:
          - 0.0
  e:
    type: Hardware
    rows: [{
      predicate: {type: Or, value: [{type: TruePred}, {type: FalsePred}]},
      library: {
        type: FreeSize,
        table: [
          {index: 0},
          {index: 1}]}}, {
      predicate: {type: TruePred},
      library: {
        type: Problem,
        rows: [{
          predicate: {type: TruePred},
          library: {
            type: Single,
            index: 0}}]}}]
";

#[test]
fn the_tree_has_tags_first_and_tensiles_styles() {
    let sorted = samples::with_sorted_keys(&kgraph_yaml::from_str::<Value>(TREE).unwrap());
    round_trip(&kgraph_yaml::from_str::<Library>(&sorted).unwrap(), TREE);
}

#[test]
fn solutions_are_block_and_their_maps_and_triples_flow() {
    let mut library = samples::library(1, 1);
    let solution = &mut library.solutions_mut()[0];
    solution.ideals = Some([(32.into(), 1.5.into())].into());
    solution.info = Some([("a".into(), "b".into())].into());
    solution.custom_kernel = kgraph_yaml::from_str("grid: [M, K]").unwrap();
    let text = kgraph_yaml::to_string(&library).unwrap();
    for lines in [
        "solutions:\n  - name: ",
        "\n    problemPredicate: {type: And, value: [{type: StrideAEqual, ",
        "\n    ideals: {32: 1.5}\n    info: {a: b}\n",
        "\n    sizeMapping:\n      workGroup: [16, 16, 1]\n",
        "\n    problemType:\n",
        "\n    customKernel:\n      grid: [M, K]\n",
    ] {
        assert!(text.contains(lines), "{lines:?} in {text}");
    }
}

const TESTS: &str = "{type: And, value: [\
    {type: SizeInRange, index: 0, value: {min: 1}}, \
    {type: BufferLoadOffsetLimitCheck, value: {ShiftPtrElemA: 0, ShiftPtrElemB: 0, DUorMT0: 8, DUorMT1: 8}}, \
    {type: GlobalSplitUCheckMinK, value: 32}, \
    {type: GlobalSplitUCheckMinK, value: [32, 1]}]}\n";

#[test]
fn every_mapping_keeps_an_invented_key() {
    fn invent(value: &mut Value, has_fixed_keys: bool) {
        match value {
            Value::Sequence(items) => items.iter_mut().for_each(|item| invent(item, true)),
            Value::Mapping(map) => {
                map.iter_mut().for_each(|(key, value)| invent(value, key.as_str() != Some("map")));
                if has_fixed_keys {
                    map.insert("invented".into(), true.into());
                }
            }
            _ => {}
        }
    }

    let mut library = samples::library(2, 1);
    library.library = kgraph_yaml::from_str(TREE).unwrap();
    library.solutions_mut()[0].problem_predicate = kgraph_yaml::from_str(TESTS).unwrap();
    let mut value = to_value(&library).unwrap();
    invent(&mut value, true);
    assert_eq!(to_value(from_value::<SolutionLibrary>(value.clone()).unwrap()).unwrap(), value);
    let findings = conform::<SolutionLibrary>(&value, Scalars::Typed);
    assert!(!findings.iter().any(Finding::is_error), "{findings:?}");
    let warned: usize = findings.iter().map(|finding| finding.count).sum();
    assert_eq!(warned, value.to_string().matches("invented").count());
}

#[test]
fn a_minimum_k_is_one_integer_or_two() {
    let read = |text: &str| kgraph_yaml::from_str::<Predicate<Problem>>(text);
    round_trip(&read(TESTS).unwrap(), TESTS);
    for wrong in ["[32, true]", "[1, 2, 3]", "-1", "x"] {
        let text = format!("{{type: GlobalSplitUCheckMinK, value: {wrong}}}");
        let value = kgraph_yaml::from_str(&text).unwrap();
        assert!(read(&text).is_err(), "{wrong}");
        assert_eq!(conform::<Predicate<Problem>>(&value, Scalars::Typed).len(), 1, "{wrong}");
    }
}

#[test]
fn a_number_a_boolean_or_null_is_not_made_a_string() {
    let text = kgraph_yaml::to_string(&samples::library(1, 2)).unwrap();
    for (from, to, path) in [
        ("aType: Float", "aType: 4", "problemType.aType"),
        ("aType: Float", "aType: Float\n      useScaleAB: false", "problemType.useScaleAB"),
        ("name: Cijk", "name: # Cijk", "name"),
        ("name: Cijk", "name: !!int '4' # Cijk", "name"),
    ] {
        let error =
            kgraph_yaml::from_str::<SolutionLibrary>(&replaced(&text, from, to)).unwrap_err();
        assert_eq!(error.path().to_string(), format!("solutions[0].{path}"));
    }
    let keys = replaced(&text, "debugKernel: false", "debugKernel: false\n    info: {1: 'true'}");
    let library: SolutionLibrary = kgraph_yaml::from_str(&keys).unwrap();
    assert_eq!(library.solutions()[0].info, Some([("1".into(), "true".into())].into()));
}

#[test]
fn a_table_is_checked_in_any_order() {
    let rules = |distance: &str, keys: [&str; 3]| -> Vec<_> {
        let table = keys.map(|key| format!("{{key: {key}, index: 0}}")).join(", ");
        let mut library = samples::library(1, 1);
        library.library = kgraph_yaml::from_str(&format!(
            "{{type: Matching, properties: [{{type: BatchSize, index: 0}}], table: [{table}], distance: {distance}}}"
        ))
        .unwrap();
        library.check().iter().map(|it| format!("{} at {}", it.rule, it.path)).collect()
    };
    assert_eq!(rules("Ratio", ["[1]", "[2]", "[3]"]), [""; 0]);
    assert_eq!(rules("Ratio", ["[1]", "[2]", "[2]"]), ["repeated-table-key at library.table[2]"]);
    assert_eq!(
        rules("Ratio", ["[2]", "[1]", "[2]"]),
        ["unsorted-table at library.table", "repeated-table-key at library.table[2]"]
    );
    assert_eq!(rules("Range", ["[1]", "[2, 3]", "[4]"]), ["key-length at library.table[1]"]);
}

#[test]
fn the_tests_of_older_and_newer_releases_are_known_and_kept() {
    let tests = "{type: And, value: [\
        {type: WorkspaceCheck, index: 0, value: 4}, \
        {type: WorkspaceCheck, index: 0, value: [4, 0, 1]}, \
        {type: FreeSizeAMultiple, index: 0, value: 2}, \
        {type: FreeSizeBMultiple, index: 0, value: 2}, \
        {type: ActivationEnumWhiteList, value: [Clamp, Swish, Drelu]}]}\n";
    round_trip(&kgraph_yaml::from_str::<Predicate<Problem>>(tests).unwrap(), tests);
    let faults = |text: &str| {
        conform::<Predicate<Problem>>(&kgraph_yaml::from_str(text).unwrap(), Scalars::Typed)
    };
    assert_eq!(faults(tests), []);
    for wrong in ["true", "1.5", "[1, 2, 3, 4]"] {
        let text = replaced(tests, "value: 4}", &format!("value: {wrong}}}"));
        assert!(kgraph_yaml::from_str::<Predicate<Problem>>(&text).is_err(), "{wrong}");
        assert_eq!(faults(&text).len(), 1, "{wrong}");
    }
    let text = kgraph_yaml::to_string(&samples::library(1, 1)).unwrap();
    assert_eq!(findings("tensile", &replaced(&text, "gfx942", "gfx1250")), [""; 0]);
}

/// The sample library, with the keys that TensileLite of 2024 needs.
fn of_tensile_lite() -> String {
    let mut text = kgraph_yaml::to_string(&samples::library(1, 1)).unwrap();
    let integers = "waveNum grvwA grvwB gwvwC gwvwD staggerUMapping globalSplitUPGR \
                    workspaceSizePerElemBias workGroupMappingXCC workGroupMappingXCCGroup";
    let mut sizes: Vec<_> = integers.split(' ').map(|key| format!("{key}: 1")).collect();
    sizes.push("matrixInstruction: []".into());
    sizes.push("globalSplitUCoalesced: false".into());
    sizes.push("globalSplitUWorkGroupMappingRoundRobin: false".into());
    let types = ["transA: true", "transB: false", "computeType: Float", "computeInputType: Half"];
    let support = "{version: 2, gsu: true, wgm: true, staggerU: true, useUniversalArgs: true}";
    for (key, more) in [
        ("sizeMapping:", format!("\n      {}", sizes.join("\n      "))),
        ("problemType:", format!("\n      {}", types.join("\n      "))),
        ("debugKernel: false", format!("\n    kernelName: k\n    internalArgsSupport: {support}")),
    ] {
        text = replaced(&text, key, &format!("{key}{more}"));
    }
    text
}

#[test]
fn the_compute_input_types_mark_2026_and_a_task_predicate_does_not() {
    let task = "kernelName: k\n    taskPredicate: {type: WorkspaceCheck}";
    let rocm_7 = replaced(&of_tensile_lite(), "kernelName: k", task);
    assert_eq!(findings("tensile", &rocm_7), [""; 0]);
    let newer = findings("tensile", &replaced(&rocm_7, "InputType:", "InputTypeA:"));
    // `useSFC`, `computeInputTypeB`, and 21 keys of `sizeMapping`.
    assert_eq!(newer.len(), 23);
    assert!(newer.iter().all(|finding| finding.ends_with("which TensileLite of 2026 needs")));
}

#[test]
fn only_classic_tensile_takes_a_single_for_no_solution() {
    let with_single = |text: &str, index: &str| {
        let entry = format!("- {{key: [1, 1, 1], value: {{type: Single, index: {index}}}}}");
        let solutions = text.split_once("\nlibrary:").unwrap().0;
        format!(
            "{solutions}\nlibrary:\n  type: Matching\n  distance: Ratio\n  table:\n  \
             - {{key: [0, 0, 0], index: 0}}\n  {entry}\n  properties: [{}]\n",
            ["{type: BatchSize, index: 0}"; 3].join(", ")
        )
    };
    let dangling = |index| {
        [format!(
            "error dangling-reference: library.table[1].value.index: no solution has the index {index}"
        )]
    };
    let classic = kgraph_yaml::to_string(&samples::library(1, 1)).unwrap();
    assert_eq!(findings("tensile", &with_single(&classic, "-1")), [""; 0]);
    assert_eq!(findings("tensile", &with_single(&classic, "-2")), dangling("-2"));
    assert_eq!(findings("tensile", &with_single(&of_tensile_lite(), "-1")), dangling("-1"));
}
