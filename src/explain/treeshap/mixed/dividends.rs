//! A tree's path-dependent game, as a sum of dividends: amounts that are paid once a whole set of
//! features is known. Each member of a set has an equal share of its dividend (Harsanyi, 1963).
//!
//! A split's game is its branches' games, weighted by cover. Once its features are known, the patient's
//! branch gains the other's weight. So each dividend below goes into two of the split's: that of the
//! same set, and that of the set joined with the split's features.

use std::ops::Range;

use crate::model::trees::Tree;

/// Over all the splits of a tree. A symmetric one of depth 12 has up to 49,152.
const MOST_DIVIDENDS: usize = 1 << 16;

/// A split, as far as the sets go.
#[derive(PartialEq, Eq, Hash)]
pub struct Fork {
    /// A bit for each of the tree's players that it reads.
    pub players: u64,
    pub below: [Option<u32>; 2],
}

/// Where each dividend goes. It is the same for every patient, and for many trees.
pub struct Ledger {
    /// Each split's dividends.
    spans: Vec<Range<usize>>,
    /// For each dividend and leaf below each split, last split first, the two that it goes into.
    transfers: Vec<[u16; 2]>,
    /// Those of the root.
    sets: Vec<u64>,
}

impl Ledger {
    /// There is at least one split. `None` if there would be too many dividends.
    pub fn new(forks: &[Fork]) -> Option<Self> {
        let mut spans = vec![0..0; forks.len()];
        let mut transfers = Vec::<[u16; 2]>::new();
        let mut sets = Vec::<u64>::new();
        let mut below = Vec::<[u64; 2]>::new();
        let mut own = Vec::<u64>::new();
        for (place, fork) in forks.iter().enumerate().rev() {
            below.clear();
            for split in fork.below {
                let theirs = split.map_or(&[0][..], |split| &sets[spans[split as usize].clone()]);
                below.extend(theirs.iter().map(|&set| [set, set | fork.players]));
            }
            own.clear();
            own.extend_from_slice(below.as_flattened());
            own.sort_unstable();
            own.dedup();
            let first = sets.len();
            if first + own.len() > MOST_DIVIDENDS {
                return None;
            }
            let place_of = |set: u64| (first + own.partition_point(|&other| other < set)) as u16;
            transfers.extend(below.iter().map(|pair| pair.map(place_of)));
            sets.extend_from_slice(&own);
            spans[place] = first..sets.len();
        }
        Some(Self { spans, transfers, sets: own })
    }

    pub fn size(&self) -> usize {
        self.transfers.len()
    }

    /// Each set of players, with its dividend for one patient. `amounts` is room to work in.
    #[inline]
    pub fn dividends<'a>(
        &'a self,
        tree: &Tree,
        goes_right: impl Fn(usize) -> bool,
        amounts: &'a mut Vec<f64>,
    ) -> impl Iterator<Item = (u64, f64)> + 'a {
        amounts.clear();
        amounts.resize(self.spans[0].end, 0.0);
        let mut transfers = self.transfers.iter();
        for (place, split) in tree.splits().iter().enumerate().rev() {
            let goes_right = goes_right(place);
            for (branch, is_own) in split.branches.iter().zip([!goes_right, goes_right]) {
                let gain = f64::from(is_own) - branch.share;
                let pay = |amounts: &mut [f64], amount: f64, [same, joined]: [u16; 2]| {
                    amounts[usize::from(same)] += branch.share * amount;
                    amounts[usize::from(joined)] += gain * amount;
                };
                let Some(below) = branch.split() else {
                    pay(amounts, branch.value, *transfers.next().expect("each leaf has one"));
                    continue;
                };
                for (from, &into) in self.spans[below].clone().zip(&mut transfers) {
                    let amount = amounts[from];
                    pay(amounts, amount, into);
                }
            }
        }
        self.sets.iter().copied().zip(amounts[self.spans[0].start..].iter().copied())
    }
}
