//! What the background rows that were not drawn would have credited a feature with.
//!
//! A row's credit for a feature follows mostly from its own value of it, which is known for every row.
//! So a line with steps is fitted to the drawn rows. Each is judged by a fit that did not see it, and
//! what the fits miss is added back: a poor fit makes the errors larger, and no less true.

use ndarray::{ArrayView1, ArrayViewMut1};

use crate::stats::{order, spaced};

const FOLDS: usize = 4;
const EDGES: usize = 12;
/// Each edge's own value, what lies between and beyond them, and gaps.
const BINS: usize = 2 * EDGES + 2;
/// The rows that edges are chosen from.
const MOST_SURVEYED: usize = 512;
/// A bin's step is fitted as if this many more of its rows lay on the line.
const DAMPING: f64 = 2.0;

/// One feature's values in a background.
pub struct Trend {
    edges: Vec<f64>,
    /// The line is level beyond these, so that an outlier cannot tilt it.
    limits: [f64; 2],
    /// The mean of the values within those limits, and their variance.
    centre: f64,
    variance: f64,
    counts: [f64; BINS],
}

/// A value's bin, and its distance from the centre.
type Point = (usize, f64);

impl Trend {
    pub fn new(column: ArrayView1<f64>) -> Self {
        let surveyed = spaced(MOST_SURVEYED, column.len()).into_iter().map(|row| column[row]);
        let known: Vec<_> = surveyed.filter(|value| value.is_finite()).collect();
        let sorted: Vec<_> = order(&known).into_iter().map(|place| known[place]).collect();
        let mut edges: Vec<_> = spaced(EDGES, sorted.len()).iter().map(|&at| sorted[at]).collect();
        edges.dedup();
        let tail = sorted.len() / 100;
        let limits = [sorted.get(tail), sorted.iter().rev().nth(tail)];
        let limits = limits.map(|limit| limit.copied().unwrap_or(0.0));
        let mut trend = Self { edges, limits, centre: 0.0, variance: 0.0, counts: [0.0; BINS] };
        let present = column.iter().filter(|value| !value.is_nan()).count().max(1) as f64;
        trend.centre = column.iter().map(|&value| trend.point(value).1).sum::<f64>() / present;
        for &value in column {
            let (bin, distance) = trend.point(value);
            trend.counts[bin] += 1.0;
            trend.variance += distance * distance / column.len() as f64;
        }
        trend
    }

    fn point(&self, value: f64) -> Point {
        if value.is_nan() {
            return (BINS - 1, 0.0);
        }
        let below = self.edges.partition_point(|&edge| edge < value);
        let bin = 2 * below + usize::from(self.edges.get(below) == Some(&value));
        (bin, value.clamp(self.limits[0], self.limits[1]) - self.centre)
    }

    /// The mean credit of all the rows, from the `credits` of those that were `drawn`. It writes what
    /// the fits miss of each.
    pub fn extrapolate(
        &self,
        column: ArrayView1<f64>,
        drawn: &[usize],
        credits: ArrayView1<f64>,
        mut misses: ArrayViewMut1<f64>,
    ) -> f64 {
        let points: Vec<_> = drawn.iter().map(|&row| self.point(column[row])).collect();
        let credits = credits.to_vec();
        let undrawn = (column.len() - drawn.len()) as f64;
        let mut counts = self.counts;
        // The distances of all the rows add up to zero.
        let mut distances = 0.0;
        for &(bin, distance) in &points {
            counts[bin] -= 1.0;
            distances -= distance;
        }
        let mut sum: f64 = credits.iter().sum();
        for fold in 0..FOLDS {
            let (slope, levels) = self.fit(&points, &credits, fold);
            let steps: f64 = levels.iter().zip(counts).map(|(level, count)| level * count).sum();
            for place in (fold..points.len()).step_by(FOLDS) {
                let (bin, distance) = points[place];
                misses[place] = credits[place] - levels[bin] - slope * distance;
                sum += (steps + slope * distances + undrawn * misses[place]) / points.len() as f64;
            }
        }
        sum / column.len() as f64
    }

    /// The slope, and each bin's level, from the rows outside one fold.
    fn fit(&self, points: &[Point], credits: &[f64], fold: usize) -> (f64, [f64; BINS]) {
        // For each bin, the sums of 1, the distance and the credit.
        let mut bins = [[0.0; 3]; BINS];
        let mut squares = 0.0;
        let mut products = 0.0;
        for place in (0..points.len()).filter(|place| place % FOLDS != fold) {
            let (bin, distance) = points[place];
            bins[bin][0] += 1.0;
            bins[bin][1] += distance;
            bins[bin][2] += credits[place];
            squares += distance * distance;
            products += distance * credits[place];
        }
        let [count, distances, total] =
            [0, 1, 2].map(|sum| bins.iter().map(|bin| bin[sum]).sum::<f64>());
        // As if one more row were level, which steadies a fit to few.
        let spread = squares - distances * distances / count + self.variance;
        let slope = (products - distances * total / count) / spread;
        let slope = if slope.is_finite() && self.limits[0] < self.limits[1] { slope } else { 0.0 };
        let level = (total - slope * distances) / count;
        let step = |[count, distances, total]: [f64; 3]| {
            level + (total - count * level - slope * distances) / (count + DAMPING)
        };
        (slope, bins.map(step))
    }
}
