//! Stable sorts that share their code.
//!
//! The standard library compiles its sort, some 6 kB, anew for each call. These sort places, which
//! is compiled once, and then move the items. They allocate and compare through a pointer, so a hot
//! path keeps to the standard library's.

use std::cmp::Ordering;

/// As [`slice::sort_by`].
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|left, right| compare(&items[left], &items[right]));
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// As [`slice::sort_by_key`].
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |left, right| key(left).cmp(&key(right)));
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<_> = (0..count).collect();
    sources.sort_by(|&left, &right| compare(left, right));
    for place in 0..count {
        // An item that stood before this place has been swapped away, to where that swap says.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #[test]
        fn it_sorts_as_the_standard_library_does(keys in proptest::collection::vec(0..20_u8, 0..200)) {
            let mut ours: Vec<_> = keys.into_iter().enumerate().collect();
            let mut theirs = ours.clone();
            super::by_key(&mut ours, |&(_, key)| key);
            theirs.sort_by_key(|&(_, key)| key);
            assert_eq!(ours, theirs);
        }
    }
}
