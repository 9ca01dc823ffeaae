//! Every patient's prediction and contributions as CSV, computed in batches that workers take in turn.
//!
//! The batches do not depend on the number of workers, so neither does any digit of the file.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use ndarray::{Array2, ArrayView2, s};

use super::Workspace;
use crate::explain::background::MOST_COMPARED_ROWS;
use crate::explain::{Algorithm, Attribution, Effort, Explainer, ShapOptions, StatedReference};
use crate::format::table::{inert, lines, starts};
use crate::job::{Progress, finish};
use crate::model::{Model, Scale, check_finite};
use crate::narrate;
use crate::records::Records;
use crate::words::{Text, say};
use crate::{Error, Result};

/// Programs read these names, so they are the same in every language.
const FIRST_COLUMNS: [&str; 4] = ["row", "id", "withheld because", "output"];
const FIRST_NUMBERS: [&str; 2] = ["prediction", "baseline margin"];
const PREDICTED: &str = "predicted";
const LAST_COLUMNS: [&str; 2] = ["method", "compared with"];

const MOST_BATCH_ROWS: usize = 256;
const MOST_BATCH_VALUES: usize = 1 << 20;

/// What a worker needs in order to explain rows as the page would.
pub struct BatchSetup {
    /// In its stored form.
    pub model: Vec<u8>,
    /// Row-major. Empty when there is no cohort.
    pub background: Vec<f64>,
}

/// The file's rows and words. Its numbers come from [`BatchExplainer`]s.
pub struct Export {
    explainer: Rc<Explainer>,
    /// With the rows that are withheld.
    records: Rc<Records>,
    batch_rows: usize,
    /// What follows a line's numbers, for each output.
    endings: Vec<String>,
    /// What follows the first cells of a withheld row.
    blanks: String,
}

/// One worker's copy of the model.
pub struct BatchExplainer {
    explainer: Explainer,
    background: Array2<f64>,
}

impl Workspace {
    /// Of the record file or of the cohort, against the whole cohort. Exact values for the cohort itself
    /// would then cost the square of its size, and are against its background.
    /// One patient's filters have no part in either.
    pub(crate) fn export(&self, of_cohort: bool) -> Result<(Export, BatchSetup)> {
        let explainer = self.explainer()?;
        let records = if of_cohort { &self.cohort_file } else { &self.record };
        let records = records.clone().ok_or_else(|| Error::Refused(say!(needs_record_first)))?;
        let group = self.reference_group(&[])?;
        let background = match &group {
            None => Array2::zeros((0, explainer.model().schema.features.len())),
            Some(group) if is_estimated(&explainer) => {
                finish(group.rows_up_to(MOST_COMPARED_ROWS, 0, &Progress::default()))?.into_owned()
            }
            Some(group) if of_cohort => {
                finish(group.background(0, &Progress::default()))?.rows.clone()
            }
            Some(group) => group.patients.rows().to_owned(),
        };
        let compared_with = match &group {
            Some(group) => group.name_of(background.nrows()),
            None => match explainer.reference(&BTreeMap::new()) {
                Ok(reference) => StatedReference::new(&reference, &explainer.model().schema).name,
                Err(_) => say!(export_training_data),
            },
        };
        let method = method_name(&explainer, background.view())?;
        let export =
            Export::new(&explainer, records, [method, compared_with].map(|c| c.to_string()));
        let model = explainer.model().to_bytes()?;
        Ok((export, BatchSetup { model, background: background.iter().copied().collect() }))
    }
}

impl Export {
    fn new(explainer: &Rc<Explainer>, records: Rc<Records>, last_cells: [String; 2]) -> Self {
        let schema = &explainer.model().schema;
        let ending = |output| {
            let predicted =
                has_words(explainer).then(|| narrate::predicted(schema, output).to_string());
            let cells = predicted.iter().chain(&last_cells).map(|cell| inert(cell));
            format!(",{}", lines([cells.collect()]))
        };
        let fitting = MOST_BATCH_VALUES / (schema.outputs.len() * schema.features.len());
        Self {
            explainer: Rc::clone(explainer),
            records,
            batch_rows: if is_estimated(explainer) { 1 } else { fitting.clamp(1, MOST_BATCH_ROWS) },
            endings: (0..schema.outputs.len()).map(ending).collect(),
            blanks: ",".repeat(column_names(explainer).len() - FIRST_COLUMNS.len()) + "\n",
        }
    }

    /// How many there are.
    pub fn batches(&self) -> usize {
        self.records.len().div_ceil(self.batch_rows)
    }

    /// The first line.
    pub fn header(&self) -> String {
        lines([column_names(&self.explainer)])
    }

    /// The batch's sound rows, row-major.
    pub fn rows(&self, batch: usize) -> Vec<f64> {
        let features = self.explainer.model().schema.features.len();
        let sound = self.span(batch).filter(|&row| self.records.blocker(row).is_none());
        let values = |row| (0..features).map(move |feature| self.records.value(row, feature));
        sound.flat_map(values).collect()
    }

    /// `numbers` is what a [`BatchExplainer`] made of [`Self::rows`].
    pub fn lines(&self, batch: usize, numbers: &[u8]) -> Vec<u8> {
        let outputs = &self.explainer.model().schema.outputs;
        let mut numbers = numbers;
        let mut first_cells = Vec::new();
        // Each line's numbers, and what follows them.
        let mut rests: Vec<(&[u8], &str)> = Vec::new();
        for row in self.span(batch) {
            let number = self.records.number(row).to_string();
            let id = self.records.id(row).unwrap_or_default();
            if let Some(reason) = self.records.blocker(row) {
                first_cells.push([&number, id, &reason.to_string(), ""].map(inert));
                rests.push((&[], &self.blanks));
                continue;
            }
            for (output, ending) in outputs.iter().zip(&self.endings) {
                first_cells.push([&number, id, "", &output.name].map(inert));
                rests.push((take_line(&mut numbers), ending));
            }
        }
        let starts = starts(first_cells.into_iter());
        let mut pieces = Vec::with_capacity(3 * starts.len());
        for (start, (numbers, ending)) in starts.iter().zip(rests) {
            pieces.extend([start, numbers, ending.as_bytes()]);
        }
        pieces.concat()
    }

    fn span(&self, batch: usize) -> Range<usize> {
        batch * self.batch_rows..self.records.len().min((batch + 1) * self.batch_rows)
    }
}

/// As a [`BatchExplainer`] would name it. No row is explained.
fn method_name(explainer: &Explainer, background: ArrayView2<f64>) -> Result<Text> {
    if background.nrows() == 0 {
        let is_linear = explainer.alone().algorithm() == Algorithm::Linear;
        return Ok(if is_linear { say!(method_linear_shap) } else { explainer.path_method() });
    }
    let no_rows = background.slice(s![..0, ..]);
    // Only an opaque model's method depends on the background's size.
    let count = if is_estimated(explainer) { background.nrows() } else { 1 };
    Ok(attribute(explainer, no_rows, background.slice(s![..count, ..]))?.provenance.method)
}

fn column_names(explainer: &Explainer) -> Vec<String> {
    let schema = &explainer.model().schema;
    let for_each_feature = |prefix: &'static str| {
        schema.used().map(move |feature| format!("{prefix}: {}", schema.features[feature].name))
    };
    let mut names: Vec<_> =
        FIRST_COLUMNS.into_iter().chain(FIRST_NUMBERS).map(str::to_owned).collect();
    names.extend(for_each_feature("contribution"));
    if is_estimated(explainer) {
        names.extend(for_each_feature("standard error"));
    }
    if has_words(explainer) {
        names.push(PREDICTED.to_owned());
    }
    names.extend(LAST_COLUMNS.map(str::to_owned));
    names
}

/// Without its line break.
fn take_line<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let end = memchr::memchr(b'\n', text).unwrap_or(text.len());
    let line = &text[..end];
    *text = text.get(end + 1..).unwrap_or_default();
    line
}

/// Whether the card names or corrects what is predicted. Otherwise the output's name says all that is known.
fn has_words(explainer: &Explainer) -> bool {
    let schema = &explainer.model().schema;
    schema.about.outcome.label.is_some() || schema.is_recalibrated()
}

fn is_estimated(explainer: &Explainer) -> bool {
    explainer.algorithm() == Algorithm::Agnostic
}

impl BatchExplainer {
    /// It fails if the setup is damaged.
    pub fn new(BatchSetup { model, background }: BatchSetup) -> Result<Self> {
        let model = Model::from_bytes(&model)?;
        let background = as_rows(&background, model.schema.features.len())?.to_owned();
        Ok(Self { explainer: Explainer::new(Rc::new(model)), background })
    }

    /// A line for each row and output: the prediction, the baseline, the contributions and any
    /// errors, each after a comma.
    pub fn explain(&self, rows: &[f64]) -> Result<String> {
        let model = self.explainer.model();
        let rows = as_rows(rows, self.background.ncols())?;
        let found = attribute(&self.explainer, rows, self.background.view())?;
        let predictions = model.predict(rows, Scale::Response);
        check_finite(&predictions)?;
        let has_errors = is_estimated(&self.explainer);
        let mut text = String::new();
        for ((row, output), &prediction) in predictions.indexed_iter() {
            write_cell(&mut text, prediction);
            write_cell(&mut text, found.baseline[output]);
            for feature in model.schema.used() {
                write_cell(&mut text, found.values[(row, output, feature)]);
            }
            for feature in model.schema.used().filter(|_| has_errors) {
                let error = found.errors.as_ref().map(|errors| errors[(row, output, feature)]);
                write_cell(&mut text, error.unwrap_or(0.0));
            }
            text.push('\n');
        }
        Ok(text)
    }
}

fn attribute(
    explainer: &Explainer,
    rows: ArrayView2<f64>,
    background: ArrayView2<f64>,
) -> Result<Attribution> {
    let progress = Progress::default();
    if background.nrows() == 0 {
        return finish(explainer.without_background(rows, &BTreeMap::new(), &progress));
    }
    let options = ShapOptions { effort: Effort::Timely, ..ShapOptions::default() };
    finish(explainer.interventional(rows, background, options, &progress))
}

fn write_cell(text: &mut String, value: f64) {
    // Adding zero turns a negative zero into a plain one.
    text.extend([",", zmij::Buffer::new().format_finite(value + 0.0)]);
}

fn as_rows(values: &[f64], features: usize) -> Result<ArrayView2<'_, f64>> {
    ArrayView2::from_shape((values.len() / features, features), values)
        .map_err(|error| Error::Argument(error.to_string()))
}
