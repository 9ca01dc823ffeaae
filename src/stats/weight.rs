//! A patient's weight: one number, or one for each of several resamples, which then share a pass.

use std::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};

pub const LANES: usize = 8;

/// One number for each of [`LANES`] resamples.
pub type Lanes = wide::f64x8;

pub trait Weight:
    Copy
    + From<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Mul<f64, Output = Self>
    + Div<Output = Self>
    + AddAssign
    + SubAssign
{
    /// For a number that is not NaN.
    fn at_least(self, least: f64) -> Self;

    fn each(self, change: fn(f64) -> f64) -> Self;

    #[inline]
    fn zero() -> Self {
        Self::from(0.0)
    }

    /// As a divisor of something that is 0 whenever it is, so that the quotient is 0 too.
    #[inline]
    fn above_zero(self) -> Self {
        self.at_least(f64::MIN_POSITIVE)
    }

    fn total(weights: &[Self]) -> Self {
        weights.iter().fold(Self::zero(), |sum, &weight| sum + weight)
    }
}

impl Weight for f64 {
    #[inline]
    fn at_least(self, least: f64) -> Self {
        if self < least { least } else { self }
    }

    fn each(self, change: fn(f64) -> f64) -> Self {
        change(self)
    }
}

impl Weight for Lanes {
    #[inline]
    fn at_least(self, least: f64) -> Self {
        self.fast_max(Self::splat(least))
    }

    fn each(self, change: fn(f64) -> f64) -> Self {
        Self::from_array(self.to_array().map(change))
    }
}
