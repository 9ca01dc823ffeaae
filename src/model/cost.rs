//! How dear a prediction is, by the model's size alone. Samples are sized by it and not by a clock,
//! so that every device gives the same digits.

use super::estimator::{Estimator, Layer, LinearLeaves};
use super::imputer::Imputer;
use super::trees::Tree;
use super::{Model, Pipeline, Stage};
use crate::job::BATCH_ROWS;

/// Products that are added up in a nanosecond.
const PRODUCTS: usize = 4;
/// A tree with more splits is walked, which takes twice as long as ranks do.
const MOST_RANKED_SPLITS: usize = 255;
/// It is supposed that one value in this many is a gap to fill.
const GAP_EVERY: usize = 10;
/// Nanoseconds between two pauses, and the rows that keep a batch worth its set-up.
const BETWEEN_PAUSES: u64 = 6_000_000;
const BATCH_STEP: usize = 128;

/// How a row differs from the one before.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Whole,
    /// Sums over the columns then need only be brought up to date.
    OneFeature,
}

impl Model {
    /// Roughly the nanoseconds that one row of a batch takes. At least 1.
    pub fn cost(&self) -> u64 {
        self.pipeline.cost(Change::Whole) + 2 * self.schema.features.len() as u64 + 1
    }

    /// The same for one step of a walk, with the work of crediting it.
    pub fn step_cost(&self) -> u64 {
        self.pipeline.cost(Change::OneFeature) + 50
    }

    /// How many to predict between two pauses.
    pub fn batch_rows(&self) -> usize {
        let fitting = (BETWEEN_PAUSES / self.cost()) as usize;
        (fitting / BATCH_STEP * BATCH_STEP).clamp(BATCH_STEP, BATCH_ROWS)
    }
}

impl Pipeline {
    fn cost(&self, change: Change) -> u64 {
        let mixes = self.stages.iter().any(|stage| !matches!(stage, Stage::PerColumn(_)));
        let change = if mixes { Change::Whole } else { change };
        self.stages.iter().map(of_stage).sum::<u64>() + of_estimator(&self.estimator, change)
    }
}

fn of_stage(stage: &Stage) -> u64 {
    match stage {
        Stage::PerColumn(_) => 2 * stage.width() as u64,
        Stage::Affine(affine) => of_layer(&affine.layer),
        Stage::Imputing(imputing) => match &*imputing.imputer {
            Imputer::Neighbours(donors) => (donors.values.len() / PRODUCTS) as u64,
            Imputer::Regressions { regressions, .. } => {
                regressions.iter().map(|own| own.pipeline.cost(Change::Whole)).sum::<u64>()
                    / GAP_EVERY as u64
            }
        },
    }
}

fn of_estimator(estimator: &Estimator, change: Change) -> u64 {
    match estimator {
        Estimator::Trees(ensemble) | Estimator::LinearLeaves(LinearLeaves { ensemble, .. }) => {
            ensemble.trees().iter().map(of_tree).sum()
        }
        Estimator::Network(layers) if change == Change::OneFeature => {
            2 * layers[0].biases.len() as u64 + layers[1..].iter().map(of_layer).sum::<u64>()
        }
        Estimator::Network(layers) => layers.iter().map(of_layer).sum(),
        Estimator::Graph(graph) => 10 * graph.units() as u64,
        Estimator::SupportVectors(machine) => {
            of_distances(machine.vectors.dim(), change) + of_layer(&machine.decisions)
        }
        Estimator::Neighbours(neighbours) => of_distances(neighbours.rows.dim(), change),
        Estimator::Calibrated(calibrated) => calibrated.base.cost(change),
        Estimator::Stacked(stacked) => {
            stacked.first.cost(change) + stacked.last.cost(Change::Whole)
        }
        Estimator::Tally(tally) => tally.columns as u64,
        Estimator::Mean(members)
        | Estimator::Median(members)
        | Estimator::Concatenated(members) => members.iter().map(|(_, own)| own.cost(change)).sum(),
    }
}

fn of_tree(tree: &Tree) -> u64 {
    (1 + u64::from(tree.splits().len() > MOST_RANKED_SPLITS)) * tree.depth() as u64
}

fn of_layer(layer: &Layer) -> u64 {
    (layer.weights.len() / PRODUCTS + 2 * layer.biases.len()) as u64
}

/// From one row to each of so many, and what is then made of each distance.
fn of_distances((rows, columns): (usize, usize), change: Change) -> u64 {
    let columns = if change == Change::Whole { columns } else { 0 };
    (rows * (columns / PRODUCTS + 4)) as u64
}
