//! The Shapley values that a cohort's methods share.

use std::rc::Rc;

use ndarray::{Array2, ArrayView2, Axis};

use crate::Result;
use crate::explain::background::representative;
use crate::explain::{Effort, Explainer, Provenance, Setting, ShapOptions, Target};
use crate::job::Progress;
use crate::kept::{Kept, Key, Shared};
use crate::model::{Scale, check_finite};
use crate::schema::Schema;
use crate::stats::{by_size, sample, seeded};

/// Without every row's prediction, the background is chosen from this many.
const POOLED_ROWS: usize = 2000;

/// The most rows that get Shapley values, and the most that they are compared with.
#[derive(Debug, Clone, Copy)]
pub struct ShapSample {
    pub rows: usize,
    pub background_rows: usize,
    pub effort: Effort,
}

/// All that a cohort's Shapley values are made from. It need not have been scored.
#[derive(Clone, Copy)]
pub struct Explaining<'a> {
    pub explainer: &'a Rc<Explainer>,
    pub output: usize,
    pub cohort: ArrayView2<'a, f64>,
    /// `None` for a cohort that is slow to score, even once it has been.
    pub predictions: Option<&'a [f64]>,
    pub seed: u64,
    pub sample: ShapSample,
    pub kept: &'a Kept,
}

/// Shapley values on the margin scale, for as many rows as take a moment.
pub struct Explained {
    /// Ascending.
    pub rows: Vec<usize>,
    /// `[place in rows][feature]`
    pub values: Array2<f64>,
    /// An estimate's, for each feature: the root mean square of its values' standard errors.
    pub errors: Option<Vec<f64>>,
    pub provenance: Provenance,
    importance: Vec<f64>,
}

/// The work itself. It owns its rows, so that it can outlast whoever began it.
struct Task {
    explainer: Rc<Explainer>,
    output: usize,
    seed: u64,
    rows: Vec<usize>,
    values: Array2<f64>,
    /// What the background is chosen from. Empty where none is needed.
    pool: Array2<f64>,
    sample: ShapSample,
}

impl Explained {
    /// Each feature's mean absolute value.
    pub fn importance(&self) -> &[f64] {
        &self.importance
    }

    /// Every feature, the most important first.
    pub fn ranked(&self) -> Vec<usize> {
        by_size(&self.importance)
    }

    /// The same, of those that the model uses.
    pub fn strongest(&self, schema: &Schema) -> Vec<usize> {
        let used: Vec<_> = schema.used().collect();
        let mut ranked = self.ranked();
        ranked.retain(|feature| used.binary_search(feature).is_ok());
        ranked
    }
}

impl Explaining<'_> {
    /// Up to `count` rows, drawn by the seed.
    pub async fn explain(self, count: usize, progress: &Progress) -> Result<Rc<Explained>> {
        let count = count.min(self.cohort.nrows());
        let key = Key::new("explained").seed(self.seed).counts(&[self.output, count]);
        let shared = self.kept.get_or(key, count * self.cohort.ncols(), || {
            let task = self.task(count);
            Shared::new(|progress| task.run(progress))
        });
        shared.wait(progress).await.clone()
    }

    fn task(self, count: usize) -> Task {
        let drawn = |count| sample(count, self.cohort.nrows(), &mut seeded(self.seed));
        let pooled = match self.predictions {
            _ if self.explainer.has_covers() => Vec::new(),
            Some(predictions) => representative(predictions, self.sample.background_rows),
            None => drawn(POOLED_ROWS),
        };
        let rows = drawn(count);
        Task {
            explainer: Rc::clone(self.explainer),
            output: self.output,
            seed: self.seed,
            values: self.cohort.select(Axis(0), &rows),
            rows,
            pool: self.cohort.select(Axis(0), &pooled),
            sample: self.sample,
        }
    }
}

impl Task {
    async fn run(self, progress: Progress) -> Result<Rc<Explained>> {
        let attribution = if self.explainer.has_covers() {
            self.explainer
                .path_dependent_of(self.values.view(), Some(self.output), &progress)
                .await?
        } else {
            let background = self.background(&progress.still()).await?;
            let options = ShapOptions {
                scale: Scale::Margin,
                seed: self.seed,
                effort: self.sample.effort,
                output: Some(self.output),
            };
            self.explainer
                .interventional(self.values.view(), background.view(), options, &progress)
                .await?
        };
        let count = self.rows.len() as f64;
        let values = attribution.values.index_axis(Axis(1), self.output).to_owned();
        let errors = attribution.errors.map(|errors| {
            let squares = errors.index_axis(Axis(1), self.output).pow2().sum_axis(Axis(0));
            squares.iter().map(|sum| (sum / count).sqrt()).collect()
        });
        Ok(Rc::new(Explained {
            importance: (values.abs().sum_axis(Axis(0)) / count).to_vec(),
            rows: self.rows,
            values,
            errors,
            provenance: Provenance {
                seed: Some(self.seed),
                ..attribution.provenance.with(&[(Setting::Rows, count)])
            },
        }))
    }

    async fn background(&self, progress: &Progress) -> Result<Array2<f64>> {
        if self.pool.nrows() <= self.sample.background_rows {
            return Ok(self.pool.clone());
        }
        let model = self.explainer.model();
        let target = Target { model, output: self.output, scale: Scale::Response };
        let predictions = target.predict_changed(self.pool.view(), &mut |_, _| {}, progress).await;
        check_finite(&predictions)?;
        Ok(self.pool.select(Axis(0), &representative(&predictions, self.sample.background_rows)))
    }
}
