//! A vote, or a calibrated ensemble, as the weighted sum of models that each read the raw features.

use std::rc::Rc;

use super::estimator::{Curve, Estimator};
use super::{Link, Model, Pipeline, Scale, Stage};
use crate::schema::Schema;

/// Each repeats the preprocessing that they share.
const MOST_MEMBERS: usize = 32;

/// It adds `weight` times its model's prediction, after any calibration.
pub struct Member {
    pub weight: f64,
    pub model: Model,
    pub calibration: Option<Curve>,
}

impl Model {
    /// What adds up to its predictions on `scale`. That may be only itself.
    pub fn members(&self, scale: Scale) -> Vec<Member> {
        let whole = self.pipeline.clone().linked(match scale {
            Scale::Margin => Link::Identity,
            Scale::Response => self.link(),
        });
        let mut members = Vec::new();
        self.gather(1.0, whole.clone(), &mut members);
        if members.len() > MOST_MEMBERS { vec![self.member(1.0, whole, None)] } else { members }
    }

    fn gather(&self, weight: f64, pipeline: Pipeline, members: &mut Vec<Member>) {
        // An imputer that reads other features is too dear to repeat.
        let may_open = pipeline.head.link().is_linear()
            && pipeline.guards.is_empty()
            && !pipeline.stages.iter().any(|stage| matches!(stage, Stage::Imputing(_)));
        let behind_stages = |inner: &Pipeline| {
            let stages = pipeline.stages.iter().chain(&inner.stages).cloned().collect();
            Pipeline { stages, ..inner.clone() }
        };
        match &*pipeline.estimator {
            Estimator::Mean(inner) if may_open && members.len() + inner.len() <= MOST_MEMBERS => {
                for (share, inner) in inner {
                    self.gather(weight * share, behind_stages(inner), members);
                }
            }
            Estimator::Calibrated(calibrated) if may_open && calibrated.curves.len() == 1 => {
                let mut base = behind_stages(&calibrated.base);
                if calibrated.scale == Scale::Margin {
                    base = base.linked(Link::Identity);
                }
                members.push(self.member(weight, base, Some(calibrated.curves[0].clone())));
            }
            _ => members.push(self.member(weight, pipeline.clone(), None)),
        }
    }

    fn member(&self, weight: f64, pipeline: Pipeline, calibration: Option<Curve>) -> Member {
        let mut model = Self::new(Schema::clone(&self.schema), pipeline, self.source.clone());
        model.schema = Rc::clone(&self.schema);
        Member { weight, model, calibration }
    }
}
