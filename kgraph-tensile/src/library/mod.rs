//! Solution libraries: the solutions, and the tree that picks one for a problem and a GPU.

mod blob;
pub(crate) mod diff;
mod document;
mod generations;
mod indexed;
pub(crate) mod kind;
mod model;
mod predicate;
mod problem_predicate;
mod problem_type;
pub(crate) mod property;
pub(crate) mod rules;
pub(crate) mod shards;
mod size_mapping;
mod solution;
mod summary;
mod tree;
pub(crate) mod trial;

pub use self::document::SolutionLibrary;
pub use self::model::{Layer, Mlp, MlpClassification, ResidualBlock, Scaler, TreeNode};
pub use self::predicate::{Gpu, Hardware, Logic, Predicate, Task};
pub use self::problem_predicate::{LoadLimits, MinK, Problem, SizeRange};
pub use self::problem_type::ProblemType;
pub use self::property::{Feature, Granularity, Property, SizeProperty, StringProperty};
pub use self::size_mapping::SizeMapping;
pub use self::solution::{
    CustomKernel, CustomKernelArgument, InternalArgsSupport, LinearModel, Solution, SolutionIndex,
};
pub use self::tree::{
    DecisionTree, ExactEntry, FreeSizeEntry, Library, LibraryKind, Matching, MatchingEntry, Row,
    Tree,
};
pub use self::trial::Failure;
