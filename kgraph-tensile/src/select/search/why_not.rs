//! Why a given solution was not picked.

use foldhash::HashSet;
use kgraph_core::{Value, ValueExt};

use super::call::{Caller, Outcome};
use super::state::{Goal, Search};
use super::trace::Trace;
use crate::gemm::Transposes;
use crate::library::trial::{Asker, Test};
use crate::library::{Failure, Solution, SolutionIndex};
use crate::names::Distance;
use crate::select::answer::{Choice, Entry, Obstacle, WhyNot};
use crate::select::error::Error;
use crate::select::origami::Estimate;
use crate::select::tree::{Branch, Node, Tree};

/// A look through all of a library for the nodes that name a solution.
struct MentionFinder<'a, 't> {
    index: SolutionIndex,
    was_reached: &'t dyn Fn(&Node) -> bool,
    /// Whether to look under rows that fail too.
    looks_everywhere: bool,
    /// The failures of the rows above the node at hand.
    rows: Vec<Failure>,
    /// Whether the node at hand is within a table or decision trees that the search got to.
    is_among_rivals: bool,
    shards: HashSet<&'a str>,
    /// A shard that could not be loaded, and may hold the solution.
    fault: Option<Error>,
    solution: Option<&'a Solution>,
    /// The mention that came closest to being picked.
    closest: Option<Mention<'a>>,
}

/// A node that names the solution.
struct Mention<'a> {
    tree: &'a Tree,
    node: &'a Node,
    rows: Vec<Failure>,
    is_reached: bool,
    /// Whether it is within a table or decision trees that the search got to.
    is_among_rivals: bool,
}

impl Mention<'_> {
    /// The less, the closer.
    fn remoteness(&self) -> impl Ord + use<> {
        (self.rows.len(), !self.is_reached, self.gives_no_chance())
    }

    fn gives_no_chance(&self) -> bool {
        matches!(self.node, Node::Listed { .. }) || self.is_in_equality_table()
    }

    fn is_only_listed(&self, goal: Goal) -> bool {
        match self.node {
            Node::Listed { .. } => true,
            Node::Single(_) | Node::Granularity(_) => goal == Goal::List && !self.is_among_rivals,
            _ => false,
        }
    }

    fn is_in_equality_table(&self) -> bool {
        matches!(self.node, Node::Sizes(sizes) if sizes.table.distance == Distance::Equality)
    }
}

impl<'a> Caller<'a> {
    /// Why a call that was traced does not give this solution.
    pub(in crate::select) fn why_not(
        &self,
        index: SolutionIndex,
        outcome: &Outcome<'a>,
        choice: &Choice,
    ) -> Result<WhyNot, Error> {
        let mut search = Search::new(self.loader, outcome.gemm);
        let no_trace = Trace::default();
        let was_reached = outcome.trace.as_deref().unwrap_or(&no_trace).reached();
        // The first look opens only the shards that are for this problem.
        let mut finder = search.find_mentions(self.master, index, &was_reached, false);
        if finder.closest.is_none() {
            finder = search.find_mentions(self.master, index, &was_reached, true);
        }
        let Some(solution) = finder.solution else {
            let absent = Error::Query(format!("why_not: no solution has the index {index}"));
            return Err(finder.fault.unwrap_or(absent));
        };
        let closest = finder.closest.as_ref();
        let asker = match closest {
            Some(Mention { node: Node::Prediction(_), .. }) => Asker::Prediction,
            _ => Asker::Search,
        };
        let fits = search.fits(solution, asker);
        let entry = closest.and_then(|mention| search.nearest_entry(mention, index));
        let is_exact = entry.as_ref().is_some_and(|entry| entry.exact);
        let standing = closest.and_then(|it| search.standing(it, solution)).unwrap_or_default();
        let obstacle = match closest {
            _ if choice.solution == Some(index) => Obstacle::None,
            _ if choice.among().contains(&index) => Obstacle::Undetermined,
            None => Obstacle::Unreferenced,
            Some(mention) if !mention.rows.is_empty() => Obstacle::Row,
            Some(_) if !fits => Obstacle::DoesNotFit,
            Some(mention) if mention.is_only_listed(outcome.goal) => Obstacle::OnlyListed,
            Some(mention) if !mention.is_reached => Obstacle::NotReached,
            Some(mention) if mention.is_in_equality_table() && !is_exact => Obstacle::NoExactEntry,
            Some(_) => standing.obstacle.unwrap_or(Obstacle::Outranked),
        };
        Ok(WhyNot {
            kernel: solution.into(),
            obstacle,
            rows: finder.closest.map(|mention| mention.rows).unwrap_or_default(),
            failures: solution.reasons(outcome.gemm, asker).failures,
            entry,
            estimate: standing.estimate,
        })
    }
}

/// What the model of a `Prediction` library makes of a solution.
#[derive(Default)]
struct Standing {
    obstacle: Option<Obstacle>,
    estimate: Option<Estimate>,
}

impl<'a> Search<'a> {
    fn standing(&self, mention: &Mention<'a>, solution: &Solution) -> Option<Standing> {
        let Mention { tree, node: Node::Prediction(node), .. } = *mention else { return None };
        let model = self.model(tree).ok()?.ok()?;
        let ranking = node.candidates(tree).ok()?.rank(&model);
        let own =
            node.slots.iter().position(|&slot| tree.solution(slot).index == solution.index)?;
        let position = ranking.members().position(|member| member == own);
        Some(Standing {
            obstacle: ranking.obstacle(own),
            estimate: position.map(|position| ranking.describe(position, solution)),
        })
    }

    fn find_mentions<'t>(
        &mut self,
        master: &'a Tree,
        index: SolutionIndex,
        was_reached: &'t dyn Fn(&Node) -> bool,
        looks_everywhere: bool,
    ) -> MentionFinder<'a, 't> {
        let mut finder = MentionFinder {
            index,
            was_reached,
            looks_everywhere,
            rows: Vec::new(),
            is_among_rivals: false,
            shards: HashSet::default(),
            fault: None,
            solution: master.find(index),
            closest: None,
        };
        self.look_in(&mut finder, master, &master.root);
        finder
    }

    fn look_in(&mut self, finder: &mut MentionFinder<'a, '_>, tree: &'a Tree, node: &'a Node) {
        let is_reached = finder.is_among_rivals || (finder.was_reached)(node);
        match node {
            Node::Hardware(branches) => self.look_in_rows(finder, tree, branches),
            Node::Problem(branches) => self.look_in_rows(finder, tree, branches),
            Node::ByOperation(members) => {
                for (identifier, member) in members {
                    let failures = self.wrong_operation(identifier).into_iter().collect();
                    self.look_under(finder, failures, tree, member);
                }
            }
            // An index appears in one file, so no more of them are loaded once it has been found.
            Node::Shard(_) if finder.closest.is_some() && finder.looks_everywhere => {}
            Node::Shard(shard) => {
                if !finder.shards.insert(&shard.name) {
                    return;
                }
                let looked = self.in_shard(tree, shard, |search, tree| {
                    finder.solution = finder.solution.or(tree.find(finder.index));
                    search.look_in(finder, tree, &tree.root);
                    Ok(())
                });
                if let Err(fault) = looked {
                    finder.fault.get_or_insert(fault);
                }
            }
            _ => {
                if node.slots().iter().any(|&slot| tree.solution(slot).index == finder.index) {
                    let rows = finder.rows.clone();
                    let is_among_rivals = finder.is_among_rivals;
                    let mention = Mention { tree, node, rows, is_reached, is_among_rivals };
                    let closest = finder.closest.as_ref().map(Mention::remoteness);
                    if closest.is_none_or(|closest| mention.remoteness() < closest) {
                        finder.closest = Some(mention);
                    }
                }
                let outer = std::mem::replace(&mut finder.is_among_rivals, is_reached);
                for child in node.children() {
                    self.look_in(finder, tree, child);
                }
                finder.is_among_rivals = outer;
            }
        }
    }

    fn look_in_rows<P: Test>(
        &mut self,
        finder: &mut MentionFinder<'a, '_>,
        tree: &'a Tree,
        branches: &'a [Branch<P>],
    ) {
        for branch in branches {
            let failures = branch.predicate.reasons(self.gemm).failures;
            self.look_under(finder, failures, tree, &branch.node);
        }
    }

    /// Looks in a node whose row has these failures.
    fn look_under(
        &mut self,
        finder: &mut MentionFinder<'a, '_>,
        failures: Vec<Failure>,
        tree: &'a Tree,
        node: &'a Node,
    ) {
        if failures.is_empty() || finder.looks_everywhere {
            let outer = finder.rows.len();
            finder.rows.extend(failures);
            self.look_in(finder, tree, node);
            finder.rows.truncate(outer);
        }
    }

    fn wrong_operation(&self, identifier: &str) -> Option<Failure> {
        let trans = self.gemm.trans;
        if identifier == trans.operation_identifier() {
            return None;
        }
        Some(Failure {
            predicate: Value::from_entries([("type", "ProblemMap"), ("value", identifier)]),
            message: format!("trans is {trans}, not {}", Transposes::in_words(identifier)),
        })
    }

    /// Of the entries of a table that name a solution, the nearest to the problem.
    fn nearest_entry(&mut self, mention: &Mention<'a>, index: SolutionIndex) -> Option<Entry> {
        let Node::Sizes(sizes) = mention.node else { return None };
        let lookup = self.lookup(mention.tree, sizes)?;
        let distance = |position: usize| {
            let straight =
                || Distance::Euclidean.between(&lookup.asked, lookup.table.key(position));
            lookup.distance_to(position).unwrap_or_else(straight)
        };
        let names_it =
            |position: &usize| lookup.solution_at(*position).is_some_and(|it| it.index == index);
        let positions = (0..lookup.table.len()).filter(names_it);
        let nearest =
            positions.min_by(|&left, &right| distance(left).total_cmp(&distance(right)))?;
        Some(lookup.describe(nearest))
    }
}
