//! The one number that a method explains, and the ways to predict it for changed rows.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, ArrayViewMut1, Axis};

use crate::job::Progress;
use crate::model::{Model, Scale};
use crate::schema::Schema;
use crate::{Error, Result};

/// One output of a model, on one scale.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub model: &'a Model,
    pub output: usize,
    pub scale: Scale,
}

pub fn copies(row: ArrayView1<f64>, count: usize) -> Array2<f64> {
    row.broadcast((count, row.len())).expect("a row can be repeated").to_owned()
}

impl<'a> Target<'a> {
    /// On the response scale.
    pub fn new(model: &'a Model, output: usize) -> Result<Self> {
        let last = model.schema.outputs.len() - 1;
        if output > last {
            return Err(Error::Argument(format!("output must be from 0 to {last}.")));
        }
        Ok(Self { model, output, scale: Scale::Response })
    }

    pub fn on(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    pub fn schema(self) -> &'a Schema {
        &self.model.schema
    }

    /// The features that can change it.
    pub fn players(self) -> Vec<usize> {
        self.model.features_read().into_iter().collect()
    }

    pub fn predict(self, rows: ArrayView2<f64>) -> Vec<f64> {
        self.model.predict(rows, self.scale).column(self.output).to_vec()
    }

    pub fn of(self, row: ArrayView1<f64>) -> f64 {
        self.predict(row.insert_axis(Axis(0)))[0]
    }

    /// For `count` rows that `fill` writes, a batch at a time. Each starts as `start`.
    pub async fn predict_made(
        self,
        start: ArrayView1<'_, f64>,
        count: usize,
        fill: &mut dyn FnMut(usize, &mut [f64]),
        progress: &Progress,
    ) -> Vec<f64> {
        let mut predictions = Vec::with_capacity(count);
        let size = self.model.batch_rows();
        for first in (0..count).step_by(size) {
            progress.reach(first, count).await;
            let mut batch = copies(start, size.min(count - first));
            let flat = batch.as_slice_mut().expect("a new array is row-major");
            for (index, row) in flat.chunks_mut(start.len()).enumerate() {
                fill(first + index, row);
            }
            predictions.extend(self.predict(batch.view()));
        }
        predictions
    }

    /// For each of `rows`, after `change`.
    pub async fn predict_changed(
        self,
        rows: ArrayView2<'_, f64>,
        change: &mut dyn FnMut(usize, &mut [f64]),
        progress: &Progress,
    ) -> Vec<f64> {
        let mut fill = |index: usize, row: &mut [f64]| {
            ndarray::aview_mut1(row).assign(&rows.row(index));
            change(index, row);
        };
        let blank = Array1::zeros(rows.ncols());
        self.predict_made(blank.view(), rows.nrows(), &mut fill, progress).await
    }

    /// Brings along whatever the card's formulas tie to the features that were `set` in a row that was
    /// `before`. False if no patient could then have the row.
    pub fn settle(
        self,
        before: ArrayView1<f64>,
        mut row: ArrayViewMut1<f64>,
        set: &[usize],
    ) -> bool {
        let relations = self.model.relations();
        relations.suppose(before, row.view_mut(), set) && relations.allow(self.schema(), row.view())
    }

    /// Those of `values` that the patient could have for `feature`, and the row with each.
    pub fn supposing(
        self,
        row: ArrayView1<f64>,
        feature: usize,
        values: &[f64],
    ) -> (Vec<f64>, Array2<f64>) {
        let mut rows = copies(row, values.len());
        rows.column_mut(feature).assign(&ndarray::aview1(values));
        let mut allowed: Vec<_> = (0..values.len()).collect();
        allowed.retain(|&place| self.settle(row, rows.row_mut(place), &[feature]));
        (allowed.iter().map(|&place| values[place]).collect(), rows.select(Axis(0), &allowed))
    }

    /// Those values, and the prediction at each: the row's ICE curve.
    pub fn varied(self, row: ArrayView1<f64>, feature: usize, values: &[f64]) -> [Vec<f64>; 2] {
        let (values, rows) = self.supposing(row, feature, values);
        [values, self.predict(rows.view())]
    }

    /// With `features` taken from each row of `background` in turn.
    pub async fn without(
        self,
        row: ArrayView1<'_, f64>,
        features: &[usize],
        background: ArrayView2<'_, f64>,
        progress: &Progress,
    ) -> Vec<f64> {
        let mut fill = |other: usize, made: &mut [f64]| {
            for &feature in features {
                made[feature] = background[(other, feature)];
            }
        };
        self.predict_made(row, background.nrows(), &mut fill, progress).await
    }
}
