//! The styles in which a library is written.

use kgraph_core::Value;
use kgraph_rocm::tensile::Library;

use crate::{round_trip, samples};

/// Each container of the tree, where block style is possible and then within `rows`.
const TREE: &str = "\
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
    features: [{type: FreeSizeA, index: 0}]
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
