//! LIME's samples, with their bins and predictions.

use ndarray::{Array2, ArrayView1, ArrayView2, ShapeBuilder};
use rand::distr::{Distribution, Uniform};

use super::Bin;
use crate::explain::Target;
use crate::job::Progress;
use crate::stats::seeded;

/// Samples predicted between two pauses.
const BATCH: usize = 512;

pub struct Neighbourhood {
    pub features: usize,
    /// `[sample][word]`: a bit for each feature that is in the patient's bin. Sample 0 is the patient.
    pub matches: Array2<u64>,
    pub predictions: Vec<f64>,
}

pub struct Sampler<'a> {
    pub background: ArrayView2<'a, f64>,
    pub samples: usize,
    pub seed: u64,
}

impl Sampler<'_> {
    /// Each feature takes its value from a background row of its own. That picks a bin by its
    /// frequency, and then a value that was observed in it. The draws depend on the seed alone, so a
    /// patient's result is the same wherever it stands in a file.
    pub async fn around(
        &self,
        row: ArrayView1<'_, f64>,
        bins: &[Bin],
        target: Target<'_>,
        progress: &Progress,
    ) -> Neighbourhood {
        let mut random = seeded(self.seed);
        let features = row.len();
        let donors =
            Uniform::new(0, self.background.nrows() as u32).expect("the background has rows");
        let mut matches = Array2::zeros((self.samples, features.div_ceil(64)).f());
        let mut drawn = Vec::new();
        let mut predictions = Vec::with_capacity(self.samples);
        while predictions.len() < self.samples {
            progress.reach(predictions.len(), self.samples).await;
            let first = predictions.len();
            let size = BATCH.min(self.samples - first);
            let mut batch = Array2::zeros((size, features).f());
            for (feature, mut values) in batch.columns_mut().into_iter().enumerate() {
                let observed = self.background.column(feature);
                let values = values.as_slice_mut().expect("the batch is column-major");
                // Drawn first, so that the scattered reads overlap.
                drawn.clear();
                drawn.extend((0..size).map(|_| donors.sample(&mut random)));
                for (value, &donor) in values.iter_mut().zip(&drawn) {
                    *value = observed[donor as usize];
                }
                if first == 0 {
                    values[0] = row[feature];
                }
                let words = matches.column_mut(feature / 64).into_slice();
                let words = words.expect("the matches are column-major");
                let bin = bins[feature];
                for (word, &value) in words[first..].iter_mut().zip(&*values) {
                    *word |= u64::from(bin.contains(value)) << (feature % 64);
                }
            }
            predictions.extend(target.predict(batch.view()));
        }
        Neighbourhood { features, matches, predictions }
    }
}

impl Neighbourhood {
    /// The first row is the patient.
    pub fn of(rows: ArrayView2<f64>, bins: &[Bin], target: Target<'_>) -> Self {
        let mut matches = Array2::zeros((rows.nrows(), bins.len().div_ceil(64)));
        for ((sample, feature), &value) in rows.indexed_iter() {
            matches[(sample, feature / 64)] |=
                u64::from(bins[feature].contains(value)) << (feature % 64);
        }
        Self { features: bins.len(), matches, predictions: target.predict(rows) }
    }

    pub fn size(&self) -> usize {
        self.predictions.len()
    }

    /// The samples that differ from the patient in no bin, in one, in two, and so on.
    pub fn by_distance(&self) -> Vec<Vec<usize>> {
        let mut by_distance = vec![Vec::new(); self.features + 1];
        for (sample, words) in self.matches.outer_iter().enumerate() {
            let shared: usize = words.iter().map(|word| word.count_ones() as usize).sum();
            by_distance[self.features - shared].push(sample);
        }
        by_distance
    }
}
