//! A drawing of a large control graph, folded to fit about a page.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use kgraph_core::graph::{Dot, Hypergraph, Named, NodeId};

use super::category::Category;
use crate::graph::GraphView;
use crate::graph::control::Edge;
use crate::listing::{ListedOperation, Listing, ListingOptions};

/// A graph of up to this many operations can be read as it is.
const SMALL_GRAPH: usize = 60;

/// About this many boxes fit a page.
const MOST_BOXES: usize = 40;

/// At most this many operations are drawn with their contents: the largest ones.
const MOST_OPEN: usize = 20;

/// A plain scope is one box unless it holds one in this many of the graph's operations.
const LARGE_SHARE: usize = 8;

/// A loop or a branch is one box unless it holds this many operations.
const LARGE_LOOP: usize = 10;

/// How many kinds a box names.
const NAMED_KINDS: usize = 5;

/// A folded drawing of a control graph. Its text form is in Graphviz's DOT language.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Outline {
    /// The drawing.
    pub dot: Dot,
    /// What was folded, in one sentence. The drawing has it as its title.
    pub note: String,
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.dot.fmt(f)
    }
}

/// Operations that follow one another in the listing, and share a box.
#[derive(Clone)]
struct Piece {
    range: Range<usize>,
    form: Form,
}

#[derive(Clone, PartialEq)]
enum Form {
    /// One operation, or a chain of like wrappers, whose contents have boxes of their own.
    Open,
    /// One operation, with all that it contains.
    Closed,
    /// A run, with its title.
    Run(String),
    /// Several of the last two, from one scope.
    Stretch,
}

/// The text of a box.
struct Label {
    title: String,
    lines: Vec<String>,
}

impl Named for Label {
    fn kind_name(&self) -> String {
        self.title.clone()
    }
}

impl GraphView<'_> {
    /// The control graph with its runs of like operations and its inner scopes folded and, if that
    /// is not enough, its stretches of neighbours. There is none of a graph that is small enough to
    /// [`draw`](Self::draw) whole, or that cannot be walked.
    pub fn outline(&self) -> Option<Outline> {
        let options = ListingOptions { omits_fields: true, ..ListingOptions::default() };
        let listing = self.listing(&options).ok()?;
        let operations = &listing.operations;
        if operations.len() <= SMALL_GRAPH {
            return None;
        }
        let pieces = fitted(operations, &pieces(&listing));
        let mut boxes = Hypergraph::<Label, Edge>::default();
        let mut box_of = HashMap::default();
        for piece in &pieces {
            let members = &operations[piece.range.clone()];
            let id = boxes.add_node(self.label(members, &piece.form)).ok()?;
            box_of.extend(members.iter().map(|member| (member.id, id)));
        }
        let mut joined = HashSet::default();
        for (id, edge) in self.control.edges() {
            let from = *box_of.get(&self.control.inputs(id).next()?)?;
            let to = *box_of.get(&self.control.outputs(id).next()?)?;
            if from != to && joined.insert((from, to, edge.kind_name())) {
                boxes.connect(edge.clone(), [from], [to]).ok()?;
            }
        }
        let note = note(operations.len(), &pieces);
        let mut dot = Dot::default();
        dot.id_mark = None;
        dot.program(&note, &boxes, |_, label| Some(label.lines.clone()));
        Some(Outline { dot, note })
    }

    fn label(&self, members: &[ListedOperation], form: &Form) -> Label {
        let first = members[0].id;
        let range = format!("#{first} to #{}", members[members.len() - 1].id);
        match form {
            Form::Open if members.len() > 1 => Label {
                title: format!("{} nested {}", members.len(), members[0].kind),
                lines: vec![range],
            },
            Form::Open | Form::Closed => {
                let mut lines = self.operation_lines(first);
                if members.len() > 1 {
                    lines.push(format!("holds {}:", members.len() - 1));
                    lines.extend(self.tally(&members[1..]));
                }
                Label { title: self.operation_name(first), lines }
            }
            Form::Run(title) => Label { title: title.clone(), lines: vec![range] },
            Form::Stretch => Label {
                title: format!("{} operations, {range}", members.len()),
                lines: self.tally(members),
            },
        }
    }

    /// Some kinds with their counts, two to a line. Loads, multiplies and their like come before
    /// bookkeeping, however much of that there is.
    fn tally(&self, operations: &[ListedOperation]) -> Vec<String> {
        let mut counts = IndexMap::<_, usize>::new();
        for operation in operations {
            let category = self.site(operation.id).map(|site| Category::from_site(&site));
            let is_bookkeeping = category == Some(Category::Other);
            *counts.entry((is_bookkeeping, &operation.kind)).or_default() += 1;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&((is_bookkeeping, _), count)| (is_bookkeeping, Reverse(count)));
        let (named, rest) = counts.split_at(counts.len().min(NAMED_KINDS));
        let mut words: Vec<_> =
            named.iter().map(|((_, kind), count)| format!("{count} {kind}")).collect();
        if !rest.is_empty() {
            words.push(format!("{} more", rest.iter().map(|(_, count)| count).sum::<usize>()));
        }
        words.chunks(2).map(|pair| pair.join(", ")).collect()
    }
}

/// How many operations each one takes in the listing, with its contents.
fn sizes(operations: &[ListedOperation]) -> HashMap<NodeId, usize> {
    let mut sizes = HashMap::default();
    for operation in operations.iter().rev() {
        let size = *sizes.entry(operation.id).or_insert(1);
        if let Some(parent) = operation.parent {
            *sizes.entry(parent).or_insert(1) += size;
        }
    }
    sizes
}

/// The listing, cut into open operations, runs and closed operations.
fn pieces(listing: &Listing) -> Vec<Piece> {
    let operations = &listing.operations;
    let sizes = sizes(operations);
    let is_large = |scope: &&ListedOperation| {
        let size = sizes[&scope.id];
        size * LARGE_SHARE >= operations.len() || (scope.has_sections && size >= LARGE_LOOP)
    };
    let mut scopes: Vec<_> = operations.iter().filter(is_large).collect();
    scopes.sort_by_key(|scope| Reverse(sizes[&scope.id]));
    let open: HashSet<_> = scopes.iter().take(MOST_OPEN).map(|scope| scope.id).collect();
    let runs = listing.runs();
    let run_at = |index| {
        let found = runs.binary_search_by_key(&index, |run| run.start);
        found.ok().map(|found| &runs[found])
    };
    let mut pieces = Vec::new();
    let mut index = 0;
    while let Some(operation) = operations.get(index) {
        let piece = match run_at(index) {
            Some(run) => Piece { range: run.start..run.end, form: Form::Run(run.title.clone()) },
            None if open.contains(&operation.id) => {
                let inner = operations[index..].windows(2).take_while(|pair| {
                    only_wraps(&pair[0], &pair[1], &sizes) && open.contains(&pair[1].id)
                });
                Piece { range: index..index + 1 + inner.count(), form: Form::Open }
            }
            None => Piece { range: index..index + sizes[&operation.id], form: Form::Closed },
        };
        index = piece.range.end;
        pieces.push(piece);
    }
    pieces
}

/// Whether an operation holds nothing but the next one, which is a plain scope of the same kind.
fn only_wraps(
    outer: &ListedOperation,
    inner: &ListedOperation,
    sizes: &HashMap<NodeId, usize>,
) -> bool {
    inner.parent == Some(outer.id)
        && sizes[&outer.id] == sizes[&inner.id] + 1
        && inner.kind == outer.kind
        && !outer.has_sections
        && !inner.has_sections
}

/// The pieces, joined into stretches no longer than it takes to fit a page.
fn fitted(operations: &[ListedOperation], pieces: &[Piece]) -> Vec<Piece> {
    let mut longest = 1;
    loop {
        let joined = in_stretches(operations, pieces, longest);
        if joined.len() <= MOST_BOXES || longest >= operations.len() {
            return joined;
        }
        longest += longest.div_ceil(4);
    }
}

fn in_stretches(operations: &[ListedOperation], pieces: &[Piece], longest: usize) -> Vec<Piece> {
    let scope = |piece: &Piece| {
        let first = &operations[piece.range.start];
        (first.parent, first.section)
    };
    let mut joined: Vec<Piece> = Vec::new();
    for piece in pieces {
        if let Some(last) = joined.last_mut()
            && last.form != Form::Open
            && piece.form != Form::Open
            && scope(last) == scope(piece)
            && last.range.len() + piece.range.len() <= longest
        {
            last.range.end = piece.range.end;
            last.form = Form::Stretch;
        } else {
            joined.push(piece.clone());
        }
    }
    joined
}

fn note(operations: usize, pieces: &[Piece]) -> String {
    let mut runs = 0;
    let mut scopes = 0;
    let mut stretches = 0;
    for piece in pieces.iter().filter(|piece| piece.range.len() > 1) {
        match piece.form {
            Form::Run(_) => runs += 1,
            Form::Stretch => stretches += 1,
            Form::Open | Form::Closed => scopes += 1,
        }
    }
    format!(
        "{operations} operations folded into {} boxes (runs: {runs}, scopes: {scopes}, mixed stretches: {stretches})",
        pieces.len()
    )
}
