//! Loops over slices, four values at a time. They are explicit so that no build setting decides whether they use SIMD.

use wide::f32x4;

/// Sets each value of `out` to `f` of it and of the same place in `a` and `b`.
#[inline(always)]
pub fn update(out: &mut [f32], a: &[f32], b: &[f32], f: impl Fn(f32x4, f32x4, f32x4) -> f32x4) {
    let (a, a_rest) = a[..out.len()].as_chunks::<4>();
    let (b, b_rest) = b[..out.len()].as_chunks::<4>();
    let (out, out_rest) = out.as_chunks_mut::<4>();
    for ((out, a), b) in out.iter_mut().zip(a).zip(b) {
        *out = f((*out).into(), (*a).into(), (*b).into()).to_array();
    }
    for ((out, a), b) in out_rest.iter_mut().zip(a_rest).zip(b_rest) {
        *out = f(f32x4::splat(*out), f32x4::splat(*a), f32x4::splat(*b)).to_array()[0];
    }
}

#[inline(always)]
pub fn map(values: &mut [f32], f: impl Fn(f32x4) -> f32x4) {
    let (fours, rest) = values.as_chunks_mut::<4>();
    for four in fours {
        *four = f((*four).into()).to_array();
    }
    for value in rest {
        *value = f(f32x4::splat(*value)).to_array()[0];
    }
}

pub fn add(out: &mut [f32], a: &[f32]) {
    update(out, a, a, |out, a, _| out + a);
}

pub fn add_scaled(out: &mut [f32], a: &[f32], scale: f32) {
    let scale = f32x4::splat(scale);
    update(out, a, a, |out, a, _| out + a * scale);
}

pub fn multiply(out: &mut [f32], a: &[f32]) {
    update(out, a, a, |out, a, _| out * a);
}

/// The larger of the two, or NaN if either is.
#[inline(always)]
pub fn larger(best: f32x4, x: f32x4) -> f32x4 {
    (x.simd_gt(best) | x.is_nan()).select(x, best)
}
