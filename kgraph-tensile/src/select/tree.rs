//! A library's tree, made ready to search: references are resolved, and tables sorted.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use itertools::Itertools;
use kgraph_core::{NamedVariant, NumberExt};
use kgraph_file::rules::{INVALID_VALUE, MISSING_KEY};

use super::error::Error;
use super::kd_tree::KdTree;
use super::origami::Candidates;
use super::release::{Marks, Provenance};
use super::sieve::Sieve;
use super::table::{Table, Unsorted};
use crate::gemm::Flavor;
use crate::library::rules::entries::{DANGLING_REFERENCE, EMPTY_LIST, KEY_LENGTH};
use crate::library::shards::Shards;
use crate::library::trial::Test;
use crate::library::{
    DecisionTree, ExactEntry, Feature, Hardware, Library, LibraryKind, Matching, Predicate,
    Problem, Row, Solution, SolutionIndex, SolutionLibrary, StringProperty, TreeNode,
};
use crate::release::Release;

/// One file's solutions and tree.
#[derive(Debug)]
pub(super) struct Tree {
    pub(super) path: PathBuf,
    /// A library in memory has none.
    pub(super) shards: Option<Shards>,
    pub(super) flavor: Flavor,
    /// The release that its own keys show.
    pub(super) release: Release,
    /// The release that a search from here takes, once one has been made.
    pub(super) provenance: OnceLock<Provenance>,
    pub(super) solutions: Vec<Solution>,
    pub(super) root: Node,
}

/// A solution's position in its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Slot(u32);

#[derive(Debug)]
pub(super) enum Node {
    Single(Slot),
    Hardware(Vec<Branch<Hardware>>),
    Problem(Vec<Branch<Problem>>),
    /// The members, in the order of their operations' identifiers.
    ByOperation(Vec<(String, Node)>),
    Sizes(Box<Sizes>),
    Granularity(Granularity),
    Shard(Shard),
    Forest(Box<Forest>),
    /// Solutions that the search never picks, of which there may be none.
    Listed {
        kind: &'static str,
        slots: Vec<Slot>,
    },
    Prediction(Prediction),
    /// A neural network that picks one of these, by rules that are not known.
    Network(Vec<Slot>),
    /// The name of a kind, or of a map's property.
    Unknown(String),
}

#[derive(Debug)]
pub(super) struct Branch<P: NamedVariant> {
    pub(crate) predicate: Predicate<P>,
    pub(super) node: Node,
    words: OnceLock<String>,
}

#[derive(Debug)]
pub(super) struct Sizes {
    pub(super) table: Table<Target>,
    /// The libraries that entries have in place of a solution.
    pub(super) nested: Vec<Node>,
    pub(super) uses_kd_tree: bool,
    accelerators: OnceLock<Accelerators>,
    slots: OnceLock<Vec<Slot>>,
}

#[derive(Debug)]
pub(super) struct Prediction {
    pub(super) slots: Vec<Slot>,
    candidates: OnceLock<Result<Candidates, SolutionIndex>>,
}

/// What makes the search of a table quick.
#[derive(Debug)]
pub(super) struct Accelerators {
    pub(super) sieve: Sieve,
    pub(super) index: Option<KdTree>,
}

/// What a table's entry leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    Solution(Slot),
    Nested(u32),
}

#[derive(Debug)]
pub(super) struct Granularity {
    /// In the order of their indices.
    pub(super) candidates: Vec<Slot>,
    pub(super) exact: Vec<ExactEntry>,
}

#[derive(Debug)]
pub(super) struct Shard {
    pub(super) name: String,
    /// Set when a search first gets here, so that later ones take no lock.
    pub(super) tree: OnceLock<Arc<Tree>>,
}

#[derive(Debug)]
pub(super) struct Forest {
    pub(super) features: Vec<Feature>,
    pub(super) trees: Vec<Voter>,
    pub(super) fallback: Node,
}

/// A decision tree, and the library that it says yes or no to.
#[derive(Debug)]
pub(super) struct Voter {
    pub(super) comparisons: Vec<TreeNode>,
    pub(super) node: Node,
}

impl<P: Test> Branch<P> {
    /// The predicate in a line.
    pub(super) fn words(&self) -> &str {
        self.words.get_or_init(|| self.predicate.in_words())
    }
}

impl Sizes {
    /// Most tables of a library are never searched, so these are made on first use.
    pub(super) fn accelerators(&self, tree: &Tree) -> &Accelerators {
        self.accelerators.get_or_init(|| {
            let solution = |target: &Target| Some(tree.solution(target.slot()?));
            let sieve = Sieve::new(self.table.targets.iter().map(solution));
            Accelerators { index: self.table.index(&sieve.needs), sieve }
        })
    }

    /// The solutions that its entries name, each once.
    pub(super) fn slots(&self) -> &[Slot] {
        self.slots
            .get_or_init(|| self.table.targets.iter().filter_map(Target::slot).unique().collect())
    }
}

impl Prediction {
    pub(super) fn candidates(&self, tree: &Tree) -> Result<&Candidates, Error> {
        let solutions = self.slots.iter().map(|&slot| tree.solution(slot));
        self.candidates.get_or_init(|| Candidates::new(solutions)).as_ref().map_err(|index| {
            let message = format!("solution {index} has a tile or an instruction of size 0");
            Error::fault(&tree.path, &INVALID_VALUE, message)
        })
    }
}

impl Tree {
    pub(super) fn new(
        path: &Path,
        shards: Option<Shards>,
        mut document: SolutionLibrary,
    ) -> Result<Self, Error> {
        let Marks { flavor, release } = Marks::new(&document);
        let solutions = std::mem::take(document.solutions_mut());
        // Of several solutions with one index the last counts, as upstream.
        let slots =
            solutions.iter().zip(0..).map(|(it, position)| (it.index, Slot(position))).collect();
        let root = Builder { path, slots, flavor }.node(document.library)?;
        Ok(Self {
            path: path.to_owned(),
            shards,
            flavor,
            release,
            provenance: OnceLock::new(),
            solutions,
            root,
        })
    }

    pub(super) fn solution(&self, slot: Slot) -> &Solution {
        &self.solutions[slot.0 as usize]
    }

    /// Whether this very solution is one of its own.
    pub(super) fn owns(&self, solution: &Solution) -> bool {
        self.solutions.as_ptr_range().contains(&std::ptr::from_ref(solution))
    }

    pub(super) fn find(&self, index: SolutionIndex) -> Option<&Solution> {
        self.solutions.iter().rfind(|solution| solution.index == index)
    }
}

/// Its errors are faults for which upstream refuses a file too.
struct Builder<'a> {
    path: &'a Path,
    slots: HashMap<SolutionIndex, Slot>,
    flavor: Flavor,
}

impl Builder<'_> {
    fn node(&self, library: Library) -> Result<Node, Error> {
        Ok(match library.kind {
            LibraryKind::Single { index: SolutionIndex::NONE }
                if self.flavor == Flavor::Classic =>
            {
                Node::Listed { kind: "Single", slots: Vec::new() }
            }
            LibraryKind::Single { index } => Node::Single(self.slot(index)?),
            LibraryKind::Hardware { rows } => Node::Hardware(self.branches(rows)?),
            LibraryKind::Problem { rows } => Node::Problem(self.branches(rows)?),
            LibraryKind::ProblemMap { property, map } => {
                if let StringProperty::Unknown(property) = property.kind {
                    return Ok(Node::Unknown(property.name().to_owned()));
                }
                let mut members = Vec::new();
                for (operation, library) in map {
                    members.push((operation, self.node(library)?));
                }
                Node::ByOperation(members)
            }
            LibraryKind::Matching(matching) => Node::Sizes(Box::new(self.sizes(matching)?)),
            LibraryKind::GranularitySelection { indices, exact } => {
                let candidates = self.slots(indices.into_iter().sorted().dedup())?;
                Node::Granularity(Granularity { candidates, exact })
            }
            LibraryKind::Placeholder { value } => {
                Node::Shard(Shard { name: value, tree: OnceLock::new() })
            }
            LibraryKind::DecisionTree(forest) => Node::Forest(Box::new(self.forest(forest)?)),
            LibraryKind::FreeSize { table } => {
                let slots = self.slots(table.iter().map(|entry| entry.index))?;
                Node::Listed { kind: "FreeSize", slots }
            }
            LibraryKind::Prediction { table } => Node::Prediction(Prediction {
                slots: self.slots(table)?,
                candidates: OnceLock::new(),
            }),
            LibraryKind::MLPClassification(network) => Node::Network(self.slots(network.table)?),
            LibraryKind::Unknown(kind) => Node::Unknown(kind.name().to_owned()),
        })
    }

    fn slot(&self, index: SolutionIndex) -> Result<Slot, Error> {
        let absent = || format!("the tree names solution {index}, and there is none of that index");
        let slot = self.slots.get(&index).copied();
        slot.ok_or_else(|| Error::fault(self.path, &DANGLING_REFERENCE, absent()))
    }

    fn slots(&self, indices: impl IntoIterator<Item = SolutionIndex>) -> Result<Vec<Slot>, Error> {
        indices.into_iter().map(|index| self.slot(index)).collect()
    }

    fn branches<P: NamedVariant>(&self, rows: Vec<Row<P>>) -> Result<Vec<Branch<P>>, Error> {
        let mut branches = Vec::with_capacity(rows.len());
        for Row { predicate, library, .. } in rows {
            branches.push(Branch { predicate, node: self.node(library)?, words: OnceLock::new() });
        }
        Ok(branches)
    }

    fn sizes(&self, matching: Matching) -> Result<Sizes, Error> {
        /// Up to this width, upstream reads a key into an array of zeros, and so takes a short one.
        const WIDEST_ARRAY: usize = 10;
        let width = matching.properties.len();
        if width == 0 {
            return Err(Error::fault(self.path, &EMPTY_LIST, "a table has no `properties`"));
        }
        let mut nested = Vec::new();
        let mut entries = Vec::with_capacity(matching.table.len());
        for entry in matching.table {
            let target = match (entry.solution(), entry.value) {
                (Some(index), _) => Target::Solution(self.slot(index)?),
                (None, Some(library)) => {
                    nested.push(self.node(*library)?);
                    Target::Nested(nested.len() as u32 - 1)
                }
                (None, None) => {
                    let message = "a table's entry has no `index` and no `value`";
                    return Err(Error::fault(self.path, &MISSING_KEY, message));
                }
            };
            let mut key = entry.key;
            if key.len() > width || key.len() < width && width > WIDEST_ARRAY {
                let message = format!("a table's key has {} numbers, not {width}", key.len());
                return Err(Error::fault(self.path, &KEY_LENGTH, message));
            }
            key.resize(width, 0);
            let speed = entry.speed.map_or(0.0, |speed| speed.to_f64());
            // A sort needs NaN out of the way, and -0 to be the same as 0.
            let speed = if speed.is_nan() || speed == 0.0 { 0.0 } else { speed };
            entries.push(Unsorted { key, speed, target });
        }
        let properties = matching.properties.into_iter().map(|property| property.kind).collect();
        let table = Table::new(properties, matching.distance, &entries);
        Ok(Sizes {
            table,
            nested,
            uses_kd_tree: matching.use_kd_tree == Some(true),
            accelerators: OnceLock::new(),
            slots: OnceLock::new(),
        })
    }

    fn forest(&self, forest: DecisionTree) -> Result<Forest, Error> {
        let mut trees = Vec::new();
        for tree in forest.trees {
            trees.push(Voter { comparisons: tree.tree, node: self.node(tree.value)? });
        }
        let features = forest.features.into_iter().map(|feature| feature.kind).collect();
        Ok(Forest { features, trees, fallback: self.node(*forest.null_value)? })
    }
}

impl Node {
    /// The solutions that it names itself, perhaps with repeats.
    pub(super) fn slots(&self) -> &[Slot] {
        match self {
            Self::Single(slot) => std::slice::from_ref(slot),
            Self::Granularity(Granularity { candidates: slots, .. })
            | Self::Prediction(Prediction { slots, .. })
            | Self::Listed { slots, .. }
            | Self::Network(slots) => slots,
            Self::Sizes(sizes) => sizes.slots(),
            _ => &[],
        }
    }

    /// The nodes directly within it, in the same file.
    pub(super) fn children(&self) -> Vec<&Self> {
        match self {
            Self::Hardware(branches) => branches.iter().map(|branch| &branch.node).collect(),
            Self::Problem(branches) => branches.iter().map(|branch| &branch.node).collect(),
            Self::ByOperation(members) => members.iter().map(|(_, member)| member).collect(),
            Self::Sizes(sizes) => sizes.nested.iter().collect(),
            Self::Forest(forest) => {
                forest.trees.iter().map(|tree| &tree.node).chain([&forest.fallback]).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The member of a [`Node::ByOperation`] that is for this operation.
pub(super) fn member_for<'a>(members: &'a [(String, Node)], identifier: &str) -> Option<&'a Node> {
    let position = members.binary_search_by_key(&identifier, |(identifier, _)| identifier).ok()?;
    let (_, member) = &members[position];
    Some(member)
}

impl Target {
    pub(super) fn slot(&self) -> Option<Slot> {
        match self {
            Self::Solution(slot) => Some(*slot),
            Self::Nested(_) => None,
        }
    }
}
