//! Libraries that pick by a trained model (upstream: `DecisionTree.hpp`, `MLPClassification.hpp`).

use kgraph_core::{Mapping, Number, UnknownKeys};

use super::{Feature, Library, Property, SolutionIndex};

/// Trees, each of which says whether its library suits a problem.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DecisionTree {
    /// What the trees ask about.
    #[kgraph(flow)]
    pub features: Vec<Property<Feature>>,
    /// The trees, in the order in which they are asked.
    pub trees: Vec<Tree>,
    /// The library for when all say no.
    pub null_value: Box<Library>,
}

/// One tree and its library.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct Tree {
    /// The nodes; the first is the root.
    pub tree: Vec<TreeNode>,
    /// The library.
    pub value: Library,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// A comparison. A link of -1 means no, and one of -2 yes.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(flow, rename_all = "camelCase")]
#[non_exhaustive]
pub struct TreeNode {
    /// Which feature.
    pub feature_idx: i32,
    /// What it is compared with.
    pub threshold: Number,
    /// The next node if it is at most that.
    #[kgraph(rename = "nextIdxLTE")]
    pub next_if_at_most: i32,
    /// The next node if it is greater.
    #[kgraph(rename = "nextIdxGT")]
    pub next_if_greater: i32,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// Solutions, and a network that ranks them (2026).
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MlpClassification {
    /// The candidates.
    pub table: Vec<SolutionIndex>,
    /// The network.
    pub mlp: Mlp,
    /// What it measures of a problem.
    #[kgraph(flow)]
    pub problem_features: Option<Vec<Property<Feature>>>,
}

/// A residual network.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct Mlp {
    /// What standardizes the inputs.
    pub scaler: Scaler,
    /// The hidden blocks.
    #[kgraph(flow)]
    pub res_blocks: Vec<ResidualBlock>,
    /// The output layer.
    pub dense: Layer,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// For each input, what is subtracted and what it is then divided by.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct Scaler {
    /// What is subtracted.
    #[kgraph(block)]
    pub mean: Vec<Number>,
    /// The divisor.
    #[kgraph(block)]
    pub scale: Vec<Number>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// Two layers in a row, and one beside them.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct ResidualBlock {
    /// The first.
    pub linear1: Layer,
    /// The second.
    pub linear2: Layer,
    /// The one beside them.
    pub res: Layer,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// A dense layer.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct Layer {
    /// A row of inputs for each output.
    #[kgraph(block)]
    pub weight: Vec<Number>,
    /// One for each output.
    #[kgraph(block)]
    pub bias: Vec<Number>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

impl DecisionTree {
    /// What is wrong with each faulty tree, and its place.
    pub(super) fn faults(&self) -> impl Iterator<Item = (usize, &'static str)> {
        let fault = |nodes: &[TreeNode]| {
            let links = || {
                nodes
                    .iter()
                    .zip(0..)
                    .flat_map(|(node, at)| [(at, node.next_if_at_most), (at, node.next_if_greater)])
            };
            let within = |index: i32, length: usize| {
                usize::try_from(index).is_ok_and(|index| index < length)
            };
            if !links()
                .all(|(at, next)| matches!(next, -2 | -1) || next > at && within(next, nodes.len()))
            {
                Some("this tree has a link that goes backward or out of range")
            } else if !nodes.iter().all(|node| within(node.feature_idx, self.features.len())) {
                Some("this tree has a `featureIdx` that names no feature")
            } else {
                links().all(|(_, next)| next != -2).then_some("this tree never says yes")
            }
        };
        self.trees
            .iter()
            .enumerate()
            .filter_map(move |(place, tree)| Some((place, fault(&tree.tree)?)))
    }
}

impl Mlp {
    pub(super) fn fault(&self) -> Option<&'static str> {
        let outputs = |layer: &Layer, inputs: usize| {
            Some(layer.bias.len()).filter(|outputs| outputs * inputs == layer.weight.len())
        };
        let through = |inputs, block: &ResidualBlock| {
            outputs(&block.linear2, outputs(&block.linear1, inputs)?)
                .filter(|&width| outputs(&block.res, inputs) == Some(width))
        };
        let inputs =
            Some(self.scaler.mean.len()).filter(|&inputs| inputs == self.scaler.scale.len());
        let hidden = inputs.and_then(|inputs| self.res_blocks.iter().try_fold(inputs, through));
        if hidden.and_then(|width| outputs(&self.dense, width)).is_none() {
            return Some("the sizes of this network's layers do not chain");
        }
        self.scaler
            .scale
            .iter()
            .any(|scale| scale.to_f64() == 0.0)
            .then_some("this network has a `scale` of zero")
    }
}
