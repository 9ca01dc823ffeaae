//! A small background that stands for a large cohort.

use crate::stats::{mean, order};

/// One row from each of `count` equal strata of the prediction. Each is the one that best makes up
/// what the earlier ones missed their strata's means by, so the mean prediction is the cohort's
/// almost exactly. A random draw of 100 can be 8 points off.
pub fn representative(predictions: &[f64], count: usize) -> Vec<usize> {
    if predictions.len() <= count {
        return (0..predictions.len()).collect();
    }
    let (ranked, average) = (order(predictions), mean(predictions.iter().copied()));
    let stratum = |i: usize| &ranked[i * ranked.len() / count..(i + 1) * ranked.len() / count];
    let centre = |i: usize| mean(stratum(i).iter().map(|&row| predictions[row]));
    let mut owed = count as f64 * (average - mean((0..count).map(centre)));
    let mut chosen = Vec::new();
    let mut free = vec![true; ranked.len()];
    for i in (0..count).rev() {
        let wanted = centre(i) + owed;
        // A stratum of one or two rows leaves no choice, so its neighbours lend theirs.
        let span = (i.saturating_sub(2) * ranked.len() / count)
            ..((i + 3).min(count) * ranked.len() / count);
        let nearest = span.filter(|&rank| free[rank]).min_by(|&a, &b| {
            (predictions[ranked[a]] - wanted)
                .abs()
                .total_cmp(&(predictions[ranked[b]] - wanted).abs())
        });
        let rank = nearest
            .or_else(|| free.iter().rposition(|&is_free| is_free))
            .expect("there are more rows than are wanted");
        (free[rank], owed) = (false, wanted - predictions[ranked[rank]]);
        chosen.push(ranked[rank]);
    }
    chosen.sort_unstable();
    chosen
}
