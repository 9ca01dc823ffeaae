//! A convolution in which each channel reads only itself.

use std::ops::Range;

use super::conv::Shape;
use super::{Direction, lanes};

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

    pub fn run(
        &self,
        shape: &Shape,
        direction: Direction,
        cells: Range<usize>,
        x: &[f32],
        out: &mut [f32],
    ) {
        let channels = shape.inputs;
        let mut taps = Vec::new();
        for cell in cells {
            shape.grid.window(cell, &mut taps);
            for &(tap, input) in &taps {
                let (from, to) =
                    if direction == Direction::Forward { (input, cell) } else { (cell, input) };
                let out = &mut out[to * channels..][..channels];
                lanes::update(
                    out,
                    &x[from * channels..],
                    &self.weights[tap * channels..],
                    |out, x, w| out + x * w,
                );
            }
        }
    }
}
