//! A convolution in which each channel reads only itself.

use std::ops::Range;

use super::Direction;
use super::conv::Shape;
use super::lanes::{Factor, accumulate};

pub struct Depthwise {
    /// `[tap, channel]`.
    weights: Vec<f32>,
}

impl Depthwise {
    pub fn new(shape: &Shape, weights: &[f32]) -> Self {
        let taps = shape.grid.taps();
        Self {
            weights: (0..weights.len())
                .map(|at| weights[at % shape.inputs * taps + at / shape.inputs])
                .collect(),
        }
    }

    /// `cells` are the windows, and the input is padded.
    pub fn run(
        &self,
        shape: &Shape,
        direction: Direction,
        cells: Range<usize>,
        x: &[f32],
        out: &mut [f32],
    ) {
        let channels = shape.inputs;
        let taps: Vec<_> =
            shape.window().offsets.into_iter().zip(self.weights.chunks_exact(channels)).collect();
        for (cell, corner) in cells.clone().zip(shape.grid.corners(cells)) {
            if direction == Direction::Forward {
                let window = &x[corner * channels..];
                let out = &mut out[cell * channels..][..channels];
                accumulate(out, true, &taps, |at, (offset, weights)| {
                    (&window[offset + at..], Factor::Each(&weights[at..]))
                });
            } else {
                for (offset, weights) in &taps {
                    let out = &mut out[corner * channels + offset..][..channels];
                    super::lanes::update(out, &x[cell * channels..], weights, |out, x, weight| {
                        out + x * weight
                    });
                }
            }
        }
    }
}
