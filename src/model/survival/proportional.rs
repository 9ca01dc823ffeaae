//! Cox's model: a patient's cumulative hazard is their stratum's baseline, times their hazard ratio.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Between, Course, CumulativeHazard, Ranking};
use crate::model::estimator::Estimator;
use crate::model::recalibration::rescaled;
use crate::model::{Link, Pipeline};
use crate::{Error, Result};

/// Stands for a stratum's hazard before its first event, whose logarithm must be a number.
const LEAST_HAZARD: f64 = 1e-12;

#[derive(Clone, Serialize, Deserialize)]
pub struct Proportional {
    /// One for each stratum.
    pub(super) baselines: Rc<Vec<CumulativeHazard>>,
    /// The log hazard ratio is `slope * (margin - centre)`.
    pub(super) slope: f64,
    pub(super) centre: f64,
    /// What the margin itself is, if that is known.
    pub(super) ranking: Option<Ranking>,
}

impl Pipeline {
    /// For a model whose one margin is a log hazard ratio, with a baseline for each stratum.
    ///
    /// With several, the estimator must be linear and end in a column of weight 0 for each, in order,
    /// that is 1 in that stratum: see `Inputs::strata`. At a horizon those weights are the baselines'
    /// logarithms, so the stratum is explained as any other term is.
    pub fn with_baselines(mut self, baselines: Vec<CumulativeHazard>) -> Result<Self> {
        let columns = self.estimator.as_linear().map_or(1, |layer| layer.weights.nrows());
        if self.estimator.outputs() != 1 || !(1..=columns).contains(&baselines.len()) {
            return Err(Error::damaged("its baselines do not fit its strata"));
        }
        let baselines = Rc::new(baselines);
        self.head.course = Some(Course::Proportional(Proportional {
            baselines,
            slope: 1.0,
            centre: 0.0,
            ranking: Some(Ranking::LogHazard),
        }));
        Ok(self)
    }

    /// How many of its last columns say which stratum a patient is in.
    pub fn strata(&self) -> usize {
        match &self.head.course {
            Some(Course::Proportional(hazards)) if hazards.is_stratified() => {
                hazards.baselines.len()
            }
            _ => 0,
        }
    }
}

impl Proportional {
    pub fn is_fine_grained(&self) -> bool {
        self.baselines.iter().any(CumulativeHazard::is_fine_grained)
    }

    pub(super) fn is_stratified(&self) -> bool {
        self.baselines.len() > 1
    }

    pub(super) fn last_time(&self) -> f64 {
        let ends = self.baselines.iter().filter_map(|baseline| baseline.times().last());
        ends.copied().fold(f64::NEG_INFINITY, f64::max)
    }

    /// The only times at which the risk is known, if there are others at which it is not.
    pub(super) fn listed_times(&self) -> Option<&[f64]> {
        let first = &self.baselines[0];
        (first.between() == Between::Unknown).then(|| first.times())
    }

    pub(super) fn link_at(&self, time: f64) -> Link {
        let hazard = if self.is_stratified() { 1.0 } else { self.baselines[0].at(time) };
        Link::Survival { hazard }
    }

    pub(super) fn estimator_at(&self, time: f64, pipeline: &Pipeline) -> Result<Rc<Estimator>> {
        let estimator = &pipeline.estimator;
        if let Some(layer) = estimator.as_linear().filter(|_| self.is_stratified()) {
            let mut layer = layer.clone();
            let first = layer.weights.len() - self.baselines.len();
            for (weight, baseline) in layer.weights.iter_mut().skip(first).zip(&*self.baselines) {
                *weight = baseline.at(time).max(LEAST_HAZARD).ln();
            }
            return Ok(Rc::new(Estimator::Network(vec![layer])));
        }
        // At any horizon, the margin is already the log hazard ratio.
        if pipeline.head.horizon.is_some() || (self.slope, self.centre) == (1.0, 0.0) {
            return Ok(Rc::clone(estimator));
        }
        Ok(Rc::new(rescaled(estimator, self.slope, -self.slope * self.centre)?))
    }
}
