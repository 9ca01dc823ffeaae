//! The range of a prediction over the likely values of what is missing.

use ndarray::ArrayView1;

use crate::explain::Target;
use crate::schema::Feature;
use crate::stats::{Distribution, Span, extent};

const POINTS: usize = 40;
const ROUNDS: usize = 3;

/// The central 90% of a cohort's values; or else the card's normal range with all that the model
/// tells apart; or else the card's possible range. Empty if nothing is known.
pub fn likely_values(
    feature: &Feature,
    seen: Option<&Distribution>,
    span: Option<Span>,
) -> Vec<f64> {
    match (seen, feature.levels()) {
        (Some(seen), None) if feature.is_numeric() => seen.grid(POINTS, [0.05, 0.95]),
        (Some(seen), _) => seen.distinct(),
        (None, Some(levels)) => levels,
        (None, None) => {
            let known = span.map(beyond).into_iter().chain(feature.card.normal).flatten();
            let Some([low, high]) =
                Some(extent(known)).filter(|[low, high]| low <= high).or(feature.card.possible)
            else {
                return Vec::new();
            };
            let mut values = ndarray::Array1::linspace(low, high, POINTS).to_vec();
            if span.is_some_and(|span| span.is_round) && feature.card.normal.is_none() {
                values.iter_mut().for_each(|value| *value = value.round());
                values.dedup();
            }
            values
        }
    }
}

/// Values past the outer splits, to reach the leaves beyond them. Round splits part counts or codes.
fn beyond(span: Span) -> [f64; 2] {
    if span.is_round {
        [span.low.floor(), span.high.floor() + 1.0]
    } else {
        [span.low - span.reach() / 100.0, span.high + span.reach() / 100.0]
    }
}

/// The lowest and the highest prediction as each missing feature takes its `values`. With several,
/// they are moved one at a time until none helps, which can stop short of the true ends.
pub fn range(target: Target, row: ArrayView1<f64>, gaps: &[(usize, Vec<f64>)]) -> Option<[f64; 2]> {
    let mut start = row.to_owned();
    for (feature, values) in gaps {
        start[*feature] = *values.get(values.len() / 2)?;
    }
    let furthest = |sign: f64| {
        let mut row = start.clone();
        for (feature, values) in gaps.iter().cycle().take(ROUNDS * gaps.len()) {
            let predictions = target.varied(row.view(), *feature, values);
            let by_prediction = |a: &usize, b: &usize| {
                (sign * predictions[*a]).total_cmp(&(sign * predictions[*b]))
            };
            row[*feature] = values[(0..values.len()).max_by(by_prediction).unwrap_or_default()];
        }
        target.of(row.view())
    };
    Some([furthest(-1.0), furthest(1.0)]).filter(|ends| ends.iter().all(|end| end.is_finite()))
}
