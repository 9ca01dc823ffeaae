//! A stage that fills each gap from the patient's other values.

use std::collections::BTreeSet;
use std::rc::Rc;

use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, s};
use serde::{Deserialize, Serialize};

pub use super::donors::Donors;
use super::walk::Hybrids;
use super::{Pipeline, Scale};

/// Its first inputs have their gaps filled. The others pass unchanged. All keep their places.
#[derive(Clone, Serialize, Deserialize)]
pub struct Imputing {
    pub imputer: Rc<Imputer>,
    pub passed: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Imputer {
    Neighbours(Donors),
    /// Each gap starts at its column's `initial` value, and is revised by each regression in turn.
    Regressions {
        initial: Vec<f64>,
        regressions: Vec<Regression>,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Regression {
    pub column: usize,
    /// It takes all the imputer's columns, and has one output.
    pub pipeline: Pipeline,
    pub bounds: [f64; 2],
}

impl Imputing {
    pub fn width(&self) -> usize {
        self.imputer.width() + self.passed
    }

    pub fn apply(&self, rows: ArrayView2<f64>) -> Array2<f64> {
        let mut filled = rows.to_owned();
        self.imputer.fill(filled.slice_mut(s![.., ..self.imputer.width()]));
        filled
    }

    /// `[step][column]`
    pub(super) fn along(&self, hybrids: Hybrids) -> Array2<f64> {
        match &*self.imputer {
            Imputer::Neighbours(donors) => donors.along(hybrids),
            Imputer::Regressions { .. } => self.apply(hybrids.rows().view()),
        }
    }

    pub fn finds_gaps(&self, rows: ArrayView2<f64>) -> bool {
        rows.slice(s![.., ..self.imputer.width()]).iter().any(|value| value.is_nan())
    }

    pub fn fills_any(&self, columns: &BTreeSet<usize>) -> bool {
        columns.first().is_some_and(|&first| first < self.imputer.width())
    }

    pub fn inputs_behind(&self, columns: &BTreeSet<usize>) -> BTreeSet<usize> {
        let mixed = if self.fills_any(columns) { self.imputer.width() } else { 0 };
        (0..mixed).chain(columns.iter().copied()).collect()
    }
}

impl Imputer {
    /// One that leaves every gap as it is.
    pub fn idle(width: usize) -> Self {
        Self::Regressions { initial: vec![f64::NAN; width], regressions: Vec::new() }
    }

    pub fn width(&self) -> usize {
        match self {
            Self::Neighbours(donors) => donors.values.nrows(),
            Self::Regressions { initial, .. } => initial.len(),
        }
    }

    fn fill(&self, rows: ArrayViewMut2<f64>) {
        match self {
            Self::Neighbours(donors) => donors.fill(rows),
            Self::Regressions { initial, regressions } => regress(rows, initial, regressions),
        }
    }
}

fn regress(mut rows: ArrayViewMut2<f64>, initial: &[f64], regressions: &[Regression]) {
    // For each column, the rows that lack it.
    let mut gaps = vec![Vec::new(); initial.len()];
    for ((row, column), value) in rows.indexed_iter_mut().filter(|(_, value)| value.is_nan()) {
        gaps[column].push(row);
        *value = initial[column];
    }
    for Regression { column, pipeline, bounds: [low, high] } in regressions {
        let lacking = &gaps[*column];
        if lacking.is_empty() {
            continue;
        }
        let predicted = pipeline.predict(rows.select(Axis(0), lacking).view(), Scale::Response);
        for (&row, value) in lacking.iter().zip(predicted.column(0)) {
            rows[(row, *column)] = value.clamp(*low, *high);
        }
    }
}
