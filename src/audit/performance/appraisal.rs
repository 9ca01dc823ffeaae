//! All that is told of one model on one cohort: its figures and its curves.

use serde::Serialize;
use tsify::Tsify;

use super::benefit::NetBenefit;
use super::curves::{RankingCurves, RiskBin};
use super::figures::{Figures, Wanted};
use super::horizon::AtHorizon;
use super::resampled::Resampled;
use super::scored::{ENOUGH_EVENTS, Scored};
use crate::audit::suppression::Suppression;
use crate::job::Progress;
use crate::stats::proportion::Estimate;
use crate::words::Text;

/// A curve that does not apply is empty.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Appraisal {
    /// Those whose outcome is known.
    pub patients: usize,
    /// How many had it, at any time. Null for an amount.
    pub events: Option<usize>,
    /// Under 30 patients, or ten of either outcome.
    pub too_small: bool,
    /// Set if a survival model was judged at a horizon.
    pub at_horizon: Option<AtHorizon>,
    /// Why it could not be, such as that the horizon is beyond the cohort's follow-up.
    pub horizon_problem: Option<Text>,
    #[tsify(type = "Record<string, Estimate>")]
    pub figures: Figures,
    /// False positive rate, and sensitivity.
    pub roc: Vec<[f64; 2]>,
    /// Sensitivity, and positive predictive value.
    pub precision_recall: Vec<[f64; 2]>,
    /// For each tenth of the patients: the mean prediction, and what was observed.
    pub calibration: Vec<(f64, Estimate)>,
    /// A predicted risk, and the observed risk there by a spline.
    pub smooth_calibration: Vec<(f64, Estimate)>,
    /// Where the predicted risks lie.
    pub histogram: Vec<RiskBin>,
    /// A threshold, the model's net benefit there, and that of treating everyone.
    pub decision_curve: Vec<[f64; 3]>,
    /// The same, with intervals.
    pub net_benefit: Vec<NetBenefit>,
    #[serde(skip)]
    pub gives_risks: bool,
    /// Some risks are exactly 0 or 1, so a slope depends on how they are bounded.
    #[serde(skip)]
    pub has_certainties: bool,
    #[serde(skip)]
    pub resampled: Resampled,
}

impl Scored {
    pub async fn appraise(
        &self,
        seed: u64,
        suppression: Suppression<'_>,
        progress: &Progress,
    ) -> Appraisal {
        let horizon_problem = self.horizon_problem(suppression);
        let is_judged = horizon_problem.is_none();
        let at_horizon = self.counts_at_horizon().filter(|_| is_judged);
        let is_sparse = |counts: AtHorizon| counts.events.min(counts.event_free) < ENOUGH_EVENTS;
        let wanted = if is_judged { Wanted::WithHorizon } else { Wanted::All };
        let resampled = self.resampled(seed, wanted, &progress.part(0, 2)).await;
        let certain = self.predictions.iter().filter(|&&risk| risk == 0.0 || risk == 1.0).count();
        let mut found = Appraisal {
            patients: self.size(),
            events: self.events(),
            too_small: !self.is_large_enough() || at_horizon.is_some_and(is_sparse),
            at_horizon,
            horizon_problem,
            figures: resampled.figures(),
            roc: Vec::new(),
            precision_recall: Vec::new(),
            calibration: Vec::new(),
            smooth_calibration: Vec::new(),
            histogram: Vec::new(),
            decision_curve: Vec::new(),
            net_benefit: Vec::new(),
            gives_risks: self.gives_risks(),
            has_certainties: self.gives_risks() && certain > 0 && suppression.allows(certain),
            resampled,
        };
        if is_judged {
            RankingCurves { roc: found.roc, precision_recall: found.precision_recall } =
                self.ranking_curves(suppression);
            found.calibration = self.calibration(suppression);
            found.smooth_calibration = self.smooth_calibration(suppression).unwrap_or_default();
            found.histogram = self.histogram(suppression);
            found.net_benefit = self.net_benefits(suppression, &progress.part(1, 2)).await;
            let values = |own: &NetBenefit| [own.threshold, own.model.value, own.everyone.value];
            found.decision_curve = found.net_benefit.iter().map(values).collect();
        }
        found
    }
}
