//! Logistic regression on a restricted cubic spline of one number, with a pointwise interval.

use linfa_linalg::cholesky::SolveCInplace;
use ndarray::Array2;

use super::proportion::Estimate;

/// The intercept, the line, and a bend for each knot beyond two.
const TERMS: usize = 4;
const MOST_STEPS: usize = 40;

type Terms = [f64; TERMS];
type Matrix = [Terms; TERMS];

pub struct LogisticSpline {
    /// Three or four, ascending and distinct.
    knots: Vec<f64>,
    coefficients: Terms,
    /// The inverse of the information.
    covariance: Matrix,
    /// The sum of the squared scores, for a sandwich's errors.
    scatter: Option<Matrix>,
}

impl LogisticSpline {
    /// By Newton's method. Weights that are not counts need `is_robust`. `None` if there is no finite fit.
    pub fn fit(
        knots: Vec<f64>,
        values: &[f64],
        events: &[f64],
        weights: &[f64],
        is_robust: bool,
    ) -> Option<Self> {
        let rows: Vec<_> = values.iter().map(|&value| terms(&knots, value)).collect();
        let mut coefficients = Terms::default();
        for _ in 0..MOST_STEPS {
            let mut gradient = Terms::default();
            let mut information = Matrix::default();
            let mut scatter = Matrix::default();
            // With three knots the last term is always 0.
            information[TERMS - 1][TERMS - 1] = f64::from(knots.len() < TERMS);
            for ((row, event), weight) in rows.iter().zip(events).zip(weights) {
                let chance = logistic(dot(row, &coefficients));
                let residual = weight * (event - chance);
                let curvature = weight * chance * (1.0 - chance);
                for i in 0..TERMS {
                    gradient[i] += residual * row[i];
                    for j in 0..TERMS {
                        information[i][j] += curvature * row[i] * row[j];
                        scatter[i][j] += residual * residual * row[i] * row[j];
                    }
                }
            }
            let covariance = inverse(&information)?;
            let step = times(&covariance, &gradient);
            coefficients = std::array::from_fn(|i| coefficients[i] + step[i]);
            if dot(&step, &step) < 1e-16 {
                let scatter = is_robust.then_some(scatter);
                return Some(Self { knots, coefficients, covariance, scatter });
            }
        }
        None
    }

    /// The chance of the event, with Wald's interval on its log-odds.
    pub fn at(&self, value: f64) -> Estimate {
        let row = terms(&self.knots, value);
        let leverage = times(&self.covariance, &row);
        let weighed = self.scatter.as_ref().map_or(row, |scatter| times(scatter, &leverage));
        let error = dot(&leverage, &weighed).sqrt();
        let Estimate { value, low, high } = Estimate::around(dot(&row, &self.coefficients), error);
        Estimate { value: logistic(value), low: logistic(low), high: logistic(high) }
    }
}

/// Truncated cubes, joined so that the curve is straight beyond the outer knots.
fn terms(knots: &[f64], value: f64) -> Terms {
    let [inner @ .., before_last, last] = knots else { unreachable!("there are three or four") };
    let cube = |knot: f64| (value - knot).max(0.0).powi(3);
    let mut row = [1.0, value, 0.0, 0.0];
    for (term, &knot) in row[2..].iter_mut().zip(inner) {
        let tail = cube(*before_last) * (last - knot) - cube(*last) * (before_last - knot);
        *term = (cube(knot) - tail / (last - before_last)) / (last - knots[0]).powi(2);
    }
    row
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn dot(a: &Terms, b: &Terms) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn times(matrix: &Matrix, vector: &Terms) -> Terms {
    matrix.map(|row| dot(&row, vector))
}

fn inverse(matrix: &Matrix) -> Option<Matrix> {
    let mut square = Array2::from_shape_vec((TERMS, TERMS), matrix.concat()).ok()?;
    let solved = square.solvec_into(Array2::<f64>::eye(TERMS)).ok()?;
    Some(std::array::from_fn(|i| std::array::from_fn(|j| solved[(i, j)])))
}
