//! What each part of a model gives away of its training patients.
//!
//! No match here has a wildcard, so a new estimator, stage, column or step must say what it holds.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tsify::Tsify;

use super::encoder::{Column, Step, Trace};
use super::estimator::{Curve, Estimator};
use super::expression::Expression;
use super::imputer::Imputer;
use super::stage::{Stage, inputs_behind};
use super::statistic::Statistic;
use super::survival::Course;
use super::trees::{Ensemble, LeafSize};
use super::{Model, Pipeline};
use crate::schema::Rebalancing;

/// A count, category or statistic that rests on fewer patients than this describes single people.
pub const FEWEST_TO_DISCLOSE: usize = 10;

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum DisclosureKind {
    StoredRows,
    /// An imputer's.
    DonorRows,
    /// An autoencoder's.
    Decoder,
    Quantiles,
    Identifiers,
    RecordNumbers,
    /// In a note or the card.
    IdentifyingText,
    /// A network's.
    Words,
    Codes,
    SmallLeaves,
    /// By their weight, they may be small.
    LightLeaves,
    UncountedLeaves,
    SmallCounts,
    SmallBins,
    MeanOutcomes,
    CalibrationSteps,
    BaselineSteps,
    /// By the cohort.
    RareCategories,
    RareFlags,
    /// By the encoder, or by their number.
    InfrequentCategories,
    Extremes,
    UnexplainedScale,
    CohortRange,
}

#[derive(Debug, Clone, Default)]
pub struct Disclosed {
    /// Empty if it concerns the model as a whole.
    pub features: BTreeSet<usize>,
    /// The fewest patients that it rests on, where they are counted.
    pub patients: Option<usize>,
}

#[derive(Debug, Clone, Default)]
pub struct Disclosures {
    pub found: BTreeMap<DisclosureKind, Disclosed>,
    /// Resampling may have copied patients, so that a count of rows is not one of patients.
    is_resampled: bool,
}

impl Model {
    /// Of the columns that can change a prediction. The others are not handed over.
    pub fn disclosures(&self) -> Disclosures {
        let is_resampled = self.original().schema.rebalancing == Some(Rebalancing::Resampling);
        Disclosures::of(&self.pipeline, is_resampled)
    }

    /// The features from whose rare values it learns directly. What trees learn shows in their leaves.
    pub fn features_weighed(&self) -> BTreeSet<usize> {
        if has_weights(&self.pipeline) { self.features_read() } else { BTreeSet::new() }
    }
}

fn has_weights(pipeline: &Pipeline) -> bool {
    let in_stages = pipeline.stages.iter().any(|stage| match stage {
        Stage::PerColumn(_) => false,
        Stage::Affine(_) | Stage::Imputing(_) => true,
    });
    let in_estimator = match &*pipeline.estimator {
        Estimator::Trees(_) => false,
        Estimator::Tally(_) => false,
        Estimator::Neighbours(_) => true,
        Estimator::Calibrated(calibrated) => has_weights(&calibrated.base),
        Estimator::Stacked(stacked) => has_weights(&stacked.first) || has_weights(&stacked.last),
        Estimator::Mean(members)
        | Estimator::Median(members)
        | Estimator::Concatenated(members) => members.iter().any(|(_, member)| has_weights(member)),
        Estimator::LinearLeaves(_)
        | Estimator::Network(_)
        | Estimator::Graph(_)
        | Estimator::SupportVectors(_) => true,
    };
    in_stages || in_estimator
}

impl Disclosures {
    fn of(pipeline: &Pipeline, is_resampled: bool) -> Self {
        // A covariance is of all the patients at once.
        let Pipeline { stages, estimator, head, covariance: _, guards: _ } = pipeline;
        let mut all = Self { found: BTreeMap::new(), is_resampled };
        all.add_estimator(estimator, stages);
        if head.course.as_ref().is_some_and(has_fine_steps) {
            all.add(DisclosureKind::BaselineSteps, [], None);
        }
        let mut read = pipeline.columns_read();
        for (place, stage) in stages.iter().enumerate().rev() {
            all.add_stage(stage, &read, &stages[..place]);
            read = stage.inputs_behind(&read);
        }
        all
    }

    pub fn add(
        &mut self,
        kind: DisclosureKind,
        features: impl IntoIterator<Item = usize>,
        patients: Option<usize>,
    ) {
        let known = self.found.entry(kind).or_default();
        known.features.extend(features);
        known.patients = known.patients.into_iter().chain(patients).min();
    }

    /// Of a member of a combined estimator, which takes the columns that `stages` make.
    fn add_member(&mut self, member: &Pipeline, stages: &[Stage]) {
        for (kind, Disclosed { features, patients }) in Self::of(member, self.is_resampled).found {
            self.add(kind, inputs_behind(stages, features), patients);
        }
    }

    fn add_leaves(&mut self, ensemble: &Ensemble) {
        // A tree that never splits has all the patients in its one leaf.
        for tree in ensemble.trees().iter().filter(|tree| !tree.splits().is_empty()) {
            match tree.smallest_leaf() {
                LeafSize::Counted(size) if is_few(size) => {
                    self.add(DisclosureKind::SmallLeaves, [], Some(size as usize))
                }
                LeafSize::AtLeast(size) if is_few(size) => {
                    self.add(DisclosureKind::LightLeaves, [], None)
                }
                LeafSize::Unknown => self.add(DisclosureKind::UncountedLeaves, [], None),
                LeafSize::Counted(_) | LeafSize::AtLeast(_) if self.is_resampled => {
                    self.add(DisclosureKind::UncountedLeaves, [], None)
                }
                LeafSize::Counted(_) | LeafSize::AtLeast(_) => {}
            }
        }
    }

    fn add_estimator(&mut self, estimator: &Estimator, stages: &[Stage]) {
        match estimator {
            Estimator::Trees(ensemble) => self.add_leaves(ensemble),
            Estimator::LinearLeaves(trees) => self.add_leaves(&trees.ensemble),
            // Its weights are fitted to all the patients at once.
            Estimator::Network(_) | Estimator::Graph(_) => {}
            Estimator::SupportVectors(_) | Estimator::Neighbours(_) => {
                self.add(DisclosureKind::StoredRows, [], None)
            }
            Estimator::Tally(_) => {}
            Estimator::Stacked(stacked) => {
                self.add_member(&stacked.first, stages);
                // The last one's own features are made from all of the first one's.
                let behind = inputs_behind(stages, stacked.first.features_read());
                for (kind, found) in Self::of(&stacked.last, self.is_resampled).found {
                    let features = behind.iter().copied().filter(|_| !found.features.is_empty());
                    self.add(kind, features, found.patients);
                }
            }
            Estimator::Calibrated(calibrated) => {
                self.add_member(&calibrated.base, stages);
                for curve in &calibrated.curves {
                    match curve {
                        Curve::Points(_) => self.add(DisclosureKind::CalibrationSteps, [], None),
                        Curve::Sigmoid { .. } => {}
                    }
                }
            }
            Estimator::Mean(members)
            | Estimator::Median(members)
            | Estimator::Concatenated(members) => {
                for (_, member) in members {
                    self.add_member(member, stages);
                }
            }
        }
    }

    /// Of the columns of `stage` that are `read`. `earlier` are the stages that make its inputs.
    fn add_stage(&mut self, stage: &Stage, read: &BTreeSet<usize>, earlier: &[Stage]) {
        match stage {
            Stage::PerColumn(encoder) => {
                for &column in read {
                    self.add_column(&encoder.columns[column], earlier);
                }
            }
            // Its weights are fitted to all the patients at once.
            Stage::Affine(_) => {}
            Stage::Imputing(imputing) if !imputing.fills_any(read) => {}
            Stage::Imputing(imputing) => match &*imputing.imputer {
                Imputer::Neighbours(_) => {
                    let features = inputs_behind(earlier, 0..imputing.imputer.width());
                    self.add(DisclosureKind::DonorRows, features, None);
                }
                Imputer::Regressions { regressions, .. } => {
                    for regression in regressions {
                        self.add_member(&regression.pipeline, earlier);
                    }
                }
            },
        }
    }

    /// `earlier` are the stages that make the column's inputs.
    fn add_column(&mut self, column: &Column, earlier: &[Stage]) {
        let features = || inputs_behind(earlier, column.inputs());
        match column {
            Column::From { steps, .. } => {
                for kind in disclosures_of(steps) {
                    self.add(kind, features(), None);
                }
            }
            Column::Derived(expression) => expression.walk(&mut |part| {
                let Expression::Steps(inner, steps) = part else { return };
                if !steps.iter().any(|step| matches!(step, Step::Reveals(_))) {
                    return;
                }
                for kind in disclosures_of(&last_steps(part)) {
                    self.add(kind, inputs_behind(earlier, inner.inputs()), None);
                }
            }),
            Column::Statistic(statistic) => {
                if let Some(fewest) = fewest_counted(statistic).filter(|&count| is_few(count)) {
                    self.add(DisclosureKind::SmallCounts, features(), Some(fewest as usize));
                }
            }
        }
    }
}

fn has_fine_steps(course: &Course) -> bool {
    match course {
        Course::Proportional(hazards) => hazards.is_fine_grained(),
        Course::Forest(_) => true,
        Course::Ranking(_) | Course::Accelerated(_) => false,
    }
}

/// Patients are whole, so more than nine is ten.
fn is_few(patients: f64) -> bool {
    patients.ceil() < FEWEST_TO_DISCLOSE as f64
}

/// All the steps in which `expression` ends.
fn last_steps(expression: &Expression) -> Vec<Step> {
    let Expression::Steps(inner, steps) = expression else { return Vec::new() };
    let mut all = last_steps(inner);
    all.extend_from_slice(steps);
    all
}

fn disclosures_of(steps: &[Step]) -> impl Iterator<Item = DisclosureKind> {
    steps.iter().enumerate().filter_map(|(place, step)| step_disclosure(step, &steps[..place]))
}

fn step_disclosure(step: &Step, before: &[Step]) -> Option<DisclosureKind> {
    match step {
        Step::Reveals(Trace::Extremes(_)) => {
            scales_a_measure(before).then_some(DisclosureKind::Extremes)
        }
        Step::Reveals(Trace::Scale) => {
            scales_a_measure(before).then_some(DisclosureKind::UnexplainedScale)
        }
        Step::Reveals(Trace::Knots | Trace::Limits) => Some(DisclosureKind::Extremes),
        Step::Reveals(Trace::Quantiles) => Some(DisclosureKind::Quantiles),
        Step::Reveals(Trace::Leaves) => Some(DisclosureKind::UncountedLeaves),
        Step::Reveals(Trace::MeanOutcomes) => Some(DisclosureKind::MeanOutcomes),
        Step::Reveals(Trace::Bins { fewest }) => {
            fewest.is_none_or(is_few).then_some(DisclosureKind::SmallBins)
        }
        Step::Reveals(Trace::InfrequentCategories) => Some(DisclosureKind::InfrequentCategories),
        // Constants, or means, medians and spreads of all the patients, unless a trace follows.
        Step::Reveals(Trace::Mean(_) | Trace::Reference(_))
        | Step::Replace { .. }
        | Step::Add(_)
        | Step::Multiply(_)
        | Step::Divide(_)
        | Step::Clamp(..)
        | Step::Piecewise(_) => None,
        // Their keys are the feature's categories, which are judged with the schema.
        Step::Equals(_) | Step::Map(_) => None,
        Step::Single | Step::Truncate | Step::Function(_) => None,
    }
}

/// The extremes of a category's numbers, or of a column that runs from 0 to 1, are nobody's.
fn scales_a_measure(steps: &[Step]) -> bool {
    let is_kept = |value: f64| steps.iter().fold(value, |value, step| step.apply(value)) == value;
    let is_category = steps.iter().any(|step| matches!(step, Step::Equals(_) | Step::Map(_)));
    !(is_category || (is_kept(0.0) && is_kept(1.0)))
}

fn fewest_counted(statistic: &Statistic) -> Option<f64> {
    // A statistic of frequency has everyone as its total, even for a key that it never saw.
    let own = usize::from(statistic.unseen[1] == 0.0);
    let counts = statistic.counts.values().map(|counts| f64::from(counts[own]));
    counts.filter(|&count| count > 0.0).reduce(f64::min)
}
