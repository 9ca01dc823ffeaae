//! The mean target of the nearest training rows.
//!
//! With few, coarse columns many rows are equally near, and the order of the search decides which
//! count. So the search is part of the model: depth first through the tree that the file has, the
//! nearer child first, keeping the best rows in a binary heap.

use std::cell::OnceCell;
use std::ops::Range;

use ndarray::{Array2, ArrayView1, ArrayView2, ArrayViewMut1, aview1};
use serde::{Deserialize, Serialize};
use wide::f64x2;

use super::Metric;
use super::points::{Points, STRIP, Values, folded};
use crate::model::pipeline::{in_parts, row_major};
use crate::model::ties::is_choice_open;
use crate::model::walk::Hybrids;
use crate::stats::extent;

/// Rows that are compared with each strip of training rows while it is in the cache.
const HELD_ROWS: usize = 64;
/// With more training rows, searching a tree is quicker than updating every distance.
const MOST_UPDATED: usize = 20_000;

#[derive(Serialize, Deserialize)]
pub struct Neighbours {
    /// `[row][column]`, in row-major order. These are training patients' rows.
    pub rows: Array2<f64>,
    /// `[row][output]`
    pub targets: Array2<f64>,
    /// From 1 to the number of rows.
    pub count: usize,
    pub metric: Metric,
    /// Whether a neighbour weighs the reciprocal of its distance.
    pub by_distance: bool,
    /// Region `n` is split into `2n + 1` and `2n + 2`. With none, every row is tried in turn.
    pub regions: Vec<Region>,
    #[serde(skip)]
    points: OnceCell<Option<Points>>,
}

#[derive(Serialize, Deserialize)]
pub struct Region {
    pub bounds: Bounds,
    /// Its rows, unless it is split.
    pub rows: Option<Range<usize>>,
}

#[derive(Serialize, Deserialize)]
pub enum Bounds {
    /// Each column's lowest and highest value.
    Box(Vec<[f64; 2]>),
    Ball {
        centre: Vec<f64>,
        radius: f64,
    },
}

/// Reduced distances with their rows, as a heap with the farthest first.
struct Nearest(Vec<(f64, usize)>);

impl Nearest {
    fn new(count: usize) -> Self {
        Self(vec![(f64::INFINITY, 0); count])
    }

    /// Tries each row of a strip in turn, of `rows` in all.
    #[inline(always)]
    fn try_strip(&mut self, distances: &Values, strip: usize, rows: usize) {
        if folded(*distances, f64x2::fast_min).simd_lt(f64x2::splat(self.farthest())).any() {
            let distances: &[f64; STRIP] = bytemuck::cast_ref(distances);
            for (row, &distance) in (strip * STRIP..rows).zip(distances) {
                if distance < self.farthest() {
                    self.replace_farthest(distance, row);
                }
            }
        }
    }

    /// Finds the nearest of `rows` again. Those that were nearest are tried first, which rules out
    /// most others at a glance.
    fn renew(&mut self, distances: &mut [Values], rows: usize) {
        let all: &mut [f64] = bytemuck::cast_slice_mut(distances);
        let mut known = Vec::with_capacity(self.0.len());
        // From the leaves up, so that most have little way to sink.
        for place in (0..self.0.len()).rev() {
            let (mut distance, row) = self.0[place];
            if distance.is_finite() {
                distance = std::mem::replace(&mut all[row], f64::INFINITY);
                known.push((distance, row));
            }
            self.sink(place, distance, row);
        }
        for (strip, distances) in distances.iter().enumerate() {
            self.try_strip(distances, strip, rows);
        }
        let all: &mut [f64] = bytemuck::cast_slice_mut(distances);
        known.into_iter().for_each(|(distance, row)| all[row] = distance);
    }

    #[inline]
    fn farthest(&self) -> f64 {
        self.0[0].0
    }

    fn replace_farthest(&mut self, distance: f64, row: usize) {
        self.sink(0, distance, row);
    }

    /// Puts a row at `place`, or as far below it as it belongs.
    #[inline]
    fn sink(&mut self, mut place: usize, distance: f64, row: usize) {
        let heap = &mut self.0[..];
        while let Some(&(left, _)) = heap.get(2 * place + 1) {
            let is_right = heap.get(2 * place + 2).is_some_and(|&(right, _)| right > left);
            let child = 2 * place + 1 + usize::from(is_right);
            if heap[child].0 <= distance {
                break;
            }
            heap[place] = heap[child];
            place = child;
        }
        heap[place] = (distance, row);
    }
}

impl Neighbours {
    pub fn new(
        rows: Array2<f64>,
        targets: Array2<f64>,
        count: usize,
        metric: Metric,
        by_distance: bool,
        regions: Vec<Region>,
    ) -> Self {
        let rows = row_major(rows);
        Self { rows, targets, count, metric, by_distance, regions, points: OnceCell::new() }
    }

    fn points(&self) -> Option<&Points> {
        let points = || {
            let is_sound = !self.rows.is_empty() && self.rows.iter().all(|value| value.is_finite());
            Some(Points::new(self.rows.view(), self.metric.term().filter(|_| is_sound)?))
        };
        self.points.get_or_init(points).as_ref()
    }

    pub fn margins(&self, rows: ArrayView2<f64>) -> Array2<f64> {
        in_parts(rows, HELD_ROWS, self.targets.ncols(), &|rows| {
            let rows: Vec<_> = rows.outer_iter().map(|row| row.to_vec()).collect();
            let mut margins = Array2::zeros((rows.len(), self.targets.ncols()));
            for (nearest, margins) in self.nearest(&rows).iter().zip(margins.outer_iter_mut()) {
                self.average(&nearest.0, margins);
            }
            margins
        })
    }

    /// A row with a gap or an infinity has none.
    fn nearest(&self, rows: &[Vec<f64>]) -> Vec<Nearest> {
        let mut all: Vec<_> = rows.iter().map(|_| Nearest::new(self.count)).collect();
        let mut sound: Vec<_> = (rows.iter().zip(&mut all))
            .filter(|(row, _)| row.iter().all(|value| value.is_finite()))
            .collect();
        if !self.regions.is_empty() {
            sound.iter_mut().for_each(|(row, nearest)| self.search(0, row, nearest));
        } else if let Some(points) = self.points() {
            for strip in 0..points.strips() {
                for (row, nearest) in &mut sound {
                    nearest.try_strip(&points.sums(strip, row), strip, self.rows.nrows());
                }
            }
        } else {
            for (row, nearest) in sound {
                self.try_rows(0..self.rows.nrows(), row, nearest);
            }
        }
        all
    }

    /// `[step][output]`. The distances are updated, and one more neighbour is found than counts. Only
    /// if it is as near as the last, but for rounding, does the order of the search matter.
    pub fn along(&self, hybrids: Hybrids) -> Option<Array2<f64>> {
        let (ends, rows) = (hybrids.ends, self.rows.nrows());
        if !ends.are_finite() || (rows > MOST_UPDATED && !self.regions.is_empty()) {
            return None;
        }
        let points = self.points()?;
        let measured = |end: usize| {
            let all = points.all_sums(ends.row(end));
            let [_, farthest] = extent(bytemuck::cast_slice::<_, f64>(&all).iter().copied());
            (all, farthest)
        };
        let (_, from_patient) = measured(0);
        let mut margins = Array2::zeros((hybrids.steps(), self.targets.ncols()));
        let mut steps = margins.outer_iter_mut();
        let mut nearest = Nearest::new(self.count + 1);
        for legs in hybrids.legs.chunk_by(|a, b| a.start == b.start) {
            let (at_start, from_start) = measured(legs[0].start);
            // No distance on the way is more than the two ends' together.
            let largest = from_start + from_patient;
            let rounding = 16.0 * ends.width() as f64 * f64::EPSILON * largest;
            if !(2.0 * largest).is_finite() {
                return None;
            }
            for leg in legs {
                let mut row = ends.row(leg.start).to_vec();
                let mut distances = at_start.clone();
                for (&feature, margins) in leg.order.iter().zip(&mut steps) {
                    for &column in ends.columns_of(feature) {
                        let to = ends.patient()[column];
                        let from = std::mem::replace(&mut row[column], to);
                        if from != to {
                            points.shift(&mut distances, column, [from, to]);
                        }
                    }
                    nearest.renew(&mut distances, rows);
                    self.settle(&row, &nearest, rounding, margins);
                }
            }
        }
        Some(margins)
    }

    /// `nearest` has one row too many, and distances that may be off by `rounding`.
    fn settle(&self, row: &[f64], nearest: &Nearest, rounding: f64, margins: ArrayViewMut1<f64>) {
        let counted = &nearest.0[1..];
        if counted.iter().any(|(distance, _)| distance + rounding >= nearest.farthest()) {
            self.average(&self.nearest(&[row.to_vec()])[0].0, margins);
        } else if self.by_distance {
            let exact = |&(_, other): &(f64, usize)| (self.reduced(aview1(row), other), other);
            self.average(&counted.iter().map(exact).collect::<Vec<_>>(), margins);
        } else {
            self.average(counted, margins);
        }
    }

    fn reduced(&self, point: ArrayView1<f64>, row: usize) -> f64 {
        self.metric.reduced(point.iter().copied().zip(self.rows.row(row).into_iter().copied()))
    }

    /// A tree's search has an order of its own, which decides every tie.
    pub fn is_tied(&self, point: ArrayView1<f64>) -> bool {
        if !self.regions.is_empty() {
            return false;
        }
        let distances: Vec<f64> = match self.points() {
            Some(points) => bytemuck::cast_slice(&points.all_sums(&point.to_vec())).to_vec(),
            None => (0..self.rows.nrows()).map(|row| self.reduced(point, row)).collect(),
        };
        let mut nearest = Nearest::new(self.count);
        for (row, &distance) in distances[..self.rows.nrows()].iter().enumerate() {
            if distance < nearest.farthest() {
                nearest.replace_farthest(distance, row);
            }
        }
        // Only rows about as near as the last that counts can be tied with it.
        let near =
            (0..self.rows.nrows()).filter(|&row| distances[row] <= 1.01 * nearest.farthest());
        let rows = near.map(|row| (distances[row], self.targets.row(row)));
        is_choice_open(rows.collect(), self.count, self.by_distance)
    }

    fn search(&self, region: usize, point: &[f64], nearest: &mut Nearest) {
        if let Some(rows) = &self.regions[region].rows {
            return self.try_rows(rows.clone(), point, nearest);
        }
        let mut children = [2 * region + 1, 2 * region + 2]
            .map(|child| (child, self.least_distance(child, point)));
        if children[0].1 > children[1].1 {
            children.reverse();
        }
        for (child, least) in children {
            if child < self.regions.len() && least <= nearest.farthest() {
                self.search(child, point, nearest);
            }
        }
    }

    /// The least reduced distance that any row of a region can have.
    fn least_distance(&self, region: usize, point: &[f64]) -> f64 {
        let values = point.iter().copied();
        match self.regions.get(region).map(|region| &region.bounds) {
            Some(Bounds::Box(ends)) => self
                .metric
                .reduced(values.zip(ends).map(|(x, &[low, high])| (x, x.max(low).min(high)))),
            Some(Bounds::Ball { centre, radius }) => {
                let to_centre = self.metric.reduced(values.zip(centre.iter().copied()));
                self.metric.reduced_of((self.metric.distance_of(to_centre) - radius).max(0.0))
            }
            None => f64::INFINITY,
        }
    }

    fn try_rows(&self, rows: Range<usize>, point: &[f64], nearest: &mut Nearest) {
        let values = self.rows.as_slice().expect("the rows are row-major");
        let stored = values[rows.start * point.len()..].chunks_exact(point.len());
        for (row, stored) in rows.zip(stored) {
            let distance = self.metric.reduced(point.iter().copied().zip(stored.iter().copied()));
            if distance < nearest.farthest() {
                nearest.replace_farthest(distance, row);
            }
        }
    }

    /// By distance, rows that equal the patient's leave no weight for the others.
    fn average(&self, nearest: &[(f64, usize)], mut margins: ArrayViewMut1<f64>) {
        let has_equal = nearest.iter().any(|&(distance, _)| distance == 0.0);
        let mut total = 0.0;
        for &(distance, row) in nearest {
            let weight = match (self.by_distance, has_equal) {
                _ if distance.is_infinite() => f64::NAN,
                (false, _) => 1.0,
                (true, true) => f64::from(distance == 0.0),
                (true, false) => 1.0 / self.metric.distance_of(distance),
            };
            for output in 0..margins.len() {
                margins[output] += weight * self.targets[(row, output)];
            }
            total += weight;
        }
        margins /= total;
    }
}
