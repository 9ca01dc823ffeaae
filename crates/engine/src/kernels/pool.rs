//! Maxima over windows, channels last.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::lanes;
use crate::window::Grid;

/// Who gets the gradient when several values are the largest.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ties {
    /// The first in reading order, as in max pooling.
    First,
    /// All in equal shares, as in PyTorch's `amax` and `maximum`, and TensorFlow's `reduce_max`.
    Shared,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Maximum {
    pub grid: Grid,
    pub channels: usize,
    pub ties: Ties,
}

impl Maximum {
    /// For a reduction of the innermost axis, as in a softmax: that axis' length.
    fn row(&self) -> Option<usize> {
        let is_whole =
            self.grid.axes.iter().all(|axis| axis.kernel == axis.input) && !self.grid.is_padded();
        (self.channels == 1 && self.ties == Ties::Shared && is_whole).then(|| self.grid.taps())
    }

    pub fn apply(&self, cells: Range<usize>, x: &[f32], out: &mut [f32]) {
        if let Some(length) = self.row() {
            return cells.for_each(|cell| out[cell] = largest(&x[cell * length..][..length]));
        }
        let mut taps = Vec::new();
        for cell in cells {
            self.grid.window(cell, &mut taps);
            let best = &mut out[cell * self.channels..][..self.channels];
            best.fill(f32::NEG_INFINITY);
            for (_, input) in &taps {
                let x = &x[input * self.channels..];
                lanes::update(best, x, x, |best, x, _| lanes::larger(best, x));
            }
        }
    }

    pub fn pull(
        &self,
        cells: Range<usize>,
        x: &[f32],
        y: &[f32],
        upstream: &[f32],
        sum: &mut [f32],
    ) {
        if let Some(length) = self.row() {
            for cell in cells {
                let (x, best) = (&x[cell * length..][..length], y[cell]);
                let share =
                    f32x4::splat(upstream[cell] / x.iter().filter(|&&x| x == best).count() as f32);
                lanes::update(&mut sum[cell * length..][..length], x, x, |sum, x, _| {
                    sum + (x.simd_eq(best) & share)
                });
            }
            return;
        }
        let channels = self.channels;
        let mut taps = Vec::new();
        let mut shares = vec![0.0; channels];
        let mut given = vec![0.0; channels];
        for cell in cells {
            self.grid.window(cell, &mut taps);
            let (best, upstream) =
                (&y[cell * channels..], &upstream[cell * channels..][..channels]);
            if self.ties == Ties::First {
                shares.copy_from_slice(upstream);
            } else {
                shares.fill(0.0);
                for (_, input) in &taps {
                    lanes::update(&mut shares, &x[input * channels..], best, |n, x, y| {
                        n + (x.simd_eq(y) & f32x4::ONE)
                    });
                }
                lanes::update(&mut shares, upstream, upstream, |count, upstream, _| {
                    upstream / count
                });
            }
            for (_, input) in &taps {
                let x = &x[input * channels..];
                lanes::update(&mut given, x, best, |_, x, best| x.simd_eq(best));
                lanes::update(
                    &mut sum[input * channels..][..channels],
                    &given,
                    &shares,
                    |sum, is, share| sum + (is & share),
                );
                if self.ties == Ties::First {
                    lanes::update(&mut shares, &given, &given, |share, is, _| !is & share);
                }
            }
        }
    }
}

fn largest(values: &[f32]) -> f32 {
    let (fours, rest) = values.as_chunks::<4>();
    let lowest = f32x4::splat(f32::NEG_INFINITY);
    let four =
        fours.iter().fold(lowest, |best, four| lanes::larger(best, (*four).into())).to_array();
    four.iter()
        .chain(rest)
        .fold(lowest, |best, &value| lanes::larger(best, f32x4::splat(value)))
        .to_array()[0]
}
