//! A feature as one side of a graph: a number runs along x, and categories are named down y.

use super::{Axis, Density, Graph, Point, Ruler, Series};
use crate::narrate;
use crate::schema::Feature;
use crate::stats::{Distribution, extent};
use crate::words::{Text, say};

const BINS: usize = 30;

pub struct FeatureAxis<'a> {
    feature: &'a Feature,
    /// Ascending, with NaN last if missing is to be shown.
    grid: &'a [f64],
    seen: Option<&'a Distribution>,
    low: f64,
    high: f64,
}

impl<'a> FeatureAxis<'a> {
    pub fn new(feature: &'a Feature, grid: &'a [f64], seen: Option<&'a Distribution>) -> Self {
        let [low, high] = extent(grid.iter().copied());
        Self { feature, grid, seen, low, high }
    }

    pub fn is_named(&self) -> bool {
        !self.feature.is_numeric() || self.grid.iter().filter(|value| !value.is_nan()).count() <= 2
    }

    fn span(&self) -> f64 {
        self.high - self.low
    }

    fn shows_missing(&self) -> bool {
        self.grid.iter().any(|value| value.is_nan())
    }

    fn missing_at(&self) -> f64 {
        self.high + 0.14 * self.span()
    }

    /// NaN if `value` is off the axis. `jitter` spreads dots that would fall on one line.
    pub fn point(&self, value: f64, height: f64, jitter: f64) -> Point {
        if self.is_named() {
            let is_own = |level: &f64| *level == value || (level.is_nan() && value.is_nan());
            let row = self.grid.iter().position(is_own);
            return Point::at(height, row.map_or(f64::NAN, |row| row as f64 + 0.6 * jitter));
        }
        let along = if value.is_nan() && self.shows_missing() {
            self.missing_at() + 0.05 * jitter * self.span()
        } else if (self.low..=self.high).contains(&value) {
            value
        } else {
            f64::NAN
        };
        Point::at(along, height)
    }

    /// The points of a curve over the grid, without missing. It breaks where the cohort has no one.
    pub fn line(&self, curve: &[f64]) -> Vec<Point> {
        let mut points = Vec::new();
        for (place, (&value, &height)) in self.grid.iter().zip(curve).enumerate() {
            if value.is_nan() {
                continue;
            }
            if place > 0 && self.has_void(self.grid[place - 1], value) {
                points.push(Point::at(f64::NAN, f64::NAN));
            }
            points.push(self.point(value, height, 0.0));
        }
        points
    }

    /// Whether a quarter of the axis or more, between two values, has no patient.
    fn has_void(&self, from: f64, to: f64) -> bool {
        let Some(seen) = self.seen.filter(|seen| seen.is_continuous()) else {
            return false;
        };
        let [_, up_to_start] = seen.ranks(from);
        let [below_end, _] = seen.ranks(to);
        let around =
            &seen.sorted[up_to_start.saturating_sub(1)..seen.sorted.len().min(below_end + 1)];
        around.windows(2).any(|pair| pair[1].min(to) - pair[0].max(from) >= self.span() / 4.0)
    }

    /// Where a curve over the grid is lowest and highest, for its summary.
    pub fn extremes(&self, curve: &[f64], figure: impl Fn(f64) -> Text) -> Text {
        let ends = extent(curve.iter().copied());
        let value_at = |end: f64| {
            let place = curve.iter().position(|&height| height == end);
            narrate::plain_value(self.feature, place.map_or(f64::NAN, |place| self.grid[place]))
        };
        let [low, high] = ends.map(figure);
        let [at_low, at_high] = ends.map(value_at);
        say!(plot_extremes, feature = self.feature.label(), low, high, at_low, at_high)
    }

    pub fn graph(&self, heights: Ruler, series: Vec<Series>) -> Graph {
        if self.is_named() {
            let names = self.grid.iter().map(|&level| self.name(level));
            return Graph::new(heights, Ruler::named(names), series);
        }
        let label = match self.feature.unit_name() {
            Some(unit) => say!(plot_label_and_unit, label = self.feature.label(), unit),
            None => narrate::label(self.feature),
        };
        let along = Ruler {
            missing_at: self.shows_missing().then(|| self.missing_at()),
            ..Ruler::new(label, Axis::Linear, &[self.low, self.high])
        };
        let density = self.seen.map(|seen| self.density(seen)).unwrap_or_default();
        Graph { density, ..Graph::new(along, heights, series) }
    }

    /// With how many of the cohort have it.
    fn name(&self, level: f64) -> Text {
        let name = narrate::value(self.feature, level);
        match self.seen {
            Some(seen) => say!(plot_level_and_count, level = name, count = seen.count(level)),
            None => name,
        }
    }

    /// Bins are whole steps of the values as written, or they would comb.
    fn density(&self, seen: &Distribution) -> Vec<Density> {
        let step = 10f64.powi(seen.precision());
        let width = step * (self.span() / step / BINS as f64).ceil().max(1.0);
        let edge = |bin: usize| self.low - step / 2.0 + bin as f64 * width;
        let below = |bin: usize| seen.ranks(edge(bin))[0];
        (0..=BINS)
            .take_while(|&bin| edge(bin) < self.high)
            .map(|bin| Density {
                from: edge(bin),
                to: edge(bin + 1),
                count: below(bin + 1) - below(bin),
            })
            .collect()
    }
}
