//! Convolutions, channels last. A dense layer is one with a single tap.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::depthwise::Depthwise;
use super::matrix::{BLOCK, PANEL, Packed, Row, Runs, multiples};
use super::{Direction, lanes};
use crate::budget::{Pace, WORK_PER_PAUSE};
use crate::window::Grid;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub grid: Grid,
    pub inputs: usize,
    pub outputs: usize,
    pub groups: usize,
}

impl Shape {
    /// The weights are `[outputs, inputs / groups, taps]`.
    pub fn weights(&self) -> usize {
        self.outputs * (self.inputs / self.groups) * self.grid.taps()
    }

    pub fn is_depthwise(&self) -> bool {
        self.groups > 1 && self.groups == self.inputs && self.groups == self.outputs
    }

    /// The most room that its packed weights take. A narrow layer's panels are mostly padding.
    pub fn packed_weights(&self) -> u64 {
        const GROUP: usize = 32;
        if self.is_depthwise() {
            return self.weights() as u64;
        }
        let (inputs, outputs) = (self.inputs / self.groups, self.outputs / self.groups);
        let padded = inputs.next_multiple_of(PANEL) as u64 * outputs.next_multiple_of(PANEL) as u64;
        self.groups as u64 * (GROUP as u64 + padded * self.grid.taps() as u64)
    }

    /// Where one group's window lies in the padded input.
    pub fn window(&self) -> Runs {
        let [down, across] = self.grid.axes;
        let joined = if self.groups == 1 && across.dilation == 1 { across.kernel } else { 1 };
        let offset = |tap: usize| {
            (tap / across.kernel * down.dilation * across.padded()
                + tap % across.kernel * across.dilation)
                * self.inputs
        };
        let offsets = (0..self.grid.taps() / joined).map(|run| offset(run * joined)).collect();
        Runs { offsets, length: joined * self.inputs / self.groups }
    }
}

/// Weights laid out for one direction.
pub enum Plan {
    /// One for each group.
    Direct(Vec<Packed>),
    Depthwise(Depthwise),
}

impl Plan {
    pub fn new(shape: &Shape, weights: &[f32], direction: Direction) -> Self {
        if shape.is_depthwise() {
            return Self::Depthwise(Depthwise::new(shape, weights));
        }
        let (inputs, outputs, taps) =
            (shape.inputs / shape.groups, shape.outputs / shape.groups, shape.grid.taps());
        let window = shape.window();
        let in_window: Vec<_> =
            (0..taps * inputs).map(|at| at % inputs * taps + at / inputs).collect();
        let filters = multiples(outputs, inputs * taps);
        let pack = |weights| match direction {
            Direction::Forward => {
                Packed::new(window.clone(), &Runs::whole(outputs), weights, &in_window, &filters)
            }
            Direction::Backward => {
                Packed::new(Runs::whole(outputs), &window, weights, &filters, &in_window)
            }
        };
        Self::Direct(weights.chunks_exact(weights.len() / shape.groups).map(pack).collect())
    }

    pub async fn run(
        &self,
        shape: &Shape,
        direction: Direction,
        x: &[f32],
        out: &mut [f32],
        pace: &mut Pace<'_>,
    ) {
        let grid = &shape.grid;
        let line = grid.axes[1].input * shape.inputs;
        let is_padded = grid.is_padded();
        let mut padded = vec![0.0; if is_padded { grid.padded_cells() * shape.inputs } else { 0 }];
        let (from, to) = match direction {
            _ if !is_padded => (x, &mut *out),
            Direction::Forward => {
                for (index, values) in x.chunks_exact(line).enumerate() {
                    padded[grid.padded_line(index) * shape.inputs..][..line]
                        .copy_from_slice(values);
                }
                (&padded[..], &mut *out)
            }
            Direction::Backward => (x, &mut padded[..]),
        };
        for cells in blocks(grid.outputs(), shape.weights()) {
            match self {
                Self::Direct(groups) => direct(groups, shape, direction, cells.clone(), from, to),
                Self::Depthwise(depthwise) => {
                    depthwise.run(shape, direction, cells.clone(), from, to)
                }
            }
            pace.spend(cells.len() as u64 * shape.weights() as u64).await;
        }
        if is_padded && direction == Direction::Backward {
            for (index, sum) in out.chunks_exact_mut(line).enumerate() {
                lanes::add(sum, &padded[grid.padded_line(index) * shape.inputs..]);
            }
        }
    }
}

/// Splits rows that each take `work` into blocks that fit the cache, and between which a job can pause.
pub fn blocks(rows: usize, work: usize) -> impl Iterator<Item = Range<usize>> {
    let block = (4 * WORK_PER_PAUSE as usize / work).clamp(4, BLOCK) / 4 * 4;
    (0..rows).step_by(block).map(move |start| start..rows.min(start + block))
}

fn direct(
    groups: &[Packed],
    shape: &Shape,
    direction: Direction,
    cells: Range<usize>,
    x: &[f32],
    out: &mut [f32],
) {
    let ordered = |input, output| {
        if direction == Direction::Forward { (input, output) } else { (output, input) }
    };
    let mut rows = [Row::default(); BLOCK];
    let rows = &mut rows[..cells.len()];
    for ((row, cell), corner) in rows.iter_mut().zip(cells.clone()).zip(shape.grid.corners(cells)) {
        (row.from, row.to) = ordered(corner * shape.inputs, cell * shape.outputs);
    }
    let (read, written) = ordered(shape.inputs / shape.groups, shape.outputs / shape.groups);
    for (group, packed) in groups.iter().enumerate() {
        packed.multiply(rows, &x[group * read..], &mut out[group * written..]);
    }
}
