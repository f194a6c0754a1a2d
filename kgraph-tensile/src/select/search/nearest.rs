//! The nearest entry, by the distances `Euclidean`, `Manhattan`, `Ratio` and `JSD`.
//!
//! Upstream scans from the problem's place in the table to its end, and then back to its start. It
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
        if self.aids.index.is_some() && self.sizes.nested.is_empty() {
            return self.by_index();
        }
        let start = self.table.first_from(&self.asked);
        let winner = self.scan(start..self.table.len(), (0..start).rev())?;
        self.list_better_than(winner, None);
        Ok(winner)
    }

    /// Upstream's scan, over these places.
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
        places: impl Iterator<Item = usize>,
        leader: &mut Option<Leader<'a>>,
    ) -> Result<(), Error> {
        let table = self.table;
        for place in places {
            let key = table.key(place);
            if let Some(leader) = leader
                && let Some(bound) = table.distance.bound(&self.asked, key)
                && bound >= leader.distance
            {
                break;
            }
            let distance = table.distance.between(&self.asked, key);
            if self.beats(place, distance, *leader)
                && let Some(hit) = self.try_entry(place)?
            {
                *leader = Some(Leader { hit, distance });
            }
        }
        Ok(())
    }

    fn beats(&self, place: usize, distance: f64, leader: Option<Leader>) -> bool {
        let Some(leader) = leader else { return distance < f64::MAX };
        let is_faster = self.table.speed(place) > self.table.speed(leader.hit.place);
        distance < leader.distance || distance == leader.distance && is_faster
    }

    /// Gives what the whole scan would. Where a bound is a true one, only the nearest of the
    /// entries that yield can win, and the others hide none of them. So the index finds those, and
    /// the scan runs over them alone.
    fn by_index(&mut self) -> Winner<'a> {
        // Mostly the very nearest entry fits, and finding it takes no predicate.
        let mut nearest = self.nearest_places(false);
        if let Some(hit) = self.scan_among(&mut nearest)? {
            self.list_better_than(Some(hit), Some(&nearest));
            return Ok(Some(hit));
        }
        let mut nearest_that_fit = self.nearest_places(true);
        let winner = self.scan_among(&mut nearest_that_fit)?;
        self.list_better_than(winner, None);
        Ok(winner)
    }

    /// The entries that share the least distance.
    pub(super) fn nearest_places(&mut self, must_yield: bool) -> Vec<usize> {
        let asked = self.asked.clone();
        let mut places = Vec::new();
        let mut least = f64::MAX;
        let reach = Reach::of(least);
        self.table.within(self.aids.index.as_ref(), &asked, reach, &mut |place, distance| {
            // No entry holds a library, so none can fail.
            if !must_yield || matches!(self.try_entry(place), Ok(Some(_))) {
                if distance < least {
                    places.clear();
                    least = distance;
                }
                places.push(place);
            }
            if must_yield {
                Reach { radius: least, failed: self.outcomes.failed }
            } else {
                Reach::of(least)
            }
        });
        places
    }

    fn scan_among(&mut self, places: &mut [usize]) -> Winner<'a> {
        places.sort_unstable();
        let start = places.partition_point(|&place| *self.table.key(place) < *self.asked);
        let (backward, forward) = places.split_at(start);
        self.scan(forward.iter().copied(), backward.iter().rev().copied())
    }

    /// While the search is traced, lists as passed over the entries that are nearer than the winner,
    /// or as near and faster. They are `among` these, if that is known.
    fn list_better_than(&mut self, winner: Option<Hit<'a>>, among: Option<&[usize]>) {
        if !self.is_traced() {
            return;
        }
        let table = self.table;
        let distance_to = |place| table.distance.between(&self.asked, table.key(place));
        let leader = winner.map(|hit| Leader { hit, distance: distance_to(hit.place) });
        let mut reach = Reach::of(leader.map_or(f64::MAX, |leader| leader.distance));
        let own = winner.map(|hit| table.targets[hit.place]);
        let mut nearest = Nearest::default();
        let start = reach;
        let mut consider = |place, distance| {
            let target = table.targets[place];
            if Some(target) != own && self.beats(place, distance, leader) {
                nearest.add(Rank { distance, place, target });
                reach.radius = nearest.radius().unwrap_or(reach.radius);
            }
            reach
        };
        match among {
            Some(places) => {
                for &place in places {
                    consider(place, distance_to(place));
                }
            }
            None => table.within(self.aids.index.as_ref(), &self.asked, start, &mut consider),
        }
        self.passed_over = nearest.0.iter().map(|rank| rank.place).collect();
    }
}

/// The nearest entry of each of the few nearest solutions, in order.
#[derive(Default)]
struct Nearest(Vec<Rank>);

#[derive(Clone, Copy)]
struct Rank {
    distance: f64,
    place: usize,
    target: Target,
}

impl Rank {
    fn is_before(&self, other: &Self) -> bool {
        (self.distance, self.place) < (other.distance, other.place)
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
        let place = self.0.partition_point(|old| old.is_before(&new));
        self.0.insert(place, new);
        self.0.truncate(Self::LENGTH);
    }

    /// The distance past which no entry gets in, once the list is full.
    fn radius(&self) -> Option<f64> {
        Some(self.0.get(Self::LENGTH - 1)?.distance)
    }
}
