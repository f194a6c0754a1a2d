//! Tensile's and TensileLite's solution libraries.
//!
//! These follow Tensile from 2021 to March 2025 (commit a164ed70), and TensileLite from October 2024
//! (hipBLASLt commit 7d9fb683) to its 2026 sources. A key that only some generations have is an
//! `Option`, and stays absent if it was. Where upstream has a default for it, a method of the same
//! name supplies that.

mod document;
mod gemm;
pub(crate) mod generations;
pub(crate) mod gpus;
pub(crate) mod indexed;
mod library;
pub mod logic;
mod min_k;
mod model;
mod names;
mod predicate;
mod problem_predicate;
mod problem_type;
mod property;
mod rules;
pub mod select;
mod size_mapping;
mod solution;
mod trial;
mod workspace;

pub use document::SolutionLibrary;
pub(crate) use document::Unexpanded;
pub use gemm::{BiasSource, Flavor, Gemm, GemmOptions, Metric, Scaling, Transpose, Transposes};
pub use library::{
    ExactEntry, FreeSizeEntry, Library, LibraryKind, Matching, MatchingEntry, Row, SolutionIndex,
};
pub use min_k::MinK;
pub use model::{
    DecisionTree, Layer, Mlp, MlpClassification, ResidualBlock, Scaler, Tree, TreeNode,
};
pub use names::*;
pub use predicate::{Gpu, Hardware, Logic, Predicate, Task};
pub use problem_predicate::{LoadLimits, Problem, SizeRange};
pub use problem_type::ProblemType;
pub use property::{Feature, Granularity, Property, SizeProperty, StringProperty};
pub use size_mapping::SizeMapping;
pub use solution::{
    CustomKernel, CustomKernelArgument, InternalArgsSupport, LinearModel, Solution,
};
pub use trial::Failure;
