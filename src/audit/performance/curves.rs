//! The ROC, precision-recall and calibration curves. At a horizon, patients have their censoring weights.

use serde::Serialize;
use tsify::Tsify;

use super::kind::Kind;
use super::scored::{Scored, log_odds};
use crate::audit::suppression::Suppression;
use crate::stats::logistic_spline::LogisticSpline;
use crate::stats::proportion::Estimate;
use crate::stats::{quantile, rounded_to, spaced};

/// The most steps of a curve. The cohort's holder has more than a printed figure can show.
const CURVE_POINTS: usize = 2000;
const PUBLIC_CURVE_POINTS: usize = 200;
const CALIBRATION_BANDS: usize = 10;
const SMOOTH_POINTS: u32 = 60;
/// The quantiles at which a spline has its knots: three, or four with enough of each outcome.
const KNOTS: [&[f64]; 2] = [&[0.1, 0.5, 0.9], &[0.05, 0.35, 0.65, 0.95]];
const ENOUGH_FOR_FOUR_KNOTS: usize = 100;
/// One patient in so many, at each end, does not stretch a curve or a histogram.
const OUTLYING: usize = 200;
/// How many bins a histogram may have from 0 to 1. It takes the fewest that spread its patients over 30.
const BIN_COUNTS: [f64; 7] = [50.0, 100.0, 200.0, 500.0, 1000.0, 2000.0, 5000.0];

/// The patients whose predicted risk is at least `from`, and under `to`.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
pub struct RiskBin {
    pub from: f64,
    pub to: f64,
    pub patients: usize,
}

/// Both are empty unless the outcome is binary, or is judged at a horizon.
#[derive(Default)]
pub struct RankingCurves {
    /// The false positive rate, and the sensitivity.
    pub roc: Vec<[f64; 2]>,
    /// The sensitivity, and the positive predictive value.
    pub precision_recall: Vec<[f64; 2]>,
}

impl Scored {
    pub fn ranking_curves(&self, suppression: Suppression) -> RankingCurves {
        if !self.has_cases() {
            return RankingCurves::default();
        }
        // As the threshold falls: those who are flagged without the outcome, and with it.
        let weights = self.known_weights(&self.unit_weights());
        let flagged: Vec<_> = self.ranking.flagged(self.cases(), &weights).collect();
        let known: Vec<_> = weights.iter().map(|&weight| f64::from(weight > 0.0)).collect();
        let counts = self.ranking.flagged(self.cases(), &known);
        let counts: Vec<_> = counts.map(|sums| sums.map(|sum| sum as usize)).collect();
        let mut steps = suppression.steps(&counts, counts[counts.len() - 1]);
        // A censored patient makes no step.
        steps.retain(|&step| counts[step] != [0; 2]);
        steps.dedup_by_key(|step| counts[*step]);
        let most = if suppression.shows_patients() { CURVE_POINTS } else { PUBLIC_CURVE_POINTS };
        let mut drawn = spaced(most, steps.len());
        if steps.len() > most {
            drawn.push(steps.len() - 1);
        }

        let [negatives, positives] = flagged[flagged.len() - 1];
        let mut curves = RankingCurves { roc: vec![[0.0, 0.0]], precision_recall: Vec::new() };
        for place in drawn {
            let [false_positives, true_positives] = flagged[steps[place]];
            let sensitivity = true_positives / positives;
            let precision = true_positives / (true_positives + false_positives);
            curves.roc.push([false_positives / negatives, sensitivity]);
            curves.precision_recall.push([sensitivity, precision]);
        }
        curves
    }

    /// For each band of patients: the mean prediction, and what was observed.
    pub fn calibration(&self, suppression: Suppression) -> Vec<(f64, Estimate)> {
        let ends: Vec<_> = self.bands(CALIBRATION_BANDS).into_iter().map(|band| band.end).collect();
        let kept = self.steps(&ends, suppression).into_iter().map(|place| ends[place]);
        let edges: Vec<_> = [0].into_iter().chain(kept).collect();
        let levels = edges.windows(2).filter_map(|ends| self.level(ends[0]..ends[1]));
        levels.map(|level| (level.predicted, level.observed)).collect()
    }

    /// The outcomes' logistic regression on a spline of the predicted log-odds. `None` unless those are
    /// many, and varied enough to bend.
    pub(super) fn smooth_calibration(
        &self,
        suppression: Suppression,
    ) -> Option<Vec<(f64, Estimate)>> {
        if !self.gives_risks() || !self.is_large_enough() {
            return None;
        }
        let mut sorted = self.log_odds.clone();
        let shares = KNOTS[usize::from(self.rarer_outcome() >= ENOUGH_FOR_FOUR_KNOTS)];
        let mut knots: Vec<_> = shares.iter().map(|&share| quantile(&mut sorted, share)).collect();
        knots.dedup();
        // Its ends are rounded, so that they are no patient's own risk.
        let outlying = (self.size() / OUTLYING).max(suppression.fewest);
        let [from, to] = [outlying, self.size() - 1 - outlying]
            .map(|patient| 1.0 / (1.0 + (-rounded_to(self.log_odds[patient], -1)).exp()));
        if knots.len() < 3 || from >= to {
            return None;
        }
        let weights = self.known_weights(&self.unit_weights());
        let is_weighted = self.horizon.is_some();
        let spline =
            LogisticSpline::fit(knots, &self.log_odds, self.cases(), &weights, is_weighted)?;
        let risks = (0..=SMOOTH_POINTS)
            .map(|step| from + (to - from) * f64::from(step) / f64::from(SMOOTH_POINTS));
        Some(risks.map(|risk| (risk, spline.at(log_odds(risk)))).collect())
    }

    /// Without the empty bins, and those of too few patients.
    pub(super) fn histogram(&self, suppression: Suppression) -> Vec<RiskBin> {
        if !self.gives_risks() {
            return Vec::new();
        }
        let highest = self.predictions[self.size() - 1 - self.size() / OUTLYING];
        let count = BIN_COUNTS.into_iter().find(|count| highest * count >= 30.0).unwrap_or(1e4);
        let bin = |risk: f64| (risk * count).floor().min(count - 1.0);
        let runs = self.predictions.chunk_by(|&a, &b| bin(a) == bin(b));
        let counted = |run: &[f64]| {
            let bin = bin(run[0]);
            RiskBin { from: bin / count, to: (bin + 1.0) / count, patients: run.len() }
        };
        runs.filter(|run| suppression.allows(run.len())).map(counted).collect()
    }

    /// Which of `ends`, each a count of patients from the lowest prediction up, a curve may show.
    pub(super) fn steps(&self, ends: &[usize], suppression: Suppression) -> Vec<usize> {
        let mut events = vec![0];
        for patient in 0..self.size() {
            events.push(events[patient] + usize::from(self.had_event(patient)));
        }
        let total = |&end: &usize| match self.kind {
            Kind::Amount => [end; 2],
            _ => [events[end], end - events[end]],
        };
        suppression.steps(&ends.iter().map(total).collect::<Vec<_>>(), total(&self.size()))
    }
}
