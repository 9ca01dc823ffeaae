//! Functions of one value, over a slice.

use crate::Unary;

pub fn apply(function: Unary, values: &mut [f32]) {
    values.iter_mut().for_each(|x| *x = function.at(*x));
}

/// Multiplies `gradient` by the slopes.
pub fn pull(function: Unary, x: &[f32], y: &[f32], gradient: &mut [f32]) {
    let x = if function.slope_reads_input() { x } else { y };
    for ((gradient, x), y) in gradient.iter_mut().zip(x).zip(y) {
        *gradient *= function.slope(*x, *y);
    }
}
