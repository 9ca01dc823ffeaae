//! Predictions for rows with one feature changed, of which none is made twice.

use ndarray::{Array2, ArrayView2};

use crate::explain::Target;
use crate::job::Progress;

/// A row's value is looked for among this many of its first, since looking has a cost too.
const MOST_RECALLED: usize = 8;

/// Rows whose predictions are known, as they are.
pub struct Variants<'a> {
    target: Target<'a>,
    /// Row-major.
    rows: Vec<f64>,
    features: usize,
    predictions: Vec<f64>,
}

/// Where a variant's prediction comes from.
#[derive(Clone, Copy)]
enum Source {
    Unchanged,
    /// That place in the batch.
    Predicted(usize),
}

impl<'a> Variants<'a> {
    pub fn new(target: Target<'a>, rows: ArrayView2<f64>, predictions: Vec<f64>) -> Self {
        Self { target, rows: rows.iter().copied().collect(), features: rows.ncols(), predictions }
    }

    pub fn predictions(&self) -> &[f64] {
        &self.predictions
    }

    /// `[row][variant]`, with `feature` set to `value(row, variant)` for each of `count` variants.
    pub async fn predict(
        &self,
        feature: usize,
        count: usize,
        value: &dyn Fn(usize, usize) -> f64,
        progress: &Progress,
    ) -> Array2<f64> {
        let size = self.predictions.len();
        // One more row's variants could overrun a batch.
        let full = (self.target.model.batch_rows() + 1).saturating_sub(count) * self.features;
        let mut found = Vec::with_capacity(size * count);
        let mut batch = Vec::new();
        let mut sources = Vec::new();
        let mut first = 0;
        for (place, row) in self.rows.chunks(self.features).enumerate() {
            let mut recalled = vec![(row[feature].to_bits(), Source::Unchanged)];
            for variant in 0..count {
                let value = value(place, variant);
                if let Some(&(_, source)) = recalled.iter().find(|own| own.0 == value.to_bits()) {
                    sources.push(source);
                    continue;
                }
                let start = batch.len();
                let source = Source::Predicted(start / self.features);
                batch.extend_from_slice(row);
                batch[start + feature] = value;
                sources.push(source);
                if recalled.len() < MOST_RECALLED {
                    recalled.push((value.to_bits(), source));
                }
            }
            if batch.len() >= full || place + 1 == size {
                progress.reach(first, size).await;
                let predicted = self.predict_batch(&batch);
                found.extend(sources.drain(..).enumerate().map(|(index, source)| match source {
                    Source::Unchanged => self.predictions[first + index / count],
                    Source::Predicted(place) => predicted[place],
                }));
                batch.clear();
                first = place + 1;
            }
        }
        Array2::from_shape_vec((size, count), found).expect("each row has every variant")
    }

    fn predict_batch(&self, batch: &[f64]) -> Vec<f64> {
        if batch.is_empty() {
            return Vec::new();
        }
        let rows = ArrayView2::from_shape((batch.len() / self.features, self.features), batch);
        self.target.predict(rows.expect("they are whole rows"))
    }
}
