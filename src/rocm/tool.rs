//! The entry point.

use kgraph_core::{Describe, RuleGroup};
use kgraph_file::rules::{CANNOT_WRITE, MAX_ORDER_NODES};
use kgraph_rocm::rocroller::command::{self, Behavior, Command};
use kgraph_rocm::rocroller::{Dialect, Elements, KernelGraph, control, coordinates};

use super::commands;
use crate::Builder;
use crate::cli::hints::Hints;
use crate::cli::program::Program;

/// Every command of `kgraph`, for graphs with operations `O`, dimensions `D` and coordinate edges
/// `E`, and for commands with operations `C`. Each is a built-in enum, or yours that flattens it.
pub type Tool<
    O = control::Operation,
    D = coordinates::Dimension,
    E = coordinates::CoordinateEdge,
    C = command::Operation,
> = Builder<KernelGraph<O, D, E>, Command<C>>;

const HINTS: Hints = Hints {
    settings: &[
        (&MAX_ORDER_NODES, "`max_order_nodes`", "`--max-order-nodes`"),
        (&CANNOT_WRITE, "`OrderTable::Omit`", "`--no-order-table`"),
        (&CANNOT_WRITE, "`OrderTable::UpTo`", "`--max-order-nodes`"),
    ],
    shipped_mistyped: &["tensile", "logic", "mapping"],
};

impl<O: Elements, D: Elements, E: Elements, C: Elements + Behavior> Tool<O, D, E, C> {
    /// Makes the rules of your `verify` functions known to `check --explain` and `--allow`.
    #[must_use]
    pub fn with_rules(mut self, group: &RuleGroup) -> Self {
        self.program.rules.extend(group.rules);
        self
    }
}

impl<O: Elements, D: Elements, E: Elements, C: Elements + Behavior> Default for Tool<O, D, E, C> {
    fn default() -> Self {
        let (builtin, own_version) = control::Operation::PACKAGE;
        let packages = [O::PACKAGE, D::PACKAGE, E::PACKAGE, C::PACKAGE];
        let authors = packages.into_iter().find(|&(name, _)| name != builtin);
        let version = authors.map_or(own_version, |(_, version)| version);
        let rules = kgraph_rocm::rules::all().collect();
        let program = Program { version, rules, hints: HINTS, ..Program::default() };
        Self::with_commands(program, |program, passes, arguments| {
            commands::run(&Dialect::new::<O, D, E, C>(), program, passes, arguments)
        })
    }
}
