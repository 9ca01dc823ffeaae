//! Transposes, slices and broadcasts: all read their input at regular steps.

use serde::{Deserialize, Serialize};

use super::lanes;
use crate::error::require;
use crate::{Result, size};

#[derive(Clone, Serialize, Deserialize)]
pub struct Strided {
    start: usize,
    /// Each axis of the output: its length, and its step in the input.
    axes: Vec<(usize, isize)>,
}

impl Strided {
    /// Axes that follow on from each other are merged, which makes the runs long.
    pub fn new(start: usize, axes: &[(usize, isize)]) -> Self {
        let mut merged: Vec<(usize, isize)> = Vec::new();
        for &(length, step) in axes.iter().filter(|axis| axis.0 != 1) {
            match merged.last_mut() {
                Some(outer) if outer.1 == step * length as isize => {
                    *outer = (outer.0 * length, step)
                }
                _ => merged.push((length, step)),
            }
        }
        Self { start, axes: merged }
    }

    /// Numbers that tell it from any other.
    pub fn settings(&self) -> Vec<usize> {
        let axes = self.axes.iter().flat_map(|&(length, step)| [length, step as usize]);
        axes.chain([self.start]).collect()
    }

    pub fn is_identity(&self, input: usize) -> bool {
        self.start == 0 && (self.axes == [(input, 1)] || self.axes.is_empty() && input == 1)
    }

    /// The output's length, if every read falls inside the input.
    pub fn check(&self, input: usize) -> Result<usize> {
        const OUTSIDE: &str = "a slice reaches outside its tensor";
        let length = size(&self.axes.iter().map(|axis| axis.0).collect::<Vec<_>>())?;
        require(
            self.start < input && self.axes.iter().all(|axis| axis.1.unsigned_abs() <= input),
            OUTSIDE,
        )?;
        let (mut lowest, mut highest) = (self.start as i64, self.start as i64);
        for &(length, step) in &self.axes {
            *if step < 0 { &mut lowest } else { &mut highest } += (length as i64 - 1) * step as i64;
        }
        require(lowest >= 0 && highest < input as i64, OUTSIDE)?;
        Ok(length)
    }

    pub fn gather(&self, x: &[f32], length: usize) -> Vec<f32> {
        let (run, step) = self.run();
        if (run, step) == (length, 1) {
            return x[self.start..][..run].to_vec();
        }
        if let [(rows, 1), (columns, step @ 2..)] = self.axes[..] {
            return transposed(&x[self.start..], [rows, columns], step as usize);
        }
        let mut out = Vec::with_capacity(length);
        visit(self.outer(), self.start, &mut |start| match step {
            0 => out.resize(out.len() + run, x[start]),
            1 => out.extend_from_slice(&x[start..][..run]),
            _ => out
                .extend((0..run).map(|index| x[start.wrapping_add_signed(index as isize * step)])),
        });
        out
    }

    pub fn scatter(&self, upstream: &[f32], sum: &mut [f32]) {
        let (run, step) = self.run();
        let mut runs = upstream.chunks_exact(run);
        visit(self.outer(), self.start, &mut |start| {
            let values = runs.next().unwrap_or_default();
            match step {
                0 => sum[start] += super::axis::total(values),
                1 => lanes::add(&mut sum[start..][..run], values),
                _ => (0..).zip(values).for_each(|(index, value)| {
                    sum[start.wrapping_add_signed(index * step)] += value
                }),
            }
        });
    }

    fn run(&self) -> (usize, isize) {
        self.axes.last().copied().unwrap_or((1, 1))
    }

    fn outer(&self) -> &[(usize, isize)] {
        &self.axes[..self.axes.len().saturating_sub(1)]
    }
}

/// A few columns at a time, so that what is read stays in the cache. A transformer has 40 million weights to turn.
fn transposed(x: &[f32], [rows, columns]: [usize; 2], step: usize) -> Vec<f32> {
    const COLUMNS: usize = 8;
    let mut out = vec![0.0; rows * columns];
    for first in (0..columns).step_by(COLUMNS) {
        for (row, out) in out.chunks_exact_mut(columns).enumerate() {
            for column in first..columns.min(first + COLUMNS) {
                out[column] = x[row + column * step];
            }
        }
    }
    out
}

fn visit(axes: &[(usize, isize)], start: usize, each: &mut dyn FnMut(usize)) {
    let Some((&(length, step), inner)) = axes.split_first() else { return each(start) };
    for index in 0..length as isize {
        visit(inner, start.wrapping_add_signed(index * step), each);
    }
}
