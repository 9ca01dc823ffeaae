//! Sorting for short lists. Each use of the standard sort with a closure adds about 10 kB to the
//! wasm, and these share one.

use std::cmp::Ordering;

/// Both are stable.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let mut targets = ranks(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        for place in 0..self.len() {
            while targets[place] != place {
                let target = targets[place];
                self.swap(place, target);
                targets.swap(place, target);
            }
        }
    }
}

/// Where each of `count` items belongs.
#[inline(never)]
fn ranks(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    let mut ranks = vec![0; count];
    for (rank, place) in order.into_iter().enumerate() {
        ranks[place] = rank;
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_keys_keep_their_order() {
        let mut words = ["ccc", "a", "dd", "b", "ee", ""];
        words.order_by_key(|word| word.len());
        assert_eq!(words, ["", "a", "b", "dd", "ee", "ccc"]);
    }
}
