//! Work along one axis of a tensor that is seen as `[outer, length, inner]`.

use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::{Direction, lanes};
use crate::error::require;
use crate::{Result, size};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Along {
    pub length: usize,
    pub inner: usize,
}

impl Along {
    pub fn outer(&self, input: usize) -> Result<usize> {
        let block = size(&[self.length, self.inner])?;
        require(input.is_multiple_of(block), "an axis does not fit its tensor")?;
        Ok(input / block)
    }

    fn block(&self) -> usize {
        self.length * self.inner
    }

    pub fn sum(&self, x: &[f32], scale: f32, out: &mut [f32]) {
        // Sums of sums keep the rounding error of a long axis small.
        const ROWS: usize = 128;
        let mut part = vec![0.0; self.inner];
        for (block, out) in x.chunks_exact(self.block()).zip(out.chunks_exact_mut(self.inner)) {
            if self.inner == 1 {
                out[0] += total(block);
                continue;
            }
            for rows in block.chunks(self.inner * ROWS.min(self.length)) {
                part.fill(0.0);
                rows.chunks_exact(self.inner).for_each(|row| lanes::add(&mut part, row));
                lanes::add(out, &part);
            }
        }
        lanes::map(out, |sum| sum * scale);
    }

    pub fn spread(&self, upstream: &[f32], scale: f32, sum: &mut [f32]) {
        for (block, upstream) in
            sum.chunks_exact_mut(self.block()).zip(upstream.chunks_exact(self.inner))
        {
            if let [share] = upstream {
                lanes::map(block, |sum| sum + share * scale);
            } else {
                block
                    .chunks_exact_mut(self.inner)
                    .for_each(|row| lanes::add_scaled(row, upstream, scale));
            }
        }
    }

    /// Multiplies by `scale` and adds `shift`, which have a value for each place on the axis or are empty.
    pub fn affine(&self, scale: &[f32], shift: &[f32], values: &mut [f32]) {
        for block in values.chunks_exact_mut(self.block()) {
            if self.inner > 1 {
                for (index, row) in block.chunks_exact_mut(self.inner).enumerate() {
                    let scale = f32x4::splat(scale.get(index).copied().unwrap_or(1.0));
                    let shift = f32x4::splat(shift.get(index).copied().unwrap_or(0.0));
                    lanes::map(row, |x| x * scale + shift);
                }
            } else if shift.is_empty() {
                lanes::multiply(block, scale);
            } else if scale.is_empty() {
                lanes::add(block, shift);
            } else {
                lanes::update(block, scale, shift, |x, scale, shift| x * scale + shift);
            }
        }
    }

    /// A fixed linear map from this axis to one of `length`.
    pub fn mix(
        &self,
        taps: &[Tap],
        length: usize,
        direction: Direction,
        x: &[f32],
        out: &mut [f32],
    ) {
        let inner = self.inner;
        let forward = direction == Direction::Forward;
        let (read, written) = if forward { (self.length, length) } else { (length, self.length) };
        for (x, out) in x.chunks_exact(read * inner).zip(out.chunks_exact_mut(written * inner)) {
            for tap in taps {
                let (from, to) = if forward { (tap.from, tap.to) } else { (tap.to, tap.from) };
                lanes::add_scaled(
                    &mut out[to as usize * inner..][..inner],
                    &x[from as usize * inner..],
                    tap.weight,
                );
            }
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Tap {
    pub from: u32,
    pub to: u32,
    pub weight: f32,
}

/// Adds by halves, so that the rounding error of a long sum stays small.
pub fn total(values: &[f32]) -> f32 {
    if values.len() > 256 {
        let (first, second) = values.split_at(values.len() / 8 * 4);
        return total(first) + total(second);
    }
    let (fours, rest) = values.as_chunks::<4>();
    let [a, b, c, d] =
        fours.iter().fold(f32x4::ZERO, |sum, four| sum + f32x4::from(*four)).to_array();
    (a + b) + (c + d) + rest.iter().sum::<f32>()
}
