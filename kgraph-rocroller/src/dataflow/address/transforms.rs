//! The arithmetic of the coordinate transforms.

use kgraph_core::Path;
use kgraph_core::graph::{AnyVariant, EdgeId, NodeId};

use crate::expression::Expr;
use crate::expression::evaluate::Leaves;
use crate::expression::formula::Operator::{Divide, Modulo, Xor};
use crate::expression::formula::{Failure, Formula};
use crate::graph::GraphView;
use crate::graph::coordinates::{PairSwap, PiecewiseAffineJoin, Rotate, Transform};

/// Which way the edges are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// An edge's outputs come from its inputs, as for a store.
    Forward,
    /// An edge's inputs come from its outputs, as for a load.
    Reverse,
}

/// One edge, between the side whose indices are known and the side that they give.
pub(super) struct Step<'a> {
    pub(super) graph: &'a GraphView<'a>,
    pub(super) edge: EdgeId,
    pub(super) direction: Direction,
    pub(super) known: Vec<NodeId>,
    pub(super) results: Vec<NodeId>,
}

impl Step<'_> {
    /// The index of one result. `leaves` has those of the known side as its slots.
    pub(super) fn index(&self, result: NodeId, leaves: Leaves<'_>) -> Result<Formula, Failure> {
        use Direction::{Forward, Reverse};
        let rank = self.results.iter().position(|&id| id == result).unwrap_or(0);
        let edge = self.graph.coordinate(self.edge.into());
        if let Some(join) = edge.and_then(AnyVariant::payload) {
            return self.choose(join, leaves);
        }
        if let Some(PairSwap { rows_per_group }) = edge.and_then(AnyVariant::payload) {
            return self.swizzle(rank, *rows_per_group, leaves, |column, group| {
                column.binary(Xor, &Formula::from(1).minus(&group.binary(Modulo, &2.into())?)?)
            });
        }
        if let Some(rotate @ Rotate { rows_per_group, .. }) = edge.and_then(AnyVariant::payload) {
            return self.swizzle(rank, *rows_per_group, leaves, |column, group| {
                rotated(rotate, column, group)
            });
        }
        match (edge.and_then(AnyVariant::payload), self.direction) {
            (Some(Transform::Flatten), Forward) | (Some(Transform::Tile), Reverse) => {
                self.pack(leaves)
            }
            (Some(Transform::Flatten), Reverse) | (Some(Transform::Tile), Forward) => {
                self.unpack(rank, leaves)
            }
            (Some(Transform::Join), Forward) | (Some(Transform::Split), Reverse) => {
                self.weigh(leaves)
            }
            (Some(Transform::Sunder), _) => self.select(leaves),
            (Some(Transform::Join | Transform::Split | Transform::PassThrough), _)
            | (Some(Transform::Inherit | Transform::MakeOutput), _) => self.copy(rank, leaves),
            (
                Some(
                    Transform::Forget
                    | Transform::ConstructMacroTile
                    | Transform::DestructMacroTile,
                ),
                _,
            ) => Err(format!("the graph is not lowered enough: {} has no arithmetic", self.name())),
            _ => Err(format!("cannot tell the arithmetic of {}", self.name())),
        }
    }

    fn name(&self) -> String {
        self.graph.coordinate_name(self.edge)
    }

    fn misshapen(&self) -> Failure {
        format!(
            "{} cannot give {} indices from {}",
            self.name(),
            self.results.len(),
            self.known.len()
        )
    }

    /// A dimension's `size` or `stride`. It is found by its key, so a dimension of your own has one too.
    fn extent(&self, dimension: NodeId, key: &str, leaves: Leaves<'_>) -> Result<Formula, Failure> {
        let mut found = None;
        if let Some(dimension) = self.graph.coordinate(dimension.into()) {
            // A key that is out of reach is reported below, as absent.
            let _ = dimension.each(|expression: &Expr, trail| {
                if expression.kind().is_some() && trail.path() == Path::new(key) {
                    found = Some(expression);
                }
            });
        }
        let absent = || {
            format!(
                "the graph is not lowered enough: {} has no {key}",
                self.graph.coordinate_name(dimension)
            )
        };
        leaves.formula(found.ok_or_else(absent)?)
    }

    /// One row-major index from several.
    fn pack(&self, leaves: Leaves<'_>) -> Result<Formula, Failure> {
        let ([first, rest @ ..], [_]) = (leaves.slots, &self.results[..]) else {
            return Err(self.misshapen());
        };
        let mut index = first.clone()?;
        for (&dimension, own) in self.known[1..].iter().zip(rest) {
            index = index.times(&self.extent(dimension, "size", leaves)?)?.plus(&own.clone()?)?;
        }
        Ok(index)
    }

    /// The inverse of `pack`. The first result is what remains, and is not reduced.
    fn unpack(&self, rank: usize, leaves: Leaves<'_>) -> Result<Formula, Failure> {
        let [whole] = leaves.slots else { return Err(self.misshapen()) };
        let mut index = whole.clone()?;
        for &faster in self.results[rank + 1..].iter().rev() {
            index = index.binary(Divide, &self.extent(faster, "size", leaves)?)?;
        }
        if rank == 0 {
            Ok(index)
        } else {
            index.binary(Modulo, &self.extent(self.results[rank], "size", leaves)?)
        }
    }

    fn weigh(&self, leaves: Leaves<'_>) -> Result<Formula, Failure> {
        let mut sum = Formula::from(0);
        for (&dimension, index) in self.known.iter().zip(leaves.slots) {
            sum = sum.plus(&index.clone()?.times(&self.extent(dimension, "stride", leaves)?)?)?;
        }
        Ok(sum)
    }

    /// The last index says which of the pieces before it is meant.
    fn select(&self, leaves: Leaves<'_>) -> Result<Formula, Failure> {
        let [pieces @ .., selector] = leaves.slots else { return Err(self.misshapen()) };
        let chosen =
            selector.clone()?.as_constant().and_then(|chosen| usize::try_from(chosen).ok());
        let Some(chosen) = chosen.filter(|&chosen| chosen < pieces.len()) else {
            let selector = self.graph.coordinate_name(self.known[pieces.len()]);
            return Err(format!(
                "{} needs {selector} to be a constant below {}",
                self.name(),
                pieces.len()
            ));
        };
        let mut index = pieces[chosen].clone()?;
        for &earlier in &self.known[..chosen] {
            index = index.plus(&self.extent(earlier, "size", leaves)?)?;
        }
        Ok(index)
    }

    fn choose(&self, join: &PiecewiseAffineJoin, leaves: Leaves<'_>) -> Result<Formula, Failure> {
        let [then, otherwise] = [0, 1].map(|branch| {
            let initial = &join.initial_values[branch];
            let mut sum =
                if initial.kind().is_some() { leaves.formula(initial)? } else { 0.into() };
            if join.strides[branch].len() != leaves.slots.len() {
                return Err(self.misshapen());
            }
            for (stride, index) in join.strides[branch].iter().zip(leaves.slots) {
                sum = sum.plus(&index.clone()?.times(&leaves.formula(stride)?)?)?;
            }
            Ok(sum)
        });
        leaves.formula(&join.condition)?.choice(then, otherwise)
    }

    fn copy(&self, rank: usize, leaves: Leaves<'_>) -> Result<Formula, Failure> {
        if self.known.len() == self.results.len() {
            leaves.slots[rank].clone()
        } else {
            Err(self.misshapen())
        }
    }

    /// A column that `moved` has shifted by the group of its row.
    fn swizzle(
        &self,
        rank: usize,
        rows_per_group: u32,
        leaves: Leaves<'_>,
        moved: impl Fn(&Formula, &Formula) -> Result<Formula, Failure>,
    ) -> Result<Formula, Failure> {
        let (0, [column, row]) = (rank, leaves.slots) else { return Err(self.misshapen()) };
        moved(&column.clone()?, &row.clone()?.binary(Divide, &i128::from(rows_per_group).into())?)
    }
}

fn rotated(rotate: &Rotate, column: &Formula, group: &Formula) -> Result<Formula, Failure> {
    let positions = Formula::from(i128::from(rotate.num_positions));
    let turn = group.binary(Divide, &2.into())?.times(&2.into())?.binary(Modulo, &positions)?;
    let turn = if rotate.inverse { turn } else { positions.minus(&turn)? };
    column.plus(&turn)?.binary(Modulo, &positions)
}
