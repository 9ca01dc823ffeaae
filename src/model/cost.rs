//! How dear a prediction is, by the model's size alone. Samples are sized by it and not by a clock,
//! so that every device gives the same digits.

use super::estimator::{Estimator, Layer, LinearLeaves};
use super::imputer::Imputer;
use super::trees::Tree;
use super::{Model, Pipeline, Stage};

/// Products that are added up in a nanosecond.
const PRODUCTS: usize = 4;
/// A tree with more splits is walked, which takes twice as long as ranks do.
const MOST_RANKED_SPLITS: usize = 255;
/// It is supposed that one value in this many is a gap to fill.
const GAP_EVERY: usize = 10;

impl Model {
    /// Roughly the nanoseconds that one row of a batch takes. At least 1.
    pub fn cost(&self) -> u64 {
        self.pipeline.cost() + 2 * self.schema.features.len() as u64 + 1
    }
}

impl Pipeline {
    fn cost(&self) -> u64 {
        self.stages.iter().map(of_stage).sum::<u64>() + of_estimator(&self.estimator)
    }
}

fn of_stage(stage: &Stage) -> u64 {
    match stage {
        Stage::PerColumn(_) => 2 * stage.width() as u64,
        Stage::Affine(affine) => of_layer(&affine.layer),
        Stage::Imputing(imputing) => match &*imputing.imputer {
            Imputer::Neighbours(donors) => (donors.values.len() / PRODUCTS) as u64,
            Imputer::Regressions { regressions, .. } => {
                regressions.iter().map(|own| own.pipeline.cost()).sum::<u64>() / GAP_EVERY as u64
            }
        },
    }
}

fn of_estimator(estimator: &Estimator) -> u64 {
    match estimator {
        Estimator::Trees(ensemble) | Estimator::LinearLeaves(LinearLeaves { ensemble, .. }) => {
            ensemble.trees().iter().map(of_tree).sum()
        }
        Estimator::Network(layers) => layers.iter().map(of_layer).sum(),
        Estimator::Graph(graph) => 10 * graph.units() as u64,
        Estimator::SupportVectors(machine) => {
            of_distances(machine.vectors.dim()) + of_layer(&machine.decisions)
        }
        Estimator::Neighbours(neighbours) => of_distances(neighbours.rows.dim()),
        Estimator::Calibrated(calibrated) => calibrated.base.cost(),
        Estimator::Stacked(stacked) => stacked.first.cost() + stacked.last.cost(),
        Estimator::Tally(tally) => tally.columns as u64,
        Estimator::Mean(members)
        | Estimator::Median(members)
        | Estimator::Concatenated(members) => members.iter().map(|(_, own)| own.cost()).sum(),
    }
}

fn of_tree(tree: &Tree) -> u64 {
    (1 + u64::from(tree.splits().len() > MOST_RANKED_SPLITS)) * tree.depth() as u64
}

fn of_layer(layer: &Layer) -> u64 {
    (layer.weights.len() / PRODUCTS + 2 * layer.biases.len()) as u64
}

/// From one row to each of so many, and what is then made of each distance.
fn of_distances((rows, columns): (usize, usize)) -> u64 {
    (rows * (columns / PRODUCTS + 4)) as u64
}
