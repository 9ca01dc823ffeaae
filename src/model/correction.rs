//! A straight line on the log-odds or the log hazard of a risk, after any link that gives one.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Link;
use crate::schema::{Recalibration, RiskScale};

/// A risk that may be exactly 0 or 1 is kept this far from both, so that its log-odds are finite.
pub const LEAST_RISK: f64 = 1e-6;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Correction {
    pub scale: RiskScale,
    pub intercept: f64,
    pub slope: f64,
}

/// Each is the link of its name, with that link's one number.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RiskLink {
    Identity,
    Logistic(f64),
    Probit,
    Cauchit,
    Exp,
    Survival(f64),
    LogLog(f64),
    CumulativeHazard,
}

impl From<&Recalibration> for Correction {
    fn from(&Recalibration { scale, intercept, slope, .. }: &Recalibration) -> Self {
        Self { scale, intercept, slope }
    }
}

impl Correction {
    /// The corrected risk, from the model's own on this scale.
    pub fn risk(self, own: f64) -> f64 {
        let link = match self.scale {
            RiskScale::LogOdds => Link::LOGISTIC,
            RiskScale::LogHazard => Link::Survival { hazard: 1.0 },
        };
        link.of(self.intercept + self.slope * own)
    }

    /// `link`, and then this. `None` unless `link` is one that gives risks.
    pub(super) fn after(self, link: Link) -> Option<Link> {
        Some(match link {
            Link::Survival { hazard }
                if (self.scale, self.slope) == (RiskScale::LogHazard, 1.0) =>
            {
                Link::Survival { hazard: hazard * self.intercept.exp() }
            }
            _ => Link::Recalibrated { of: RiskLink::of(link)?, by: self },
        })
    }
}

impl RiskLink {
    pub fn of(link: Link) -> Option<Self> {
        Some(match link {
            Link::Identity => Self::Identity,
            Link::Logistic { slope } => Self::Logistic(slope),
            Link::Probit => Self::Probit,
            Link::Cauchit => Self::Cauchit,
            Link::Exp => Self::Exp,
            Link::Survival { hazard } => Self::Survival(hazard),
            Link::LogLog { hazard } => Self::LogLog(hazard),
            Link::CumulativeHazard => Self::CumulativeHazard,
            _ => return None,
        })
    }

    /// The risk at `margin`, on `scale`. No digits are lost to a risk that is near 1.
    pub fn on(self, scale: RiskScale, margin: f64) -> f64 {
        let log = |link: Link, margin: f64| link.of(margin).clamp(f64::MIN_POSITIVE, 1.0).ln();
        let of_rest = |log: f64| (-log.exp_m1()).ln();
        let bounded = |risk: f64| {
            let least = if scale == RiskScale::LogOdds { LEAST_RISK } else { 0.0 };
            let risk = risk.clamp(least, 1.0 - least);
            [risk.ln(), (-risk).ln_1p()]
        };
        // The logarithms of the risk, and of 1 less the risk.
        let [with, without] = match self {
            Self::Identity => bounded(margin),
            Self::Exp => bounded(margin.exp()),
            Self::CumulativeHazard => bounded(Link::CumulativeHazard.of(margin)),
            Self::Logistic(slope) => [-slope, slope].map(|by| -Link::Softplus.of(by * margin)),
            Self::Probit => [margin, -margin].map(|margin| log(Link::Probit, margin)),
            Self::Cauchit => [margin, -margin].map(|margin| log(Link::Cauchit, margin)),
            Self::Survival(hazard) => {
                let without = -hazard * margin.exp();
                [of_rest(without), without]
            }
            Self::LogLog(hazard) => {
                let with = -hazard * (-margin).exp();
                [with, of_rest(with)]
            }
        };
        match scale {
            RiskScale::LogOdds => with - without,
            RiskScale::LogHazard => (-without).ln(),
        }
    }
}
