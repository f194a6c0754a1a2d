//! The nearest entry, by the distances `Euclidean`, `Manhattan`, `Ratio` and `JSD`.
//!
//! Upstream scans from the problem's position in the table to its end, and then back to its start. It
//! gives up a direction at the first entry whose bound is no less than the best distance. That
//! changes answers, so it is part of the rule.

use super::sizes::{Hit, Lookup, Winner};
use super::trace::DESCRIBED;
use crate::select::error::Error;
use crate::select::kd_tree::Reach;
use crate::select::tree::Target;

/// The best entry so far.
#[derive(Clone, Copy)]
struct Leader<'a> {
    hit: Hit<'a>,
    distance: f64,
}

impl<'a> Lookup<'a, '_> {
    pub(super) fn nearest(&mut self) -> Winner<'a> {
        // A library in an entry may load a shard, so those are asked in upstream's own order.
        if self.accelerators.index.is_some() && self.sizes.nested.is_empty() {
            return self.by_index();
        }
        let start = self.table.first_from(&self.asked);
        let winner = self.scan(start..self.table.len(), (0..start).rev())?;
        self.list_better_than(winner, None);
        Ok(winner)
    }

    /// Upstream's scan, over these positions.
    fn scan(
        &mut self,
        forward: impl Iterator<Item = usize>,
        backward: impl Iterator<Item = usize>,
    ) -> Winner<'a> {
        let mut leader = None;
        self.scan_one_way(forward, &mut leader)?;
        self.scan_one_way(backward, &mut leader)?;
        Ok(leader.map(|leader| leader.hit))
    }

    fn scan_one_way(
        &mut self,
        positions: impl Iterator<Item = usize>,
        leader: &mut Option<Leader<'a>>,
    ) -> Result<(), Error> {
        let table = self.table;
        for position in positions {
            let key = table.key(position);
            if let Some(leader) = leader
                && let Some(bound) = table.distance.bound(&self.asked, key)
                && bound >= leader.distance
            {
                break;
            }
            let distance = table.distance.between(&self.asked, key);
            if self.beats(position, distance, *leader)
                && let Some(hit) = self.try_entry(position)?
            {
                *leader = Some(Leader { hit, distance });
            }
        }
        Ok(())
    }

    fn beats(&self, position: usize, distance: f64, leader: Option<Leader>) -> bool {
        let Some(leader) = leader else { return distance < f64::MAX };
        let is_faster = self.table.speed(position) > self.table.speed(leader.hit.position);
        distance < leader.distance || distance == leader.distance && is_faster
    }

    /// Gives what the whole scan would. Where a bound is a true one, only the nearest of the
    /// entries that yield can win, and the others hide none of them. So the index finds those, and
    /// the scan runs over them alone.
    fn by_index(&mut self) -> Winner<'a> {
        // Mostly the very nearest entry fits, and finding it takes no predicate.
        let mut nearest = self.nearest_positions(false);
        if let Some(hit) = self.scan_among(&mut nearest)? {
            self.list_better_than(Some(hit), Some(&nearest));
            return Ok(Some(hit));
        }
        let mut nearest_that_fit = self.nearest_positions(true);
        let winner = self.scan_among(&mut nearest_that_fit)?;
        self.list_better_than(winner, None);
        Ok(winner)
    }

    /// The entries that share the least distance.
    pub(super) fn nearest_positions(&mut self, must_yield: bool) -> Vec<usize> {
        let asked = self.asked.clone();
        let mut positions = Vec::new();
        let mut least = f64::MAX;
        let reach = Reach::new(least);
        self.table.within(
            self.accelerators.index.as_ref(),
            &asked,
            reach,
            &mut |position, distance| {
                // No entry holds a library, so none can fail.
                if !must_yield || matches!(self.try_entry(position), Ok(Some(_))) {
                    if distance < least {
                        positions.clear();
                        least = distance;
                    }
                    positions.push(position);
                }
                if must_yield {
                    Reach { radius: least, failed: self.outcomes.failed }
                } else {
                    Reach::new(least)
                }
            },
        );
        positions
    }

    fn scan_among(&mut self, positions: &mut [usize]) -> Winner<'a> {
        positions.sort_unstable();
        let start = positions.partition_point(|&position| *self.table.key(position) < *self.asked);
        let (backward, forward) = positions.split_at(start);
        self.scan(forward.iter().copied(), backward.iter().rev().copied())
    }

    /// While the search is traced, lists as passed over the entries that are nearer than the winner,
    /// or as near and faster. They are `among` these, if that is known.
    fn list_better_than(&mut self, winner: Option<Hit<'a>>, among: Option<&[usize]>) {
        if !self.is_traced() {
            return;
        }
        let table = self.table;
        let distance_to = |position| table.distance.between(&self.asked, table.key(position));
        let leader = winner.map(|hit| Leader { hit, distance: distance_to(hit.position) });
        let mut reach = Reach::new(leader.map_or(f64::MAX, |leader| leader.distance));
        let own = winner.map(|hit| table.targets[hit.position]);
        let mut nearest = Nearest::default();
        let start = reach;
        let mut consider = |position, distance| {
            let target = table.targets[position];
            if Some(target) != own && self.beats(position, distance, leader) {
                nearest.add(Rank { distance, position, target });
                reach.radius = nearest.radius().unwrap_or(reach.radius);
            }
            reach
        };
        match among {
            Some(positions) => {
                for &position in positions {
                    consider(position, distance_to(position));
                }
            }
            None => {
                table.within(self.accelerators.index.as_ref(), &self.asked, start, &mut consider)
            }
        }
        self.passed_over = nearest.0.iter().map(|rank| rank.position).collect();
    }
}

/// The nearest entry of each of the few nearest solutions, in order.
#[derive(Default)]
struct Nearest(Vec<Rank>);

#[derive(Clone, Copy)]
struct Rank {
    distance: f64,
    position: usize,
    target: Target,
}

impl Rank {
    fn is_before(&self, other: &Self) -> bool {
        (self.distance, self.position) < (other.distance, other.position)
    }
}

impl Nearest {
    /// One more than are described tells that there are more.
    const LENGTH: usize = DESCRIBED + 1;

    fn add(&mut self, new: Rank) {
        if self.0.iter().any(|old| old.target == new.target && old.is_before(&new)) {
            return;
        }
        self.0.retain(|old| old.target != new.target);
        let position = self.0.partition_point(|old| old.is_before(&new));
        self.0.insert(position, new);
        self.0.truncate(Self::LENGTH);
    }

    /// The distance past which no entry gets in, once the list is full.
    fn radius(&self) -> Option<f64> {
        Some(self.0.get(Self::LENGTH - 1)?.distance)
    }
}
