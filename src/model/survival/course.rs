//! What a survival model knows of risk over time, and the plain pipeline that it is at a horizon.

use std::rc::Rc;

use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

use super::accelerated::Accelerated;
use super::forest::Forest;
use super::proportional::Proportional;
use crate::Result;
use crate::model::{Head, Pipeline, Scale};

#[derive(Clone, Serialize, Deserialize)]
pub enum Course {
    /// It has no baseline.
    Ranking(Ranking),
    Proportional(Proportional),
    Accelerated(Rc<Accelerated>),
    Forest(Rc<Forest>),
}

/// What the margin of a survival model with no baseline is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranking {
    LogHazard,
    /// Higher for an earlier event, on no known scale.
    Risk,
    /// Higher for a later event.
    Time,
}

impl Course {
    /// The end of follow-up.
    pub(super) fn last_time(&self) -> Option<f64> {
        match self {
            Self::Ranking(_) => None,
            Self::Proportional(hazards) => Some(hazards.last_time()),
            Self::Accelerated(model) => Some(model.last_time),
            Self::Forest(forest) => forest.curves.times().last().copied(),
        }
    }
}

impl Pipeline {
    /// Marks a survival model that has no baseline, so that it can be given one.
    pub fn ranking(mut self, ranking: Ranking) -> Self {
        self.head.course = Some(Course::Ranking(ranking));
        self
    }

    /// Predicting the risk by `time`, which is above 0. With no curve, it stays as it is.
    pub(super) fn at(&self, time: f64) -> Result<Self> {
        let (estimator, link) = match &self.head.course {
            None | Some(Course::Ranking(_)) => return Ok(self.clone()),
            Some(Course::Proportional(hazards)) => {
                (hazards.estimator_at(time, self)?, hazards.link_at(time))
            }
            Some(Course::Accelerated(model)) => (model.estimator_at(time).into(), model.link()),
            Some(Course::Forest(forest)) => (forest.estimator_at(time)?.into(), forest.link()),
        };
        let link = self.head.corrected(link);
        let head = Head { link, horizon: Some(time), ..self.head.clone() };
        // Hazard ratios keep their intervals. Other weights are rescaled, by a number that is itself unsure.
        let covariance = match &self.head.course {
            Some(Course::Proportional(hazards)) if hazards.centre == 0.0 => {
                if hazards.slope == 1.0 || self.head.horizon.is_some() {
                    self.covariance.clone()
                } else {
                    self.covariance.as_ref().map(|own| Rc::new(own.scaled(hazards.slope)))
                }
            }
            _ => None,
        };
        Ok(Self { estimator, head, covariance, ..self.clone() })
    }

    /// `[row][feature]` to the risks, `[row][time]`. The pipeline is at some horizon.
    pub(super) fn risks(&self, rows: ArrayView2<f64>, times: &[f64]) -> Result<Array2<f64>> {
        let mut risks = Array2::zeros((rows.nrows(), times.len()));
        match &self.head.course {
            Some(Course::Forest(forest)) => {
                return Ok(forest.risks(self.encode(rows).view(), times, self.head.link));
            }
            Some(Course::Proportional(hazards)) if !hazards.is_stratified() => {
                let margins = self.predict(rows, Scale::Margin);
                for (mut risks, &time) in risks.columns_mut().into_iter().zip(times) {
                    let link = self.head.corrected(hazards.link_at(time));
                    risks.assign(&margins.column(0).mapv(|margin| link.of(margin)));
                }
            }
            _ => {
                for (mut risks, &time) in risks.columns_mut().into_iter().zip(times) {
                    risks.assign(&self.at(time)?.predict(rows, Scale::Response).column(0));
                }
            }
        }
        Ok(risks)
    }
}
