//! Shares of patients, with 95% intervals.

use serde::Serialize;
use tsify::Tsify;

use super::weight::Weight;

/// The standard errors either side of a figure that its 95% interval spans.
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
    let n = count as f64;
    let value = hits as f64 / n;
    let centre = value + Z * Z / (2.0 * n);
    let half = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt();
    let [low, high] =
        [centre - half, centre + half].map(|end| (end / (1.0 + Z * Z / n)).clamp(0.0, 1.0));
    // Rounding must not leave a share of 0 or 1 outside its own interval.
    Estimate {
        value,
        low: if value == 0.0 { 0.0 } else { low },
        high: if value == 1.0 { 1.0 } else { high },
    }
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

/// How long some patients were followed, and what became of them.
#[derive(Clone, Copy)]
pub struct FollowUp<'a> {
    pub times: &'a [f64],
    /// 1 if the outcome came at that time, or 0 if follow-up ended without it.
    pub events: &'a [f64],
    /// The patients, from the latest time to the earliest.
    pub by_time: &'a [usize],
}

/// Kaplan and Meier's estimate at one time.
pub struct Survival<W> {
    /// NaN if follow-up ends before that time.
    pub share: W,
    /// Greenwood's variance of its logarithm.
    variance: W,
}

impl FollowUp<'_> {
    /// Each patient counts `weights` times.
    pub fn survival<W: Weight>(self, horizon: f64, weights: &[W]) -> Survival<W> {
        let mut share = W::from(1.0);
        let mut variance = W::zero();
        let mut at_risk = W::total(weights);
        for run in self.runs().take_while(|run| self.times[run[0]] <= horizon) {
            let [mut events, mut leaving] = [W::zero(); 2];
            for &patient in run {
                events += weights[patient] * self.events[patient];
                leaving += weights[patient];
            }
            // With weights of zero, no one may be left.
            share = share * (W::from(1.0) - events / at_risk.at_least(1.0));
            variance += events / (at_risk * (at_risk - events));
            at_risk -= leaving;
        }
        if self.by_time.first().is_none_or(|&latest| self.times[latest] < horizon) {
            share = share.each(|share| if share > 0.0 { f64::NAN } else { share });
        }
        Survival { share, variance }
    }
}

/// The Kaplan-Meier risk by `horizon`, with Greenwood's interval on the log-log scale. Each patient
/// is a time, and whether the outcome came then. `None` if follow-up ends before the horizon.
pub fn kaplan_meier(patients: Vec<(f64, bool)>, horizon: f64) -> Option<Estimate> {
    let times: Vec<_> = patients.iter().map(|&(time, _)| time).collect();
    let events: Vec<_> = patients.iter().map(|&(_, event)| f64::from(event)).collect();
    let mut by_time = super::order(&times);
    by_time.reverse();
    let follow_up = FollowUp { times: &times, events: &events, by_time: &by_time };
    let Survival { share, variance } = follow_up.survival(horizon, &vec![1.0; times.len()]);
    if share.is_nan() {
        return None;
    }
    if share == 0.0 || share == 1.0 {
        let known = patients.iter().filter(|(time, event)| *event || *time >= horizon).count();
        return Some(wilson(if share == 0.0 { known } else { 0 }, known));
    }
    let widening = (Z * variance.sqrt() / -share.ln()).exp();
    Some(Estimate {
        value: 1.0 - share,
        low: 1.0 - share.powf(1.0 / widening),
        high: 1.0 - share.powf(widening),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One of four has the outcome at 1, one leaves at 2, and one of the last two has it at 3.
    const FOUR: FollowUp<'static> = FollowUp {
        times: &[1.0, 2.0, 3.0, 4.0],
        events: &[1.0, 0.0, 1.0, 0.0],
        by_time: &[3, 2, 1, 0],
    };

    #[test]
    fn survival_is_the_product_over_those_at_risk() {
        let by = |horizon| FOUR.survival(horizon, &[1.0_f64; 4]).share;
        assert_eq!([0.5, 2.0, 4.0].map(by), [1.0, 0.75, 0.375]);
        assert!(by(5.0).is_nan());
    }

    #[test]
    fn a_weight_counts_as_copies_of_the_patient() {
        let weighted = FOUR.survival(3.0, &[2.0, 0.0, 1.0, 1.0]);
        let copies = vec![(1.0, true), (1.0, true), (3.0, true), (4.0, false)];
        assert_eq!(kaplan_meier(copies, 3.0).unwrap().value, 1.0 - weighted.share);
    }
}
