//! Decision curves (Vickers and Elkin, 2006). At a horizon, the risk of those who are treated is Kaplan and
//! Meier's. A net benefit is the mean of what each patient adds to it, which also gives its error.

use serde::Serialize;
use tsify::Tsify;

use super::scored::Scored;
use crate::audit::suppression::Suppression;
use crate::job::Progress;
use crate::stats::mean_and_error;
use crate::stats::proportion::{Estimate, FollowUp};

/// At one threshold. Treating no one has none.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
pub struct NetBenefit {
    pub threshold: f64,
    /// Of treating those whose risk reaches it. Null if none of them was followed to the horizon.
    pub model: Estimate,
    pub everyone: Estimate,
}

impl Scored {
    /// At each whole percentage. Empty unless the predictions are risks.
    pub(super) async fn net_benefits(
        &self,
        suppression: Suppression<'_>,
        progress: &Progress,
    ) -> Vec<NetBenefit> {
        let thresholds = self.shown_thresholds(suppression);
        let mut treated = self.by_time.clone();
        let Some(outcomes) = self.outcomes_from(0, &treated) else { return Vec::new() };
        let (risk, error) = mean_and_error(&outcomes);
        let mut curve = Vec::new();
        for &threshold in &thresholds {
            progress.reach(curve.len(), thresholds.len()).await;
            let everyone = Estimate::around(benefit(risk, threshold), error / (1.0 - threshold));
            let first = self.first_treated(threshold);
            treated.retain(|&patient| patient >= first);
            let model = match self.outcomes_from(first, &treated) {
                Some(outcomes) => mean_benefit(&outcomes, first, threshold),
                None => Estimate::around(f64::NAN, f64::NAN),
            };
            curve.push(NetBenefit { threshold, model, everyone });
        }
        curve
    }

    /// This model's less another's, on the same patients. `extra` is a threshold between whole percentages.
    pub async fn net_benefit_gaps(
        &self,
        other: &Self,
        extra: f64,
        suppression: Suppression<'_>,
        progress: &Progress,
    ) -> Vec<(f64, Estimate)> {
        let mut thresholds = self.shown_thresholds(suppression);
        let theirs = other.shown_thresholds(suppression);
        thresholds.retain(|threshold| theirs.contains(threshold));
        let is_new = extra > 0.0 && extra < 1.0 && !thresholds.contains(&extra);
        if is_new && !thresholds.is_empty() && suppression.shows_patients() {
            thresholds.insert(thresholds.partition_point(|&lower| lower < extra), extra);
        }
        let mut gaps = Vec::new();
        for (done, &threshold) in thresholds.iter().enumerate() {
            progress.reach(done, thresholds.len()).await;
            // The gap rests on those whom only one of the models would treat.
            let mut disputed = vec![false; self.size()];
            for side in [self, other] {
                for &place in &side.places[side.first_treated(threshold)..] {
                    disputed[place] ^= true;
                }
            }
            let disputed = disputed.into_iter().filter(|&is_disputed| is_disputed).count();
            if disputed == 0 || suppression.allows(disputed) {
                let pairs = self.benefits(threshold).into_iter().zip(other.benefits(threshold));
                let each: Vec<_> = pairs.map(|(own, theirs)| own - theirs).collect();
                gaps.push((threshold, mean_of(&each)));
            }
        }
        gaps
    }

    fn shown_thresholds(&self, suppression: Suppression) -> Vec<f64> {
        if !self.gives_risks() {
            return Vec::new();
        }
        let thresholds: Vec<_> = (1..100).map(|percent| f64::from(percent) / 100.0).collect();
        let cleared: Vec<_> = thresholds.iter().map(|&level| self.first_treated(level)).collect();
        // Under the lowest prediction the model treats everyone, which rests on the whole cohort.
        let lowest = cleared.partition_point(|&count| count == 0);
        let steps = self.steps(&cleared[lowest..], suppression);
        let places = (0..lowest).chain(steps.into_iter().map(|step| lowest + step));
        places.map(|place| thresholds[place]).collect()
    }

    fn first_treated(&self, threshold: f64) -> usize {
        self.predictions.partition_point(|&risk| risk < threshold)
    }

    /// Of the patients from `first` up. `by_time` need list no others.
    fn outcomes_from(&self, first: usize, by_time: &[usize]) -> Option<Vec<f64>> {
        match self.horizon {
            Some(time) => FollowUp { by_time, ..self.followed() }.pseudo_outcomes(time, first),
            None => Some(self.observed[first..].to_vec()),
        }
    }

    /// What each patient adds, in the order in which they were given.
    fn benefits(&self, threshold: f64) -> Vec<f64> {
        let first = self.first_treated(threshold);
        let Some(outcomes) = self.outcomes_from(first, &self.by_time) else {
            return vec![f64::NAN; self.size()];
        };
        let mut benefits = vec![0.0; self.size()];
        for (&place, outcome) in self.places[first..].iter().zip(outcomes) {
            benefits[place] = benefit(outcome, threshold);
        }
        benefits
    }
}

/// A true positive counts 1, and a false one costs the threshold's odds.
fn benefit(outcome: f64, threshold: f64) -> f64 {
    (outcome - threshold) / (1.0 - threshold)
}

/// Over those who are treated, who have these `outcomes`, and the `untreated`, who add nothing.
fn mean_benefit(outcomes: &[f64], untreated: usize, threshold: f64) -> Estimate {
    let count = (outcomes.len() + untreated) as f64;
    // Each gain is a benefit, times one less the threshold.
    let gains = || outcomes.iter().map(|outcome| outcome - threshold);
    let centre = gains().fold(0.0, |sum, gain| sum + gain) / count;
    let squares = gains().map(|gain| (gain - centre).powi(2)).sum::<f64>()
        + untreated as f64 * centre.powi(2);
    let error = (squares / (count - 1.0) / count).sqrt();
    Estimate::around(centre / (1.0 - threshold), error / (1.0 - threshold))
}

fn mean_of(values: &[f64]) -> Estimate {
    let (centre, error) = mean_and_error(values);
    Estimate::around(centre, error)
}
