//! How uncertain a linear model's coefficients are.

use ndarray::{Array1, Array2, ArrayView1, Axis, concatenate, s};
use serde::{Deserialize, Serialize};

use crate::stats::proportion::Z;
use crate::stats::significance::student_reach;
use crate::{Error, Result, limits};

/// Of the intercept, and then of each column's weight, in a linear model with one output.
#[derive(Clone, Serialize, Deserialize)]
pub struct Covariance {
    matrix: Array2<f64>,
    /// Student's t has this many degrees of freedom. Without them, intervals are normal.
    freedom: Option<f64>,
}

impl Covariance {
    /// The intercept's row and column come first. They are zeros if there is no intercept, as are
    /// those of an offset and of an aliased column.
    pub fn new(matrix: Array2<f64>, freedom: Option<f64>) -> Result<Self> {
        limits::COVARIED_COLUMNS.check(matrix.nrows())?;
        let is_sound = matrix.is_square()
            && !matrix.is_empty()
            && matrix.iter().all(|value| value.is_finite())
            && matrix.diag().iter().all(|&variance| variance >= 0.0)
            && freedom.is_none_or(|freedom| freedom > 0.0);
        if !is_sound {
            return Err(Error::damaged("its coefficients' covariance is not one"));
        }
        Ok(Self { matrix, freedom })
    }

    /// For Cox's model, which has no intercept: its margin is zero, for certain, at `centre`.
    pub fn about(centre: &[f64], of_weights: &Array2<f64>) -> Result<Self> {
        let count = limits::COVARIED_COLUMNS.check(centre.len())?;
        if of_weights.dim() != (count, count) {
            return Err(Error::damaged("its covariance does not fit its coefficients"));
        }
        let centre = ArrayView1::from(centre);
        let with_intercept = -of_weights.dot(&centre);
        let mut matrix = Array2::zeros((count + 1, count + 1));
        matrix[(0, 0)] = (-with_intercept.dot(&centre)).max(0.0);
        matrix.slice_mut(s![0, 1..]).assign(&with_intercept);
        matrix.slice_mut(s![1.., 0]).assign(&with_intercept);
        matrix.slice_mut(s![1.., 1..]).assign(of_weights);
        Self::new(matrix, None)
    }

    /// Of the coefficients, each multiplied by `factor`.
    pub fn scaled(&self, factor: f64) -> Self {
        Self { matrix: &self.matrix * (factor * factor), freedom: self.freedom }
    }

    pub fn into_matrix(self) -> Array2<f64> {
        self.matrix
    }

    pub fn columns(&self) -> usize {
        self.matrix.nrows() - 1
    }

    /// The standard errors either side of an estimate that its 95% interval spans.
    pub fn reach(&self) -> f64 {
        self.freedom.map_or(Z, student_reach)
    }

    /// The standard error of `intercept` times the intercept, plus each column times its weight.
    pub fn error(&self, intercept: f64, columns: ArrayView1<f64>) -> f64 {
        let factors = concatenate![Axis(0), Array1::from_elem(1, intercept), columns];
        let variance = factors.dot(&self.matrix.dot(&factors));
        if variance < 0.0 { 0.0 } else { variance.sqrt() }
    }
}
