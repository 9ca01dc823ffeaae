//! Arithmetic on several inputs: an interaction, a derived field, or a line of an equation.

use std::rc::Rc;

use ndarray::{Array1, ArrayView1, ArrayView2};
use serde::{Deserialize, Serialize};

use super::encoder::Step;
use super::table::Table;
use crate::{Result, limits};

/// A truth is 1 or 0. Whatever needs a missing value is missing, as in R.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Expression {
    Constant(f64),
    Input(usize),
    Steps(Rc<Self>, Vec<Step>),
    Binary(Operator, Rc<[Self; 2]>),
    /// A condition, the value if it holds, and the value if not.
    Choice(Rc<[Self; 3]>),
    /// A table, and the bin along each of its axes.
    Table(Rc<Table>, Rc<[Self]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Minimum,
    Maximum,
    Less,
    AtMost,
    Equal,
    And,
    Or,
}

impl Operator {
    #[inline]
    pub fn of(self, left: f64, right: f64) -> f64 {
        let is_true = |value: f64| value != 0.0 && !value.is_nan();
        match self {
            // One side can settle these, though the other is missing.
            Self::And if left == 0.0 || right == 0.0 => 0.0,
            Self::Or if is_true(left) || is_true(right) => 1.0,
            _ if left.is_nan() || right.is_nan() => f64::NAN,
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Power => left.powf(right),
            Self::Minimum => left.min(right),
            Self::Maximum => left.max(right),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Equal => (left == right).into(),
            Self::And => 1.0,
            Self::Or => 0.0,
        }
    }

    /// Arithmetic passes on a missing value by itself, so it has loops that can be vectorised.
    fn apply_to_all(self, lefts: &mut [f64], rights: &[f64]) {
        let pairs = lefts.iter_mut().zip(rights);
        match self {
            Self::Add => pairs.for_each(|(left, right)| *left += right),
            Self::Subtract => pairs.for_each(|(left, right)| *left -= right),
            Self::Multiply => pairs.for_each(|(left, right)| *left *= right),
            Self::Divide => pairs.for_each(|(left, right)| *left /= right),
            _ => pairs.for_each(|(left, right)| *left = self.of(*left, *right)),
        }
    }
}

impl Expression {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Rc::new([left, right]))
    }

    pub fn choice(condition: Self, if_true: Self, if_false: Self) -> Self {
        Self::Choice(Rc::new([condition, if_true, if_false]))
    }

    pub fn product(factors: impl IntoIterator<Item = Self>) -> Self {
        let times = |left, right| Self::binary(Operator::Multiply, left, right);
        factors.into_iter().reduce(times).unwrap_or(Self::Constant(1.0))
    }

    pub fn then(self, steps: Vec<Step>) -> Self {
        if steps.is_empty() { self } else { Self::Steps(Rc::new(self), steps) }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Constant(_) | Self::Input(_) => &[],
            Self::Steps(inner, _) => std::slice::from_ref(inner),
            Self::Binary(_, sides) => &sides[..],
            Self::Choice(parts) => &parts[..],
            Self::Table(_, bins) => bins,
        }
    }

    /// Its parts at any depth, within the limits. They may be shared, so a small file could
    /// otherwise hold a vast expression.
    pub fn size(&self) -> Result<usize> {
        self.counted(0, 0)
    }

    fn counted(&self, so_far: usize, depth: usize) -> Result<usize> {
        limits::NESTING.check(depth)?;
        let so_far = limits::ENCODING_STEPS.check(so_far + 1)?;
        self.parts().iter().try_fold(so_far, |so_far, part| part.counted(so_far, depth + 1))
    }

    /// Calls `visit` for itself and for each part, at any depth.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        for part in self.parts() {
            part.walk(visit);
        }
    }

    /// In ascending order, each once.
    pub fn inputs(&self) -> Vec<usize> {
        let mut inputs = Vec::new();
        self.walk(&mut |part| {
            if let Self::Input(input) = part {
                inputs.push(*input);
            }
        });
        inputs.sort_unstable();
        inputs.dedup();
        inputs
    }

    /// With `replacement` of each input in its place.
    pub fn substituted(&self, replacement: &impl Fn(usize) -> Self) -> Self {
        match self {
            Self::Input(input) => replacement(*input),
            _ => self.with_parts(|part| part.substituted(replacement)),
        }
    }

    /// With what `within` makes of each of its parts.
    pub fn with_parts(&self, within: impl Fn(&Self) -> Self) -> Self {
        match self {
            Self::Constant(_) | Self::Input(_) => self.clone(),
            Self::Steps(inner, steps) => within(inner).then(steps.clone()),
            Self::Binary(operator, sides) => {
                Self::Binary(*operator, Rc::new(sides.each_ref().map(within)))
            }
            Self::Choice(parts) => Self::Choice(Rc::new(parts.each_ref().map(within))),
            Self::Table(table, bins) => {
                Self::Table(Rc::clone(table), bins.iter().map(within).collect())
            }
        }
    }

    /// For one row, with nothing allocated.
    pub fn at(&self, row: ArrayView1<f64>) -> f64 {
        match self {
            Self::Constant(value) => *value,
            Self::Input(input) => row[*input],
            Self::Steps(inner, steps) => steps.iter().fold(inner.at(row), |v, step| step.apply(v)),
            Self::Binary(operator, sides) => operator.of(sides[0].at(row), sides[1].at(row)),
            Self::Choice(parts) => choose(&parts[0].at(row), &parts[1].at(row), &parts[2].at(row)),
            Self::Table(table, bins) => table.at(|axis| bins[axis].at(row)),
        }
    }

    /// `[row][input]` to `[row]`.
    pub fn values(&self, rows: ArrayView2<f64>) -> Array1<f64> {
        self.listed(rows).into()
    }

    fn listed(&self, rows: ArrayView2<f64>) -> Vec<f64> {
        match self {
            Self::Constant(value) => vec![*value; rows.nrows()],
            Self::Input(input) => (0..rows.nrows()).map(|row| rows[(row, *input)]).collect(),
            Self::Steps(inner, steps) => {
                let mut values = inner.listed(rows);
                steps.iter().for_each(|step| step.apply_to_all(&mut values));
                values
            }
            Self::Binary(operator, sides) => {
                let mut values = sides[0].listed(rows);
                operator.apply_to_all(&mut values, &sides[1].listed(rows));
                values
            }
            Self::Choice(parts) => {
                let [conditions, if_true, if_false] = parts.each_ref().map(|p| p.listed(rows));
                let chosen = |row: usize| choose(&conditions[row], &if_true[row], &if_false[row]);
                (0..rows.nrows()).map(chosen).collect()
            }
            Self::Table(table, bins) => {
                let bins: Vec<_> = bins.iter().map(|bin| bin.listed(rows)).collect();
                (0..rows.nrows()).map(|row| table.at(|axis| bins[axis][row])).collect()
            }
        }
    }
}

fn choose(&condition: &f64, &if_true: &f64, &if_false: &f64) -> f64 {
    if condition.is_nan() {
        f64::NAN
    } else if condition == 0.0 {
        if_false
    } else {
        if_true
    }
}
