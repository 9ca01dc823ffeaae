//! The kinds of fitted function, from columns to margins.

mod activation;
mod calibration;
mod combined;
mod graph;
mod kernel;
mod linear_leaves;
mod metric;
mod neighbours;
mod network;
mod points;
mod product;
mod stacked;
mod support_vectors;

use std::collections::BTreeSet;

use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

pub use activation::Activation;
pub use calibration::{Calibrated, Curve};
pub use graph::{Graph, Node};
pub use kernel::Kernel;
pub use linear_leaves::{LinearLeaf, LinearLeaves};
pub use metric::Metric;
pub use neighbours::{Bounds, Neighbours, Region};
pub use network::Layer;
pub use stacked::{Stacked, Tally, TallyRule};
pub use support_vectors::{Readout, SupportVectors};

use super::Pipeline;
use super::trees::Ensemble;
use super::walk::Hybrids;
use crate::words::{Text, say};
use combined::Predict;

#[derive(Serialize, Deserialize)]
pub enum Estimator {
    Trees(Ensemble),
    LinearLeaves(LinearLeaves),
    /// At least one layer. With only one, and no activation, it is a linear model.
    Network(Vec<Layer>),
    Graph(Graph),
    SupportVectors(SupportVectors),
    Neighbours(Neighbours),
    Calibrated(Box<Calibrated>),
    Stacked(Box<Stacked>),
    Tally(Tally),
    /// The weighted sum of its members' predictions. There is at least one.
    Mean(Vec<(f64, Pipeline)>),
    /// The weighted median of its members' single predictions.
    Median(Vec<(f64, Pipeline)>),
    /// Its members' weighted predictions, side by side. There is at least one.
    Concatenated(Vec<(f64, Pipeline)>),
}

impl Estimator {
    pub fn outputs(&self) -> usize {
        match self {
            Self::Trees(ensemble) | Self::LinearLeaves(LinearLeaves { ensemble, .. }) => {
                ensemble.outputs()
            }
            Self::Network(layers) => layers[layers.len() - 1].biases.len(),
            Self::Graph(graph) => graph.outputs(),
            Self::SupportVectors(machine) => machine.outputs(),
            Self::Neighbours(neighbours) => neighbours.targets.ncols(),
            Self::Calibrated(calibrated) => calibrated.curves.len(),
            Self::Stacked(stacked) => stacked.last.estimator.outputs(),
            Self::Tally(tally) => tally.columns,
            Self::Mean(members) | Self::Median(members) => members[0].1.estimator.outputs(),
            Self::Concatenated(members) => {
                members.iter().map(|(_, member)| member.estimator.outputs()).sum()
            }
        }
    }

    /// `[row][column]` to `[row][output]`.
    pub fn margins(&self, rows: ArrayView2<f64>) -> Array2<f64> {
        match self {
            Self::Trees(ensemble) => ensemble.margins(rows),
            Self::LinearLeaves(trees) => trees.margins(rows),
            Self::Network(layers) => network::margins(layers, rows),
            Self::Graph(graph) => graph.margins(rows),
            Self::SupportVectors(machine) => machine.margins(rows),
            Self::Neighbours(neighbours) => neighbours.margins(rows),
            Self::Tally(tally) => tally.margins(rows),
            _ => (self.of_members(rows.nrows(), &|member, scale| member.predict(rows, scale)))
                .expect("every other kind has members"),
        }
    }

    /// `[step][output]`, if it has a quicker way than predicting each row.
    pub(super) fn along(&self, hybrids: Hybrids) -> Option<Array2<f64>> {
        match self {
            Self::Trees(ensemble) => ensemble.along(hybrids),
            Self::Network(layers) => network::along(layers, hybrids),
            Self::Graph(graph) => Some(graph.along(hybrids)),
            Self::SupportVectors(machine) => machine.along(hybrids),
            Self::Neighbours(neighbours) => neighbours.along(hybrids),
            _ => self.of_members(hybrids.steps(), &|member, scale| member.along(hybrids, scale)),
        }
    }

    /// Its margins for so many `rows`, if it is made of other models.
    fn of_members(&self, rows: usize, predict: Predict) -> Option<Array2<f64>> {
        Some(match self {
            Self::Calibrated(calibrated) => calibrated.probabilities(predict),
            Self::Stacked(stacked) => stacked.margins(predict),
            Self::Mean(members) => combined::mean(members, predict),
            Self::Median(members) => combined::median(members, predict),
            Self::Concatenated(members) => combined::concatenated(members, rows, predict),
            Self::Trees(_)
            | Self::LinearLeaves(_)
            | Self::Network(_)
            | Self::Graph(_)
            | Self::SupportVectors(_)
            | Self::Neighbours(_)
            | Self::Tally(_) => return None,
        })
    }

    /// The most values that it holds for one row.
    pub fn width(&self) -> usize {
        match self {
            Self::Network(layers) => network::width(layers),
            Self::Graph(graph) => graph.units(),
            Self::SupportVectors(machine) => machine.decisions.biases.len(),
            Self::Median(members) => members.len(),
            Self::Stacked(stacked) => stacked.first.estimator.outputs(),
            _ => self.outputs(),
        }
    }

    pub fn columns_read(&self) -> BTreeSet<usize> {
        match self {
            Self::Trees(ensemble) => ensemble.columns_read(),
            Self::LinearLeaves(trees) => trees.columns_read(),
            Self::Network(layers) => (0..layers[0].weights.nrows()).collect(),
            Self::Graph(graph) => (0..graph.columns()).collect(),
            Self::SupportVectors(machine) => (0..machine.vectors.ncols()).collect(),
            Self::Neighbours(neighbours) => (0..neighbours.rows.ncols()).collect(),
            Self::Calibrated(calibrated) => calibrated.base.features_read(),
            Self::Stacked(stacked) => stacked.first.features_read(),
            Self::Tally(tally) => (0..tally.columns).collect(),
            Self::Mean(members) | Self::Median(members) | Self::Concatenated(members) => {
                members.iter().flat_map(|(_, member)| member.features_read()).collect()
            }
        }
    }

    pub fn as_linear(&self) -> Option<&Layer> {
        match self {
            Self::Network(layers)
                if layers.len() == 1 && layers[0].activation == Activation::Identity =>
            {
                layers.first()
            }
            _ => None,
        }
    }

    /// "500 trees"
    pub fn summary(&self) -> Text {
        match self {
            Self::Trees(ensemble) => say!(model_trees, count = ensemble.trees().len()),
            Self::LinearLeaves(trees) => {
                say!(model_linear_trees, count = trees.ensemble.trees().len())
            }
            Self::Network(_) if self.as_linear().is_some() => say!(model_linear),
            Self::Network(_) | Self::Graph(_) => say!(model_network),
            Self::SupportVectors(machine) => {
                say!(model_support_vectors, count = machine.vectors.nrows())
            }
            Self::Calibrated(calibrated) => {
                say!(model_calibrated, estimator = calibrated.base.estimator.summary())
            }
            Self::Neighbours(neighbours) => say!(model_neighbours, count = neighbours.count),
            Self::Stacked(stacked) => stacked.first.estimator.summary(),
            Self::Tally(_) => say!(model_linear),
            // One model, with any constant that turns it to its other class or shifts its margin.
            Self::Mean(members)
                if members[1..].iter().all(|(_, own)| own.features_read().is_empty()) =>
            {
                members[0].1.estimator.summary()
            }
            Self::Mean(members) | Self::Median(members) | Self::Concatenated(members) => {
                let is_fitted =
                    |(_, own): &&(f64, Pipeline)| !matches!(*own.estimator, Self::Tally(_));
                say!(model_combined, count = members.iter().filter(is_fitted).count())
            }
        }
    }
}
