//! Functions of one value, over a slice. The common ones are written again in SIMD, to within a few roundings.
//! `wide` has some of them, but does not promise the same digits on every machine.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, LOG2_E};

use bytemuck::cast;
use wide::{f32x4, i32x4};

use super::lanes::{map, multiply, update};
use crate::Unary;
use crate::unary::{GELU_CUBIC, SQRT_2_OVER_PI};

const ONE: f32x4 = f32x4::ONE;

pub fn apply(function: Unary, values: &mut [f32]) {
    match function {
        Unary::Relu => map(values, |x| x & !x.simd_le(0.0)),
        Unary::LeakyRelu(slope) => map(values, |x| x.simd_gt(0.0).select(x, x * slope)),
        Unary::Clip { min, max } => map(values, |x| clip(x, min, max)),
        Unary::HardSigmoid { alpha, beta } => map(values, |x| clip(x * alpha + beta, 0.0, 1.0)),
        Unary::HardSwish => map(values, |x| x * clip(x / 6.0 + 0.5, 0.0, 1.0)),
        Unary::Pow(2.0) => map(values, |x| x * x),
        Unary::Exp => map(values, exp),
        Unary::Sigmoid => map(values, sigmoid),
        Unary::Tanh => map(values, tanh),
        Unary::Erf => map(values, erf),
        Unary::Silu | Unary::Gelu | Unary::GeluTanh => {
            for values in values.chunks_mut(CHUNK) {
                multiply(values, &gates(function, values));
            }
        }
        _ => values.iter_mut().for_each(|x| *x = function.at(*x)),
    }
}

/// Multiplies `gradient` by the slopes.
pub fn pull(function: Unary, x: &[f32], y: &[f32], gradient: &mut [f32]) {
    let x = if function.slope_reads_input() { x } else { y };
    match function {
        Unary::Relu => update(gradient, y, y, |g, y, _| g & y.simd_gt(0.0)),
        Unary::LeakyRelu(slope) => {
            update(gradient, x, x, |g, x, _| x.simd_gt(0.0).select(g, g * slope))
        }
        Unary::Clip { min, max } => {
            update(gradient, y, y, |g, y, _| g & y.simd_gt(min) & y.simd_lt(max))
        }
        Unary::HardSwish => {
            update(gradient, x, x, |g, x, _| {
                x.simd_ge(3.0).select(g, g * (x / 3.0 + 0.5)) & x.simd_gt(-3.0)
            });
        }
        Unary::Pow(2.0) => update(gradient, x, x, |g, x, _| g * (x + x)),
        Unary::Exp => multiply(gradient, y),
        Unary::Sigmoid => update(gradient, y, y, |g, y, _| g * (y * (ONE - y))),
        Unary::Tanh => update(gradient, y, y, |g, y, _| g * (ONE - y * y)),
        Unary::Erf => update(gradient, x, x, |g, x, _| g * exp(-x * x) * FRAC_2_SQRT_PI),
        Unary::Silu | Unary::Gelu | Unary::GeluTanh => {
            for (gradient, x) in gradient.chunks_mut(CHUNK).zip(x.chunks(CHUNK)) {
                pull_gated(function, x, &gates(function, x), gradient);
            }
        }
        _ => gradient.iter_mut().zip(x).zip(y).for_each(|((g, x), y)| *g *= function.slope(*x, *y)),
    }
}

const CHUNK: usize = 256;

/// What `x` is multiplied by, in a function that is `x` times a gate.
fn gates(function: Unary, x: &[f32]) -> [f32; CHUNK] {
    let mut all = [0.0; CHUNK];
    let gates = &mut all[..x.len()];
    match function {
        Unary::Gelu => update(gates, x, x, |_, x, _| x * FRAC_1_SQRT_2),
        Unary::GeluTanh => {
            update(gates, x, x, |_, x, _| (x + x * x * x * GELU_CUBIC) * (2.0 * SQRT_2_OVER_PI))
        }
        _ => gates.copy_from_slice(x),
    }
    if function == Unary::Gelu {
        apply(Unary::Erf, gates);
        map(gates, |erf| erf * 0.5 + 0.5);
    } else {
        apply(Unary::Sigmoid, gates);
    }
    all
}

fn pull_gated(function: Unary, x: &[f32], gates: &[f32], gradient: &mut [f32]) {
    if function == Unary::Gelu {
        return update(gradient, x, gates, |g, x, gate| {
            g * (gate + x * exp(x * x * -0.5) * (0.5 * SQRT_2_OVER_PI))
        });
    }
    let (scale, cubic) =
        if function == Unary::Silu { (1.0, 0.0) } else { (2.0 * SQRT_2_OVER_PI, 3.0 * GELU_CUBIC) };
    update(gradient, x, gates, |g, x, gate| {
        g * (gate + x * gate * (ONE - gate) * (x * cubic * x + 1.0) * scale)
    });
}

#[inline(always)]
fn clip(x: f32x4, min: f32, max: f32) -> f32x4 {
    let raised = x.simd_lt(min).select(f32x4::splat(min), x);
    raised.simd_gt(max).select(f32x4::splat(max), raised)
}

#[inline(always)]
fn polynomial<const N: usize>(x: f32x4, highest_first: [f32; N]) -> f32x4 {
    let mut sum = f32x4::splat(highest_first[0]);
    for &coefficient in &highest_first[1..] {
        sum = sum * x + coefficient;
    }
    sum
}

/// Results under 1e-37 are zero, since some processors are very slow on subnormal numbers.
#[inline(always)]
fn exp(x: f32x4) -> f32x4 {
    // Adding this rounds to a whole number, and leaves that in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    // The logarithm of 2, as a part whose multiples are exact and the rest.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    let held = clip(x, -85.0, 89.0);
    let rounded = held * LOG2_E + ROUNDER;
    let power = rounded - ROUNDER;
    let rest = held - power * LN_2[0] - power * LN_2[1];
    let twice = polynomial(
        rest,
        [2.0 / 5040.0, 2.0 / 720.0, 2.0 / 120.0, 2.0 / 24.0, 2.0 / 6.0, 1.0, 2.0, 2.0],
    );
    let half_power: f32x4 = cast((cast::<_, i32x4>(rounded) + i32x4::splat(126)) << 23);
    (twice * half_power) & !x.simd_lt(-85.0)
}

#[inline(always)]
fn sigmoid(x: f32x4) -> f32x4 {
    ONE / (ONE + exp(-x))
}

/// Near zero it is Lambert's continued fraction, where the exponentials would cancel.
#[inline(always)]
fn tanh(x: f32x4) -> f32x4 {
    let (square, small) = (x * x, exp(x.abs() * -2.0));
    let is_near = square.simd_lt(0.5);
    let above =
        is_near.select(x * polynomial(square, [1.0, 105.0, 945.0]), (ONE - small).copysign(x));
    above / is_near.select(polynomial(square, [15.0, 420.0, 945.0]), ONE + small)
}

/// Taylor's series near zero, and formula 7.1.26 of Abramowitz and Stegun elsewhere.
#[inline(always)]
fn erf(x: f32x4) -> f32x4 {
    let square = x * x;
    let series =
        polynomial(square, [-1.0 / 1320.0, 1.0 / 216.0, -1.0 / 42.0, 0.1, -1.0 / 3.0, 1.0]);
    let t = ONE / (x.abs() * 0.327_591_1 + 1.0);
    let tail = t
        * polynomial(t, [1.061_405_4, -1.453_152, 1.421_413_8, -0.284_496_72, 0.254_829_6])
        * exp(-square);
    square.simd_lt(0.25).select(x * series * FRAC_2_SQRT_PI, (ONE - tail).copysign(x))
}
