//! Every patient's prediction and contributions as CSV, computed in shares that workers take in turn.
//!
//! The shares do not depend on the number of workers, so neither does any digit of the file.

use std::rc::Rc;

use ndarray::{Array2, ArrayView2, Axis, s};

use super::Workspace;
use crate::explain::{Explainer, Method, ShapOptions};
use crate::format::number;
use crate::format::table::{inert, lines};
use crate::job::{Progress, finish};
use crate::model::read::ReadOptions;
use crate::model::{Model, Scale};
use crate::records::Records;
use crate::schema::Kind;
use crate::{Error, Result};

/// What a worker needs in order to explain rows as the page would.
pub struct Brief {
    pub model: Rc<Vec<u8>>,
    /// [`ReadOptions`], as JSON.
    pub options: String,
    /// Row-major. Empty when there is no cohort.
    pub background: Vec<f64>,
}

pub struct Export {
    explainer: Rc<Explainer>,
    records: Rc<Records>,
    share_rows: usize,
}

/// One worker's copy of the model.
pub struct Helper {
    explainer: Explainer,
    background: Array2<f64>,
}

/// For each output: the prediction, the baseline, and then the contributions and their errors.
fn numbers_per_output(features: usize) -> usize {
    2 + 2 * features
}

impl Workspace {
    pub fn export(&self) -> Result<(Export, Brief)> {
        let (Some(explainer), Some(records)) = (self.explainer.clone(), self.record.clone()) else {
            return Err(Error::Argument("Choose a model and a patient record first.".to_owned()));
        };
        let background =
            self.cohort.as_ref().map(|cohort| cohort.background().iter().copied().collect());
        let brief = Brief {
            model: Rc::clone(&self.files[&super::Slot::Model].bytes),
            options: serde_json::to_string(&ReadOptions {
                card: self.card()?,
                ..self.options.clone()
            })
            .expect("options are plain data"),
            background: background.unwrap_or_default(),
        };
        let schema = &explainer.model().schema;
        let fitting = (1 << 20) / (schema.outputs.len() * schema.features.len());
        let share_rows =
            if explainer.method() == Method::Agnostic { 1 } else { fitting.clamp(1, 256) };
        Ok((Export { explainer, records, share_rows }, brief))
    }
}

impl Export {
    pub fn shares(&self) -> usize {
        self.records.len().div_ceil(self.share_rows)
    }

    pub fn header(&self) -> String {
        let names =
            || self.columns().map(|feature| &self.explainer.model().schema.features[feature].name);
        let errors =
            names().filter(|_| self.has_errors()).map(|name| format!("standard error: {name}"));
        let fixed = ["row", "id", "withheld because", "output", "prediction", "baseline margin"]
            .map(str::to_owned);
        lines([fixed
            .into_iter()
            .chain(names().map(|name| format!("contribution: {name}")))
            .chain(errors)
            .collect()])
    }

    /// The share's sound rows, row-major.
    pub fn rows(&self, share: usize) -> Vec<f64> {
        let sound: Vec<_> =
            self.span(share).filter(|&row| self.records.blocker(row).is_none()).collect();
        self.records.unscreened().select(Axis(0), &sound).into_iter().collect()
    }

    /// `numbers` is what a [`Helper`] made of [`Self::rows`].
    pub fn lines(&self, share: usize, numbers: &[f64]) -> String {
        let schema = &self.explainer.model().schema;
        let features = schema.features.len();
        let (mut numbers, mut table) = (numbers.chunks(numbers_per_output(features)), Vec::new());
        let width = 6 + self.columns().count() * (1 + usize::from(self.has_errors()));
        for row in self.span(share) {
            let start = [(row + 1).to_string(), inert(self.records.id(row).unwrap_or_default())];
            if let Some(reason) = self.records.blocker(row) {
                table.push(
                    start
                        .into_iter()
                        .chain([inert(&reason)])
                        .chain(std::iter::repeat(String::new()))
                        .take(width)
                        .collect(),
                );
                continue;
            }
            for (output, numbers) in schema.outputs.iter().zip(&mut numbers) {
                let errors = self.columns().filter(|_| self.has_errors()).map(|f| 2 + features + f);
                let shown = [0, 1]
                    .into_iter()
                    .chain(self.columns().map(|f| 2 + f))
                    .chain(errors)
                    .map(|i| number::exact(numbers[i]));
                table.push(
                    start
                        .iter()
                        .cloned()
                        .chain([String::new(), inert(&output.name)])
                        .chain(shown)
                        .collect(),
                );
            }
        }
        lines(table)
    }

    fn span(&self, share: usize) -> std::ops::Range<usize> {
        share * self.share_rows..self.records.len().min((share + 1) * self.share_rows)
    }

    fn columns(&self) -> impl Iterator<Item = usize> {
        let features = &self.explainer.model().schema.features;
        (0..features.len()).filter(|&feature| features[feature].kind != Kind::Unused)
    }

    fn has_errors(&self) -> bool {
        self.explainer.method() == Method::Agnostic
    }
}

impl Helper {
    pub fn new(Brief { model, options, background }: Brief) -> Result<Self> {
        let model = Model::read(&model, &crate::format::json::read(&options)?)?;
        let background = table(&background, model.schema.features.len())?.to_owned();
        Ok(Self { explainer: Explainer::new(Rc::new(model)), background })
    }

    pub fn explain(&self, rows: &[f64]) -> Result<Vec<f64>> {
        let (model, progress) = (self.explainer.model(), Progress::default());
        let (rows, features) = (table(rows, self.background.ncols())?, self.background.ncols());
        let result = match self.background.nrows() {
            0 => finish(self.explainer.path_dependent(rows, &progress)),
            _ => finish(self.explainer.interventional(
                rows,
                self.background.view(),
                ShapOptions::default(),
                &progress,
            )),
        }?;
        let mut numbers = ndarray::Array3::zeros((
            rows.nrows(),
            result.baseline.len(),
            numbers_per_output(features),
        ));
        numbers.slice_mut(s![.., .., 0]).assign(&model.predict(rows, Scale::Response));
        numbers.slice_mut(s![.., .., 1]).assign(&result.baseline);
        numbers.slice_mut(s![.., .., 2..2 + features]).assign(&result.values);
        result
            .errors
            .inspect(|errors| numbers.slice_mut(s![.., .., 2 + features..]).assign(errors));
        crate::model::check_finite(&numbers)?;
        Ok(numbers.into_iter().collect())
    }
}

fn table(values: &[f64], features: usize) -> Result<ArrayView2<'_, f64>> {
    ArrayView2::from_shape((values.len() / features, features), values)
        .map_err(|error| Error::Argument(error.to_string()))
}
