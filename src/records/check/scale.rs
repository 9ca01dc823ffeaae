//! Whether records as a whole are on the scale that the model was trained on.
//!
//! The thresholds are this project's own. docs/input-check.md says how they were measured.

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};

use super::{names, value::is_marker};
use crate::model::estimator::Activation;
use crate::model::{Expected, Terms};
use crate::schema::{Quantity, Schema};
use crate::stats::{Span, mean, spaced};

const MOST_ROWS: usize = 101;
/// Standardised values stay below this, but for outliers.
const STANDARD_REACH: f64 = 8.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mismatch {
    /// One that shows it well, and its value.
    pub feature: usize,
    pub value: f64,
    /// Otherwise it is the records that have been scaled.
    pub expects_scaled: bool,
}

/// What most of the rows show, if they show a mismatch.
pub fn mismatch(schema: &Schema, expected: &Expected, rows: ArrayView2<f64>) -> Option<Mismatch> {
    let mut rows = rows.select(Axis(0), &spaced(MOST_ROWS, rows.nrows()));
    // A marker is no measurement, and has a question of its own.
    rows.mapv_inplace(
        |value| if is_marker(value) && value.abs() > 99.0 { f64::NAN } else { value },
    );
    let found: Vec<_> = match &expected.terms {
        Some(terms) => by_terms(schema, terms, rows.view()),
        None => {
            rows.outer_iter().filter_map(|row| by_spans(schema, &expected.spans, row)).collect()
        }
    };
    (2 * found.len() > rows.nrows()).then(|| found[0])
}

/// One value of a row, beside what the model shows of its feature.
#[derive(Clone, Copy)]
struct Reading {
    feature: usize,
    value: f64,
    span: Span,
}

impl Reading {
    fn mismatch(self, expects_scaled: bool) -> Mismatch {
        Mismatch { feature: self.feature, value: self.value, expects_scaled }
    }

    fn is_fraction(self) -> bool {
        self.span.low >= 0.0 && self.span.high <= 1.0 + 1e-6
    }

    /// Whether the model's values look like a scaler's output.
    fn expects_scaled(self) -> bool {
        !self.span.is_round
            && self.span.reach() < 2.0 * STANDARD_REACH
            && (self.span.low < 0.0 || self.is_fraction())
    }

    fn is_far_above(self) -> bool {
        self.span.reach() < 2.0 * STANDARD_REACH && self.value > 3.0 * self.span.reach() + 5.0
    }

    /// No scaler gives values this large, so the model was trained on this feature as it is.
    fn expects_raw(self) -> bool {
        self.span.reach() >= 2.0 * STANDARD_REACH
    }

    /// A scaler hardly ever gives a whole number.
    fn is_far_below(self) -> bool {
        self.value.fract() != 0.0
            && self.value.abs() < (self.span.low / 3.0).min(STANDARD_REACH / 2.0)
    }
}

fn by_spans(schema: &Schema, spans: &[Option<Span>], row: ArrayView1<f64>) -> Option<Mismatch> {
    let reading = |(feature, (span, &value)): (usize, (&Option<Span>, &f64))| {
        Some(Reading { feature, value, span: span.filter(|_| !value.is_nan())? })
    };
    let all: Vec<_> = spans.iter().zip(row).enumerate().filter_map(reading).collect();
    let those = |test: &dyn Fn(Reading) -> bool| -> Vec<Reading> {
        all.iter().copied().filter(|&reading| test(reading)).collect()
    };

    let clear_of_zero = those(&|reading| reading.span.low > STANDARD_REACH);
    let below = those(&|reading| reading.span.low > STANDARD_REACH && reading.is_far_below());
    let is_all_small = all.iter().all(|reading| reading.value.abs() < STANDARD_REACH);
    let has_negative = all.iter().any(|reading| reading.value < 0.0 && reading.span.low > 0.0);
    let is_standardised = below.len() == 1 && is_all_small && has_negative;
    if (below.len() >= 2 || is_standardised) && 3 * below.len() > 2 * clear_of_zero.len() {
        return Some(below[0].mismatch(false));
    }

    let above = those(&|reading| reading.is_far_above() && !reading.span.is_round);
    let clearest = *above.iter().max_by(|a, b| a.value.total_cmp(&b.value))?;
    let scaled = those(&Reading::expects_scaled);
    let raw = those(&Reading::expects_raw);
    let graded = those(&|reading| !reading.span.is_round);
    let is_scaled_throughout = raw.is_empty() && 3 * scaled.len() >= 2 * graded.len();
    let is_mismatch = match above.len() {
        // One value alone may be a mistake, unless the others are not scaled either.
        1 => {
            let is_age = names::is_age(&schema.features[clearest.feature]);
            let has_negative = all.iter().any(|reading| reading.value < 0.0);
            let outside = those(&|reading| reading.expects_scaled() && reading.value > 1.0);
            let fractions = those(&Reading::is_fraction);
            let are_others_raw = if 3 * fractions.len() >= 2 * graded.len() {
                outside.len() >= 2
            } else {
                graded.len() >= 3 && !has_negative
            };
            (is_age && clearest.expects_scaled()) || (is_scaled_throughout && are_others_raw)
        }
        count => {
            let standardised = above.iter().filter(|reading| reading.span.low < 0.0).count();
            standardised >= 2
                || is_scaled_throughout
                || (count > raw.len() && 2 * count >= all.len())
        }
    };
    is_mismatch.then_some(clearest.mismatch(true))
}

/// A model that was fitted to raw values gives large values small weights, or offsets them with
/// its intercept. One that was fitted to scaled values does neither.
fn by_terms(schema: &Schema, terms: &Terms, rows: ArrayView2<f64>) -> Vec<Mismatch> {
    let is_gap =
        |feature: usize, value: f64| value.is_nan() && schema.features[feature].is_numeric();
    let filled = Array2::from_shape_fn(rows.dim(), |(row, feature)| match rows[(row, feature)] {
        value if is_gap(feature, value) => 0.0,
        value => value,
    });
    let judge = |(row, margin): (ArrayView1<f64>, f64)| {
        let term = |feature: usize| terms.slopes[feature] * row[feature].abs();
        let large: Vec<_> = (0..row.len())
            .filter(|&f| terms.slopes[f] > 0.0 && row[f].abs() > STANDARD_REACH)
            .collect();
        let feature = *large.iter().max_by(|&&a, &&b| term(a).total_cmp(&term(b)))?;
        let total: f64 = large.iter().map(|&f| term(f)).sum();
        let slope = total / large.iter().map(|&f| row[f].abs()).sum::<f64>();
        let is_outsized = match schema.outputs[0].quantity {
            Quantity::Value | Quantity::Time => is_outsized_amount(terms, &large, total, margin),
            _ => is_outsized_log(terms, slope, total, margin),
        };
        // The other large values must agree, or this is one mistake. A plain age is no mistake.
        let is_plain_age = names::is_age(&schema.features[feature]) && row[feature] <= 110.0;
        let has_company = large.iter().any(|&f| f != feature && terms.slopes[f] > slope / 8.0)
            && row[feature].abs()
                < 5.0
                    * large
                        .iter()
                        .filter(|&&f| f != feature)
                        .map(|&f| row[f].abs())
                        .sum::<f64>()
                        .max(60.0);
        let is_whole =
            is_plain_age || has_company || total - term(feature) > 10.0 || rows.nrows() >= 5;
        (is_outsized && is_whole).then_some(Mismatch {
            feature,
            value: row[feature],
            expects_scaled: true,
        })
    };
    filled.outer_iter().zip(terms.margins(filled.view())).filter_map(judge).collect()
}

/// For a margin in log-odds or the like, of which real models give a few. `slope` is the large
/// values' mean weight, and `total` the sum of their terms' sizes.
fn is_outsized_log(terms: &Terms, slope: f64, total: f64, margin: f64) -> bool {
    let gain = terms.slopes.iter().map(|slope| slope * slope).sum::<f64>().sqrt();
    let is_saturated = margin > 10.0 && margin > 0.4 * total && slope > 0.1;
    // Terms of opposite signs can cancel, and leave a margin that looks ordinary.
    let is_cancelling = total > 60.0
        && match terms.activation {
            Activation::Identity => slope > 0.11,
            Activation::Relu => slope > 0.2 && gain > 0.85,
            Activation::Tanh | Activation::Logistic => slope > 0.25 && gain > 1.2,
        };
    terms.intercept < STANDARD_REACH && (is_saturated || is_cancelling)
}

/// An amount has no natural size, but after standardising the intercept is its mean.
fn is_outsized_amount(terms: &Terms, large: &[usize], total: f64, margin: f64) -> bool {
    let size = |feature: usize| terms.slopes[feature].ln();
    let small = (0..terms.slopes.len()).filter(|f| terms.slopes[*f] > 0.0 && !large.contains(f));
    let shortfall = mean(small.map(size)) - mean(large.iter().copied().map(size));
    let is_mean = terms.slopes.iter().all(|&slope| slope < terms.intercept);
    is_mean
        && total > 12.0 * terms.intercept
        && margin > 5.0 * terms.intercept
        && !(shortfall > 1.0)
}
