//! Shares of patients, with 95% intervals.

use serde::Serialize;
use tsify::Tsify;

pub const Z: f64 = 1.959_963_984_540_054;

/// A figure and its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn around(value: f64, error: f64) -> Self {
        Self { value, low: value - Z * error, high: value + Z * error }
    }

    pub fn covers(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// Wilson's score interval.
pub fn wilson(hits: usize, count: usize) -> Estimate {
    let (n, value) = (count as f64, hits as f64 / count as f64);
    let (centre, half) =
        (value + Z * Z / (2.0 * n), Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt());
    let [low, high] =
        [centre - half, centre + half].map(|end| (end / (1.0 + Z * Z / n)).clamp(0.0, 1.0));
    Estimate { value, low, high }
}

/// Newcombe's interval for one share less another, from their Wilson intervals.
pub fn difference(a: Estimate, b: Estimate) -> Estimate {
    let value = a.value - b.value;
    Estimate {
        value,
        low: value - (a.value - a.low).hypot(b.high - b.value),
        high: value + (a.high - a.value).hypot(b.value - b.low),
    }
}

/// The Kaplan-Meier risk by `horizon`, with Greenwood's interval on the log-log scale. Each patient is a
/// time, and whether the outcome came then. `None` if follow-up ends before the horizon.
pub fn kaplan_meier(mut patients: Vec<(f64, bool)>, horizon: f64) -> Option<Estimate> {
    patients.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut at_risk, mut survival, mut variance) = (patients.len() as f64, 1.0, 0.0);
    for run in patients.chunk_by(|a, b| a.0 == b.0).take_while(|run| run[0].0 <= horizon) {
        let events = run.iter().filter(|(_, event)| *event).count() as f64;
        survival *= 1.0 - events / at_risk;
        variance += events / (at_risk * (at_risk - events));
        at_risk -= run.len() as f64;
    }
    if survival > 0.0 && patients.last()?.0 < horizon {
        return None;
    }
    if survival == 0.0 || survival == 1.0 {
        let known = patients.iter().filter(|(time, event)| *event || *time >= horizon).count();
        return Some(wilson(if survival == 0.0 { known } else { 0 }, known));
    }
    let widening = (Z * variance.sqrt() / -survival.ln()).exp();
    Some(Estimate {
        value: 1.0 - survival,
        low: 1.0 - survival.powf(1.0 / widening),
        high: 1.0 - survival.powf(widening),
    })
}
