//! Round numbers to mark along an axis, which is often not linear in what it shows.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::calendar;
use crate::words::{Number, Text};

/// About how many ticks each evenly spaced set has.
const TICK_COUNTS: [f64; 5] = [7.0, 5.0, 3.5, 2.5, 1.5];
/// Three tenths are a little over 0.3, and still a tick of an axis that ends there.
const SLACK: f64 = 1e-9;
const TICK_DIGITS: usize = 8;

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
    /// Position x shows the date that is x days after 1 January 1970.
    Dates,
}

#[derive(Debug, Clone, Copy)]
pub struct Tick {
    pub position: f64,
    pub label: TickLabel,
}

#[derive(Debug, Clone, Copy)]
pub enum TickLabel {
    Number(Number),
    Date(NaiveDate),
}

impl From<TickLabel> for Text {
    fn from(label: TickLabel) -> Self {
        match label {
            TickLabel::Number(number) => number.into(),
            TickLabel::Date(date) => date.into(),
        }
    }
}

impl Axis {
    /// The ticks between `low` and `high`, in sets from the finest to the coarsest.
    /// The layout takes the first set whose labels fit.
    pub fn tick_sets(self, low: f64, high: f64) -> Vec<Vec<Tick>> {
        let mut candidates = match self {
            Self::Dates => return calendar::tick_sets(low, high),
            Self::Odds { slope } | Self::Logit { slope } if slope * (high - low) > 2.0 => {
                percentages()
            }
            Self::Log { .. } if high - low > 1.5 => decades(),
            _ => Vec::new(),
        };
        candidates
            .extend(TICK_COUNTS.map(|count| evenly(self.shown(low), self.shown(high), count)));

        let ticks_within = |mut values: Vec<f64>| -> Vec<Tick> {
            let slack = SLACK * (high - low);
            values.retain(|&shown| (low - slack..=high + slack).contains(&self.position(shown)));
            let mut labels: Vec<_> = values.iter().map(|&shown| self.label(shown)).collect();
            // 0.0, 0.5 and 1.0, as a journal writes them.
            if self == Self::Linear && labels.iter().all(|label| label.exponent.is_none()) {
                let places = labels.iter().map(|label| label.places).max().unwrap_or(0);
                labels.iter_mut().for_each(|label| label.places = places);
            }
            let tick = |(shown, label)| Tick {
                position: self.position(shown),
                label: TickLabel::Number(label),
            };
            values.into_iter().zip(labels).map(tick).collect()
        };
        let sets = candidates.into_iter().map(ticks_within).filter(|set| !set.is_empty());
        let (mut sets, lone_ticks): (Vec<_>, Vec<_>) = sets.partition(|set| set.len() > 1);
        sets.extend(lone_ticks);
        sets
    }

    fn label(self, shown: f64) -> Number {
        match self {
            Self::Odds { .. } | Self::Percent => Number::rounded(shown, TICK_DIGITS).percent(),
            Self::Logit { .. } => Number::rounded(shown / 100.0, TICK_DIGITS),
            Self::Linear | Self::Log { .. } | Self::Dates => Number::rounded(shown, TICK_DIGITS),
        }
    }

    fn shown(self, position: f64) -> f64 {
        match self {
            Self::Linear | Self::Dates => position,
            Self::Percent => 100.0 * position,
            Self::Log { origin, slope } => (slope * (position - origin)).exp(),
            Self::Odds { slope } | Self::Logit { slope } => {
                100.0 / (1.0 + (-slope * position).exp())
            }
        }
    }

    fn position(self, shown: f64) -> f64 {
        match self {
            Self::Linear | Self::Dates => shown,
            Self::Percent => shown / 100.0,
            Self::Log { origin, slope } => shown.ln() / slope + origin,
            Self::Odds { slope } | Self::Logit { slope } => (shown / (100.0 - shown)).ln() / slope,
        }
    }
}

/// Sets that are spread about evenly in log-odds.
fn percentages() -> Vec<Vec<f64>> {
    let lower_halves: [&[f64]; 4] = [
        &[0.01, 0.1, 1.0, 2.0, 5.0, 10.0, 25.0],
        &[0.01, 0.1, 1.0, 5.0, 20.0],
        &[0.01, 0.1, 1.0, 10.0],
        &[0.01, 1.0],
    ];
    let mirrored = |lower: &[f64]| {
        let upper = lower.iter().rev().map(|percent| 100.0 - percent);
        lower.iter().copied().chain([50.0]).chain(upper).collect()
    };
    lower_halves.map(mirrored).into()
}

/// Sets that are spread about evenly in logarithms.
fn decades() -> Vec<Vec<f64>> {
    let set = |stride, multiples: &[f64]| {
        let powers = (-12..=12).step_by(stride).map(|exponent| 10f64.powi(exponent));
        powers.flat_map(|power| multiples.iter().map(move |multiple| multiple * power)).collect()
    };
    vec![set(1, &[1.0, 2.0, 5.0]), set(1, &[1.0, 3.0]), set(1, &[1.0]), set(3, &[1.0])]
}

/// About `count` multiples of 1, 2 or 5 times a power of ten.
fn evenly(from: f64, to: f64, count: f64) -> Vec<f64> {
    let rough = (to - from) / count;
    let power = 10f64.powf(rough.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|multiple| multiple * power);
    let step = steps.into_iter().find(|&step| step >= rough).unwrap_or(10.0 * power);
    let first = (from / step).ceil();
    (0..12)
        .map(|i| (first + f64::from(i)) * step)
        .take_while(|&value| value <= to + SLACK * step)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_stands_at_its_log_odds() {
        let ticks = Axis::Odds { slope: 2.0 }.tick_sets(-1.2, 0.6).remove(0);
        let labels: Vec<_> = ticks.iter().map(|tick| Text::from(tick.label).to_string()).collect();
        assert_eq!(labels, ["10%", "25%", "50%", "75%"]);
        assert!((ticks[3].position - 3f64.ln() / 2.0).abs() < 1e-12);
    }
}
