//! A small background that stands for a large cohort.

use crate::stats::{mean, order};

/// A patient's bars are against the whole group, up to this size. Against 100 stand-ins a bar can be a
/// point off, and against so many a tenth of that.
pub const MOST_COMPARED_ROWS: usize = 10_000;
/// The most rows of a background, where each costs a few predictions.
pub const CHEAP_BACKGROUND_ROWS: usize = 200;
/// The same, where each costs thousands.
pub const COSTLY_BACKGROUND_ROWS: usize = 100;
/// A stratum of one or two rows leaves no choice, so this many on each side lend theirs.
const LENDERS: usize = 2;

/// One row from each of `count` equal strata of the prediction. Each is the one that best makes up
/// what the earlier ones missed their strata's means by, so the mean prediction is the cohort's
/// almost exactly. A random draw of 100 can be 8 points off.
pub fn representative(predictions: &[f64], count: usize) -> Vec<usize> {
    if predictions.len() <= count {
        return (0..predictions.len()).collect();
    }
    let ranked = order(predictions);
    let at_rank = |rank: usize| predictions[ranked[rank]];
    let first_rank = |stratum: usize| stratum * ranked.len() / count;
    let centre = |stratum: usize| mean((first_rank(stratum)..first_rank(stratum + 1)).map(at_rank));

    let average = mean(predictions.iter().copied());
    let mut owed = count as f64 * (average - mean((0..count).map(centre)));
    let mut is_free = vec![true; ranked.len()];
    let mut chosen = Vec::new();
    for stratum in (0..count).rev() {
        let wanted = centre(stratum) + owed;
        let miss = |rank: usize| (at_rank(rank) - wanted).abs();
        let from = first_rank(stratum.saturating_sub(LENDERS));
        let to = first_rank((stratum + 1 + LENDERS).min(count));
        let rank = (from..to)
            .filter(|&rank| is_free[rank])
            .min_by(|&a, &b| miss(a).total_cmp(&miss(b)))
            .or_else(|| is_free.iter().rposition(|&is_free| is_free))
            .expect("there are more rows than are wanted");
        is_free[rank] = false;
        owed = wanted - at_rank(rank);
        chosen.push(ranked[rank]);
    }
    chosen.sort_unstable();
    chosen
}
