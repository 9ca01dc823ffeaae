//! One output of a model over a cohort: what every method of a cohort starts from.

use std::rc::Rc;

use ndarray::{Array2, Axis};

use super::suppression::Suppression;
use super::variants::Variants;
use super::{Explained, Explaining};
use crate::explain::{Explainer, Provenance, Setting, Target};
use crate::job::Progress;
use crate::kept::{Kept, Key};
use crate::model::{Model, Scale};
use crate::records::Outcomes;
use crate::schema::{Feature, Quantity, Schema};
use crate::stats::{Population, sample, seeded};
use crate::words::{Text, say};
use crate::{Error, Result};

/// One row in this many is held out, to test an imitation of the model.
const HELD_OUT_EVERY: usize = 3;
const FEWEST_HELD_OUT: usize = 10;
/// For one method's predictions, in the nanoseconds of [`Model::cost`].
const BUDGET: u64 = 2_000_000_000;
/// However dear the model, a sample is at least one part in this many of the usual one.
const MOST_SHRINKING: usize = 8;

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
    pub explaining: Explaining<'a>,
    /// For this model and cohort. A key starts from [`Self::key`].
    pub kept: &'a Kept,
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

    /// With the output and the seed.
    pub fn key(self, name: &'static str) -> Key {
        Key::new(name).seed(self.seed).counts(&[self.output])
    }

    /// The same, for work that judges the model by the outcomes.
    pub fn judging_key(self, name: &'static str) -> Key {
        let values = self.outcomes.map(|outcomes| &outcomes.values[..]);
        let times = self.outcomes.and_then(|outcomes| outcomes.times.as_deref());
        let key = self.key(name).numbers(&[self.threshold]);
        key.numbers(values.unwrap_or_default()).numbers(times.unwrap_or_default())
    }

    /// The size of a sample in which each takes so many `predictions`: `usual`, unless the model is dear.
    pub fn affordable(self, usual: usize, predictions: usize) -> usize {
        let fitting = BUDGET / (self.model().cost() * predictions.max(1) as u64);
        if fitting >= usual as u64 {
            return usual;
        }
        let tenth = usual.div_ceil(10);
        (fitting as usize / tenth * tenth).max(usual.div_ceil(MOST_SHRINKING))
    }

    pub fn variants(self, sample: &Sample) -> Variants<'a> {
        let predictions = sample.rows.iter().map(|&row| self.predictions[row]).collect();
        Variants::new(self.target(), sample.values.view(), predictions)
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

    pub async fn explained(self, progress: &Progress) -> Result<Rc<Explained>> {
        self.explaining.explain(self.explaining.sample.rows, progress).await
    }
}
