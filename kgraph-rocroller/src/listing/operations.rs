//! The operations of a listing, and the walk that finds them.

use std::cell::LazyCell;

use foldhash::HashSet;
use itertools::Itertools;
use kgraph_core::graph::{AnyVariant, Dispatch, Flow, Id, NodeId, Relation, Scope, Step, Walker};
use kgraph_core::text::unknown_name;
use kgraph_core::{EnumCase, Mapping, NamedVariant, Sequence, Value, ValueExt};

use crate::expression::details::{details_of, own_entries, shown_value};
use crate::graph::control::{Edge, Operation};
use crate::graph::mapper::Role;
use crate::graph::{GraphView, PrintedId, Site, Unanswerable};

/// Which operations to list. By default, all.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListingOptions {
    /// Only this operation, and what it contains.
    pub from: Option<PrintedId>,
    /// At most this many scopes deep.
    pub depth: Option<usize>,
    /// Only the operations of these kinds, in any letter case, and those that contain them.
    pub only: Vec<String>,
    /// Leaves each operation's [`fields`](ListedOperation::fields) null. They take most of a
    /// listing's memory, and its text form does not show them.
    pub omits_fields: bool,
}

impl ListingOptions {
    /// Sets [`from`](Self::from).
    #[must_use]
    pub fn with_from(self, operation: impl Into<PrintedId>) -> Self {
        Self { from: Some(operation.into()), ..self }
    }

    /// Sets [`depth`](Self::depth).
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }
}

/// Operations in program order. It is written as a list of them.
#[derive(Debug, Clone, PartialEq, Sequence)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Listing {
    /// The operations.
    pub operations: Vec<ListedOperation>,
}

/// One operation of a [`Listing`].
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only, none_as_null)]
#[non_exhaustive]
pub struct ListedOperation {
    /// Its id.
    pub id: NodeId,
    /// How many operations of the listing contain it.
    pub depth: usize,
    /// Its kind.
    #[kgraph(rename = "type")]
    pub kind: String,
    /// The operation that contains it.
    pub parent: Option<NodeId>,
    /// The part of the parent that it is in.
    pub section: Option<Section>,
    /// The one-line text that it gives itself, or else its keys in few words.
    pub text: String,
    /// Its keys and their values, as a file has them, without the tag and the `...Str` texts.
    pub fields: Value,
    /// The coordinates that it is connected to, by the names of their roles.
    pub connections: Vec<ListedConnection>,
    /// Whether it contains operations that are too deep for the listing.
    #[kgraph(skip)]
    pub is_cut: bool,
    /// Whether it has other sections than a body.
    #[kgraph(skip)]
    pub has_sections: bool,
}

/// A part of an operation that contains others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumCase)]
#[kgraph(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Section {
    /// What runs once, before a loop's body.
    Initialize,
    /// The body.
    Body,
    /// What runs if a condition fails.
    Else,
    /// What runs after each pass of a loop's body.
    Increment,
}

impl From<Relation> for Section {
    fn from(relation: Relation) -> Self {
        match relation {
            Relation::Initialize => Self::Initialize,
            Relation::Else => Self::Else,
            Relation::Increment => Self::Increment,
            Relation::Body | Relation::Sequence => Self::Body,
        }
    }
}

/// One connection of a [`ListedOperation`].
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only, none_as_null)]
#[non_exhaustive]
pub struct ListedConnection {
    /// What the coordinate is to the operation.
    pub role: Role,
    /// The coordinate's id.
    pub coordinate: Id,
    /// The coordinate's kind, unless there is no such coordinate.
    #[kgraph(rename = "type")]
    pub kind: Option<String>,
}

impl GraphView<'_> {
    /// The operations in the order in which rocRoller visits them.
    pub fn listing(&self, options: &ListingOptions) -> Result<Listing, Unanswerable> {
        let mut steps = Vec::new();
        let mut visitor = Dispatch::new().otherwise(|step| {
            steps.push(step);
            if options.depth == Some(step.depth) { Flow::Skip } else { Flow::Continue }
        });
        let mut walker = Walker::new(&self.control);
        let walked = match options.from {
            Some(id) => walker.walk_node(self.operation(id)?.id, &mut visitor),
            None => walker.walk(&mut visitor),
        };
        drop(visitor);
        walked.map_err(|fault| self.unwalkable(&fault))?;
        if !options.only.is_empty() {
            self.verify_kinds(&options.only)?;
            steps = with_their_scopes(steps, &options.only);
        }
        Ok(self.list(&steps, options))
    }

    pub(crate) fn list(&self, steps: &[ViewStep<'_, '_>], options: &ListingOptions) -> Listing {
        let listed = |step: &ViewStep<'_, '_>| {
            Some(ListedOperation::new(&self.site(step.id)?, step.depth, step.scope, options))
        };
        Listing { operations: steps.iter().filter_map(listed).collect() }
    }

    /// A built-in kind that the graph lacks gives an empty listing. Any other is likely misspelt.
    fn verify_kinds(&self, wanted: &[String]) -> Result<(), Unanswerable> {
        let present: HashSet<_> = self.sites().map(|site| site.operation.kind()).collect();
        let mut known: Vec<_> =
            present.iter().map(String::as_str).chain(Operation::NAMES.iter().copied()).collect();
        known.sort();
        match wanted.iter().find(|kind| !known.iter().any(|name| name.eq_ignore_ascii_case(kind))) {
            Some(kind) => {
                Err(Unanswerable::Misdirected(unknown_name("kind of operation", kind, &known)))
            }
            None => Ok(()),
        }
    }
}

type ViewStep<'a, 'g> = Step<'a, AnyVariant<'g>>;

/// The steps of these kinds, and those that contain them.
fn with_their_scopes<'a, 'g>(
    steps: Vec<ViewStep<'a, 'g>>,
    kinds: &[String],
) -> Vec<ViewStep<'a, 'g>> {
    // Going backwards, a scope's contents come before the operation that has it.
    let mut parents = HashSet::default();
    let mut kept = Vec::new();
    for step in steps.into_iter().rev() {
        let kind = step.node.kind();
        if parents.contains(&step.id)
            || kinds.iter().any(|wanted| wanted.eq_ignore_ascii_case(&kind))
        {
            if let Scope::Within(parent, _) = step.scope {
                parents.insert(parent);
            }
            kept.push(step);
        }
    }
    kept.reverse();
    kept
}

impl ListedOperation {
    pub(crate) fn new(
        site: &Site<'_>,
        depth: usize,
        scope: Scope,
        options: &ListingOptions,
    ) -> Self {
        let has_edge =
            |kind: fn(&Edge) -> bool| site.graph.control.successors(site.id, kind).next().is_some();
        let has_sections =
            has_edge(|edge| matches!(edge, Edge::Initialize | Edge::Else | Edge::ForLoopIncrement));
        let (parent, section) = match scope {
            Scope::Top => (None, None),
            Scope::Within(parent, relation) => (Some(parent), Some(relation.into())),
        };
        let value = LazyCell::new(|| shown_value(site.operation));
        Self {
            id: site.id,
            depth,
            kind: site.operation.kind(),
            parent,
            section,
            text: site.own_text().unwrap_or_else(|| keys_in_few_words(&value)),
            fields: if options.omits_fields { Value::Null } else { own_fields(&value) },
            connections: connections(site),
            is_cut: options.depth == Some(depth)
                && (has_sections || has_edge(|edge| *edge == Edge::Body)),
            has_sections,
        }
    }
}

fn own_fields(operation: &Value) -> Value {
    Value::from_entries(own_entries(operation).map(|(key, value)| (key.clone(), value.clone())))
}

pub(crate) fn keys_in_few_words(operation: &Value) -> String {
    let word = |(key, value): (String, String)| match (&*key, &*value) {
        ("varType", _) => value,
        (_, "true") => key,
        _ => format!("{key}={value}"),
    };
    details_of(operation).into_iter().map(word).join(" ")
}

fn connections(site: &Site<'_>) -> Vec<ListedConnection> {
    let by_role = site.connections().iter().sorted_by_cached_key(|it| it.role.to_string());
    let listed = by_role.map(|connection| ListedConnection {
        role: connection.role.clone(),
        coordinate: connection.coordinate,
        kind: site.graph.coordinates.kind(connection.coordinate),
    });
    listed.collect()
}
