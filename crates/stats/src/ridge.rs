//! Weighted ridge regression with an unpenalised intercept, from its moments.

use linfa_linalg::cholesky::SolveCInplace;
use ndarray::{Array1, Array2, Axis, aview1};

/// Weighted means, and weighted sums of products about those means.
pub struct Moments {
    pub mean_x: Array1<f64>,
    pub mean_y: f64,
    pub xx: Array2<f64>,
    pub xy: Array1<f64>,
    pub yy: f64,
}

pub struct Fit {
    pub intercept: f64,
    pub coefficients: Array1<f64>,
    pub r2: f64,
}

impl Moments {
    /// `x` is `[sample][column]`.
    pub fn new(mut x: Array2<f64>, y: &[f64], weights: &[f64]) -> Self {
        let weights = aview1(weights);
        let mean_x = x.t().dot(&weights) / weights.sum();
        let mean_y = aview1(y).dot(&weights) / weights.sum();
        let roots = weights.mapv(f64::sqrt);
        let y = (&aview1(y) - mean_y) * &roots;
        for (mut row, &root) in x.outer_iter_mut().zip(&roots) {
            row -= &mean_x;
            row *= root;
        }
        Self { xx: x.t().dot(&x), xy: x.t().dot(&y), yy: y.dot(&y), mean_x, mean_y }
    }

    /// `penalty` must be positive.
    pub fn fit(&self, penalty: f64) -> Fit {
        let Self { xx, xy, .. } = self;
        let coefficients =
            solved(xx.clone(), penalty, xy.clone().insert_axis(Axis(1))).remove_axis(Axis(1));
        let explained = 2.0 * coefficients.dot(xy) - coefficients.dot(&xx.dot(&coefficients));
        Fit {
            intercept: self.mean_y - coefficients.dot(&self.mean_x),
            // A constant is fitted perfectly.
            r2: if self.yy > 0.0 { explained / self.yy } else { 1.0 },
            coefficients,
        }
    }
}

/// Of sums of products, with a positive `penalty` on their diagonal.
pub fn penalised_inverse(products: Array2<f64>, penalty: f64) -> Array2<f64> {
    let identity = Array2::eye(products.nrows());
    solved(products, penalty, identity)
}

fn solved(mut products: Array2<f64>, penalty: f64, right: Array2<f64>) -> Array2<f64> {
    products.diag_mut().mapv_inplace(|sum| sum + penalty);
    products.solvec_into(right).expect("a positive penalty makes the matrix positive definite")
}
