//! A feature as one side of a graph: a number runs along x, and categories are named down y.

use super::{Axis, Graph, Point, Ruler, Series};
use crate::narrate;
use crate::schema::Feature;
use crate::stats::{Distribution, extent};

const BINS: usize = 30;

pub struct FeatureAxis<'a> {
    feature: &'a Feature,
    /// Ascending, with NaN last if missing is to be shown.
    grid: &'a [f64],
    seen: Option<&'a Distribution>,
    range: [f64; 2],
}

impl<'a> FeatureAxis<'a> {
    pub fn new(feature: &'a Feature, grid: &'a [f64], seen: Option<&'a Distribution>) -> Self {
        Self { feature, grid, seen, range: extent(grid.iter().copied()) }
    }

    pub fn is_named(&self) -> bool {
        !self.feature.is_numeric() || self.grid.iter().filter(|value| !value.is_nan()).count() <= 2
    }

    fn missing_at(&self) -> f64 {
        self.range[1] + 0.14 * (self.range[1] - self.range[0])
    }

    /// NaN if `value` is off the axis. `jitter` spreads dots that would fall on one line.
    pub fn point(&self, value: f64, height: f64, jitter: f64) -> Point {
        let row = self
            .grid
            .iter()
            .position(|&level| level == value || (level.is_nan() && value.is_nan()));
        match row {
            _ if self.is_named() => {
                Point::at(height, row.map_or(f64::NAN, |row| row as f64 + 0.6 * jitter))
            }
            Some(_) if value.is_nan() => Point::at(
                self.missing_at() + 0.05 * jitter * (self.range[1] - self.range[0]),
                height,
            ),
            _ => Point::at(
                if (self.range[0]..=self.range[1]).contains(&value) { value } else { f64::NAN },
                height,
            ),
        }
    }

    /// The points of a curve over the grid, without missing. It breaks across a stretch of a quarter of the
    /// axis or more in which the cohort has no one.
    pub fn line(&self, curve: &[f64]) -> Vec<Point> {
        let mut points = Vec::new();
        for (place, (&value, &height)) in
            self.grid.iter().zip(curve).enumerate().filter(|(_, (value, _))| !value.is_nan())
        {
            let is_void = |before: f64| {
                self.seen.filter(|seen| seen.has_more_levels_than(12)).is_some_and(|seen| {
                    let between = &seen.sorted[seen.ranks(before)[1].saturating_sub(1)
                        ..seen.sorted.len().min(seen.ranks(value)[0] + 1)];
                    between.windows(2).any(|pair| {
                        pair[1].min(value) - pair[0].max(before)
                            >= (self.range[1] - self.range[0]) / 4.0
                    })
                })
            };
            if place > 0 && is_void(self.grid[place - 1]) {
                points.push(Point::at(f64::NAN, f64::NAN));
            }
            points.push(self.point(value, height, 0.0));
        }
        points
    }

    pub fn graph(&self, heights: Ruler, series: Vec<Series>) -> Graph {
        if self.is_named() {
            let name = |&level: &f64| {
                narrate::value(self.feature, level)
                    + &self.seen.map_or(String::new(), |seen| {
                        format!(" ({})", crate::format::number::grouped(seen.count(level)))
                    })
            };
            return Graph::new(heights, Ruler::named(self.grid.iter().map(name)), series);
        }
        let label = self.feature.label().to_owned()
            + &self.feature.unit().map_or(String::new(), |unit| format!(", {unit}"));
        let missing_at = self.grid.iter().any(|value| value.is_nan()).then(|| self.missing_at());
        let density = self.seen.map(|seen| self.density(seen)).unwrap_or_default();
        Graph {
            density,
            ..Graph::new(
                Ruler { missing_at, ..Ruler::new(label, Axis::Linear, &self.range) },
                heights,
                series,
            )
        }
    }

    /// Bins are whole steps of the values as written, or they would comb.
    fn density(&self, seen: &Distribution) -> Vec<[f64; 3]> {
        let ([low, high], step) = (self.range, 10f64.powi(seen.precision()));
        let width = step * ((high - low) / step / BINS as f64).ceil().max(1.0);
        let edge = |bin: usize| low - step / 2.0 + bin as f64 * width;
        (0..=BINS)
            .take_while(|&bin| edge(bin) < high)
            .map(|bin| {
                [
                    edge(bin),
                    edge(bin + 1),
                    (seen.ranks(edge(bin + 1))[0] - seen.ranks(edge(bin))[0]) as f64,
                ]
            })
            .collect()
    }
}
