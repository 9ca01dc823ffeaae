//! The gaps between two models' figures, on the same patients.

use super::figures::FigureName;
use super::resampled::{Gap, Pairing, Resampled};
use super::scored::Scored;
use crate::stats::mean_and_error;
use crate::stats::proportion::Estimate;
use crate::stats::significance::p_value;

/// The first's figures less the second's. Each was resampled under the same seed.
pub fn paired_gaps([own, other]: [(&Scored, &Resampled); 2]) -> Vec<Gap> {
    let mut gaps = own.1.less(other.1, Pairing::Paired);
    let is_binary = own.0.kind.is_binary();
    if let Some(gap) = gaps.iter_mut().find(|gap| is_binary && gap.figure == FigureName::Auroc) {
        let value = gap.difference.value;
        let error = delong_error(own.0, other.0);
        gap.difference = Estimate::around(value, error);
        gap.p = p_value(value, error);
    }
    gaps
}

/// Of the gap between two AUROCs (DeLong, DeLong and Clarke-Pearson, 1988).
fn delong_error(own: &Scored, other: &Scored) -> f64 {
    let [ours, theirs] = [own, other].map(Scored::placements);
    let mut by_outcome = [Vec::new(), Vec::new()];
    for (&place, &outcome) in own.places.iter().zip(&own.observed) {
        by_outcome[outcome as usize].push(ours[place] - theirs[place]);
    }
    let [without, with] = by_outcome.map(|gaps| mean_and_error(&gaps).1);
    without.hypot(with)
}

impl Scored {
    /// For each patient as given: the share of those with the other outcome who are on the right side of them.
    fn placements(&self) -> Vec<f64> {
        let events: f64 = self.observed.iter().sum();
        let others = self.size() as f64 - events;
        let mut placements = vec![0.0; self.size()];
        let mut events_above = events;
        let mut others_below = 0.0;
        for run in &self.ranking.ties {
            let tied_events: f64 = self.observed[run.clone()].iter().sum();
            let tied_others = run.len() as f64 - tied_events;
            events_above -= tied_events;
            for patient in run.clone() {
                placements[self.places[patient]] = if self.observed[patient] == 1.0 {
                    (others_below + tied_others / 2.0) / others
                } else {
                    (events_above + tied_events / 2.0) / events
                };
            }
            others_below += tied_others;
        }
        placements
    }
}
