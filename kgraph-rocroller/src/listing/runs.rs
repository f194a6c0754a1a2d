//! Runs of like operations, which can be shown as one.

use kgraph_core::Mapping;

use super::operations::{ListedOperation, Listing};

/// An operation with more contents than this is part of a program's structure, and is not folded.
const MOST_CONTENTS: usize = 8;

/// The longest group of operations that is looked for as a repeating unit.
const LONGEST_PERIOD: usize = 4;

/// Operations of a listing that follow one another in one scope, and repeat one pattern of kinds.
///
/// Lowering wraps most loads in SetCoordinates, so the pattern includes what they contain.
#[derive(Debug, Mapping)]
#[kgraph(write_only)]
pub(crate) struct Run {
    /// The index in the listing of the first.
    pub(crate) start: usize,
    /// The index after the last, and what that contains.
    pub(crate) end: usize,
    /// How often the pattern comes, and its innermost kinds: `16 x (Multiply, Deallocate)`.
    pub(crate) title: String,
    /// The kinds of the operations that contain those, each once.
    #[kgraph(skip)]
    pub(crate) wrappers: Vec<String>,
}

impl Listing {
    /// The runs, in order. They do not overlap.
    pub(crate) fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        let mut index = 0;
        while index < self.operations.len() {
            match self.run_at(index) {
                Some(run) => {
                    index = run.end;
                    runs.push(run);
                }
                None => index += 1,
            }
        }
        runs
    }

    /// The longest run that starts here, with the shortest pattern that gives it.
    fn run_at(&self, start: usize) -> Option<Run> {
        let operations = &self.operations[start..];
        let mut longest: Option<Run> = None;
        let mut length = 0;
        for _ in 0..LONGEST_PERIOD {
            let Some(tree) = small_tree(&operations[length..], &operations[0]) else { break };
            length += tree;
            let pattern = &operations[..length];
            let repeats = |&repeat: &usize| is_repeated(pattern, &operations[repeat * length..]);
            let count = 1 + (1..).take_while(repeats).count();
            if count > 1 && longest.as_ref().is_none_or(|run| run.end < start + count * length) {
                longest = Some(new_run(pattern, start, count));
            }
        }
        longest
    }
}

/// How many operations the first of these takes with its contents, if it is beside `sibling` and
/// small enough to fold.
fn small_tree(operations: &[ListedOperation], sibling: &ListedOperation) -> Option<usize> {
    let (root, rest) = operations.split_first()?;
    let contents =
        rest.iter().take(MOST_CONTENTS + 1).take_while(|inner| inner.depth > root.depth).count();
    let is_plain = operations[..=contents].iter().all(|operation| !operation.has_sections);
    (is_beside(root, sibling) && contents <= MOST_CONTENTS && is_plain).then_some(1 + contents)
}

fn is_beside(one: &ListedOperation, other: &ListedOperation) -> bool {
    one.parent == other.parent && one.section == other.section
}

/// Whether `rest` starts with the pattern, and with no more contents than the pattern has.
fn is_repeated(pattern: &[ListedOperation], rest: &[ListedOperation]) -> bool {
    let root = &pattern[0];
    let is_like = |(one, other): (&ListedOperation, &ListedOperation)| {
        one.kind == other.kind
            && one.depth == other.depth
            && !other.has_sections
            && (one.depth > root.depth || is_beside(other, root))
    };
    rest.len() >= pattern.len()
        && pattern.iter().zip(rest).all(is_like)
        && rest.get(pattern.len()).is_none_or(|next| next.depth <= root.depth)
}

fn new_run(pattern: &[ListedOperation], start: usize, count: usize) -> Run {
    let mut kinds = Vec::new();
    let mut wrappers = Vec::new();
    for (index, operation) in pattern.iter().enumerate() {
        let has_contents = pattern.get(index + 1).is_some_and(|next| next.depth > operation.depth);
        if !has_contents {
            kinds.push(operation.kind.as_str());
        } else if !wrappers.contains(&operation.kind) {
            wrappers.push(operation.kind.clone());
        }
    }
    let title = match kinds[..] {
        [kind] => format!("{count} x {kind}"),
        _ => format!("{count} x ({})", kinds.join(", ")),
    };
    Run { start, end: start + count * pattern.len(), title, wrappers }
}
