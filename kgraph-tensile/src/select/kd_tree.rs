//! A k-d tree, to find the entries near a size without measuring the rest.

use std::ops::Range;

use super::sieve::TestSet;

/// A key. One of fewer numbers is padded with zeros, which add nothing to a distance.
pub(super) type Point = [f64; 4];

const LEAF: usize = 8;

/// Which entries a search still cares for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reach {
    /// None that is farther than this.
    pub(super) radius: f64,
    /// None that needs one of these tests.
    pub(super) failed: TestSet,
}

impl Reach {
    /// All entries up to this distance.
    pub(super) fn new(radius: f64) -> Self {
        Self { radius, failed: TestSet::default() }
    }
}

/// It is called with an entry's position and distance, and gives the reach to go on with.
pub(super) type Visit<'a> = &'a mut dyn FnMut(usize, f64) -> Reach;

/// The least box around some points, and the tests that they all need.
#[derive(Debug, Clone, Copy)]
struct Bounds {
    low: Point,
    high: Point,
    needs: TestSet,
}

#[derive(Debug, Clone, Copy)]
struct Member {
    point: Point,
    needs: TestSet,
    position: usize,
}

/// Node 0 holds all the members. Node i gives the first half of its own to node 2i + 1, and the
/// rest to node 2i + 2.
#[derive(Debug)]
pub(super) struct KdTree {
    members: Vec<Member>,
    nodes: Vec<Bounds>,
}

impl Bounds {
    const EMPTY: Self = Self { low: [f64::MAX; 4], high: [f64::MIN; 4], needs: TestSet::ALL };

    fn around(members: &[Member]) -> Self {
        let mut bounds = Self::EMPTY;
        for member in members {
            bounds.needs = bounds.needs.shared_with(member.needs);
            for (axis, &number) in member.point.iter().enumerate() {
                bounds.low[axis] = bounds.low[axis].min(number);
                bounds.high[axis] = bounds.high[axis].max(number);
            }
        }
        bounds
    }

    fn widest_axis(&self) -> usize {
        let width = |axis: &usize| self.high[*axis] - self.low[*axis];
        (0..4).max_by(|left, right| width(left).total_cmp(&width(right))).unwrap_or(0)
    }

    #[inline]
    fn point_nearest_to(&self, point: &Point) -> Point {
        std::array::from_fn(|axis| point[axis].max(self.low[axis]).min(self.high[axis]))
    }
}

impl KdTree {
    /// Takes each entry's key, and the tests that it needs.
    pub(super) fn new(points: impl Iterator<Item = Point>, needs: &[TestSet]) -> Self {
        let member = |(position, point)| Member { point, needs: needs[position], position };
        let members: Vec<_> = points.enumerate().map(member).collect();
        let count = members.len();
        let leaves = count.div_ceil(LEAF).next_power_of_two();
        let mut tree = Self { members, nodes: vec![Bounds::EMPTY; 2 * leaves - 1] };
        tree.split(0, 0..count);
        tree
    }

    fn split(&mut self, node: usize, range: Range<usize>) {
        let members = &mut self.members[range.clone()];
        self.nodes[node] = Bounds::around(members);
        if members.len() <= LEAF {
            return;
        }
        let axis = self.nodes[node].widest_axis();
        let half = members.len() / 2;
        members.select_nth_unstable_by(half, |a, b| a.point[axis].total_cmp(&b.point[axis]));
        self.split(2 * node + 1, range.start..range.start + half);
        self.split(2 * node + 2, range.start + half..range.end);
    }

    /// Visits the entries within reach of `centre`, the near ones mostly first. `term` is what a
    /// difference along one axis adds to a distance.
    pub(super) fn within(
        &self,
        centre: Point,
        reach: Reach,
        term: impl Fn(f64) -> f64,
        visit: Visit,
    ) {
        let mut walk = Walk { tree: self, centre, reach, term, visit };
        walk.enter(0, 0..self.members.len());
    }
}

struct Walk<'a, F> {
    tree: &'a KdTree,
    centre: Point,
    reach: Reach,
    term: F,
    visit: Visit<'a>,
}

impl<F: Fn(f64) -> f64> Walk<'_, F> {
    /// Rounding keeps order, so a box is never farther than a point in it, to the last bit.
    #[inline]
    fn distance(&self, point: &Point) -> f64 {
        self.centre.iter().zip(point).map(|(asked, own)| (self.term)(asked - own)).sum()
    }

    fn enter(&mut self, node: usize, range: Range<usize>) {
        let tree = self.tree;
        if tree.nodes[node].needs.meets(self.reach.failed) {
            return;
        }
        if range.len() <= LEAF {
            for member in &tree.members[range] {
                let distance = self.distance(&member.point);
                if distance <= self.reach.radius && !member.needs.meets(self.reach.failed) {
                    self.reach = (self.visit)(member.position, distance);
                }
            }
            return;
        }
        let middle = range.start + range.len() / 2;
        let half = |node: usize, range| Half {
            gap: self.distance(&tree.nodes[node].point_nearest_to(&self.centre)),
            node,
            range,
        };
        let mut near = half(2 * node + 1, range.start..middle);
        let mut far = half(2 * node + 2, middle..range.end);
        if far.gap < near.gap {
            std::mem::swap(&mut near, &mut far);
        }
        if near.gap <= self.reach.radius {
            self.enter(near.node, near.range);
        }
        if far.gap <= self.reach.radius {
            self.enter(far.node, far.range);
        }
    }
}

/// A child of a node, and how far its box is from the centre.
struct Half {
    gap: f64,
    node: usize,
    range: Range<usize>,
}
