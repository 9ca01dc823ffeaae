//! A tabular network as a graph of the engine's, which can be run backward.
//!
//! Predictions stay with the estimator, which works in f64, on many rows at once, and along walks.

use bedside_engine::{Binary, Builder, Graph, Unary, Value};
use ndarray::{Array1, ArrayView1, ArrayView2, Axis, Zip};

use super::encoder::{Column, Step};
use super::estimator::Estimator;
use super::pipeline::encoded;
use super::stage::inputs_behind;
use super::{Link, Model, Pipeline, Scale, Stage};
use crate::{Error, Result};

/// A network from its columns to its margins, and the steps from raw features to those columns.
pub struct Lowered {
    pub graph: Graph,
    /// The raw feature behind each column, if it is not a constant.
    pub players: Vec<Option<usize>>,
    stages: Vec<Stage>,
}

struct Lowering {
    builder: Builder,
    stages: Vec<Stage>,
    features: usize,
    keeps_links: bool,
}

impl Model {
    /// A deep classifier's margin is its probability. Without `keeps_links` the graph ends before that.
    pub fn lowered(&self, keeps_links: bool) -> Result<Lowered> {
        let (builder, features) = (Builder::new(), self.schema.features.len());
        let mut lowering = Lowering { builder, stages: Vec::new(), features, keeps_links };
        let margins = lowering.margins(&self.pipeline)?;
        // The engine would take a final sigmoid or softmax for a link of its own.
        let margins = lowering.builder.affine(margins, 1.0, 0.0)?;
        let player = |column| match Vec::from_iter(inputs_behind(&lowering.stages, [column]))[..] {
            [] => Ok(None),
            [feature] => Ok(Some(feature)),
            _ => Err(refusal("a step before this one mixes several features")),
        };
        let players = (0..lowering.columns()).map(player).collect::<Result<_>>()?;
        let graph = lowering.builder.finish(&[("margins", margins)])?;
        Ok(Lowered { graph, players, stages: lowering.stages })
    }
}

fn refusal(cause: &str) -> Error {
    Error::Argument(format!("attribute needs one neural network, and {cause}. Use shap."))
}

impl Lowering {
    fn columns(&self) -> usize {
        self.stages.last().map_or(self.features, Stage::width)
    }

    fn margins(&mut self, pipeline: &Pipeline) -> Result<Value> {
        self.stages.extend_from_slice(&pipeline.stages);
        let columns = self.columns();
        let input = |builder: &mut Builder| builder.input("columns", &[1, columns]);
        Ok(match &*pipeline.estimator {
            Estimator::Network(layers) => {
                let units = input(&mut self.builder)?;
                layers
                    .iter()
                    .try_fold(units, |units, layer| layer.lower(&mut self.builder, units))?
            }
            Estimator::Graph(graph) => {
                let units = input(&mut self.builder)?;
                graph.lower(&mut self.builder, units)?
            }
            // One network, with any constant that turns it to its other class or shifts it.
            Estimator::Mean(members)
                if members[1..].iter().all(|(_, own)| own.features_read().is_empty()) =>
            {
                let (weight, network) = &members[0];
                let units = self.predictions(network)?;
                let units = self.builder.affine(units, *weight as f32, 0.0)?;
                let row = Array1::zeros(columns).insert_axis(Axis(0));
                members[1..].iter().try_fold(units, |units, (weight, constant)| {
                    let terms = constant.predict(row.view(), Scale::Response) * *weight;
                    by_units(&mut self.builder, Binary::Add, units, terms.row(0))
                })?
            }
            _ => return Err(refusal("this model is of another kind")),
        })
    }

    fn predictions(&mut self, pipeline: &Pipeline) -> Result<Value> {
        let margins = self.margins(pipeline)?;
        let builder = &mut self.builder;
        Ok(match pipeline.head.link() {
            Link::Identity => margins,
            Link::LOGISTIC | Link::SOFTMAX | Link::Exp if !self.keeps_links => margins,
            Link::LOGISTIC => builder.unary(Unary::Sigmoid, margins)?,
            Link::SOFTMAX => builder.softmax(margins, 1)?,
            Link::Exp => builder.unary(Unary::Exp, margins)?,
            _ => return Err(refusal("this one's output is changed afterwards")),
        })
    }
}

/// Joins each unit with its own constant.
pub(super) fn by_units(
    builder: &mut Builder,
    operator: Binary,
    units: Value,
    constants: ArrayView1<f64>,
) -> bedside_engine::Result<Value> {
    let constants = builder.constant(&[constants.len()], single(constants))?;
    builder.binary(operator, units, constants)
}

pub fn single<'a>(values: impl IntoIterator<Item = &'a f64>) -> Vec<f32> {
    values.into_iter().map(|&value| value as f32).collect()
}

impl Lowered {
    /// `[row][feature]` to `[row][column]`.
    pub fn encode(&self, rows: ArrayView2<f64>) -> ndarray::Array2<f64> {
        encoded(&self.stages, rows).into_owned()
    }

    /// Each column's slope in its own feature. It is NaN where there is none, as at a gap or a jump.
    pub fn slopes(&self, row: ArrayView1<f64>) -> Array1<f64> {
        let mut stages = self.stages.clone();
        for stage in &mut stages {
            let Stage::PerColumn(encoder) = stage else { continue };
            for column in &mut encoder.columns {
                if let Column::From { steps, .. } = column {
                    steps.retain(|step| !matches!(step, Step::Single));
                }
            }
        }
        let nudges = row.mapv(|value| 1e-6 * value.abs().max(1e-2));
        let [below, at, above] = [-1.0, 0.0, 1.0].map(|side| {
            let moved = (&nudges * side + row).insert_axis(Axis(0));
            encoded(&stages, moved.view()).row(0).to_owned()
        });
        let slope = |below: &f64, at: &f64, above: &f64, player: &Option<usize>| {
            let Some(feature) = *player else { return 0.0 };
            let rise = above - below;
            let is_smooth =
                (above + below - 2.0 * at).abs() <= 1e-2 * rise.abs() + 1e-11 * at.abs().max(1.0);
            if is_smooth && !row[feature].is_nan() {
                rise / 2.0 / nudges[feature]
            } else {
                f64::NAN
            }
        };
        Zip::from(&below).and(&at).and(&above).and(&self.players).map_collect(slope)
    }
}
