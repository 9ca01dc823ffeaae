//! What differs between two cohorts under one model, or between two models on one cohort.

mod mmd;
mod shifts;

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

pub use mmd::Mmd;
pub use shifts::{Aspect, Shift};

use super::performance::{
    FigureName, Figures, Gap, Pairing, RESAMPLES, Resampled, Scored, Wanted, paired_gaps,
};
use super::{ALPHA, Study};
use crate::explain::{Provenance, Setting};
use crate::job::Progress;
use crate::order::Order;
use crate::stats::{mean, rank_correlation, rounded_to};
use crate::words::say;
use crate::{Error, Result};

/// A smaller shift raises no alarm, however many patients make it certain.
const LEAST_SHIFT: f64 = 0.03;
const FEWEST_ON_EACH_SIDE: usize = 20;

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Drift {
    pub patients: [usize; 2],
    /// Whether each side has outcomes.
    pub has_outcomes: [bool; 2],
    /// Alarms first, and then by size.
    pub shifts: Vec<Shift>,
    /// Null for two models, whose inputs are the same.
    pub mmd: Option<Mmd>,
    /// For two models: the rank correlation of their predictions, and the share on different sides of the threshold.
    pub agreement: Option<[f64; 2]>,
    /// Null unless both sides have enough patients with each outcome.
    #[tsify(type = "[Record<string, Estimate>, Record<string, Estimate>] | null")]
    pub figures: Option<[Figures; 2]>,
    /// The second less the first.
    pub gaps: Vec<Gap>,
    /// The figures whose gaps are beyond chance.
    pub alarms: Vec<FigureName>,
    pub provenance: Vec<Provenance>,
}

impl Drift {
    pub async fn between_cohorts(sides: [Study<'_>; 2], progress: &Progress) -> Result<Self> {
        let mut drift = Self::unjudged(sides, Pairing::Independent, &progress.part(0, 2)).await?;
        for feature in sides[0].schema().used() {
            progress.rest(1, 2).still().reach(0, 1).await;
            drift.shifts.push(Shift::of_values(sides, feature));
            drift.shifts.extend(Shift::of_missing(sides, feature));
        }
        let mmd = Mmd::between(sides, &progress.part(1, 2)).await;
        drift.provenance.push(mmd.provenance(sides[0]));
        drift.mmd = Some(mmd);
        drift.raise_alarms();
        for shift in &mut drift.shifts {
            // The exact change would give away a share that is withheld.
            if shift.aspect == Aspect::Missing && shift.summary.iter().any(|share| share.is_nan()) {
                shift.size = rounded_to(shift.size, -1);
            }
        }
        Ok(drift)
    }

    /// The sides are of the same patients, in the same order.
    pub async fn between_models(sides: [Study<'_>; 2], progress: &Progress) -> Result<Self> {
        let [first, second] = sides;
        if first.quantity() != second.quantity() || first.cohort.size() != second.cohort.size() {
            return Err(Error::Refused(say!(compare_unlike_models)));
        }
        let disagree = |(&ours, &theirs): (&f64, &f64)| {
            f64::from(first.reaches_threshold(ours) != first.reaches_threshold(theirs))
        };
        let crossed = mean(first.predictions.iter().zip(second.predictions).map(disagree));
        let mut drift = Self::unjudged(sides, Pairing::Paired, progress).await?;
        drift.agreement = Some([rank_correlation(first.predictions, second.predictions), crossed]);
        drift.raise_alarms();
        Ok(drift)
    }

    /// What both kinds of comparison share: the predictions, the attributions and the performance.
    async fn unjudged(
        sides: [Study<'_>; 2],
        pairing: Pairing,
        progress: &Progress,
    ) -> Result<Self> {
        let patients = sides.map(|side| side.cohort.size());
        if patients.iter().any(|&count| count < FEWEST_ON_EACH_SIDE) {
            return Err(Error::Refused(say!(compare_too_few, fewest = FEWEST_ON_EACH_SIDE)));
        }
        let explained = [
            &*sides[0].explained(&progress.part(0, 4)).await?,
            &*sides[1].explained(&progress.part(1, 4)).await?,
        ];
        let mut shifts = vec![Shift::of_predictions(sides)];
        shifts.extend(Shift::of_attributions(sides, explained));

        let rows = match pairing {
            Pairing::Paired => patients[0],
            Pairing::Independent => patients[0] + patients[1],
        };
        let settings = [
            (Setting::Alpha, ALPHA),
            (Setting::LeastShift, LEAST_SHIFT),
            (Setting::Resamples, RESAMPLES as f64),
            (Setting::Threshold, sides[0].threshold),
        ];
        let mut provenance = vec![sides[0].provenance(say!(method_shifts), rows, &settings)];
        provenance.extend(explained.map(|explained| explained.provenance.clone()));

        let mut drift = Self {
            patients,
            has_outcomes: sides.map(|side| side.outcomes.is_some()),
            shifts,
            mmd: None,
            agreement: None,
            figures: None,
            gaps: Vec::new(),
            alarms: Vec::new(),
            provenance,
        };
        if drift.has_outcomes == [true, true] {
            drift.compare_performance(sides, pairing, &progress.part(1, 2)).await?;
        }
        Ok(drift)
    }

    async fn compare_performance(
        &mut self,
        sides: [Study<'_>; 2],
        pairing: Pairing,
        progress: &Progress,
    ) -> Result<()> {
        let Study { seed, suppression, .. } = sides[0];
        let scored = [Scored::of_cohort(sides[0])?, Scored::of_cohort(sides[1])?];
        let is_enough =
            |side: &Scored| side.is_large_enough() && suppression.allows(side.rarer_outcome());
        if !scored.iter().all(is_enough) {
            return Ok(());
        }
        let second_seed = seed + u64::from(pairing == Pairing::Independent);
        let first = &*resampled(sides[0], &scored[0], seed, &progress.part(0, 2)).await;
        let second = &*resampled(sides[1], &scored[1], second_seed, &progress.part(1, 2)).await;
        self.figures = Some([first.figures(), second.figures()]);
        self.gaps = match pairing {
            Pairing::Paired => paired_gaps([(&scored[1], second), (&scored[0], first)]),
            Pairing::Independent => second.less(first, pairing),
        };
        if !scored.iter().all(|side| suppression.allows(side.smallest_cell())) {
            self.gaps.retain(|gap| !gap.figure.is_at_threshold());
        }
        Ok(())
    }

    /// By Bonferroni's correction.
    fn raise_alarms(&mut self) {
        let comparisons = (self.shifts.len() + self.gaps.len()) as f64;
        let is_beyond_chance = |p: f64| p * comparisons < ALPHA;
        for shift in &mut self.shifts {
            shift.alarm = is_beyond_chance(shift.p) && shift.size >= LEAST_SHIFT;
        }
        self.shifts.order_by(|a, b| b.alarm.cmp(&a.alarm).then(b.size.total_cmp(&a.size)));
        let alarming = self.gaps.iter().filter(|gap| is_beyond_chance(gap.p));
        self.alarms = alarming.map(|gap| gap.figure).collect();
    }
}

/// `scored` is all of `side`.
async fn resampled(
    side: Study<'_>,
    scored: &Scored,
    seed: u64,
    progress: &Progress,
) -> Rc<Resampled> {
    let key = side.judging_key("resampled").seed(seed);
    side.kept.get_or_run(key, 20 * RESAMPLES, scored.resampled(seed, Wanted::All, progress)).await
}
