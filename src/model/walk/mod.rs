//! Predictions along the way from other rows to the patient's, one feature at a time.
//!
//! While each column comes from one feature, a row on the way is a choice of columns from the two
//! ends. So only the ends are encoded, and an estimator may update its sums at each step. Whatever
//! cannot do so is given the rows themselves.

mod hybrids;
mod mixing;

use ndarray::{Array2, ArrayView1, ArrayView2};

pub use hybrids::{Ends, Hybrids, Leg};

use super::pipeline::rows_for;
use super::{Link, Model, Pipeline, Scale, Stage};
use crate::order::Order;
use mixing::Mixing;

/// Legs that are taken at once.
const MOST_LEGS: usize = 512;

/// From one of the starts, switching the features in `order` to the patient's values.
#[derive(Debug, Clone)]
pub struct Walk {
    pub start: usize,
    /// Each at most once. Any others keep the start's values.
    pub order: Vec<usize>,
}

/// One patient, and the rows from which walks start.
pub struct Walker<'a> {
    pipeline: &'a Pipeline,
    row: Vec<f64>,
    starts: Array2<f64>,
    scale: Scale,
}

impl Model {
    /// `starts` is `[start][feature]`.
    pub fn walker(
        &self,
        row: ArrayView1<f64>,
        starts: ArrayView2<f64>,
        scale: Scale,
    ) -> Walker<'_> {
        self.pipeline.walker(row, starts, scale)
    }
}

impl Walker<'_> {
    /// `[step][output]`: the prediction after each step of each walk in turn.
    pub fn predict(&self, walks: &[Walk]) -> Array2<f64> {
        let outputs = self.pipeline.estimator.outputs();
        let mut placed = Vec::new();
        let mut values = 0;
        for walk in walks {
            placed.push((walk, values));
            values += walk.order.len() * outputs;
        }
        // Walks that are next to each other share the work on their start.
        placed.order_by_key(|(walk, _)| walk.start);
        let sorted = self.in_turn(placed.iter().map(|&(walk, _)| walk));
        let mut rest = &sorted[..];
        let mut predictions = vec![0.0; values];
        for (walk, first) in placed {
            let own;
            (own, rest) = rest.split_at(walk.order.len() * outputs);
            predictions[first..][..own.len()].copy_from_slice(own);
        }
        matrix(predictions, outputs)
    }

    fn in_turn<'w>(&self, walks: impl Iterator<Item = &'w Walk>) -> Vec<f64> {
        let most_legs = self.pipeline.batch_rows().min(MOST_LEGS);
        // The rows of one leg may all be held at once.
        let most_steps = self.pipeline.batch_rows().min(rows_for(self.row.len()));
        let mut predictions = Vec::new();
        let mut ends = self.row.clone();
        let mut legs = Vec::new();
        // The start that the last of `ends` is, unless it is a row on the way.
        let mut last_start = None;
        for Walk { start, order } in walks {
            for done in (0..order.len()).step_by(most_steps) {
                if legs.len() == most_legs {
                    let full = std::mem::replace(&mut ends, self.row.clone());
                    self.take(full, &std::mem::take(&mut legs), &mut predictions);
                    last_start = None;
                }
                if done > 0 || last_start != Some(*start) {
                    let first = ends.len();
                    ends.extend(self.starts.row(*start));
                    for &feature in &order[..done] {
                        ends[first + feature] = self.row[feature];
                    }
                    last_start = (done == 0).then_some(*start);
                }
                let order = &order[done..order.len().min(done + most_steps)];
                legs.push(Leg { start: ends.len() / self.row.len() - 1, order });
            }
        }
        if !legs.is_empty() {
            self.take(ends, &legs, &mut predictions);
        }
        predictions
    }

    fn take(&self, ends: Vec<f64>, legs: &[Leg], predictions: &mut Vec<f64>) {
        let ends = Ends::of_features(matrix(ends, self.row.len()));
        let own = self.pipeline.along(Hybrids { ends: &ends, legs }, self.scale);
        predictions.extend_from_slice(own.as_slice().expect("they are row-major"));
    }
}

impl Pipeline {
    pub fn walker(
        &self,
        row: ArrayView1<f64>,
        starts: ArrayView2<f64>,
        scale: Scale,
    ) -> Walker<'_> {
        Walker { pipeline: self, row: row.to_vec(), starts: starts.to_owned(), scale }
    }

    /// `[step][output]`
    pub(super) fn along(&self, hybrids: Hybrids, scale: Scale) -> Array2<f64> {
        // Where a prediction jumps, the rounding of a sum decides it.
        let jumps = matches!(self.head.link(), Link::Step | Link::StepAtZero);
        let margins = if jumps {
            self.margins_of_rows(&self.stages, hybrids)
        } else {
            self.margins_along(&self.stages, hybrids)
        };
        self.on_scale(margins, scale)
    }

    /// `stages` are those that `hybrids` have yet to pass.
    fn margins_along(&self, stages: &[Stage], hybrids: Hybrids) -> Array2<f64> {
        let ends = hybrids.ends;
        match stages {
            [] if !self.stops_at_any(ends.values()) => self.estimator.along(hybrids),
            [Stage::PerColumn(encoder), rest @ ..] => match Mixing::of(encoder, ends) {
                Ok(ends) => Some(self.margins_along(rest, Hybrids { ends: &ends, ..hybrids })),
                Err(mixing) => Some(hybrids.in_parts(self.held_rows(), &mut |part| {
                    self.margins(rest, mixing.rows(part).view())
                })),
            },
            [Stage::Imputing(imputing), rest @ ..] if !imputing.finds_gaps(ends.values()) => {
                Some(self.margins_along(rest, hybrids))
            }
            [Stage::Imputing(imputing), rest @ ..] => {
                Some(hybrids.in_parts(self.held_rows(), &mut |part| {
                    self.margins(rest, imputing.along(part).view())
                }))
            }
            _ => None,
        }
        .unwrap_or_else(|| self.margins_of_rows(stages, hybrids))
    }

    fn margins_of_rows(&self, stages: &[Stage], hybrids: Hybrids) -> Array2<f64> {
        let size = self.held_rows().min(rows_for(hybrids.ends.width()));
        hybrids.in_parts(size, &mut |part| self.margins(stages, part.rows().view()))
    }
}

/// Rows of `width` values, which is not zero.
pub(super) fn matrix(values: Vec<f64>, width: usize) -> Array2<f64> {
    Array2::from_shape_vec((values.len() / width, width), values).expect("they are whole rows")
}
