//! From a model's margins to what its library predicts.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::correction::{Correction, RiskLink};
use super::function::Function;
use crate::stats::exponential;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "name", rename_all = "camelCase")]
pub enum Link {
    Identity,
    /// `1 / (1 + exp(-slope * margin))`, for each output on its own.
    Logistic {
        slope: f64,
    },
    /// Each `exp(slope * margin)` as a share of their sum.
    Softmax {
        slope: f64,
    },
    /// Each output's logistic as a share of their sum.
    SharedLogistic,
    Exp,
    /// `exp(margin) - 1`, for a model fitted to `ln(1 + target)`.
    Expm1,
    /// `1 - exp(-hazard * exp(margin))`: the risk by a survival model's horizon, at which the
    /// baseline's cumulative hazard is `hazard`.
    Survival {
        hazard: f64,
    },
    /// `1 - exp(-margin)`: the risk, from a cumulative hazard.
    CumulativeHazard,
    /// The standard normal distribution function.
    Probit,
    /// Cauchy's distribution function.
    Cauchit,
    /// The margin to this power. For a negative one the margin changes sign first, so that the
    /// prediction still rises with it.
    Power {
        exponent: f64,
    },
    /// `exp(-hazard * exp(-margin))`: the other class of a `Survival`.
    LogLog {
        hazard: f64,
    },
    /// `ln(1 + exp(margin))`.
    Softplus,
    /// `margin * |margin|`, for a model fitted to square roots.
    SignedSquare,
    /// 1 if the margin is positive, else 0.
    Step,
    /// 1 unless the margin is negative: the other class of a `Step`.
    StepAtZero,
    /// The margins in ascending order, so that quantiles never cross.
    Sorted,
    /// The risk that the link `of` gives, corrected `by` a card's recalibration.
    Recalibrated {
        of: RiskLink,
        by: Correction,
    },
}

impl Link {
    pub const LOGISTIC: Self = Self::Logistic { slope: 1.0 };
    pub const SOFTMAX: Self = Self::Softmax { slope: 1.0 };

    /// Turns one row's margins into its predictions.
    pub fn apply(self, row: &mut [f64]) {
        match self {
            Self::Identity => {}
            Self::Logistic { slope } => map(row, |m| 1.0 / (1.0 + (-slope * m).exp())),
            Self::Exp => map(row, f64::exp),
            Self::Expm1 => map(row, f64::exp_m1),
            Self::Survival { hazard } => map(row, |m| -(-hazard * m.exp()).exp_m1()),
            Self::CumulativeHazard => map(row, |m| -(-m).exp_m1()),
            Self::Probit => map(row, |m| Function::NormalCdf.of(m)),
            Self::Cauchit => map(row, |m| 0.5 + m.atan() / std::f64::consts::PI),
            Self::Power { exponent } => map(row, |m| (m * exponent.signum()).powf(exponent)),
            Self::LogLog { hazard } => map(row, |m| (-hazard * (-m).exp()).exp()),
            Self::Softplus => map(row, |m| m.max(0.0) + (-m.abs()).exp().ln_1p()),
            Self::SignedSquare => map(row, |m| m * m.abs()),
            Self::Step => map(row, |m| f64::from(m > 0.0)),
            Self::StepAtZero => map(row, |m| f64::from(m >= 0.0)),
            Self::Sorted => row.sort_by(f64::total_cmp),
            Self::Recalibrated { of, by } => map(row, |m| by.risk(of.on(by.scale, m))),
            Self::SharedLogistic => Self::LOGISTIC.apply(row),
            Self::Softmax { slope } => {
                let highest = row.iter().copied().fold(f64::NEG_INFINITY, f64::max);
                map(row, |m| slope * (m - highest));
                exponential::exp(row);
            }
        }
        if self.is_shared() {
            let total: f64 = row.iter().sum();
            map(row, |share| share / total);
        }
    }

    /// The same, for one row of `outputs` margins after another.
    pub fn apply_to_rows(self, margins: &mut [f64], outputs: usize) {
        if self.is_shared() || self == Self::Sorted {
            margins.chunks_mut(outputs).for_each(|row| self.apply(row));
        } else {
            self.apply(margins);
        }
    }

    /// Whether the predictions are shares of a total, so that each depends on every margin.
    pub fn is_shared(self) -> bool {
        matches!(self, Self::Softmax { .. } | Self::SharedLogistic)
    }

    /// Whether the mean of the predictions is the prediction for the mean margin.
    pub fn is_linear(self) -> bool {
        self == Self::Identity
    }

    /// The prediction for a lone margin. Meaningless for a shared link.
    pub fn of(self, margin: f64) -> f64 {
        let mut row = [margin];
        self.apply(&mut row);
        row[0]
    }

    /// Which of a row's `margins` became prediction `output`.
    pub fn margin_behind(self, margins: &[f64], output: usize) -> usize {
        let mut order: Vec<_> = (0..margins.len()).collect();
        if self == Self::Sorted {
            order.sort_by(|&a, &b| margins[a].total_cmp(&margins[b]));
        }
        order[output]
    }
}

fn map(row: &mut [f64], function: impl Fn(f64) -> f64) {
    for value in row {
        *value = function(*value);
    }
}
