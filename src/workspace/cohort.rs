//! The patients to compare with.

use ndarray::{Array2, ArrayView2};

use crate::explain::{Explainer, Method, background};
use crate::records::Records;
use crate::{Error, Result};

const SAMPLE_ROWS: usize = 100;
const MOST_LISTED: usize = 1000;

pub struct Cohort {
    /// The file's sound rows.
    pub records: Records,
    /// Fewer rows, for a model whose Shapley values take thousands of predictions for each.
    pub sample: Option<Array2<f64>>,
    pub left_out: usize,
    /// Why each of the first rows was left out.
    pub problems: Vec<String>,
}

impl Cohort {
    pub fn new(all: &Records, explainer: Option<&Explainer>) -> Result<Self> {
        let sound = all.sound_rows();
        let problems: Vec<_> =
            (0..all.len()).filter_map(|row| all.blocker(row)).take(MOST_LISTED).collect();
        if sound.is_empty() {
            return Err(Error::Records(problems.into_iter().next().unwrap_or_default()));
        }
        let records = all.select(&sound)?;
        let costly = explainer.filter(|explainer| {
            explainer.method() == Method::Agnostic && records.len() > SAMPLE_ROWS
        });
        let sample = costly.map(|explainer| {
            background::representative(explainer.model(), records.unscreened(), SAMPLE_ROWS)
        });
        Ok(Self { records, sample, left_out: all.len() - sound.len(), problems })
    }

    pub fn rows(&self) -> ArrayView2<'_, f64> {
        self.records.unscreened()
    }

    /// The rows that Shapley values are computed against.
    pub fn background(&self) -> ArrayView2<'_, f64> {
        self.sample.as_ref().map_or(self.rows(), |sample| sample.view())
    }
}
