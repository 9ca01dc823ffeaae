//! The rows on some walks, held as their two ends.

use ndarray::{Array2, ArrayView2};

use super::matrix;
use crate::model::pipeline::row_major;

/// The patient's columns and the starts', where no column comes from more than one feature.
pub struct Ends {
    /// `[end][column]`, in row-major order. The patient is first.
    values: Array2<f64>,
    /// The feature behind each column. A constant has none.
    owners: Vec<Option<usize>>,
    /// Each feature's columns.
    columns: Vec<Vec<usize>>,
}

/// A walk, or a stretch of a long one.
#[derive(Clone, Copy)]
pub struct Leg<'a> {
    /// Among the ends.
    pub start: usize,
    /// Never empty.
    pub order: &'a [usize],
}

/// The row after each step of each leg. There is at least one.
#[derive(Clone, Copy)]
pub struct Hybrids<'a> {
    pub ends: &'a Ends,
    pub legs: &'a [Leg<'a>],
}

impl Ends {
    pub(super) fn of_features(values: Array2<f64>) -> Self {
        let features = values.ncols();
        Self::new(values, (0..features).map(Some).collect(), features)
    }

    /// The same rows, in other columns.
    pub fn with(&self, values: Array2<f64>, owners: Vec<Option<usize>>) -> Self {
        Self::new(values, owners, self.features())
    }

    fn new(values: Array2<f64>, owners: Vec<Option<usize>>, features: usize) -> Self {
        let mut columns = vec![Vec::new(); features];
        for (column, owner) in owners.iter().enumerate() {
            if let Some(feature) = *owner {
                columns[feature].push(column);
            }
        }
        Self { values: row_major(values), owners, columns }
    }

    pub fn values(&self) -> ArrayView2<'_, f64> {
        self.values.view()
    }

    pub fn owners(&self) -> &[Option<usize>] {
        &self.owners
    }

    pub fn width(&self) -> usize {
        self.owners.len()
    }

    pub fn features(&self) -> usize {
        self.columns.len()
    }

    pub fn are_finite(&self) -> bool {
        self.values.iter().all(|value| value.is_finite())
    }

    #[inline]
    pub fn columns_of(&self, feature: usize) -> &[usize] {
        &self.columns[feature]
    }

    #[inline]
    pub fn row(&self, end: usize) -> &[f64] {
        self.values.row(end).to_slice().expect("the ends are row-major")
    }

    #[inline]
    pub fn patient(&self) -> &[f64] {
        self.row(0)
    }

    /// Gives `row` the patient's columns of `feature`.
    #[inline]
    pub(super) fn switch(&self, row: &mut [f64], feature: usize) {
        let patient = self.patient();
        for &column in &self.columns[feature] {
            row[column] = patient[column];
        }
    }
}

impl Hybrids<'_> {
    pub fn steps(self) -> usize {
        self.legs.iter().map(|leg| leg.order.len()).sum()
    }

    /// `[step][column]`
    pub fn rows(self) -> Array2<f64> {
        let shape = (self.steps(), self.ends.width());
        let mut rows = Vec::with_capacity(shape.0 * shape.1);
        for leg in self.legs {
            let mut row = self.ends.row(leg.start).to_vec();
            for &feature in leg.order {
                self.ends.switch(&mut row, feature);
                rows.extend_from_slice(&row);
            }
        }
        Array2::from_shape_vec(shape, rows).expect("they are whole rows")
    }

    /// What `predict` gives for parts of about `size` steps, joined.
    pub fn in_parts(
        self,
        size: usize,
        predict: &mut dyn FnMut(Hybrids) -> Array2<f64>,
    ) -> Array2<f64> {
        let mut joined = Vec::new();
        let mut width = 1;
        let mut rest = self.legs;
        while !rest.is_empty() {
            let mut steps = 0;
            let fitting = rest.iter().take_while(|leg| {
                steps += leg.order.len();
                steps <= size
            });
            let legs;
            (legs, rest) = rest.split_at(fitting.count().max(1));
            let part = predict(Hybrids { ends: self.ends, legs });
            if legs.len() == self.legs.len() {
                return part;
            }
            width = part.ncols();
            joined.extend_from_slice(row_major(part).as_slice().expect("it is row-major"));
        }
        matrix(joined, width)
    }
}
