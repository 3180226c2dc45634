//! Stable sorts for code that is not hot.
//!
//! The standard sort is compiled again, at about 9 kB, for each closure that it is given, and for each `collect`
//! into a B-tree. These functions all share one copy of it, which keeps the release build short.

use std::cmp::Ordering;

/// As [`slice::sort_by`].
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = sorting_swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (place, &other) in swaps.iter().enumerate() {
        items.swap(place, other);
    }
}

/// As [`slice::sort_by_key`].
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// The items in rising order, each once.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    sort_by(&mut items, T::cmp);
    items.dedup();
    items
}

/// For each place in turn, the place to swap it with. `compare` takes the places that two items have at first.
#[inline(never)]
fn sorting_swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut swaps = Vec::from_iter(0..count);
    swaps.sort_by(|&a, &b| compare(a, b));
    let (mut item_at, mut place_of) = (Vec::from_iter(0..count), Vec::from_iter(0..count));
    for (place, swap) in swaps.iter_mut().enumerate() {
        // The item that belongs here may have been swapped away. The one that is here takes its place.
        *swap = place_of[*swap];
        let displaced = item_at[place];
        (item_at[*swap], place_of[displaced]) = (displaced, *swap);
    }
    swaps
}

#[test]
fn the_order_and_the_ties_are_those_of_the_standard_sort() {
    let mut stream = crate::game::rng::Stream::new(1);
    for count in 0..100 {
        let mut ours = Vec::from_iter((0..count).map(|place| (stream.below(10), place)));
        let mut standard = ours.clone();
        sort_by_key(&mut ours, |&(key, _)| key);
        standard.sort_by_key(|&(key, _)| key);
        assert_eq!(ours, standard);
    }
    assert_eq!(distinct([3, 1, 3, 2, 1]), [1, 2, 3]);
}
