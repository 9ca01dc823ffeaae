//! The networks' methods for a tabular network. They work on its columns, and are summed by feature.

use bedside_attribution::{Layout, Method, Options, Segments, Subject, Target};
use ndarray::{Array1, Array2, ArrayView1, Axis};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::program::{AttributeOptions, Maps};
use crate::explain::Provenance;
use crate::job::{Progress, finish};
use crate::model::lowering::{Lowered, single};
use crate::model::{Model, Scale};
use crate::network::Baseline;
use crate::schema::Kind;
use crate::stats::{extent, seeded};
use crate::workspace::Workspace;
use crate::{Error, Result};

/// SmoothGrad's noise, as a share of each column's range in the background, and its noisy copies.
const NOISE: f64 = 0.15;
const COPIES: usize = 64;

struct Tabular<'a> {
    model: &'a Model,
    network: Lowered,
    /// The cohort's columns.
    background: Option<Array2<f64>>,
    asked: &'a AttributeOptions,
}

impl Workspace {
    /// `[row][feature]`, for every row of the record.
    pub(super) fn attribute_rows(&self, asked: &AttributeOptions) -> Result<Maps> {
        let explainer = self.explainer()?;
        let (model, patients) = (explainer.model(), self.checked_record()?);
        let (method, rows) = (asked.method, patients.rows());
        // Relevance is defined from the scores before any link.
        let network = model.lowered(!matches!(method, Method::Lrp | Method::ContrastiveLrp))?;
        // A row that has no prediction has no map.
        patients.predict(model, Scale::Margin)?;
        let background = self.cohort.as_ref().map(|cohort| network.encode(cohort.records.rows()));
        let leading = rows.outer_iter().next().map(|first| model.leading_output(first));
        let output = asked.output.or(leading).unwrap_or_default();
        let tabular = Tabular { model, network, background, asked };
        let options = tabular.options(output)?;
        let mut maps = Maps::new(output, Provenance::exact(asked.name(), model, Scale::Margin));
        maps.shape = rows.shape().into();
        maps.provenance.background_rows = tabular.background.as_ref().map(Array2::nrows);
        for row in rows.outer_iter() {
            let inputs = [single(&tabular.network.encode(row.insert_axis(Axis(0))))];
            let subject = Subject::new(&tabular.network.graph, &inputs, &options)?;
            let found = if method == Method::SmoothGrad {
                let copy = &mut tabular.noisy_copies(&inputs[0])?;
                let count = asked.steps.unwrap_or(COPIES);
                finish(subject.mean_gradient(count, copy, &Progress::default()))?
            } else {
                finish(subject.attribute(&Progress::default()))?
            };
            maps.values.extend(single(&tabular.by_feature(row, &found.values[0])));
            maps.note(&found, asked);
        }
        Ok(maps)
    }
}

impl Tabular<'_> {
    fn background(&self, wanted_by: &str) -> Result<&Array2<f64>> {
        let advice = "needs a reference cohort. Pass one as the background option.";
        let columns = self.background.as_ref().filter(|columns| !columns.is_empty());
        columns.ok_or_else(|| Error::Argument(format!("{wanted_by} {advice}")))
    }

    fn baseline(&self) -> Result<Vec<f32>> {
        match (self.asked.baseline, &self.background) {
            (Baseline::Zeros, _) | (Baseline::Neutral, None) => {
                let zeros = Array2::zeros((1, self.model.schema.features.len()));
                Ok(single(&self.network.encode(zeros.view())))
            }
            (Baseline::Average | Baseline::Neutral, _) => {
                let columns = self.background("The average baseline")?;
                Ok(single(&(columns.sum_axis(Axis(0)) / columns.nrows() as f64)))
            }
            _ => Err(Error::Argument(r#"A table's baseline is "zeros" or "average"."#.into())),
        }
    }

    fn options(&self, output: usize) -> Result<Options> {
        let AttributeOptions { method, steps, seed, rule, .. } = *self.asked;
        let mut references = Vec::new();
        if method == Method::DeepShap {
            let columns = self.background("DeepSHAP")?;
            references.extend(columns.outer_iter().map(|own| vec![single(own)]));
        }
        let players = &self.network.players;
        let label = |player: &Option<usize>| player.map_or(Segments::NONE, |it| it as u32);
        Ok(Options {
            // The feature's own value is the factor, and not its columns'.
            method: if method == Method::GradientTimesInput { Method::Gradient } else { method },
            target: Target::margin(output),
            layouts: vec![Layout::plain(players.len())],
            baseline: if method.uses_baseline() { Some(vec![self.baseline()?]) } else { None },
            references,
            steps,
            seed: seed.into(),
            rule,
            segments: Some(Segments::new(vec![players.iter().map(label).collect()])),
            ..Options::default()
        })
    }

    /// A table's columns have no common range, so each has its own noise.
    fn noisy_copies(&self, columns: &[f32]) -> Result<impl FnMut(usize) -> Vec<Vec<f32>>> {
        let background = self.background("SmoothGrad")?;
        let ranges = background.map_axis(Axis(0), |own| extent(own.iter().copied()));
        let mut random = seeded(self.asked.seed.into());
        Ok(move |_| {
            let noisy = |(value, [low, high]): (&f32, &[f64; 2])| {
                value + (NOISE * (high - low) * random.sample::<f64, _>(StandardNormal)) as f32
            };
            vec![columns.iter().zip(&ranges).map(noisy).collect()]
        })
    }

    /// A slope is carried back through the steps before the network. A category has none.
    fn by_feature(&self, row: ArrayView1<f64>, columns: &[f32]) -> Array1<f64> {
        let takes_input = self.asked.method == Method::GradientTimesInput;
        let slopes =
            (takes_input || self.asked.method.is_slope()).then(|| self.network.slopes(row));
        let mut sums = Array1::zeros(row.len());
        for (column, player) in self.network.players.iter().enumerate() {
            let Some(feature) = *player else { continue };
            let factor = match (&slopes, &self.model.schema.features[feature].kind) {
                (None, _) => 1.0,
                (_, Kind::Category { .. }) => f64::NAN,
                (Some(slopes), _) => slopes[column] * if takes_input { row[feature] } else { 1.0 },
            };
            sums[feature] += factor * f64::from(columns[column]);
        }
        sums
    }
}
