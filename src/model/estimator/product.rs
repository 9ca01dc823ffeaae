//! The product of rows and a layer's weights.
//!
//! matrixmultiply has no kernel for doubles in wasm. This one also passes over a row's zeros, which
//! are half of a rectified layer's values and nearly all of a one-hot encoding's. Every sum is taken
//! in the inputs' order, so a row's result does not depend on the rows beside it.

use ndarray::{Array2, ArrayView2};
use wide::f64x2;

/// Rows that use a band of the weights while it is in the cache.
const HELD_ROWS: usize = 32;

/// `[row][input]` times `[input][unit]`, whose weights are finite, plus each unit's bias.
pub fn affine(rows: ArrayView2<f64>, weights: ArrayView2<f64>, biases: &[f64]) -> Array2<f64> {
    let (count, units) = (rows.nrows(), weights.ncols());
    assert_eq!(rows.ncols(), weights.nrows());
    let [rows, weights] = [rows.as_standard_layout(), weights.as_standard_layout()];
    let rows: Vec<_> =
        rows.outer_iter().map(|row| row.to_slice().expect("they are row-major")).collect();
    let weights = weights.as_slice().expect("they are row-major");
    let mut sums = vec![0.0; count * units];
    let mut terms = Terms::default();
    for (rows, sums) in rows.chunks(HELD_ROWS).zip(sums.chunks_mut(HELD_ROWS * units)) {
        match units {
            1 => dots(rows, weights, biases[0], sums),
            2..8 => terms.of(rows, units).weigh::<1>(weights, biases, sums),
            8..16 => terms.of(rows, units).weigh::<4>(weights, biases, sums),
            _ => terms.of(rows, units).weigh::<8>(weights, biases, sums),
        }
    }
    Array2::from_shape_vec((count, units), sums).expect("they are whole rows")
}

/// Four rows at a time, so that no sum waits for its last addition.
fn dots(rows: &[&[f64]], weights: &[f64], bias: f64, sums: &mut [f64]) {
    for (rows, sums) in rows.chunks(4).zip(sums.chunks_mut(4)) {
        let row = |place: usize| &rows[place.min(rows.len() - 1)][..weights.len()];
        let [a, b, c, d] = [row(0), row(1), row(2), row(3)];
        let mut four = [0.0; 4];
        for (input, weight) in weights.iter().enumerate() {
            four[0] += a[input] * weight;
            four[1] += b[input] * weight;
            four[2] += c[input] * weight;
            four[3] += d[input] * weight;
        }
        sums.iter_mut().zip(four).for_each(|(sum, own)| *sum = own + bias);
    }
}

/// Some rows' values, without the zeros.
#[derive(Default)]
struct Terms {
    /// Each with the place of its input's first weight.
    values: Vec<(f64, usize)>,
    /// Where each row's values end.
    ends: Vec<usize>,
}

impl Terms {
    fn of(&mut self, rows: &[&[f64]], units: usize) -> &Self {
        self.values.resize(rows.len() * rows[0].len(), (0.0, 0));
        self.ends.clear();
        let values = &mut self.values[..];
        let mut kept = 0;
        for row in rows {
            // Not an `if`: which values are zero is hard for the processor to foresee.
            for (input, &value) in row.iter().enumerate() {
                values[kept] = (value, input * units);
                kept += usize::from(value != 0.0);
            }
            self.ends.push(kept);
        }
        self
    }

    /// In bands of `2 * PAIRS` units. The last band may overlap the one before.
    #[inline(never)]
    fn weigh<const PAIRS: usize>(&self, weights: &[f64], biases: &[f64], sums: &mut [f64]) {
        let (units, width) = (biases.len(), 2 * PAIRS);
        for first in (0..units).step_by(width).map(|first| first.min(units - width)) {
            let weights = weights.get(first..).unwrap_or_default();
            let biases = biases[first..][..width].as_chunks::<2>().0;
            let mut start = 0;
            for (&end, sums) in self.ends.iter().zip(sums.chunks_exact_mut(units)) {
                let mut band = [f64x2::ZERO; PAIRS];
                for &(value, place) in &self.values[start..end] {
                    let value = f64x2::splat(value);
                    let weights = weights[place..place + width].as_chunks::<2>().0;
                    for pair in 0..PAIRS {
                        band[pair] += value * f64x2::from_array(weights[pair]);
                    }
                }
                let sums = sums[first..][..width].as_chunks_mut::<2>().0;
                for pair in 0..PAIRS {
                    sums[pair] = (band[pair] + f64x2::from_array(biases[pair])).to_array();
                }
                start = end;
            }
        }
    }
}
