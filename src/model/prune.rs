//! A model without the parts that its predictions and explanations do not need.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::encoder::{Column, Encoder};
use super::estimator::Estimator;
use super::imputer::Imputer;
use super::trees::{Ensemble, Test, Tree};
use super::{Model, Pipeline, Stage};
use crate::Result;
use crate::format::compact;
use crate::schema::Schema;

impl Model {
    /// It predicts exactly as this one does.
    pub fn pruned(&self) -> Result<Self> {
        if let Some(recalibration) = self.recalibration_to_redo() {
            return self.original().pruned()?.redone(Schema::clone(&self.schema), recalibration);
        }
        // A copy that shares no part with the original.
        let mut pipeline: Pipeline = compact::from_bytes(&compact::to_bytes(&self.pipeline)?)?;
        pipeline.prune();
        Ok(Self::new(Schema::clone(&self.schema), pipeline, self.source.clone()))
    }
}

impl Pipeline {
    fn prune(&mut self) {
        let estimator = Rc::get_mut(&mut self.estimator).expect("the copy is not shared");
        match estimator {
            Estimator::Trees(ensemble) => {
                if let Some(Stage::PerColumn(encoder)) = self.stages.last_mut() {
                    coarsen_statistics(encoder, ensemble);
                }
            }
            Estimator::Calibrated(calibrated) => calibrated.base.prune(),
            Estimator::Stacked(stacked) => {
                stacked.first.prune();
                stacked.last.prune();
            }
            Estimator::Neighbours(_) | Estimator::Tally(_) => {}
            Estimator::Mean(members)
            | Estimator::Median(members)
            | Estimator::Concatenated(members) => {
                for (_, member) in members {
                    member.prune();
                }
            }
            Estimator::LinearLeaves(_)
            | Estimator::Network(_)
            | Estimator::Graph(_)
            | Estimator::SupportVectors(_) => {}
        }
        let mut read = self.columns_read();
        for stage in self.stages.iter_mut().rev() {
            stage.keep_only(&read);
            read = stage.inputs_behind(&read);
        }
    }
}

impl Stage {
    /// Forgets how it makes any column but those that are `read`. Each keeps its place.
    fn keep_only(&mut self, read: &BTreeSet<usize>) {
        let unread = (0..self.width()).filter(|column| !read.contains(column));
        match self {
            Self::PerColumn(encoder) => {
                for place in unread {
                    let column = &mut encoder.columns[place];
                    let input = column.inputs().first().copied().unwrap_or_default();
                    *column = Column::unchanged(input);
                }
            }
            Self::Imputing(imputing) if imputing.fills_any(read) => {}
            Self::Imputing(imputing) => {
                imputing.imputer = Imputer::idle(imputing.imputer.width()).into();
            }
            Self::Affine(affine) => {
                let components = affine.components();
                let layer = Rc::make_mut(&mut affine.layer);
                for component in unread.take_while(|&column| column < components) {
                    layer.weights.column_mut(component).fill(0.0);
                    layer.biases[component] = 0.0;
                }
            }
        }
    }
}

/// Trees ask only which of their thresholds a statistic is above, so its counts need not be kept.
fn coarsen_statistics(encoder: &mut Encoder, ensemble: &Ensemble) {
    let mut tests = HashMap::<_, Vec<_>>::new();
    for split in ensemble.trees().iter().flat_map(Tree::splits) {
        let place = split.rule.column as usize;
        if matches!(encoder.columns[place], Column::Statistic(_)) {
            tests.entry(place).or_default().push(&split.rule.test);
        }
    }
    let threshold = |test: &Test| if let Test::AtMost(bound) = *test { Some(bound) } else { None };
    for (place, tests) in tests {
        if let Column::Statistic(statistic) = &mut encoder.columns[place]
            && let Some(thresholds) = tests.into_iter().map(threshold).collect()
        {
            statistic.coarsen(thresholds);
        }
    }
}
