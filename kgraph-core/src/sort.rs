//! Stable sorts, and grouping, that share their code.
//!
//! The standard library compiles its sort, some 6 kB, anew for each call, and a map anew for each
//! type. These sort places, which is compiled once, and then move the items. They allocate and
//! compare through a pointer, so a hot path keeps to the standard library's.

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

/// The items that share a key, for each key in the order of its first item. No group is empty.
pub fn groups<'a, T, K: Ord>(items: &'a [T], key: impl Fn(&'a T) -> K) -> Vec<Vec<&'a T>> {
    let compare = |left: usize, right: usize| key(&items[left]).cmp(&key(&items[right]));
    let members = |places: &Vec<usize>| places.iter().map(|&place| &items[place]).collect();
    grouped_places(items.len(), &compare).iter().map(members).collect()
}

#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<_> = (0..count).collect();
    places.sort_by(|&left, &right| compare(left, right));
    places
}

#[inline(never)]
fn grouped_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<Vec<usize>> {
    let places = sorted_places(count, compare);
    let runs = places.chunk_by(|&left, &right| compare(left, right).is_eq());
    let mut groups: Vec<_> = runs.map(<[usize]>::to_vec).collect();
    by_key(&mut groups, |group| group[0]);
    groups
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = sorted_places(count, compare);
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

        #[test]
        fn it_groups_as_an_ordered_map_does(keys in proptest::collection::vec(0..20_u8, 0..200)) {
            let items: Vec<_> = keys.into_iter().enumerate().collect();
            let mut by_key = indexmap::IndexMap::<u8, Vec<_>>::new();
            for item in &items {
                by_key.entry(item.1).or_default().push(item);
            }
            assert_eq!(super::groups(&items, |&(_, key)| key), Vec::from_iter(by_key.into_values()));
        }
    }
}
