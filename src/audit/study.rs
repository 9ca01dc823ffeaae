//! One output of a model over a cohort: what every method of a cohort starts from.

use std::cell::OnceCell;

use ndarray::{Array2, Axis};

use super::suppression::Suppression;
use crate::explain::background::representative;
use crate::explain::{Explainer, Provenance, Setting, ShapOptions, Target};
use crate::job::Progress;
use crate::model::{Model, Scale};
use crate::records::Outcomes;
use crate::schema::{Feature, Quantity, Schema};
use crate::stats::{Population, by_size, sample, seeded};
use crate::words::{Text, say};
use crate::{Error, Result};

/// One row in this many is held out, to test an imitation of the model.
const HELD_OUT_EVERY: usize = 3;
const FEWEST_HELD_OUT: usize = 10;

#[derive(Clone, Copy)]
pub struct Study<'a> {
    pub explainer: &'a Explainer,
    pub output: usize,
    pub cohort: Population<'a>,
    /// On the response scale, for every row.
    pub predictions: &'a [f64],
    pub outcomes: Option<&'a Outcomes>,
    pub threshold: f64,
    pub seed: u64,
    pub suppression: Suppression<'a>,
    pub shap_sample: ShapSample,
    /// Several methods start from the same Shapley values.
    pub explained: &'a OnceCell<Explained>,
}

/// The most rows that get Shapley values, and the most that they are compared with.
#[derive(Debug, Clone, Copy)]
pub struct ShapSample {
    pub rows: usize,
    pub background_rows: usize,
}

/// Shapley values on the margin scale, for as many rows as take a moment.
pub struct Explained {
    /// Ascending.
    pub rows: Vec<usize>,
    /// `[place in rows][feature]`
    pub values: Array2<f64>,
    pub provenance: Provenance,
}

/// Some of the cohort's patients.
pub struct Sample {
    /// Ascending.
    pub rows: Vec<usize>,
    /// `[place in rows][feature]`
    pub values: Array2<f64>,
}

/// Rows to fit an imitation of the model on, and rows to test it on. Both ascend.
#[derive(Default)]
pub struct Split {
    pub fitted: Vec<usize>,
    pub held_out: Vec<usize>,
}

impl Explained {
    /// Each feature's mean absolute value.
    pub fn importance(&self) -> Vec<f64> {
        (self.values.abs().sum_axis(Axis(0)) / self.rows.len() as f64).to_vec()
    }

    /// Every feature, the most important first.
    pub fn ranked(&self) -> Vec<usize> {
        by_size(&self.importance())
    }

    /// The same, of those that the model uses.
    pub fn strongest(&self, schema: &Schema) -> Vec<usize> {
        let used: Vec<_> = schema.used().collect();
        let mut ranked = self.ranked();
        ranked.retain(|feature| used.binary_search(feature).is_ok());
        ranked
    }
}

impl<'a> Study<'a> {
    pub fn model(self) -> &'a Model {
        self.explainer.model()
    }

    pub fn target(self) -> Target<'a> {
        Target { model: self.model(), output: self.output, scale: Scale::Response }
    }

    pub fn schema(self) -> &'a Schema {
        &self.model().schema
    }

    pub fn feature(self, feature: usize) -> &'a Feature {
        &self.schema().features[feature]
    }

    pub fn name(self, feature: usize) -> String {
        self.feature(feature).name.clone()
    }

    pub fn quantity(self) -> Quantity {
        self.schema().outputs[self.output].quantity
    }

    pub fn known_outcomes(self) -> Result<&'a Outcomes> {
        self.outcomes.ok_or_else(|| Error::Refused(say!(audit_needs_outcomes)))
    }

    pub fn reaches_threshold(self, prediction: f64) -> bool {
        prediction >= self.threshold
    }

    /// Up to `count` rows, drawn by the seed.
    pub fn sample(self, count: usize) -> Sample {
        let rows = self.sampled_rows(count);
        Sample { values: self.cohort.rows.select(Axis(0), &rows), rows }
    }

    /// By a method's option `sample`.
    pub fn sample_or_all(self, count: Option<usize>) -> Result<Sample> {
        match count {
            Some(0) => Err(Error::Argument("sample must be at least 1.".to_owned())),
            _ => Ok(self.sample(count.unwrap_or(self.cohort.size()))),
        }
    }

    /// Up to `count` rows, as two thirds to fit on and every third to test on.
    pub fn split(self, count: usize) -> Result<Split> {
        let mut split = Split::default();
        for (place, row) in self.sampled_rows(count).into_iter().enumerate() {
            if (place + 1) % HELD_OUT_EVERY == 0 {
                split.held_out.push(row);
            } else {
                split.fitted.push(row);
            }
        }
        if split.held_out.len() < FEWEST_HELD_OUT {
            let fewest = HELD_OUT_EVERY * FEWEST_HELD_OUT;
            return Err(Error::Refused(say!(audit_needs_patients, fewest)));
        }
        Ok(split)
    }

    fn sampled_rows(self, count: usize) -> Vec<usize> {
        sample(count, self.cohort.size(), &mut seeded(self.seed))
    }

    /// For a method that used `rows` of the cohort.
    pub fn provenance(self, method: Text, rows: usize, settings: &[(Setting, f64)]) -> Provenance {
        Provenance::estimate(method, self.model(), self.seed)
            .with(&[(Setting::Rows, rows as f64)])
            .with(settings)
    }

    /// The features that the model uses, the most important first.
    pub async fn strongest(self, progress: &Progress) -> Result<Vec<usize>> {
        Ok(self.explained(progress).await?.strongest(self.schema()))
    }

    pub async fn explained(self, progress: &Progress) -> Result<&'a Explained> {
        if let Some(explained) = self.explained.get() {
            return Ok(explained);
        }
        let explained = self.explain(self.shap_sample.rows, progress).await?;
        Ok(self.explained.get_or_init(|| explained))
    }

    /// Up to `count` rows, afresh.
    pub async fn explain(self, count: usize, progress: &Progress) -> Result<Explained> {
        let Sample { rows, values } = self.sample(count);
        let attribution = if self.explainer.has_covers() {
            self.explainer.path_dependent(values.view(), progress).await?
        } else {
            let chosen = representative(self.predictions, self.shap_sample.background_rows);
            let background = self.cohort.rows.select(Axis(0), &chosen);
            let options = ShapOptions { seed: self.seed, ..ShapOptions::default() };
            self.explainer
                .interventional(values.view(), background.view(), options, progress)
                .await?
        };
        let provenance = Provenance {
            seed: Some(self.seed),
            ..attribution.provenance.with(&[(Setting::Rows, rows.len() as f64)])
        };
        let values = attribution.values.index_axis_move(Axis(1), self.output);
        Ok(Explained { rows, values, provenance })
    }
}
