//! The columns of a cohort.

use bedside_stats::rounding::rounded_to;
use std::cell::OnceCell;

use ndarray::{ArrayView1, ArrayView2};

/// A cohort's rows, with each column's distribution worked out when it is first asked for.
#[derive(Clone, Copy)]
pub struct Population<'a> {
    pub rows: ArrayView2<'a, f64>,
    pub columns: &'a [OnceCell<Distribution>],
}

impl<'a> Population<'a> {
    pub fn of(self, feature: usize) -> &'a Distribution {
        self.columns[feature].get_or_init(|| Distribution::new(self.rows.column(feature)))
    }

    /// `None` if no one has a value of it.
    pub fn seen(self, feature: usize) -> Option<&'a Distribution> {
        Some(self.of(feature)).filter(|seen| !seen.is_empty())
    }

    /// For a shorter time, which an array's view does not allow by itself.
    pub fn reborrow<'b>(self) -> Population<'b>
    where
        'a: 'b,
    {
        Population { rows: self.rows.reborrow(), columns: self.columns }
    }

    pub fn size(self) -> usize {
        self.rows.nrows()
    }
}

#[derive(Debug, Clone)]
pub struct Distribution {
    /// The values that are present, ascending.
    pub sorted: Vec<f64>,
    pub missing: usize,
}

impl Distribution {
    pub fn new(column: ArrayView1<f64>) -> Self {
        let mut sorted: Vec<_> = column.iter().copied().filter(|value| !value.is_nan()).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        Self { missing: column.len() - sorted.len(), sorted }
    }

    pub fn is_empty(&self) -> bool {
        self.sorted.is_empty()
    }

    /// The least observed value that `share` of them are at or below. NaN if there are none.
    pub fn quantile(&self, share: f64) -> f64 {
        let rank = (share * self.sorted.len() as f64).ceil() as usize;
        self.sorted.get(rank.saturating_sub(1)).copied().unwrap_or(f64::NAN)
    }

    /// The quantile as NumPy has it by default, which may lie between two values.
    pub fn interpolated(&self, share: f64) -> Option<f64> {
        let position = share * self.sorted.len().checked_sub(1)? as f64;
        let [below, above] =
            [position.floor(), position.ceil()].map(|place| self.sorted[place as usize]);
        Some(below + (above - below) * position.fract())
    }

    /// The central 98%: the range that the cohort can speak for.
    pub fn middle(&self) -> [f64; 2] {
        [0.01, 0.99].map(|share| self.quantile(share))
    }

    /// Each distinct value, with its count.
    pub fn levels(&self) -> impl Iterator<Item = (f64, usize)> {
        self.sorted.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()))
    }

    /// The distinct values, ascending.
    pub fn distinct(&self) -> Vec<f64> {
        self.levels().map(|(value, _)| value).collect()
    }

    /// Whether there are too many distinct values to take them as steps or grades.
    pub fn is_continuous(&self) -> bool {
        self.has_more_levels_than(12)
    }

    pub fn has_more_levels_than(&self, count: usize) -> bool {
        self.levels().nth(count).is_some()
    }

    /// How many equal `value`, or for NaN how many are missing.
    pub fn count(&self, value: f64) -> usize {
        let [below, up_to] = self.ranks(value);
        if value.is_nan() { self.missing } else { up_to - below }
    }

    /// How many values are below `value`, and how many are at most `value`.
    pub fn ranks(&self, value: f64) -> [usize; 2] {
        [self.sorted.partition_point(|&v| v < value), self.sorted.partition_point(|&v| v <= value)]
    }

    /// Up to `count` distinct observed values, at evenly spaced quantiles from `from` to `to`.
    pub fn grid(&self, count: usize, [from, to]: [f64; 2]) -> Vec<f64> {
        let share = |i: usize| from + (to - from) * i as f64 / (count - 1) as f64;
        let mut grid: Vec<_> =
            (0..count).map(|i| self.quantile(share(i))).filter(|value| !value.is_nan()).collect();
        grid.dedup();
        grid
    }

    /// The median absolute deviation. Where most values are equal that is 0, and the mean one serves.
    pub fn spread(&self) -> f64 {
        let median = self.quantile(0.5);
        let mut deviations: Vec<_> =
            self.sorted.iter().map(|value| (value - median).abs()).collect();
        let mean = deviations.iter().sum::<f64>() / deviations.len() as f64;
        let middle = if self.is_empty() { 0.0 } else { super::quantile(&mut deviations, 0.5) };
        [middle, mean].into_iter().find(|&spread| spread > 0.0).unwrap_or(1.0)
    }

    /// The power of ten that a chart would round to: no finer than the values are written, nor than
    /// is needed to tell patients apart.
    pub fn precision(&self) -> i32 {
        let power = |value: f64| value.log10().floor().clamp(-12.0, 12.0) as i32;
        let of_spread = power(self.spread() / 2.5);
        let third_digit = power(self.quantile(0.5).abs()) - 2;
        let needed = of_spread.min(third_digit.max(0));
        let sample = self.grid(101, [0.0, 1.0]);
        let is_written_to = |&power: &i32| {
            let slack = 1e-3 * 10f64.powi(power);
            sample.iter().all(|&value| (rounded_to(value, power) - value).abs() <= slack)
        };
        (needed..=0).rev().find(is_written_to).unwrap_or(needed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_rounded_as_a_chart_would_have_them() {
        let precision = |centre: f64, width: f64, written: i32| {
            let values = ndarray::Array1::linspace(centre - width, centre + width, 777)
                .mapv(|value| rounded_to(value, written));
            Distribution::new(values.view()).precision()
        };
        assert_eq!(precision(1.8, 1.5, -8), -1, "creatinine");
        assert_eq!(precision(7.4, 0.1, -8), -2, "pH");
        assert_eq!(precision(130.0, 30.0, -8), 0, "blood pressure");
        assert_eq!(precision(2.0, 2.0, 0), 0, "a count");
        assert_eq!(precision(2000.0, 1500.0, 0), 1, "urine");
    }
}
