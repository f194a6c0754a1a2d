//! The order in which GNU's `std::sort` leaves equal items.
//!
//! Upstream sorts each table with it, and takes the first of several entries that tie in key and
//! speed. The sort is not stable, so the same answers take the same moves.

use std::cmp::Ordering;

/// A range up to this long is left to the last pass, which is stable.
const SHORT: usize = 16;

/// Sorts by `compare`, which has to be a total order.
pub(super) fn sort<T: Copy>(items: &mut [T], compare: impl Fn(T, T) -> Ordering) {
    let depth = 2 * items.len().max(1).ilog2();
    divide(items, depth, &|left, right| compare(left, right).is_lt());
    items.sort_by(|&left, &right| compare(left, right));
}

/// Quicksort down to short ranges, or heapsort once it has gone too deep.
fn divide<T: Copy>(items: &mut [T], depth: u32, less: &impl Fn(T, T) -> bool) {
    if items.len() <= SHORT {
        return;
    }
    if depth == 0 {
        return heapsort(items, less);
    }
    let pivot = median(items, [1, items.len() / 2, items.len() - 1], less);
    items.swap(0, pivot);
    let cut = partition(items, less);
    let (lower, upper) = items.split_at_mut(cut);
    divide(lower, depth - 1, less);
    divide(upper, depth - 1, less);
}

fn median<T: Copy>(items: &[T], [x, y, z]: [usize; 3], less: &impl Fn(T, T) -> bool) -> usize {
    let before = |left: usize, right: usize| less(items[left], items[right]);
    match (before(x, y), before(y, z), before(x, z)) {
        (true, true, _) | (false, false, false) => y,
        (true, false, true) | (false, true, false) => z,
        (true, false, false) | (false, _, true) => x,
    }
}

/// Partitions around the first item. As that is a median of three, neither cursor runs out.
fn partition<T: Copy>(items: &mut [T], less: &impl Fn(T, T) -> bool) -> usize {
    let pivot = items[0];
    let mut left = 1;
    let mut right = items.len() - 1;
    loop {
        while less(items[left], pivot) {
            left += 1;
        }
        while less(pivot, items[right]) {
            right -= 1;
        }
        if left >= right {
            return left;
        }
        items.swap(left, right);
        left += 1;
        right -= 1;
    }
}

fn heapsort<T: Copy>(items: &mut [T], less: &impl Fn(T, T) -> bool) {
    for top in (0..items.len() / 2).rev() {
        sift(items, top, less);
    }
    for end in (1..items.len()).rev() {
        items.swap(0, end);
        sift(&mut items[..end], 0, less);
    }
}

/// Sinks an item to a leaf along the greater children, and then lets it rise to its place.
fn sift<T: Copy>(heap: &mut [T], top: usize, less: &impl Fn(T, T) -> bool) {
    let mut position = top;
    while 2 * position + 1 < heap.len() {
        let left = 2 * position + 1;
        let right = left + 1;
        let child = if right == heap.len() || less(heap[right], heap[left]) { left } else { right };
        heap.swap(position, child);
        position = child;
    }
    while position > top {
        let parent = (position - 1) / 2;
        if !less(heap[parent], heap[position]) {
            break;
        }
        heap.swap(parent, position);
        position = parent;
    }
}

#[cfg(test)]
mod tests {
    /// No small table goes deep enough. The orders are those of libstdc++'s `std::partial_sort`
    /// over a whole range, which is what its `std::sort` turns to.
    #[test]
    fn heapsort_leaves_ties_as_gnus_does() {
        let odd = "0 20 10 5 15 23 18 3 8 13 16 21 11 1 6 9 19 4 24 14 7 17 22 2 12";
        let even = "0 5 15 10 20 18 3 8 23 13 1 16 21 11 6 9 19 4 14 7 17 22 2 12";
        for order in [odd, even] {
            let expected: Vec<usize> = order.split(' ').map(|item| item.parse().unwrap()).collect();
            let mut items: Vec<_> = (0..expected.len()).collect();
            super::heapsort(&mut items, &|left, right| left * 7 % 5 < right * 7 % 5);
            assert_eq!(items, expected);
        }
    }
}
