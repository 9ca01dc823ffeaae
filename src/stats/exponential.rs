//! The exponential function and its kin, on many values, two at a time.
//!
//! `exp(x) = 2^k exp(r)`, and `exp(r)` is Padé's ratio `(even + odd) / (even - odd)` of degree six.
//! Each function is a rearrangement with one division, and is within a few units in the last place.

use std::f64::consts::LOG2_E;

use wide::f64x2;

/// No sum or product below overflows or loses digits within this.
const REACH: f64 = 340.0;
/// Adding it leaves a number's nearest integer, biased as an exponent is, in the lowest bits.
const SHIFT: f64 = 1.5 * (1u64 << 52) as f64 + 1023.0;
/// The logarithm of two, in two parts. Small multiples of the first are exact.
const LN_2: [f64; 2] = [0.693_145_751_953_125, 1.428_606_820_309_417_3e-6];

pub fn exp(values: &mut [f64]) {
    map(values, 1.0, f64::exp, |power, even, odd| power * ((even + odd) / (even - odd)));
}

pub fn exp_m1(values: &mut [f64]) {
    map(values, 1.0, f64::exp_m1, |power, even, odd| {
        ((power - 1.0) * even + (power + 1.0) * odd) / (even - odd)
    });
}

pub fn tanh(values: &mut [f64]) {
    map(values, 2.0, f64::tanh, |power, even, odd| {
        let [less, more] = [power - 1.0, power + 1.0];
        (less * even + more * odd) / (more * even + less * odd)
    });
}

pub fn logistic(values: &mut [f64]) {
    let exact = |value: f64| 1.0 / (1.0 + (-value).exp());
    map(values, -1.0, exact, |power, even, odd| {
        (even - odd) / ((even - odd) + power * (even + odd))
    });
}

/// `of_parts` is given the parts of `exp(factor * value)`. A value out of reach goes to `exact`.
#[inline(always)]
fn map(
    values: &mut [f64],
    factor: f64,
    exact: fn(f64) -> f64,
    of_parts: impl Fn(f64x2, f64x2, f64x2) -> f64x2,
) {
    let (fours, rest) = values.as_chunks_mut::<4>();
    let mut padded = [0.0; 4];
    rest.iter().zip(&mut padded).for_each(|(value, place)| *place = *value);
    let last = std::slice::from_mut(&mut padded);
    for fours in [fours, &mut last[..rest.len().min(1)]] {
        for four in fours {
            let given: [f64x2; 2] = bytemuck::cast(*four);
            let [first, second] = [parts(given[0] * factor), parts(given[1] * factor)];
            let results =
                [of_parts(first.0, first.1, first.2), of_parts(second.0, second.1, second.2)];
            *four = bytemuck::cast(results);
            let reach = f64x2::splat(REACH);
            if !(given[0].abs().simd_le(reach) & given[1].abs().simd_le(reach)).all() {
                mend(four, bytemuck::cast(given), exact);
            }
        }
    }
    rest.iter_mut().zip(padded).for_each(|(value, result)| *value = result);
}

#[inline(always)]
fn parts(x: f64x2) -> (f64x2, f64x2, f64x2) {
    let shifted = x * LOG2_E + SHIFT;
    let k = shifted - SHIFT;
    let r = x - k * LN_2[0] - k * LN_2[1];
    let square = r * r;
    let even = ((square + 840.0) * square + 75_600.0) * square + 665_280.0;
    let odd = ((square * 42.0 + 10_080.0) * square + 332_640.0) * r;
    (f64x2::from_bits(shifted.to_bits() << 52u32), even, odd)
}

#[cold]
fn mend(results: &mut [f64; 4], given: [f64; 4], exact: fn(f64) -> f64) {
    for (result, value) in results.iter_mut().zip(given) {
        if value.is_nan() || value.abs() > REACH {
            *result = exact(value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(fast: fn(&mut [f64]), plain: fn(f64) -> f64) {
        let even = (0..40_000).map(|step| f64::from(step) * 0.019_37);
        let small = (0..3_000).map(|step| 0.79_f64.powi(step));
        let edges = [REACH, 709.7, 710.0, 1e300, f64::INFINITY, f64::NAN];
        let mut given: Vec<_> = even.chain(small).chain(edges).flat_map(|x| [x, -x]).collect();
        given.push(0.3);
        let mut results = given.clone();
        fast(&mut results);
        for (value, result) in given.into_iter().zip(results) {
            let expected = plain(value);
            let is_near = (result - expected).abs() <= 1e-15 * expected.abs() + 1e-320;
            let is_same = result == expected || (result.is_nan() && expected.is_nan());
            assert!(is_near || is_same, "{value}: {result} for {expected}");
        }
    }

    #[test]
    fn each_agrees_with_the_standard_library() {
        check(exp, f64::exp);
        check(exp_m1, f64::exp_m1);
        check(tanh, f64::tanh);
        check(logistic, |value| 1.0 / (1.0 + (-value).exp()));
    }
}
