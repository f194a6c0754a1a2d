//! Solution libraries: the solutions, and the tree that picks one for a problem and a GPU.

mod blob;
mod document;
pub(crate) mod generations;
mod indexed;
pub(crate) mod kind;
mod min_k;
mod model;
pub(crate) mod predicate;
pub(crate) mod problem_predicate;
mod problem_type;
pub(crate) mod property;
pub(crate) mod rules;
pub(crate) mod shards;
mod size_mapping;
mod solution;
mod summary;
mod tree;
pub(crate) mod trial;
pub(crate) mod workspace;

pub use document::SolutionLibrary;
pub use min_k::MinK;
pub use model::{
    DecisionTree, Layer, Mlp, MlpClassification, ResidualBlock, Scaler, Tree, TreeNode,
};
pub use predicate::{Gpu, Hardware, Logic, Predicate, Task};
pub use problem_predicate::{LoadLimits, Problem, SizeRange};
pub use problem_type::ProblemType;
pub use property::{Feature, Granularity, Property, SizeProperty, StringProperty};
pub use size_mapping::SizeMapping;
pub use solution::{
    CustomKernel, CustomKernelArgument, InternalArgsSupport, LinearModel, Solution,
};
pub use summary::LibrarySummary;
pub use tree::{
    ExactEntry, FreeSizeEntry, Library, LibraryKind, Matching, MatchingEntry, Row, SolutionIndex,
};
pub use trial::Failure;
