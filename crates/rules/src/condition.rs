//! One feature's part of a rule.

use ndarray::ArrayView1;

#[derive(Debug, Clone, PartialEq)]
pub struct Condition {
    pub feature: usize,
    pub values: Values,
    pub or_missing: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Values {
    /// Above the first bound and at most the second. Either may be infinite.
    Between(f64, f64),
    /// Empty when only a missing value passes.
    Among(Vec<f64>),
    Except(Vec<f64>),
}

impl Condition {
    pub fn new(feature: usize, values: Values) -> Self {
        Self { feature, values, or_missing: false }
    }

    pub fn missing(feature: usize) -> Self {
        Self { feature, values: Values::Among(Vec::new()), or_missing: true }
    }

    pub fn at_most(feature: usize, bound: f64) -> Self {
        Self::new(feature, Values::Between(f64::NEG_INFINITY, bound))
    }

    pub fn above(feature: usize, bound: f64) -> Self {
        Self::new(feature, Values::Between(bound, f64::INFINITY))
    }

    #[inline]
    pub fn admits(&self, value: f64) -> bool {
        if value.is_nan() { self.or_missing } else { self.values.admits(value) }
    }

    #[inline]
    pub fn holds_for(&self, row: ArrayView1<f64>) -> bool {
        self.admits(row[self.feature])
    }

    pub fn all_hold(conditions: &[Self], row: ArrayView1<f64>) -> bool {
        conditions.iter().all(|condition| condition.holds_for(row))
    }

    /// Of a range: each of its finite ends, as a condition of its own.
    pub(crate) fn bounds(&self) -> Vec<Self> {
        let Values::Between(low, high) = self.values else { return Vec::new() };
        let ends =
            [(low, Self::above(self.feature, low)), (high, Self::at_most(self.feature, high))];
        ends.into_iter().filter(|end| end.0.is_finite()).map(|end| end.1).collect()
    }

    /// `conditions` and this one, with still one for each feature.
    pub fn added_to(&self, conditions: &[Self]) -> Vec<Self> {
        let mut all = conditions.to_vec();
        match all.iter_mut().find(|other| other.feature == self.feature) {
            Some(other) => {
                other.values = other.values.and(&self.values);
                other.or_missing &= self.or_missing;
            }
            None => all.push(self.clone()),
        }
        all
    }
}

impl Values {
    #[inline]
    fn admits(&self, value: f64) -> bool {
        match self {
            Self::Between(low, high) => (*low < value) & (value <= *high),
            Self::Among(codes) => codes.contains(&value),
            Self::Except(codes) => !codes.contains(&value),
        }
    }

    fn and(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Among(codes), test) | (test, Self::Among(codes)) => {
                Self::Among(codes.iter().copied().filter(|&code| test.admits(code)).collect())
            }
            (Self::Between(a, b), Self::Between(c, d)) => Self::Between(a.max(*c), b.min(*d)),
            (Self::Except(a), Self::Except(b)) => {
                Self::Except(a.iter().chain(b).copied().collect())
            }
            // A category meets a range only when that is "any recorded value".
            (Self::Except(codes), _) | (_, Self::Except(codes)) => Self::Except(codes.clone()),
        }
    }
}
