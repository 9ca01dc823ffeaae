//! Round numbers to mark along an axis, which is often not linear in what it shows.

use serde::{Deserialize, Serialize};

use crate::narrate::decimal;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Axis {
    Linear,
    /// Position x shows `100 * x` percent.
    Percent,
    /// Position x shows `exp(slope * (x - origin))`.
    Log {
        origin: f64,
        slope: f64,
    },
    /// Position x shows the percentage whose log-odds are `slope * x`.
    Odds {
        slope: f64,
    },
    /// The same, from 0 to 1, for a score that is no percentage of anything.
    Logit {
        slope: f64,
    },
}

impl Axis {
    /// Positions and labels between `low` and `high`, in sets from the finest to the coarsest.
    /// The layout takes the first set whose labels fit.
    pub fn tick_sets(self, low: f64, high: f64) -> Vec<Vec<(f64, String)>> {
        let (from, to) = (self.shown(low), self.shown(high));
        let mut sets: Vec<Vec<f64>> =
            [7.0, 5.0, 3.5, 2.5, 1.5].map(|count| evenly(from, to, count)).into();
        let uneven: Vec<Vec<f64>> = match self {
            Self::Odds { slope } | Self::Logit { slope } if slope * (high - low) > 2.0 => {
                let mirrored = |half: &[f64]| {
                    half.iter()
                        .copied()
                        .chain([50.0])
                        .chain(half.iter().rev().map(|p| 100.0 - p))
                        .collect()
                };
                let halves: [&[f64]; 4] = [
                    &[0.01, 0.1, 1.0, 2.0, 5.0, 10.0, 25.0],
                    &[0.01, 0.1, 1.0, 5.0, 20.0],
                    &[0.01, 0.1, 1.0, 10.0],
                    &[0.01, 1.0],
                ];
                halves.map(mirrored).into()
            }
            Self::Log { .. } if high - low > 1.5 => {
                let decades = |stride, steps: &[f64]| {
                    (-12..=12)
                        .step_by(stride)
                        .flat_map(|power| steps.iter().map(move |s| s * 10f64.powi(power)))
                        .collect()
                };
                vec![
                    decades(1, &[1.0, 2.0, 5.0]),
                    decades(1, &[1.0, 3.0]),
                    decades(1, &[1.0]),
                    decades(3, &[1.0]),
                ]
            }
            _ => Vec::new(),
        };
        sets.splice(0..0, uneven);
        let suffix = if matches!(self, Self::Odds { .. } | Self::Percent) { "%" } else { "" };
        let whole = if matches!(self, Self::Logit { .. }) { 100.0 } else { 1.0 };
        let tick = |value: f64| (self.position(value), decimal(value / whole, 8) + suffix);
        let within = |set: Vec<f64>| {
            set.into_iter().map(tick).filter(|(x, _)| (low..=high).contains(x)).collect::<Vec<_>>()
        };
        let mut sets: Vec<_> = sets.into_iter().map(within).filter(|set| !set.is_empty()).collect();
        sets.sort_by_key(|set| set.len() < 2);
        sets
    }

    fn shown(self, position: f64) -> f64 {
        match self {
            Self::Linear => position,
            Self::Percent => 100.0 * position,
            Self::Log { origin, slope } => (slope * (position - origin)).exp(),
            Self::Odds { slope } | Self::Logit { slope } => {
                100.0 / (1.0 + (-slope * position).exp())
            }
        }
    }

    fn position(self, shown: f64) -> f64 {
        match self {
            Self::Linear => shown,
            Self::Percent => shown / 100.0,
            Self::Log { origin, slope } => shown.ln() / slope + origin,
            Self::Odds { slope } | Self::Logit { slope } => (shown / (100.0 - shown)).ln() / slope,
        }
    }
}

/// About `count` multiples of 1, 2 or 5 times a power of ten.
fn evenly(from: f64, to: f64, count: f64) -> Vec<f64> {
    let rough = (to - from) / count;
    let power = 10f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|m| m * power)
        .find(|&step| step >= rough)
        .unwrap_or(10.0 * power);
    let first = (from / step).ceil();
    (0..12).map(|i| (first + f64::from(i)) * step).take_while(|&value| value <= to).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_stands_at_its_log_odds() {
        let ticks = Axis::Odds { slope: 2.0 }.tick_sets(-1.2, 0.6).remove(0);
        let labels: Vec<_> = ticks.iter().map(|(_, label)| label.as_str()).collect();
        assert_eq!(labels, ["10%", "25%", "50%", "75%"]);
        assert!((ticks[3].0 - 3f64.ln() / 2.0).abs() < 1e-12);
    }
}
