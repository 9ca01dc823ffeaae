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

/// Sets `out` to a weighted sum of stretches of `x`, or with `keep` adds that. A term's stretch starts at its index
/// times `step`.
pub fn combine(out: &mut [f32], keep: bool, x: &[f32], terms: &[(usize, f32)], step: usize) {
    accumulate(out, keep, terms, |at, &(index, weight)| {
        (&x[index * step + at..], Factor::One(weight))
    });
}

pub enum Factor<'a> {
    One(f32),
    Each(&'a [f32]),
}

/// A sum of products that stays in registers. `term` gives a term's two sides from a place of `out` on.
#[inline(always)]
pub fn accumulate<'a, T>(
    out: &mut [f32],
    keep: bool,
    terms: &[T],
    term: impl Fn(usize, &T) -> (&'a [f32], Factor<'a>),
) {
    let wide = blocks::<8, T>(out, 0, keep, terms, &term);
    let narrow = blocks::<2, T>(out, wide, keep, terms, &term);
    for (at, out) in out.iter_mut().enumerate().skip(narrow) {
        *out = terms.iter().fold(if keep { *out } else { 0.0 }, |sum, each| match term(at, each) {
            (x, Factor::One(weight)) => sum + x[0] * weight,
            (x, Factor::Each(weights)) => sum + x[0] * weights[0],
        });
    }
}

/// Does as many blocks of `N` vectors as fit after `at`, and gives where they end.
#[inline(always)]
fn blocks<'a, const N: usize, T>(
    out: &mut [f32],
    mut at: usize,
    keep: bool,
    terms: &[T],
    term: &impl Fn(usize, &T) -> (&'a [f32], Factor<'a>),
) -> usize {
    let load = |values: &[f32]| {
        bytemuck::pod_read_unaligned::<[f32x4; N]>(bytemuck::cast_slice(&values[..4 * N]))
    };
    while let Some(out) = out.get_mut(at..at + 4 * N) {
        let mut sums = if keep { load(out) } else { [f32x4::ZERO; N] };
        for each in terms {
            let (x, factor) = term(at, each);
            let x = load(x);
            let weights = match factor {
                Factor::One(weight) => [f32x4::splat(weight); N],
                Factor::Each(weights) => load(weights),
            };
            (0..N).for_each(|lane| sums[lane] += x[lane] * weights[lane]);
        }
        out.copy_from_slice(bytemuck::cast_slice(&sums));
        at += 4 * N;
    }
    at
}
