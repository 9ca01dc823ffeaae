//! `Stage* -> Estimator -> Head`: everything between a raw row and its prediction.

use std::collections::BTreeSet;
use std::rc::Rc;

use ndarray::{Array2, ArrayView2, Axis, CowArray, Ix2};
use serde::{Deserialize, Serialize};

use super::affine::Affine;
use super::encoder::{Column, Encoder};
use super::estimator::Estimator;
use super::guard::Guard;
use super::stage::{Stage, inputs_behind};
use super::{Covariance, Head, Link, Scale};
use crate::{Error, Result};

/// Encoded values that are held at once.
const BATCH_VALUES: usize = 1 << 20;

/// How many rows of `width` values to hold at once: whole blocks, in bounded memory.
pub(super) fn rows_for(width: usize) -> usize {
    (BATCH_VALUES / width.max(1)).next_multiple_of(128).max(128)
}

pub(super) fn encoded<'a>(stages: &[Stage], rows: ArrayView2<'a, f64>) -> CowArray<'a, f64, Ix2> {
    stages.iter().fold(rows.into(), |rows, stage| stage.apply(rows.view()).into())
}

pub(super) fn row_major(values: Array2<f64>) -> Array2<f64> {
    if values.is_standard_layout() { values } else { values.as_standard_layout().into_owned() }
}

/// What `predict` gives for `size` rows at a time, joined.
pub(super) fn in_parts(
    rows: ArrayView2<f64>,
    size: usize,
    outputs: usize,
    predict: &dyn Fn(ArrayView2<f64>) -> Array2<f64>,
) -> Array2<f64> {
    let mut values = Array2::zeros((rows.nrows(), outputs));
    let parts = rows.axis_chunks_iter(Axis(0), size);
    for (rows, mut values) in parts.zip(values.axis_chunks_iter_mut(Axis(0), size)) {
        values.assign(&predict(rows));
    }
    values
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pipeline {
    /// In order. The first takes raw features, and the last gives the estimator its columns.
    pub stages: Vec<Stage>,
    pub estimator: Rc<Estimator>,
    pub head: Head,
    /// Of a linear estimator's coefficients, if the file has it.
    pub covariance: Option<Rc<Covariance>>,
    pub guards: Vec<Guard>,
}

impl Pipeline {
    pub fn new(estimator: Estimator, link: Link) -> Self {
        Self::sharing(Rc::new(estimator), link)
    }

    pub(super) fn sharing(estimator: Rc<Estimator>, link: Link) -> Self {
        let head = link.into();
        Self { stages: Vec::new(), estimator, head, covariance: None, guards: Vec::new() }
    }

    /// For a linear estimator with one output.
    pub fn with_covariance(self, covariance: Covariance) -> Result<Self> {
        let shape = self.estimator.as_linear().map(|layer| layer.weights.dim());
        if shape != Some((covariance.columns(), 1)) {
            return Err(Error::damaged("its covariance does not fit its coefficients"));
        }
        Ok(Self { covariance: Some(Rc::new(covariance)), ..self })
    }

    /// With `stage` first. An affine one is folded into a linear model, which so stays additive.
    pub fn after(mut self, stage: impl Into<Stage>) -> Self {
        let stage = stage.into();
        if let Stage::Affine(affine) = &stage
            && let Some(folded) = self.folded(affine)
        {
            return folded;
        }
        self.stages.insert(0, stage);
        self
    }

    fn folded(&self, affine: &Affine) -> Option<Self> {
        // A covariance, and an accelerated model's layers, are of the columns as they are.
        let is_free = self.covariance.is_none() && !self.head.reads_columns();
        let linear = self.estimator.as_linear().filter(|_| is_free)?;
        let columns = (0..linear.weights.nrows()).map(Column::unchanged).collect();
        let mut between = Encoder { columns };
        for stage in self.stages.iter().rev() {
            let Stage::PerColumn(earlier) = stage else { return None };
            between = between.after(earlier)?;
        }
        let (encoder, layer) = affine.folded_into(&between, linear)?;
        Some(Self {
            stages: vec![encoder.into()],
            estimator: Rc::new(Estimator::Network(vec![layer])),
            ..self.clone()
        })
    }

    /// For a model in which nothing adds up before the link: its prediction is then its margin.
    pub fn without_margin(self) -> Self {
        if self.head.link().is_linear() {
            self
        } else {
            Self::new(Estimator::Mean(vec![(1.0, self)]), Link::Identity)
        }
    }

    /// `[row][feature]` to the estimator's `[row][column]`.
    pub fn encode<'a>(&self, rows: ArrayView2<'a, f64>) -> CowArray<'a, f64, Ix2> {
        encoded(&self.stages, rows)
    }

    /// How many rows to encode at once.
    pub fn batch_rows(&self) -> usize {
        rows_for(self.stages.iter().map(Stage::width).fold(self.estimator.width(), usize::max))
    }

    /// How many rows to predict at once: few enough for their columns to stay in the cache.
    pub(super) fn held_rows(&self) -> usize {
        match self.batch_rows() / 8 {
            rows @ 512.. => rows - rows % 512,
            rows => rows.next_multiple_of(128),
        }
    }

    /// `[row][feature]` to `[row][output]`.
    pub fn predict(&self, rows: ArrayView2<f64>, scale: Scale) -> Array2<f64> {
        let margins = |rows: ArrayView2<f64>| self.margins(&self.stages, rows);
        self.on_scale(in_parts(rows, self.held_rows(), self.estimator.outputs(), &margins), scale)
    }

    /// Of one batch of rows, which have yet to pass `stages`.
    pub(super) fn margins(&self, stages: &[Stage], rows: ArrayView2<f64>) -> Array2<f64> {
        let columns = encoded(stages, rows);
        let mut margins = self.estimator.margins(columns.view());
        for &Guard { column, stops } in &self.guards {
            for (row, &value) in columns.column(column).iter().enumerate() {
                if stops.at(value) {
                    margins.row_mut(row).fill(f64::NAN);
                }
            }
        }
        margins
    }

    /// Whether a guard withholds some row's prediction. `columns` are the estimator's.
    pub(super) fn stops_at_any(&self, columns: ArrayView2<f64>) -> bool {
        let stops =
            |guard: &Guard| columns.column(guard.column).iter().any(|&it| guard.stops.at(it));
        self.guards.iter().any(stops)
    }

    pub(super) fn on_scale(&self, margins: Array2<f64>, scale: Scale) -> Array2<f64> {
        let mut values = row_major(margins);
        if scale == Scale::Response {
            let outputs = values.ncols();
            self.head
                .link()
                .apply_to_rows(values.as_slice_mut().expect("it is row-major"), outputs);
        }
        values
    }

    /// The raw features that can change a prediction.
    pub fn features_read(&self) -> BTreeSet<usize> {
        inputs_behind(&self.stages, self.columns_read())
    }

    /// The estimator's columns that can change a prediction, or withhold it.
    pub(super) fn columns_read(&self) -> BTreeSet<usize> {
        let mut columns = self.estimator.columns_read();
        columns.extend(self.guards.iter().map(|guard| guard.column));
        columns
    }

    /// The raw features that trees split at more than one point.
    pub fn graded_features(&self) -> BTreeSet<usize> {
        let Estimator::Trees(ensemble) = &*self.estimator else { return BTreeSet::new() };
        let mut columns: BTreeSet<_> = ensemble.graded_columns().collect();
        for stage in self.stages.iter().rev() {
            columns = match stage {
                Stage::PerColumn(encoder) => encoder.inputs_behind(&columns),
                Stage::Imputing(_) => columns,
                // A component's many values say nothing of any one input's.
                Stage::Affine(affine) => {
                    columns.iter().filter_map(|&column| affine.passed_input(column)).collect()
                }
            };
        }
        columns
    }

    /// The one raw feature behind each of `count` columns, unless some column mixes several.
    pub fn players(&self, count: usize) -> Option<Vec<u32>> {
        if self.stages.is_empty() {
            return Some((0..count as u32).collect());
        }
        let player = |column| {
            let features = inputs_behind(&self.stages, [column]);
            features.first().filter(|_| features.len() == 1).map(|&feature| feature as u32)
        };
        (0..count).map(player).collect()
    }
}
