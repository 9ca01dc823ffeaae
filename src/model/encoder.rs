//! The stage that makes each column on its own.

use std::collections::BTreeSet;
use std::rc::Rc;

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use super::expression::Expression;
use super::function::Function;
use super::piecewise::Piecewise;
use super::statistic::{Lookups, Statistic};

/// Rows that are encoded together. Their columns stay in the cache until they are all written.
const HELD_ROWS: usize = 120;

#[derive(Clone, Serialize, Deserialize)]
pub struct Encoder {
    #[serde(with = "stored")]
    pub columns: Vec<Column>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Column {
    /// One input, taken through some steps.
    From { input: usize, steps: Vec<Step> },
    /// A look-up on one input or several.
    Statistic(Box<Statistic>),
    /// Arithmetic on one input or several.
    Derived(Expression),
}

/// Arithmetic is kept in the library's own order, since its rounding decides a row at a threshold.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Step {
    /// A `from` of NaN stands for missing.
    Replace {
        from: f64,
        to: f64,
    },
    /// 1 or 0. NaN equals NaN here.
    Equals(f64),
    Add(f64),
    Multiply(f64),
    Divide(f64),
    Clamp(f64, f64),
    /// Rounds to `f32`.
    Single,
    Truncate,
    Map(Rc<Map>),
    Function(Function),
    Piecewise(Rc<Piecewise>),
    /// Changes nothing. It says what the steps before it show of the training patients.
    Reveals(Trace),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Trace {
    /// The column's lowest or highest value, which the step takes to the ends of this range.
    Extremes([f64; 2]),
    /// A scale of unknown origin, which may be from the extremes.
    Scale,
    /// Bounds on its values, which exporters take from the extremes.
    Limits,
    /// Categories that were too infrequent for a column of their own.
    InfrequentCategories,
    /// The knots are training values, or lie between two neighbouring ones.
    Quantiles,
    /// The outer knots are the column's lowest and highest values.
    Knots,
    /// It is a tree's prediction, with no count of the patients in each leaf.
    Leaves,
    /// Each category's number is its patients' mean outcome.
    MeanOutcomes,
    /// The mean of the value at this point.
    Mean(f64),
    /// The value at this point for the file's reference patient.
    Reference(f64),
    /// Bins that each have a score. The least has so many patients, if they are counted.
    Bins { fewest: Option<f64> },
}

/// A look-up table, with an answer for a missing value and one for any other.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// Ascending by key.
    pairs: Vec<(f64, f64)>,
    missing: f64,
    other: f64,
}

impl Map {
    pub fn step(mut pairs: Vec<(f64, f64)>, missing: f64, other: f64) -> Step {
        pairs.retain(|(key, _)| !key.is_nan());
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        Step::Map(Rc::new(Self { pairs, missing, other }))
    }

    fn get(&self, value: f64) -> f64 {
        if value.is_nan() {
            return self.missing;
        }
        match self.pairs.get(self.pairs.partition_point(|&(key, _)| key < value)) {
            Some(&(key, mapped)) if key == value => mapped,
            _ => self.other,
        }
    }
}

impl Step {
    pub fn apply(&self, value: f64) -> f64 {
        self.applied(value)
    }

    #[inline(always)]
    fn applied(&self, value: f64) -> f64 {
        let is = |other: f64| value == other || (value.is_nan() && other.is_nan());
        match *self {
            Self::Replace { from, to } if is(from) => to,
            Self::Equals(other) => is(other).into(),
            Self::Add(term) => value + term,
            Self::Multiply(factor) => value * factor,
            Self::Divide(divisor) => value / divisor,
            Self::Clamp(low, _) if value < low => low,
            Self::Clamp(_, high) if value > high => high,
            Self::Single => (value as f32).into(),
            Self::Truncate => value.trunc(),
            Self::Map(ref map) => map.get(value),
            Self::Function(function) => function.of(value),
            Self::Piecewise(ref piecewise) => piecewise.of(value),
            Self::Replace { .. } | Self::Clamp(..) | Self::Reveals(_) => value,
        }
    }

    /// The commonest steps have a loop each, which the compiler can vectorise.
    pub fn apply_to_all(&self, values: &mut [f64]) {
        #[inline(always)]
        fn each(values: &mut [f64], step: &Step) {
            values.iter_mut().for_each(|value| *value = step.applied(*value));
        }
        match *self {
            Self::Replace { from, to } => each(values, &Self::Replace { from, to }),
            Self::Equals(other) => each(values, &Self::Equals(other)),
            Self::Add(term) => each(values, &Self::Add(term)),
            Self::Multiply(factor) => each(values, &Self::Multiply(factor)),
            Self::Divide(divisor) => each(values, &Self::Divide(divisor)),
            Self::Reveals(_) => {}
            _ => each(values, self),
        }
    }

    /// How many of their first steps are the same. Here NaN equals NaN.
    pub fn in_common(left: &[Self], right: &[Self]) -> usize {
        let is = |a: &f64, b: &f64| a.to_bits() == b.to_bits();
        let is_same = |pair: &(&Self, &Self)| match *pair {
            (Self::Replace { from, to }, Self::Replace { from: other_from, to: other_to }) => {
                is(from, other_from) && is(to, other_to)
            }
            (Self::Equals(a), Self::Equals(b)) => is(a, b),
            (Self::Map(a), Self::Map(b)) => Rc::ptr_eq(a, b),
            (a, b) => a == b,
        };
        left.iter().zip(right).take_while(is_same).count()
    }
}

impl Column {
    pub fn unchanged(input: usize) -> Self {
        Self::From { input, steps: Vec::new() }
    }

    pub fn inputs(&self) -> Vec<usize> {
        match self {
            Self::From { input, .. } => vec![*input],
            Self::Statistic(statistic) => statistic.inputs().collect(),
            Self::Derived(expression) => expression.inputs(),
        }
    }

    /// For one row.
    pub fn at(&self, row: ArrayView1<f64>) -> f64 {
        match self {
            Self::From { input, steps } => {
                steps.iter().fold(row[*input], |it, step| step.apply(it))
            }
            Self::Statistic(statistic) => statistic.of(row),
            Self::Derived(expression) => expression.at(row),
        }
    }

    /// How many of its first steps `other` takes too, from the same input.
    fn steps_shared_with(&self, other: &Self) -> usize {
        match (self, other) {
            (Self::From { input, steps }, Self::From { input: same, steps: others })
                if input == same =>
            {
                Step::in_common(steps, others)
            }
            _ => 0,
        }
    }
}

impl Encoder {
    /// The inputs that `columns` are made from.
    pub fn inputs_behind(&self, columns: &BTreeSet<usize>) -> BTreeSet<usize> {
        columns.iter().flat_map(|&column| self.columns[column].inputs()).collect()
    }

    /// `earlier` and then this, as one encoder. `None` unless each column is one input's steps.
    pub fn after(&self, earlier: &Self) -> Option<Self> {
        let joined = |column: &Column| {
            let Column::From { input, steps: last } = column else { return None };
            let Column::From { input, steps: first } = &earlier.columns[*input] else {
                return None;
            };
            Some(Column::From { input: *input, steps: [&first[..], last].concat() })
        };
        Some(Self { columns: self.columns.iter().map(joined).collect::<Option<_>>()? })
    }

    /// `[row][input]` to `[row][column]`. Steps that neighbouring columns share, such as the look-up
    /// before a one-hot encoding, are taken once.
    pub fn encode(&self, rows: ArrayView2<f64>) -> Array2<f64> {
        let mut encoded = Array2::zeros((rows.nrows(), self.columns.len()));
        let neighbours = self.columns.windows(2);
        let shared_with_next: Vec<_> =
            neighbours.map(|pair| pair[0].steps_shared_with(&pair[1])).chain([0]).collect();
        let mut values = Vec::new();
        let mut held = Vec::new();
        let parts = rows.axis_chunks_iter(Axis(0), HELD_ROWS);
        for (rows, mut encoded) in parts.zip(encoded.axis_chunks_iter_mut(Axis(0), HELD_ROWS)) {
            let encoded = encoded.as_slice_mut().expect("a new array is row-major");
            // How many of this column's steps `held` has been through.
            let mut taken = 0;
            let mut lookups = Lookups::new(rows);
            for (place, (column, &shared)) in self.columns.iter().zip(&shared_with_next).enumerate()
            {
                values.clear();
                match column {
                    Column::From { input, steps } => {
                        if taken == 0 {
                            values.extend((0..rows.nrows()).map(|row| rows[(row, *input)]));
                        } else {
                            values.extend_from_slice(&held);
                        }
                        for (number, step) in steps.iter().enumerate().skip(taken) {
                            step.apply_to_all(&mut values);
                            if number + 1 == shared {
                                held.clone_from(&values);
                                taken = shared;
                            }
                        }
                        if taken > shared {
                            taken = 0;
                        }
                    }
                    Column::Statistic(statistic) => lookups.extend(&mut values, statistic),
                    Column::Derived(expression) => values = expression.values(rows).to_vec(),
                }
                for (row, &value) in values.iter().enumerate() {
                    encoded[row * self.columns.len() + place] = value;
                }
            }
        }
        encoded
    }
}

/// Steps that a column shares with the one before are stored once. Otherwise a one-hot encoding would
/// store its look-up for each category.
mod stored {
    use std::borrow::Cow;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Column;

    pub fn serialize<S: Serializer>(columns: &[Column], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(columns.iter().enumerate().map(|(place, column)| {
            let shared = columns[..place].last().map_or(0, |it| it.steps_shared_with(column));
            let rest = match column {
                Column::From { input, steps } if shared > 0 => {
                    Cow::Owned(Column::From { input: *input, steps: steps[shared..].to_vec() })
                }
                _ => Cow::Borrowed(column),
            };
            (shared, rest)
        }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(stored: D) -> Result<Vec<Column>, D::Error> {
        let mut columns = Vec::new();
        for (shared, mut column) in Vec::<(usize, Column)>::deserialize(stored)? {
            if let (Some(Column::From { steps: before, .. }), Column::From { steps, .. }) =
                (columns.last(), &mut column)
            {
                let first =
                    before.get(..shared).ok_or_else(|| D::Error::custom("a step is lost"))?;
                *steps = [first, &steps[..]].concat();
            }
            columns.push(column);
        }
        Ok(columns)
    }
}
