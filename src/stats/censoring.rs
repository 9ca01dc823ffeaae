//! What stands in for an outcome by a horizon, when some follow-up ends before it.
//!
//! At a tied time the events come first, as in Kaplan and Meier's estimate. So an event at the horizon
//! counts, and a patient who is censored at the horizon is known to have been free of it.

use super::proportion::FollowUp;
use super::weight::Weight;

impl<'a> FollowUp<'a> {
    /// The patients whose follow-up ended together, from the earliest time to the latest.
    pub(super) fn runs(self) -> impl DoubleEndedIterator<Item = &'a [usize]> {
        self.by_time.chunk_by(move |&a, &b| self.times[a] == self.times[b]).rev()
    }

    /// Each weight over the chance of still being followed just before the event or the horizon, by
    /// Kaplan and Meier's estimate of censoring. It is 0 for a patient who was censored earlier.
    pub fn censoring_weights<W: Weight>(self, horizon: f64, weights: &[W]) -> Vec<W> {
        let mut found = vec![W::zero(); weights.len()];
        let mut at_risk = W::total(weights);
        let mut followed = W::from(1.0);
        for run in self.runs() {
            let is_early = self.times[run[0]] < horizon;
            let mut censored = None;
            for &patient in run {
                if is_early && self.events[patient] == 0.0 {
                    *censored.get_or_insert(W::zero()) += weights[patient];
                } else {
                    found[patient] = weights[patient] / followed;
                    at_risk -= weights[patient];
                }
            }
            if let Some(censored) = censored {
                let kept = W::from(1.0) - censored / at_risk.above_zero();
                // Once no one is followed, every later weight is 0.
                followed = (followed * kept).above_zero();
                at_risk -= censored;
            }
        }
        found
    }

    /// Pseudo-observations by the infinitesimal jackknife, for the patients from `first` on. Their mean is
    /// those patients' Kaplan-Meier risk, and with no censoring they are the outcomes themselves.
    /// `None` if their follow-up ends before the horizon.
    pub fn pseudo_outcomes(self, horizon: f64, first: usize) -> Option<Vec<f64>> {
        let size = self.times.len() - first;
        // Each patient's influence on the logarithm of survival.
        let mut influences = vec![0.0; size];
        let mut at_risk = size as f64;
        let mut survival = 1.0;
        let mut greenwood = 0.0;
        let mut reaches_horizon = size == 0;
        for run in self.runs() {
            let time = self.times[run[0]];
            let members = run.iter().filter(|&&patient| patient >= first);
            let event = |patient: usize| if time <= horizon { self.events[patient] } else { 0.0 };
            let events: f64 = members.clone().map(|&patient| event(patient)).sum();
            let spared = at_risk - events;
            if events > 0.0 {
                if spared == 0.0 {
                    return Some(vec![1.0; size]);
                }
                survival *= spared / at_risk;
                greenwood += events / (at_risk * spared);
            }
            for &patient in members {
                influences[patient - first] = greenwood - event(patient) / spared;
                reaches_horizon |= time >= horizon;
                at_risk -= 1.0;
            }
        }
        let outcome = |influence: f64| 1.0 - survival * (1.0 + size as f64 * influence);
        reaches_horizon.then(|| influences.into_iter().map(outcome).collect())
    }
}
