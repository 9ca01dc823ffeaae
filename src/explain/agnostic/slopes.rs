//! A link made straight between a background row's margins and the patient's.
//!
//! Through it the margins' exact Shapley values become the sampler's control variate. Any slopes
//! would leave the estimate unbiased; these make its errors small.

use ndarray::ArrayView2;

use super::Part;
use crate::model::Link;
use crate::stats::quadrature::gauss_legendre;

pub struct Slopes {
    /// Of each prediction against its own margin.
    own: Vec<f64>,
    /// For shares of a total: at each of a few points, how much each share loses as the total grows,
    /// and how much the total grows with each margin.
    shared: Vec<[Vec<f64>; 2]>,
}

impl Slopes {
    /// `values` is `[output][feature]`: the margins' Shapley values on the way `from` one row `to` the other.
    pub fn new(part: &Part, from: &[f64], to: &[f64], values: ArrayView2<f64>) -> Self {
        if part.link.is_shared() {
            return Self::of_shares(part.link, from, to);
        }
        // An order strays from the straight way by about the size of its steps.
        let mut low = Vec::new();
        let mut high = Vec::new();
        for ((from, to), values) in from.iter().zip(to).zip(values.outer_iter()) {
            let reach = ((to - from).powi(2) + values.dot(&values)).sqrt() / 2.0;
            low.push((from + to) / 2.0 - reach);
            high.push((from + to) / 2.0 + reach);
        }
        let runs: Vec<_> = low.iter().zip(&high).map(|(low, high)| high - low).collect();
        part.respond(&mut low);
        part.respond(&mut high);
        let slopes = (0..runs.len()).map(|output| (high[output] - low[output]) / runs[output]);
        let own = slopes.map(|slope| if slope.is_finite() { slope } else { 0.0 }).collect();
        Self { own, shared: Vec::new() }
    }

    fn of_shares(link: Link, from: &[f64], to: &[f64]) -> Self {
        let mut own = vec![0.0; from.len()];
        let mut shared = Vec::new();
        for (along, weight) in gauss_legendre(4) {
            let margins: Vec<_> =
                from.iter().zip(to).map(|(from, to)| from + along * (to - from)).collect();
            let mut shares = margins.clone();
            link.apply(&mut shares);
            // The slope of the logarithm of what is shared out.
            let rate = |margin: f64| match link {
                Link::Softmax { slope } => slope,
                _ => Link::LOGISTIC.of(-margin),
            };
            let growths: Vec<_> = shares.iter().zip(margins).map(|(p, m)| p * rate(m)).collect();
            for (own, growth) in own.iter_mut().zip(&growths) {
                *own += weight * growth;
            }
            shared.push([shares.iter().map(|share| weight * share).collect(), growths]);
        }
        Self { own, shared }
    }

    /// Adds `times` the straight link of `margins` to `sums`. Both hold one row after another.
    pub fn add(&self, times: f64, margins: &[f64], sums: &mut [f64]) {
        let outputs = self.own.len();
        for (output, slope) in self.own.iter().enumerate() {
            let mut at = output;
            while at < sums.len() {
                sums[at] += times * slope * margins[at];
                at += outputs;
            }
        }
        for [losses, growths] in &self.shared {
            for (margins, sums) in margins.chunks_exact(outputs).zip(sums.chunks_exact_mut(outputs))
            {
                let growth: f64 = growths.iter().zip(margins).map(|(a, b)| a * b).sum();
                for (sum, loss) in sums.iter_mut().zip(losses) {
                    *sum -= times * growth * loss;
                }
            }
        }
    }
}
