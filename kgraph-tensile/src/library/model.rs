//! The parts of trained models (upstream: `DecisionTree.hpp`, `MLPClassification.hpp`).

use kgraph_core::{Mapping, Number, NumberExt, UnknownKeys};

use super::property::{Feature, Property, single};
use super::solution::SolutionIndex;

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
    /// The block's first layer.
    pub linear1: Layer,
    /// The block's second layer.
    pub linear2: Layer,
    /// The layer of the residual path, beside the other two.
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
    /// The bias of each output.
    #[kgraph(block)]
    pub bias: Vec<Number>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

impl TreeNode {
    pub(super) const NO: i32 = -1;
    pub(super) const YES: i32 = -2;

    /// What the tree with these nodes says to these features. It has no answer if the walk meets a
    /// faulty link or `featureIdx`.
    pub(crate) fn decide(nodes: &[Self], features: &[f32]) -> Option<bool> {
        let mut node = nodes.first()?;
        // A walk of more steps than there are nodes goes round in a circle.
        for _ in nodes {
            let feature = *features.get(usize::try_from(node.feature_idx).ok()?)?;
            let is_at_most = feature <= single(node.threshold);
            match if is_at_most { node.next_if_at_most } else { node.next_if_greater } {
                Self::NO => return Some(false),
                Self::YES => return Some(true),
                next => node = nodes.get(usize::try_from(next).ok()?)?,
            }
        }
        None
    }
}

impl Layer {
    /// How many outputs it has, if it takes this many inputs.
    fn outputs(&self, inputs: usize) -> Option<usize> {
        let outputs = self.bias.len();
        (outputs * inputs == self.weight.len()).then_some(outputs)
    }
}

impl Mlp {
    pub(super) fn fault(&self) -> Option<&'static str> {
        if self.outputs().is_none() {
            return Some("the sizes of this network's layers do not chain");
        }
        if self.scaler.scale.iter().any(|scale| scale.to_f64() == 0.0) {
            return Some("this network has a `scale` of zero");
        }
        None
    }

    /// How many outputs it has, if each layer takes what the one before it gives.
    fn outputs(&self) -> Option<usize> {
        let mut width = self.scaler.mean.len();
        if width != self.scaler.scale.len() {
            return None;
        }
        for block in &self.res_blocks {
            let hidden = block.linear1.outputs(width)?;
            let outputs = block.linear2.outputs(hidden)?;
            if block.res.outputs(width)? != outputs {
                return None;
            }
            width = outputs;
        }
        self.dense.outputs(width)
    }
}
