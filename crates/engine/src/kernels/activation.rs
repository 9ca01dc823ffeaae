//! Functions of one value, over a slice. The common ones are written again in SIMD, to within a few roundings.
//! `wide` has some of them, but does not promise the same digits on every machine.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, LOG2_E};
use std::hint::black_box;

use bytemuck::cast;
use wide::{f32x4, i32x4};

use super::lanes::{map, multiply, update};
use crate::Unary;
use crate::unary::{GELU_CUBIC, SQRT_2_OVER_PI};

const ONE: f32x4 = f32x4::ONE;

pub fn apply(function: Unary, values: &mut [f32]) {
    let curves = black_box(&CURVES);

    match function {
        Unary::Relu => map(values, |x| x & !x.simd_le(0.0)),
        Unary::LeakyRelu(slope) => map(values, |x| x.simd_gt(0.0).select(x, x * slope)),
        Unary::Clip { min, max } => map(values, |x| clip(x, min, max)),
        Unary::HardSigmoid { alpha, beta } => map(values, |x| clip(x * alpha + beta, 0.0, 1.0)),
        Unary::HardSwish => map(values, |x| x * clip(x / 6.0 + 0.5, 0.0, 1.0)),
        Unary::Pow(2.0) => map(values, |x| x * x),
        Unary::Exp => map(values, |x| curves.exp(x)),
        Unary::Sigmoid => map(values, |x| curves.sigmoid(x)),
        Unary::Tanh => map(values, |x| curves.tanh(x)),
        Unary::Erf => map(values, |x| curves.erf(x)),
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
    let curves = black_box(&CURVES);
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
        Unary::Erf => update(gradient, x, x, |g, x, _| g * curves.exp(-x * x) * FRAC_2_SQRT_PI),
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
        let curves = black_box(&CURVES);
        return update(gradient, x, gates, |g, x, gate| {
            g * (gate + x * curves.exp(x * x * -0.5) * (0.5 * SQRT_2_OVER_PI))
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
fn polynomial<const N: usize>(x: f32x4, highest_first: &[f32x4; N]) -> f32x4 {
    let mut sum = highest_first[0];
    for &coefficient in &highest_first[1..] {
        sum = sum * x + coefficient;
    }
    sum
}

const fn splat<const N: usize>(values: [f32; N]) -> [f32x4; N] {
    let mut vectors = [f32x4::ZERO; N];
    let mut at = 0;
    while at < N {
        vectors[at] = f32x4::from_array([values[at]; 4]);
        at += 1;
    }
    vectors
}

/// The numbers of the approximations. They are read from memory, through `black_box`: V8 would otherwise build each
/// vector anew in each turn of a loop.
struct Curves {
    exp_range: [f32x4; 2],
    /// The logarithm of e to base 2; what rounds a sum to a whole number, and leaves an exponent in its lowest bits;
    /// and the logarithm of 2, as a part whose multiples are exact and the rest.
    exp_reduction: [f32x4; 4],
    /// Taylor's series, doubled.
    exp_series: [f32x4; 8],
    /// Lambert's continued fraction, as a ratio.
    tanh_ratio: [[f32x4; 3]; 2],
    erf_series: [f32x4; 6],
    /// Formula 7.1.26 of Abramowitz and Stegun.
    erf_divisor: [f32x4; 2],
    erf_tail: [f32x4; 5],
}

static CURVES: Curves = Curves {
    exp_range: splat([-85.0, 89.0]),
    exp_reduction: splat([LOG2_E, 12_582_912.0 + 126.0, 355.0 / 512.0, -2.121_944_4e-4]),
    exp_series: splat([
        2.0 / 5040.0,
        2.0 / 720.0,
        2.0 / 120.0,
        2.0 / 24.0,
        2.0 / 6.0,
        1.0,
        2.0,
        2.0,
    ]),
    tanh_ratio: [splat([1.0, 105.0, 945.0]), splat([15.0, 420.0, 945.0])],
    erf_series: splat([-1.0 / 1320.0, 1.0 / 216.0, -1.0 / 42.0, 0.1, -1.0 / 3.0, 1.0]),
    erf_divisor: splat([0.327_591_1, 1.0]),
    erf_tail: splat([1.061_405_4, -1.453_152, 1.421_413_8, -0.284_496_72, 0.254_829_6]),
};

impl Curves {
    /// Results under 1e-37 are zero, since some processors are very slow on subnormal numbers.
    #[inline(always)]
    fn exp(&self, x: f32x4) -> f32x4 {
        let ([least, most], [log2_e, rounder, ln_2, ln_2_rest]) =
            (self.exp_range, self.exp_reduction);
        let vanishes = x.simd_lt(least);
        let held = x.simd_gt(most).select(most, x) & !vanishes;
        let rounded = held * log2_e + rounder;
        let power = rounded - rounder;
        let twice = polynomial(held - power * ln_2 - power * ln_2_rest, &self.exp_series);
        let half_power: f32x4 = cast(cast::<_, i32x4>(rounded) << 23);
        (twice * half_power) & !vanishes
    }

    #[inline(always)]
    fn sigmoid(&self, x: f32x4) -> f32x4 {
        ONE / (ONE + self.exp(-x))
    }

    /// Near zero the exponentials would cancel.
    #[inline(always)]
    fn tanh(&self, x: f32x4) -> f32x4 {
        let (square, small) = (x * x, self.exp(-(x + x).abs()));
        let is_near = square.simd_lt(0.5);
        let above =
            is_near.select(x * polynomial(square, &self.tanh_ratio[0]), (ONE - small).copysign(x));
        above / is_near.select(polynomial(square, &self.tanh_ratio[1]), ONE + small)
    }

    #[inline(always)]
    fn erf(&self, x: f32x4) -> f32x4 {
        let square = x * x;
        let near = x * polynomial(square, &self.erf_series) * FRAC_2_SQRT_PI;
        let t = ONE / polynomial(x.abs(), &self.erf_divisor);
        let tail = t * polynomial(t, &self.erf_tail) * self.exp(-square);
        square.simd_lt(0.25).select(near, (ONE - tail).copysign(x))
    }
}
