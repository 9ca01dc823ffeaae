//! What a cohort looks like.

use linfa_linalg::cholesky::InverseC;
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis, s};

use super::{FEWEST_TO_JUDGE_BY, row, value};
use crate::schema::{Feature, Schema};
use crate::stats::{Span, extent, quantile};

/// The distance takes the first features, and evenly spaced rows, up to these numbers.
const MOST_FEATURES: usize = 100;
const MOST_ROWS: usize = 2000;

pub struct Profile {
    /// For each numeric feature that enough patients have.
    pub spreads: Vec<Option<Spread>>,
    pub spans: Vec<Option<Span>>,
    /// For each feature, the share of patients who lack it.
    pub missing_shares: Vec<f64>,
    pub usual_missing: usize,
    /// An invented group stops short of the real one's extremes.
    pub is_invented: bool,
    patients: usize,
    distance: Option<Distance>,
}

#[derive(Clone, Copy)]
pub struct Spread {
    pub range: [f64; 2],
    /// The central 98%.
    pub middle: [f64; 2],
    mean: f64,
    deviation: f64,
}

/// The squared Mahalanobis distance, with missing values at the mean.
struct Distance {
    features: Vec<usize>,
    precision: Array2<f64>,
    limit: f64,
}

impl Profile {
    /// `None` if the rows are too few.
    pub fn new(schema: &Schema, rows: ArrayView2<f64>, is_invented: bool) -> Option<Self> {
        let usual_missing = Self::usual_missing(schema, rows)?;
        let spread = |(feature, column): (&Feature, ArrayView1<f64>)| {
            if feature.is_numeric() { Spread::new(column) } else { None }
        };
        let missing_share = |column: ArrayView1<f64>| {
            column.iter().filter(|value| value.is_nan()).count() as f64 / column.len() as f64
        };
        let mut profile = Self {
            spreads: schema.features.iter().zip(rows.columns()).map(spread).collect(),
            spans: value::spans(rows),
            missing_shares: rows.columns().into_iter().map(missing_share).collect(),
            usual_missing,
            is_invented,
            patients: rows.nrows(),
            distance: None,
        };
        let step = rows.nrows().div_ceil(MOST_ROWS);
        profile.distance = profile.fit_distance(schema, rows.slice(s![..;step, ..]));
        Some(profile)
    }

    /// The number of missing values that 99 in 100 rows stay within.
    pub fn usual_missing(schema: &Schema, rows: ArrayView2<f64>) -> Option<usize> {
        let used: Vec<_> = schema.used().collect();
        let mut counts: Vec<_> =
            rows.outer_iter().map(|values| row::missing(&used, values) as f64).collect();
        (counts.len() >= FEWEST_TO_JUDGE_BY).then(|| quantile(&mut counts, 0.99) as usize)
    }

    /// Whether a feature is 0 or 1 in so many, and 1 so often, that a count would have reached 2.
    pub fn is_binary(&self, feature: usize) -> bool {
        let is_whole = self.spans[feature].is_some_and(|span| span.is_round);
        let is_both = |spread: Spread| spread.range == [0.0, 1.0] && spread.mean >= 0.2;
        is_whole && self.patients >= 100 && self.spreads[feature].is_some_and(is_both)
    }

    /// Whether a row lies further out than 199 in 200 of the cohort's own, by a clear margin.
    pub fn is_unlike(&self, row: ArrayView1<f64>) -> bool {
        self.distance.as_ref().is_some_and(|Distance { features, precision, limit }| {
            let scores = self.standardised(row, features);
            scores.dot(&precision.dot(&scores)) > *limit
        })
    }

    fn standardised(&self, row: ArrayView1<f64>, features: &[usize]) -> Array1<f64> {
        let score = |&feature: &usize| match self.spreads[feature] {
            Some(spread) if !row[feature].is_nan() => {
                (row[feature] - spread.mean) / spread.deviation
            }
            _ => 0.0,
        };
        features.iter().map(score).collect()
    }

    fn fit_distance(&self, schema: &Schema, rows: ArrayView2<f64>) -> Option<Distance> {
        let varies =
            |&feature: &usize| self.spreads[feature].is_some_and(|spread| spread.deviation > 0.0);
        let features: Vec<_> = schema.used().filter(varies).take(MOST_FEATURES).collect();
        let mut scores = Array2::zeros((0, features.len()));
        for row in rows.outer_iter() {
            scores.push_row(self.standardised(row, &features).view()).ok()?;
        }
        // Few rows for each feature make correlations unreliable, and rows look nearer than a newcomer.
        let crowding = features.len() as f64 / rows.nrows() as f64;
        let covariance = scores.t().dot(&scores) / rows.nrows() as f64
            + Array2::<f64>::eye(features.len()) * (0.01 + crowding);
        let precision = covariance.invc().ok()?;
        let mut own = (scores.dot(&precision) * &scores).sum_axis(Axis(1)).to_vec();
        let limit = quantile(&mut own, 0.995) * (1.1 + 4.0 * crowding);
        Some(Distance { features, precision, limit })
    }
}

impl Spread {
    fn new(column: ArrayView1<f64>) -> Option<Self> {
        let mut present: Vec<_> = column.iter().copied().filter(|value| !value.is_nan()).collect();
        if present.len() < FEWEST_TO_JUDGE_BY {
            return None;
        }
        let values = ArrayView1::from(&present[..]);
        let mean = values.mean()?;
        let deviation = values.std(0.0);
        let range = extent(present.iter().copied());
        let middle = [0.01, 0.99].map(|share| quantile(&mut present, share));
        Some(Self { range, middle, mean, deviation })
    }
}
