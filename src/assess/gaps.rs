//! The range of a prediction over the likely values of what is missing.

use ndarray::{Array1, Array2, ArrayView1};

use crate::explain::{Target, copies};
use crate::schema::Feature;
use crate::stats::{Distribution, Span, extent};

const POINTS: usize = 40;
const ROUNDS: usize = 3;

/// A missing value, and what it might be.
pub struct Gap {
    pub feature: usize,
    pub values: Vec<f64>,
}

impl Gap {
    /// NaN if nothing is known.
    pub fn middle(&self) -> f64 {
        self.values.get(self.values.len() / 2).copied().unwrap_or(f64::NAN)
    }
}

/// Over the central 90% of a number's values.
pub fn central_values(seen: &Distribution) -> Vec<f64> {
    seen.grid(POINTS, [0.05, 0.95])
}

/// A cohort's values; or else the categories; or else what the card and the model say. Empty if nothing
/// is known.
pub fn likely_values(
    feature: &Feature,
    seen: Option<&Distribution>,
    span: Option<Span>,
) -> Vec<f64> {
    match (seen, feature.levels()) {
        (Some(seen), None) if feature.is_numeric() => central_values(seen),
        (Some(seen), _) => seen.distinct(),
        (None, Some(levels)) => levels,
        (None, None) => described_values(feature, span),
    }
}

/// Over the card's normal range with all that the model tells apart, or else its possible range.
fn described_values(feature: &Feature, span: Option<Span>) -> Vec<f64> {
    let ends = span.map(beyond).into_iter().chain(feature.card.normal).flatten();
    let known = Some(extent(ends)).filter(|[low, high]| low <= high);
    let Some([low, high]) = known.or(feature.possible()) else { return Vec::new() };
    let mut values = Array1::linspace(low, high, POINTS).to_vec();
    if span.is_some_and(|span| span.is_round) && feature.card.normal.is_none() {
        values = values.into_iter().map(f64::round).collect();
        values.dedup();
    }
    values
}

/// Values past the outer splits, to reach the leaves beyond them. Round splits part counts or codes.
fn beyond(span: Span) -> [f64; 2] {
    if span.is_round {
        [span.low.floor(), span.high.floor() + 1.0]
    } else {
        [span.low - span.reach() / 100.0, span.high + span.reach() / 100.0]
    }
}

/// The lowest and the highest prediction as each gap of a `filled` row takes its values. With several,
/// they are moved one at a time, which can stop short of the true ends. A derived value that is
/// missing goes with its sources, and no row counts that breaks a rule.
pub fn range(target: Target, filled: ArrayView1<f64>, gaps: &[Gap]) -> Option<[f64; 2]> {
    let relations = target.model.relations();
    let is_gap =
        |feature: usize| filled[feature].is_nan() || gaps.iter().any(|gap| gap.feature == feature);
    let predict = |mut rows: Array2<f64>| {
        for mut row in rows.outer_iter_mut() {
            for formula in relations.formulas.iter().filter(|own| is_gap(own.feature)) {
                let value = formula.of(row.view());
                if !value.is_nan() {
                    row[formula.feature] = value;
                }
            }
        }
        let screened = |(row, prediction): (ArrayView1<f64>, f64)| {
            if relations.breaks_a_rule(row) { f64::NAN } else { prediction }
        };
        rows.outer_iter().zip(target.predict(rows.view())).map(screened).collect::<Vec<_>>()
    };
    let furthest = |sign: f64| {
        let mut row = filled.to_owned();
        for _ in 0..ROUNDS {
            for Gap { feature, values } in gaps {
                let mut rows = copies(row.view(), values.len());
                rows.column_mut(*feature).assign(&ndarray::aview1(values));
                let predictions = predict(rows);
                let reach = |place: usize| sign * predictions[place];
                let answered = (0..values.len()).filter(|&place| !predictions[place].is_nan());
                if let Some(best) = answered.max_by(|&a, &b| reach(a).total_cmp(&reach(b))) {
                    row[*feature] = values[best];
                }
            }
        }
        predict(copies(row.view(), 1))[0]
    };
    let ends = [furthest(-1.0), furthest(1.0)];
    ends.iter().all(|end| end.is_finite()).then_some(ends)
}

/// The feature whose values move the prediction most while the other gaps stay as they were `filled`.
pub fn most_telling(target: Target, filled: ArrayView1<f64>, gaps: &[Gap]) -> Option<usize> {
    let width = |gap: &Gap| {
        let ends = range(target, filled, std::slice::from_ref(gap));
        (gap.feature, ends.map_or(0.0, |[low, high]| high - low))
    };
    let widest = gaps.iter().rev().map(width).max_by(|(_, a), (_, b)| a.total_cmp(b));
    widest.map(|(feature, _)| feature)
}
