//! Dense layers.

use bedside_engine::{Builder, Value};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, CowArray, Ix2};
use serde::{Deserialize, Serialize};

use super::{Activation, product};
use crate::model::lowering::single;
use crate::model::pipeline::{in_parts, row_major};
use crate::model::walk::{Ends, Hybrids, matrix};
use crate::{Error, Result, limits};

/// A layer's values that are held at once, so that they stay in the cache.
const HELD_VALUES: usize = 1 << 14;
/// A sum whose terms are no larger than this keeps ten decimals when one is taken off again.
const LARGEST_TERMS: f64 = 1e6;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Layer {
    /// `[input][output]`
    pub weights: Array2<f64>,
    pub biases: Array1<f64>,
    pub activation: Activation,
}

impl Layer {
    /// With no activation. `inputs` is the number of columns that it will be given.
    pub fn new(inputs: usize, weights: Array2<f64>, biases: Vec<f64>) -> Result<Self> {
        limits::FEATURES.check(biases.len())?;
        if weights.dim() != (inputs, biases.len()) || weights.is_empty() {
            return Err(Error::damaged(
                "its weights do not have the shape of their inputs and outputs",
            ));
        }
        if !weights.iter().chain(&biases).all(|weight| weight.is_finite()) {
            return Err(Error::damaged("one of its weights is not a number"));
        }
        Ok(Self {
            weights: row_major(weights),
            biases: biases.into(),
            activation: Activation::Identity,
        })
    }

    /// Each unit's factor, if it weighs no input but its own.
    pub fn diagonal(&self) -> Option<ArrayView1<'_, f64>> {
        let is_own =
            |((input, unit), &weight): ((usize, usize), &f64)| input == unit || weight == 0.0;
        let is_diagonal = self.weights.is_square() && self.weights.indexed_iter().all(is_own);
        is_diagonal.then(|| self.weights.diag())
    }

    pub fn apply(&self, rows: ArrayView2<f64>) -> Array2<f64> {
        self.activation.apply(self.sums(rows))
    }

    /// The same in the engine, for one row.
    pub fn lower(&self, builder: &mut Builder, units: Value) -> bedside_engine::Result<Value> {
        let weights = builder.constant(self.weights.t().shape(), single(self.weights.t()))?;
        let biases = builder.constant(&[self.biases.len()], single(&self.biases))?;
        let sums = builder.dense(units, weights, Some(biases))?;
        self.activation.lower(builder, sums)
    }

    fn sums(&self, rows: ArrayView2<f64>) -> Array2<f64> {
        product::affine(rows, self.weights.view(), &self.biases.to_vec())
    }

    /// `None` if a value is missing, or too large to be taken out of a sum.
    pub fn updating(&self, ends: &Ends) -> Option<Updating<'_>> {
        let largest = |weights: ArrayView1<f64>| weights.fold(0.0, |most, it| it.abs().max(most));
        let sizes: Vec<_> = self.weights.outer_iter().map(largest).collect();
        let is_modest = |row: ArrayView1<f64>| {
            let terms = row.iter().zip(&sizes).map(|(value, size)| value.abs() * size);
            terms.sum::<f64>() <= LARGEST_TERMS
        };
        let can_update = ends.values().outer_iter().all(is_modest);
        can_update.then(|| Updating {
            weights: self.weights.as_standard_layout(),
            sums: self.sums(ends.values()),
            activation: self.activation,
        })
    }
}

/// A layer whose sums are updated at each step of a walk.
pub struct Updating<'a> {
    weights: CowArray<'a, f64, Ix2>,
    /// `[end][unit]`
    sums: Array2<f64>,
    activation: Activation,
}

impl Updating<'_> {
    /// `[step][unit]`
    pub fn along(&self, hybrids: Hybrids) -> Array2<f64> {
        let ends = hybrids.ends;
        let units = self.sums.ncols();
        let weights = self.weights.as_slice().expect("they are row-major");
        let patient = ends.patient();
        let mut values = vec![0.0; hybrids.steps() * units];
        let mut steps = values.chunks_exact_mut(units);
        for leg in hybrids.legs {
            let start = ends.row(leg.start);
            let mut before = self.sums.row(leg.start).to_slice().expect("they are row-major");
            for (&feature, sums) in leg.order.iter().zip(&mut steps) {
                let changes = ends.columns_of(feature).iter().filter_map(|&column| {
                    let change = patient[column] - start[column];
                    (change != 0.0).then(|| (change, &weights[column * units..][..units]))
                });
                update(sums, before, changes);
                before = sums;
            }
        }
        self.activation.apply(matrix(values, units))
    }
}

/// Sets `sums` to `before`, plus each change times its weights.
#[inline]
fn update<'a>(
    sums: &mut [f64],
    before: &[f64],
    mut changes: impl Iterator<Item = (f64, &'a [f64])>,
) {
    let Some((change, weights)) = changes.next() else { return sums.copy_from_slice(before) };
    for ((sum, before), weight) in sums.iter_mut().zip(before).zip(weights) {
        *sum = before + change * weight;
    }
    for (change, weights) in changes {
        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += change * weight);
    }
}

/// How many rows to take through layers of up to `width` units at once.
pub fn held_rows(width: usize) -> usize {
    (HELD_VALUES / width.max(1)).max(64)
}

pub fn width(layers: &[Layer]) -> usize {
    layers.iter().map(|layer| layer.biases.len()).max().unwrap_or(1)
}

pub fn margins(layers: &[Layer], rows: ArrayView2<f64>) -> Array2<f64> {
    let outputs = layers[layers.len() - 1].biases.len();
    let margins = |rows: ArrayView2<f64>| through(&layers[1..], layers[0].apply(rows));
    in_parts(rows, held_rows(width(layers)), outputs, &margins)
}

pub fn along(layers: &[Layer], hybrids: Hybrids) -> Option<Array2<f64>> {
    let first = layers[0].updating(hybrids.ends)?;
    let size = held_rows(width(layers));
    Some(hybrids.in_parts(size, &mut |part| through(&layers[1..], first.along(part))))
}

fn through(layers: &[Layer], values: Array2<f64>) -> Array2<f64> {
    layers.iter().fold(values, |values, layer| layer.apply(values.view()))
}
