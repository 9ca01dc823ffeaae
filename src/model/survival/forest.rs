//! Forests whose leaves hold curves. At a horizon each leaf is one number, so they are plain trees.

use std::rc::Rc;

use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

use super::Course;
use super::hazard::check_times;
use crate::model::estimator::Estimator;
use crate::model::trees::Ensemble;
use crate::model::{Link, Pipeline};
use crate::{Error, Result};

/// What the leaves' curves are, and so what the forest averages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Averaged {
    /// One less the survival.
    Risk,
    CumulativeHazard,
}

/// Step functions from 0 on shared times. Only their steps are kept: a leaf has few.
#[derive(Serialize, Deserialize)]
pub struct LeafCurves {
    averaged: Averaged,
    /// Follow-up ends at the last.
    times: Vec<f64>,
    /// Where each curve's steps start, and where the last one's end.
    starts: Vec<usize>,
    /// Each step's place among the times, and the value from then on.
    places: Vec<u32>,
    values: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Forest {
    /// A leaf's value is the number of its curve.
    pub(super) trees: Ensemble,
    pub(super) curves: LeafCurves,
}

impl LeafCurves {
    pub fn new(times: Vec<f64>, averaged: Averaged) -> Result<Self> {
        check_times(&times)?;
        Ok(Self { averaged, times, starts: vec![0], places: Vec::new(), values: Vec::new() })
    }

    /// Takes a value for each time. Gives the curve's number, which is its leaf's value.
    pub fn add(&mut self, curve: impl ExactSizeIterator<Item = f64>) -> Result<f64> {
        if curve.len() != self.times.len() {
            return Err(Error::damaged("a leaf's curve does not have a value for each time"));
        }
        let most = if self.averaged == Averaged::Risk { 1.0 } else { f64::MAX };
        let mut last = 0.0;
        for (place, value) in curve.enumerate() {
            if value == last {
                continue;
            }
            if !(0.0..=most).contains(&value) {
                return Err(Error::damaged("a leaf's curve has an impossible value"));
            }
            self.places.push(place as u32);
            self.values.push(value);
            last = value;
        }
        self.starts.push(self.places.len());
        Ok((self.starts.len() - 2) as f64)
    }

    /// Without the times at which no curve steps, but for the end of follow-up.
    fn steps_only(mut self) -> Self {
        let mut is_needed = vec![false; self.times.len()];
        for place in self.places.iter().map(|&place| place as usize).chain([self.times.len() - 1]) {
            is_needed[place] = true;
        }
        let kept: Vec<_> = (0..self.times.len()).filter(|&place| is_needed[place]).collect();
        for place in &mut self.places {
            *place = kept.partition_point(|&own| own < *place as usize) as u32;
        }
        Self { times: kept.iter().map(|&place| self.times[place]).collect(), ..self }
    }

    pub(super) fn times(&self) -> &[f64] {
        &self.times
    }

    /// How many of its times are `time` or earlier.
    fn passed(&self, time: f64) -> usize {
        self.times.partition_point(|&listed| listed <= time)
    }

    fn value(&self, curve: usize, passed: usize) -> f64 {
        let Some(&[start, end]) = self.starts.get(curve..).and_then(<[_]>::first_chunk) else {
            return f64::NAN;
        };
        let steps = self.places[start..end].partition_point(|&place| (place as usize) < passed);
        if steps == 0 { 0.0 } else { self.values[start + steps - 1] }
    }
}

impl Pipeline {
    /// Each leaf of `trees`, which have one output, holds what [`LeafCurves::add`] gave. Until a
    /// horizon is chosen it predicts the trees' mean of `scores`, of which each curve has one.
    pub fn survival_forest(trees: Ensemble, curves: LeafCurves, scores: &[f64]) -> Result<Self> {
        if trees.trees().is_empty() || trees.outputs() != 1 {
            return Err(Error::damaged("its forest has no trees"));
        }
        let forest = Forest { trees, curves: curves.steps_only() };
        let score = |curve| scores.get(curve).copied().unwrap_or(f64::NAN);
        let mut pipeline = Self::new(forest.mean_of(score)?, Link::Identity);
        pipeline.head.course = Some(Course::Forest(Rc::new(forest)));
        Ok(pipeline)
    }
}

impl Forest {
    pub(super) fn link(&self) -> Link {
        match self.curves.averaged {
            Averaged::Risk => Link::Identity,
            Averaged::CumulativeHazard => Link::CumulativeHazard,
        }
    }

    pub(super) fn estimator_at(&self, time: f64) -> Result<Estimator> {
        let passed = self.curves.passed(time);
        self.mean_of(|curve| self.curves.value(curve, passed))
    }

    /// `[row][column]` to `[row][time]`. Each tree is walked once for a row.
    pub(super) fn risks(&self, rows: ArrayView2<f64>, times: &[f64], link: Link) -> Array2<f64> {
        let passed: Vec<_> = times.iter().map(|&time| self.curves.passed(time)).collect();
        let count = self.trees.trees().len() as f64;
        let mut means = Array2::zeros((rows.nrows(), times.len()));
        for (row, mut means) in rows.outer_iter().zip(means.outer_iter_mut()) {
            let row = row.to_vec();
            for tree in self.trees.trees() {
                let curve = tree.value(&row) as usize;
                for (mean, &passed) in means.iter_mut().zip(&passed) {
                    *mean += self.curves.value(curve, passed) / count;
                }
            }
        }
        means.mapv_into(|mean| link.of(mean))
    }

    fn mean_of(&self, value: impl Fn(usize) -> f64) -> Result<Estimator> {
        let count = self.trees.trees().len() as f64;
        Ok(Estimator::Trees(self.trees.mapped(|curve| value(curve as usize) / count, |_| 0.0)?))
    }
}
