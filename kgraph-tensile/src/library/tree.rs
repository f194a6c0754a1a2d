//! The tree that picks a solution (upstream: `SolutionLibrary.hpp` and its kinds).

use std::collections::BTreeMap;
use std::ops::Range;

use kgraph_core::{Mapping, NamedVariant, Number, Path, Segment, UnknownKeys, UnknownVariant};

use super::model::{MlpClassification, TreeNode};
use super::predicate::{Hardware, Predicate};
use super::problem_predicate::Problem;
use super::property::{Feature, Property, SizeProperty, StringProperty};
use super::solution::SolutionIndex;
use crate::names::Distance;

/// A node of the tree.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[non_exhaustive]
pub struct Library {
    /// How it picks.
    #[kgraph(flatten)]
    pub kind: LibraryKind,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// The ways of picking a solution.
#[derive(Debug, Clone, PartialEq, NamedVariant)]
#[kgraph(rename = "library kind")]
#[non_exhaustive]
pub enum LibraryKind {
    /// One solution, if its own predicates hold.
    Single {
        /// The solution. Classic Tensile takes -1 for none, and TensileLite refuses that.
        index: SolutionIndex,
    },
    /// The first row that suits the hardware and yields a solution.
    Hardware {
        /// The rows.
        #[kgraph(flow)]
        rows: Vec<Row<Hardware>>,
    },
    /// The first row that suits the problem and yields a solution.
    Problem {
        /// The rows.
        #[kgraph(flow)]
        rows: Vec<Row<Problem>>,
    },
    /// A library for each value of a property.
    ProblemMap {
        /// The property.
        property: Property<StringProperty>,
        /// The libraries.
        map: BTreeMap<String, Library>,
    },
    /// The nearest entry of a table of sizes.
    Matching(Matching),
    /// An exact entry, or else the fastest by a model.
    GranularitySelection {
        /// The candidates.
        indices: Vec<SolutionIndex>,
        /// The exact entries.
        #[kgraph(flow)]
        exact: Vec<ExactEntry>,
    },
    /// The library of another file.
    Placeholder {
        /// The file's name, without the extension, which is that of this file.
        value: String,
    },
    /// The first tree that says yes.
    DecisionTree(DecisionTree),
    /// Solutions that are listed, but never picked.
    FreeSize {
        /// The solutions.
        table: Vec<FreeSizeEntry>,
    },
    /// The best by an analytical model.
    Prediction {
        /// The candidates.
        table: Vec<SolutionIndex>,
    },
    /// The best by a neural network.
    MLPClassification(Box<MlpClassification>),
    /// A kind that kgraph does not know.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

/// A library, and when to ask it.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(block)]
#[non_exhaustive]
pub struct Row<P: NamedVariant> {
    /// The condition under which the library is asked.
    pub predicate: Predicate<P>,
    /// The library.
    pub library: Library,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

impl<P: NamedVariant> Row<P> {
    /// Makes a row.
    pub fn new(predicate: impl Into<Predicate<P>>, library: impl Into<Library>) -> Self {
        Self {
            predicate: predicate.into(),
            library: library.into(),
            unknown: UnknownKeys::default(),
        }
    }
}

/// A table of sizes.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Matching {
    /// What each number of a key measures.
    #[kgraph(flow)]
    pub properties: Vec<Property<SizeProperty>>,
    /// The entries.
    pub table: Vec<MatchingEntry>,
    /// What "nearest" means.
    pub distance: Distance,
    /// Whether the table is searched through a k-d tree (2026).
    pub use_kd_tree: Option<bool>,
}

/// An entry of a table of sizes.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(flow)]
#[non_exhaustive]
pub struct MatchingEntry {
    /// The sizes.
    pub key: Vec<i64>,
    /// The solution; if it is absent or -1, `value` counts.
    pub index: Option<SolutionIndex>,
    /// The library to ask.
    pub value: Option<Box<Library>>,
    /// The speed that was measured.
    pub speed: Option<Number>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

impl MatchingEntry {
    pub(super) fn own_index(&self) -> Option<SolutionIndex> {
        self.index.filter(|index| *index != SolutionIndex::NONE)
    }

    /// The solution that this entry names, itself or through a `Single`.
    pub fn solution(&self) -> Option<SolutionIndex> {
        if let Some(index) = self.own_index() {
            return Some(index);
        }
        match self.value.as_ref()?.kind {
            LibraryKind::Single { index } if index != SolutionIndex::NONE => Some(index),
            _ => None,
        }
    }
}

/// An entry of a `GranularitySelection`.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct ExactEntry {
    /// M, N, the batch and K.
    pub key: Vec<u64>,
    /// The solution, which should be among the candidates.
    pub value: SolutionIndex,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// An entry of a `FreeSize`.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(flow)]
#[non_exhaustive]
pub struct FreeSizeEntry {
    /// The solution.
    pub index: SolutionIndex,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

impl From<LibraryKind> for Library {
    fn from(kind: LibraryKind) -> Self {
        Self { kind, unknown: UnknownKeys::default() }
    }
}

/// A library with no rows, which yields nothing.
impl Default for Library {
    fn default() -> Self {
        LibraryKind::Hardware { rows: Vec::new() }.into()
    }
}

impl Library {
    /// Calls `visit` with this library and each within it, with its path from here and its depth,
    /// which is 1 for this one.
    pub fn walk<'a>(&'a self, mut visit: impl FnMut(&'a Self, &Path, usize)) {
        let mut stack = vec![(self, Path::default(), 1)];
        while let Some((library, path, depth)) = stack.pop() {
            visit(library, &path, depth);
            // The stack gives back last what it got first.
            for (steps, child) in library.children().into_iter().rev() {
                stack.push((child, path.concat(&Path(steps)), depth + 1));
            }
        }
    }

    /// The libraries directly within this one, each after the steps that lead to it.
    fn children(&self) -> Vec<(Vec<Segment>, &Self)> {
        let steps =
            |list: &str, position: usize, key: &str| vec![list.into(), position.into(), key.into()];
        let mut children = Vec::new();
        match &self.kind {
            LibraryKind::Hardware { rows } => {
                for (position, row) in rows.iter().enumerate() {
                    children.push((steps("rows", position, "library"), &row.library));
                }
            }
            LibraryKind::Problem { rows } => {
                for (position, row) in rows.iter().enumerate() {
                    children.push((steps("rows", position, "library"), &row.library));
                }
            }
            LibraryKind::Matching(matching) => {
                for (position, entry) in matching.table.iter().enumerate() {
                    if let Some(child) = &entry.value {
                        children.push((steps("table", position, "value"), child));
                    }
                }
            }
            LibraryKind::ProblemMap { map, .. } => {
                for (key, child) in map {
                    children.push((vec!["map".into(), key.as_str().into()], child));
                }
            }
            LibraryKind::DecisionTree(forest) => {
                for (position, tree) in forest.trees.iter().enumerate() {
                    children.push((steps("trees", position, "value"), &tree.value));
                }
                children.push((vec!["nullValue".into()], &forest.null_value));
            }
            _ => {}
        }
        children
    }

    /// Calls `visit` with each solution that this node names itself, after the key of its list and
    /// its position there.
    pub(crate) fn references(&self, mut visit: impl FnMut(&'static str, usize, SolutionIndex)) {
        let mut visit_all = |key, indices: &[SolutionIndex]| {
            for (position, &index) in indices.iter().enumerate() {
                visit(key, position, index);
            }
        };
        match &self.kind {
            LibraryKind::Single { index } => visit("index", 0, *index),
            LibraryKind::Matching(matching) => {
                for (position, entry) in matching.table.iter().enumerate() {
                    if let Some(index) = entry.own_index() {
                        visit("table", position, index);
                    }
                }
            }
            LibraryKind::FreeSize { table } => {
                for (position, entry) in table.iter().enumerate() {
                    visit("table", position, entry.index);
                }
            }
            LibraryKind::Prediction { table } => visit_all("table", table),
            LibraryKind::MLPClassification(network) => visit_all("table", &network.table),
            LibraryKind::GranularitySelection { indices, exact } => {
                visit_all("indices", indices);
                for (position, entry) in exact.iter().enumerate() {
                    visit("exact", position, entry.value);
                }
            }
            _ => {}
        }
    }

    /// How many rows, map entries, table entries, exact entries or trees this node has.
    pub(crate) fn row_count(&self) -> Option<usize> {
        Some(match &self.kind {
            LibraryKind::Hardware { rows } => rows.len(),
            LibraryKind::Problem { rows } => rows.len(),
            LibraryKind::ProblemMap { map, .. } => map.len(),
            LibraryKind::Matching(matching) => matching.table.len(),
            LibraryKind::GranularitySelection { exact, .. } => exact.len(),
            LibraryKind::DecisionTree(forest) => forest.trees.len(),
            LibraryKind::FreeSize { table } => table.len(),
            LibraryKind::Prediction { table } => table.len(),
            LibraryKind::MLPClassification(network) => network.table.len(),
            _ => return None,
        })
    }
}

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

impl Tree {
    pub(super) fn fault(&self, feature_count: usize) -> Option<&'static str> {
        let mut says_yes = false;
        for (position, node) in self.tree.iter().enumerate() {
            for link in [node.next_if_at_most, node.next_if_greater] {
                match link {
                    TreeNode::NO => {}
                    TreeNode::YES => says_yes = true,
                    _ if is_within(link, position + 1..self.tree.len()) => {}
                    _ => return Some("this tree has a link that goes backward or out of range"),
                }
            }
        }
        if !self.tree.iter().all(|node| is_within(node.feature_idx, 0..feature_count)) {
            return Some("this tree has a `featureIdx` that names no feature");
        }
        if says_yes { None } else { Some("this tree never says yes") }
    }
}

fn is_within(index: i32, range: Range<usize>) -> bool {
    usize::try_from(index).is_ok_and(|index| range.contains(&index))
}
