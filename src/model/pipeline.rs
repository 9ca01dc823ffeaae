//! `Encoder -> Estimator -> Link`: everything between a raw row and its prediction.

use std::collections::BTreeSet;
use std::rc::Rc;

use ndarray::{Array2, ArrayView2, Axis, CowArray, Ix2};
use serde::{Deserialize, Serialize};

use super::encoder::{Encoder, inputs_behind};
use super::estimator::Estimator;
use super::{Link, Scale};

/// Encoded values that are held at once.
const BATCH_VALUES: usize = 1 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub struct Pipeline {
    /// In order. The first takes raw features, and the last gives the estimator its columns.
    pub encoders: Vec<Encoder>,
    pub estimator: Rc<Estimator>,
    #[serde(with = "crate::format::compact::as_json")]
    pub link: Link,
}

impl Pipeline {
    pub fn new(estimator: Estimator, link: Link) -> Self {
        Self { encoders: Vec::new(), estimator: Rc::new(estimator), link }
    }

    pub fn after(mut self, encoder: Encoder) -> Self {
        self.encoders.insert(0, encoder);
        self
    }

    /// For a model in which nothing adds up before the link: its prediction is then its margin.
    pub fn without_margin(self) -> Self {
        if self.link.is_linear() {
            self
        } else {
            Self::new(Estimator::Mean(vec![(1.0, self)]), Link::Identity)
        }
    }

    /// `[row][feature]` to the estimator's `[row][column]`.
    pub fn encode<'a>(&self, rows: ArrayView2<'a, f64>) -> CowArray<'a, f64, Ix2> {
        self.encoders.iter().fold(rows.into(), |rows, encoder| encoder.encode(rows.view()).into())
    }

    /// How many rows to encode at once: whole blocks, in bounded memory.
    pub fn batch_rows(&self) -> usize {
        let widths = self.encoders.iter().map(|encoder| encoder.columns.len());
        (BATCH_VALUES / widths.fold(self.estimator.width(), usize::max).max(1))
            .next_multiple_of(128)
            .max(128)
    }

    /// `[row][feature]` to `[row][output]`.
    pub fn predict(&self, rows: ArrayView2<f64>, scale: Scale) -> Array2<f64> {
        let outputs = self.estimator.outputs();
        let mut values = Array2::zeros((rows.nrows(), outputs));
        let size = self.batch_rows();
        for (rows, mut values) in
            rows.axis_chunks_iter(Axis(0), size).zip(values.axis_chunks_iter_mut(Axis(0), size))
        {
            values.assign(&self.estimator.margins(self.encode(rows).view()));
        }
        if scale == Scale::Response {
            let flat = values.as_slice_mut().expect("a new array is row-major");
            flat.chunks_mut(outputs).for_each(|row| self.link.apply(row));
        }
        values
    }

    /// The raw features behind the estimator's `columns`.
    pub fn features_behind(&self, columns: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        inputs_behind(&self.encoders, columns)
    }

    /// The raw features that can change a prediction.
    pub fn features_read(&self) -> BTreeSet<usize> {
        self.features_behind(self.estimator.columns_read())
    }

    /// The raw features that trees split at more than one point.
    pub fn graded_features(&self) -> BTreeSet<usize> {
        let Estimator::Trees(ensemble) = &*self.estimator else { return BTreeSet::new() };
        self.features_behind(ensemble.graded_columns())
    }

    /// The one raw feature behind each of `count` columns, unless some column mixes several.
    pub fn players(&self, count: usize) -> Option<Vec<u32>> {
        if self.encoders.is_empty() {
            return Some((0..count as u32).collect());
        }
        let only = |features: BTreeSet<usize>| {
            features.first().filter(|_| features.len() == 1).map(|&f| f as u32)
        };
        (0..count).map(|column| only(self.features_behind([column]))).collect()
    }
}
