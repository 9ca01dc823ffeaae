//! The question that a split asks of a row.

use serde::{Deserialize, Serialize};

/// A value no larger than this is zero, where a rule gives zero a meaning. It is exact in `f32`.
pub(super) const NEAR_ZERO: f64 = 1e-35_f32 as f64;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub column: u32,
    pub test: Test,
    pub missing_goes_left: bool,
    /// A value within 1e-35 of zero counts as missing.
    pub zero_is_missing: bool,
}

/// A row that passes goes left.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Test {
    AtMost(f64),
    Among(Box<CodeSet>),
}

/// A rule with a threshold, as one comparison with one of a row's [`Bound::readings`].
#[derive(Clone, Copy)]
pub struct Bound {
    pub reading: u32,
    pub threshold: f64,
}

impl Bound {
    /// Each value for each way of treating gaps, with a missing one made to pass all thresholds or none.
    pub fn readings(row: &[f64]) -> Vec<f64> {
        let mut readings = Vec::with_capacity(4 * row.len());
        for &value in row {
            for zero_is_missing in [false, true] {
                let is_missing = is_missing(value, zero_is_missing);
                readings.extend(if is_missing {
                    [f64::NAN, f64::NEG_INFINITY]
                } else {
                    [value; 2]
                });
            }
        }
        readings
    }
}

impl Rule {
    pub fn new(column: u32, test: Test, missing_goes_left: bool) -> Self {
        Self { column, test, missing_goes_left, zero_is_missing: false }
    }

    #[inline]
    pub fn goes_right(&self, value: f64) -> bool {
        let is_missing = is_missing(value, self.zero_is_missing);
        let fails = match &self.test {
            Test::AtMost(threshold) => value > *threshold,
            Test::Among(codes) => !codes.contains(value),
        };
        // Not an `if`: which values are missing is hard for the processor to foresee.
        (is_missing & !self.missing_goes_left) | (!is_missing & fails)
    }

    /// `None` for a test of codes.
    #[inline]
    pub fn bound(&self) -> Option<Bound> {
        let Test::AtMost(threshold) = self.test else { return None };
        let gaps = u32::from(self.missing_goes_left) + 2 * u32::from(self.zero_is_missing);
        Some(Bound { reading: 4 * self.column + gaps, threshold })
    }
}

#[inline]
pub(super) fn is_missing(value: f64, zero_is_missing: bool) -> bool {
    value.is_nan() | (zero_is_missing & (value.abs() <= NEAR_ZERO))
}

/// Precision is part of a model: a library that rounds its input sends 1.7 one way and
/// 1.7000001 the same way. Rounding keeps order, so it can be folded into the threshold, exactly.
impl Test {
    /// Passes exactly the values for which `(value as f32) < threshold`.
    #[inline]
    pub fn single_below(threshold: f32) -> Self {
        if threshold == f32::NEG_INFINITY {
            return Self::AtMost(f64::NEG_INFINITY);
        }
        // Values round up to infinity from half a step past the largest f32.
        let finite = |x: f32| f64::from(x).clamp(-(2f64.powi(128)), 2f64.powi(128));
        let midpoint = (finite(threshold.next_down()) + finite(threshold)) / 2.0;
        Self::AtMost(if (midpoint as f32) < threshold { midpoint } else { midpoint.next_down() })
    }

    /// Passes exactly the values for which `(value as f32) as f64 <= threshold`.
    #[inline]
    pub fn single_at_most(threshold: f64) -> Self {
        match threshold as f32 {
            _ if threshold == f64::INFINITY => Self::AtMost(threshold),
            rounded if f64::from(rounded) > threshold => Self::single_below(rounded),
            rounded => Self::single_below(rounded.next_up()),
        }
    }

    /// Passes the values at most `threshold`, once those within 1e-35 of zero are made zero.
    pub fn flushed_at_most(threshold: f64) -> Self {
        Self::AtMost(match threshold {
            t if (-NEAR_ZERO..0.0).contains(&t) => (-NEAR_ZERO).next_down(),
            t if (0.0..NEAR_ZERO).contains(&t) => NEAR_ZERO,
            t => t,
        })
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CodeSet {
    /// Codes below 64, as bits.
    low: u64,
    /// The rest, ascending.
    high: Vec<u32>,
}

impl CodeSet {
    /// The code that a value stands for.
    #[inline]
    pub(super) fn code(value: f64) -> Option<u32> {
        (value >= 0.0).then_some(value as u32)
    }

    #[inline]
    pub fn contains(&self, value: f64) -> bool {
        Self::code(value).is_some_and(|code| match code {
            0..64 => self.low >> code & 1 == 1,
            _ => self.high.binary_search(&code).is_ok(),
        })
    }

    pub(super) fn codes(&self) -> impl Iterator<Item = u32> {
        (0..64).filter(|code| self.low >> code & 1 == 1).chain(self.high.iter().copied())
    }
}

impl FromIterator<u32> for CodeSet {
    fn from_iter<I: IntoIterator<Item = u32>>(codes: I) -> Self {
        let mut set = Self::default();
        for code in codes {
            match code {
                0..64 => set.low |= 1 << code,
                _ => set.high.push(code),
            }
        }
        set.high.sort_unstable();
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bound(test: Test) -> f64 {
        let Test::AtMost(bound) = test else { panic!("not a threshold") };
        bound
    }

    #[test]
    fn a_folded_threshold_is_the_last_value_that_rounds_below() {
        let spread = (0..u32::MAX).step_by(65_521).map(f32::from_bits);
        let edges = [0.0, -0.0, 1.7, 1e-45, -1e-45, f32::MAX, f32::MIN, f32::INFINITY];
        for threshold in spread.chain(edges).filter(|t| t.is_finite() || *t > 0.0) {
            let last = bound(Test::single_below(threshold));
            assert!((last as f32) < threshold, "{threshold}");
            assert!(last.next_up() as f32 >= threshold, "{threshold}");
        }
    }

    #[test]
    fn values_near_zero_follow_zero() {
        assert!(-NEAR_ZERO > bound(Test::flushed_at_most(-NEAR_ZERO)));
        assert!(1e-36 <= bound(Test::flushed_at_most(0.0)));
        assert_eq!(bound(Test::flushed_at_most(1.5)), 1.5);
    }
}
