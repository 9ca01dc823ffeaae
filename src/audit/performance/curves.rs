//! The ROC, precision-recall, calibration and decision curves.

use super::scored::{Kind, Scored};
use crate::audit::suppression::Suppression;
use crate::stats::proportion::Estimate;
use crate::stats::spaced;

const CURVE_POINTS: usize = 200;

impl Scored {
    /// The ROC curve, and the precision-recall curve.
    pub(super) fn ranking_curves(&self, suppression: Suppression) -> [Vec<[f64; 2]>; 2] {
        if !matches!(self.kind, Kind::Risk | Kind::Rank) {
            return Default::default();
        }
        let ones = vec![1.0; self.size()];
        let counts = self.ranking.flagged(&self.observed, &ones);
        let counts: Vec<_> = counts.map(|sums| sums.map(|sum| sum as usize)).collect();
        let all = counts[counts.len() - 1];
        let steps = suppression.steps(&counts, all);
        let last = steps.last().filter(|_| steps.len() > CURVE_POINTS);
        let places = spaced(CURVE_POINTS, steps.len()).into_iter().map(|place| steps[place]);
        let flagged: Vec<_> = places
            .chain(last.copied())
            .map(|step| counts[step].map(|count| count as f64))
            .collect();
        let [without, with] = all.map(|count| count as f64);
        let roc = flagged.iter().map(|[others, hits]| [others / without, hits / with]);
        [
            [[0.0; 2]].into_iter().chain(roc).collect(),
            flagged.iter().map(|[others, hits]| [hits / with, hits / (hits + others)]).collect(),
        ]
    }

    pub(super) fn calibration(&self, suppression: Suppression) -> Vec<(f64, Estimate)> {
        let ends: Vec<_> = self.bands(10).into_iter().map(|band| band.end).collect();
        let kept = self.steps(&ends, suppression).into_iter().map(|place| ends[place]);
        let edges: Vec<_> = [0].into_iter().chain(kept).collect();
        let levels = edges.windows(2).filter_map(|ends| self.level(ends[0]..ends[1]));
        levels.map(|level| (level.predicted, level.observed)).collect()
    }

    /// Vickers and Elkin, 2006.
    pub(super) fn decision_curve(&self, suppression: Suppression) -> Vec<[f64; 3]> {
        if self.kind != Kind::Risk {
            return Vec::new();
        }
        let thresholds: Vec<_> = (1..100).map(|percent| f64::from(percent) / 100.0).collect();
        let below = |threshold: &f64| self.predictions.partition_point(|risk| risk < threshold);
        let cleared: Vec<_> = thresholds.iter().map(below).collect();
        let benefit = |first: usize, odds: f64| {
            self.observed[first..].iter().map(|event| event - (1.0 - event) * odds).sum::<f64>()
                / self.size() as f64
        };
        let at = |place: usize| {
            let threshold = thresholds[place];
            let odds = threshold / (1.0 - threshold);
            [threshold, benefit(cleared[place], odds), benefit(0, odds)]
        };
        self.steps(&cleared, suppression).into_iter().map(at).collect()
    }

    /// Which of `ends`, each a count of patients from the lowest prediction up, a curve may show.
    fn steps(&self, ends: &[usize], suppression: Suppression) -> Vec<usize> {
        let mut events = vec![0];
        for patient in 0..self.size() {
            events.push(events[patient] + usize::from(self.had_it(patient)));
        }
        let total = |&end: &usize| match self.kind {
            Kind::Amount => [end; 2],
            _ => [events[end], end - events[end]],
        };
        suppression.steps(&ends.iter().map(total).collect::<Vec<_>>(), total(&self.size()))
    }
}
