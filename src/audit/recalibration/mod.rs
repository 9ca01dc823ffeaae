//! Fitting a model's recalibration to a cohort, by maximum likelihood.
//!
//! - A probability: the logistic regression of the outcome on the model's log-odds.
//! - The same with times: Cox's regression on its log cumulative hazards, and Breslow's level at the horizon.
//! - A Cox model: Cox's regression on its log hazard ratios, and then Breslow's baseline.
//! - Any other survival model: observed over expected events, as a factor on every hazard.

mod folds;

use ndarray::Axis;

use super::performance::ENOUGH_EVENTS;
use crate::job::{BATCH_ROWS, Progress};
use crate::model::correction::{Correction, RiskLink};
use crate::model::survival::{Ranking, breslow};
use crate::model::{Correctable, Model, Scale, check_finite};
use crate::records::{Checked, Outcomes};
use crate::schema::{FittedOn, Recalibration, RiskScale};
use crate::stats::breslow::Followed;
use crate::stats::discrimination::{is_separated, recalibration};
use crate::stats::extent;
use crate::words::{Number, say};
use crate::{Error, Result};

pub const FOLDS: usize = 10;
/// It allows for a card whose two numbers were rounded to two places.
const SAME_FIT: f64 = 0.01;

/// A cohort, as an original model scores it.
pub struct Calibrator<'a> {
    original: Model,
    /// The time by which risks are judged.
    horizon: Option<f64>,
    /// The same, if the model gives one risk and follow-up is cut there.
    cut_at: Option<f64>,
    correctable: Correctable,
    intercept_only: bool,
    cohort: &'a Checked,
    /// The rows whose outcome is known.
    known: Vec<usize>,
    /// For every row. The score is the log-odds, a log hazard, or the events expected.
    patients: Vec<Followed>,
}

/// It fails unless enough patients, and not only rows, had each outcome.
pub fn check_counts(cohort: &Checked, outcomes: &Outcomes) -> Result<()> {
    let count = |outcome: f64| {
        let has = |&row: &usize| outcomes.is_known(row) && outcomes.values[row] == outcome;
        cohort.count_patients(&Vec::from_iter((0..cohort.len()).filter(has)))
    };
    let is_timed = outcomes.times.is_some();
    if count(1.0) < ENOUGH_EVENTS || (!is_timed && count(0.0) < ENOUGH_EVENTS) {
        return Err(few_events(is_timed));
    }
    Ok(())
}

/// Held-out risks, if the card's recalibration was fitted on this cohort and so cannot be judged by it.
pub async fn held_out_if_own(
    model: &Model,
    cohort: &Checked,
    outcomes: &Outcomes,
    progress: &Progress,
) -> Option<Vec<f64>> {
    let own = model.schema.recalibration()?;
    let calibrator =
        Calibrator::new(model, cohort, outcomes, own.horizon(), own.slope == 1.0, progress)
            .await
            .ok()?;
    // Another cohort gives another fit, so a card need not say what it was fitted on.
    let again = calibrator.fitted().ok()?;
    let counts = |fit: &Recalibration| fit.fitted_on.as_ref().map(|on| (on.patients, on.events));
    if (again.intercept - own.intercept).abs() + (again.slope - own.slope).abs() > SAME_FIT
        || (again.scale, again.baseline.is_some()) != (own.scale, own.baseline.is_some())
        || (counts(own) != counts(&again) && (own.fitted_on.is_some() || own.baseline.is_some()))
    {
        return None;
    }
    let before = calibrator.risks_before(progress).await;
    calibrator.risks_held_out(before.as_deref(), FOLDS, 0, progress).await.ok()
}

fn few_events(is_timed: bool) -> Error {
    Error::Refused(say!(recalibration_few_events, fewest = ENOUGH_EVENTS, is_timed))
}

impl<'a> Calibrator<'a> {
    /// `model` may be recalibrated, and at a horizon. `chosen` is the horizon for one that cannot be.
    pub async fn new(
        model: &Model,
        cohort: &'a Checked,
        outcomes: &Outcomes,
        chosen: Option<f64>,
        intercept_only: bool,
        progress: &Progress,
    ) -> Result<Self> {
        let original = model.original();
        let correctable = original.correctable()?;
        let known: Vec<_> = (0..cohort.len()).filter(|&row| outcomes.is_known(row)).collect();
        if known.iter().any(|&row| ![0.0, 1.0].contains(&outcomes.values[row])) {
            return Err(Error::Refused(say!(audit_needs_binary_outcomes)));
        }
        match (correctable, &outcomes.times) {
            (Correctable::LogOdds, Some(_)) if !chosen.is_some_and(|time| time > 0.0) => {
                return Err(Error::Refused(say!(recalibration_times_need_horizon)));
            }
            (Correctable::Baseline | Correctable::Level, None) => {
                return Err(Error::Refused(say!(outcome_needs_times)));
            }
            _ => check_counts(cohort, outcomes)?,
        }
        // The model expects nothing past its own follow-up, so patients are censored there.
        let end = original.follow_up().filter(|_| correctable == Correctable::Level);
        let cut_at =
            chosen.filter(|_| correctable == Correctable::LogOdds && outcomes.times.is_some());
        let end = end.or(cut_at).unwrap_or(f64::INFINITY);
        let shown = original.as_first_shown();
        let mut patients = Vec::with_capacity(cohort.len());
        for rows in cohort.rows().axis_chunks_iter(Axis(0), BATCH_ROWS) {
            progress.reach(patients.len(), cohort.len()).await;
            let span = patients.len()..patients.len() + rows.nrows();
            let time = |row: usize| outcomes.times.as_ref().map_or(0.0, |times| times[row]);
            let times: Vec<_> = span.clone().map(|row| time(row).min(end)).collect();
            let scores = match correctable {
                Correctable::LogOdds if cut_at.is_some() => original.log_hazards(rows).to_vec(),
                Correctable::LogOdds => original.log_odds(rows).to_vec(),
                Correctable::Baseline => original.log_hazard_ratios(rows).to_vec(),
                Correctable::Level => shown.hazards_by(rows, &times)?,
            };
            check_finite(&scores)?;
            for (place, row) in span.enumerate() {
                let had_event = outcomes.values[row] == 1.0 && time(row) <= end;
                patients.push(Followed { score: scores[place], time: times[place], had_event });
            }
        }
        let horizon = model.stated_horizon().or(cut_at);
        Ok(Self { original, horizon, cut_at, correctable, intercept_only, cohort, known, patients })
    }

    pub fn correctable(&self) -> Correctable {
        self.correctable
    }

    /// On everyone, for the card.
    pub fn fitted(&self) -> Result<Recalibration> {
        let events = self.known.iter().filter(|&&row| self.patients[row].had_event).count();
        if events < ENOUGH_EVENTS {
            return Err(few_events(true));
        }
        let [_, last] = extent(self.known.iter().map(|&row| self.patients[row].time));
        if (self.correctable == Correctable::Baseline || self.cut_at.is_some())
            && last < self.horizon.unwrap_or(f64::MIN_POSITIVE)
        {
            let last = Number::exact(last);
            return Err(Error::Refused(say!(recalibration_short_follow_up, last)));
        }
        let class = self.original.schema.classes().last().map(|&class| class.to_owned());
        let fitted_on = Some(FittedOn {
            patients: self.known.len(),
            events,
            class,
            horizon: self.cut_at,
            model: Some(self.original.source.fingerprint()),
        });
        Ok(Recalibration { fitted_on, ..self.fit(&self.known)? })
    }

    fn fit(&self, rows: &[usize]) -> Result<Recalibration> {
        let patients: Vec<_> = rows.iter().map(|&row| self.patients[row]).collect();
        let scores: Vec<_> = patients.iter().map(|patient| patient.score).collect();
        let events: Vec<_> = patients.iter().map(|patient| f64::from(patient.had_event)).collect();
        match self.correctable {
            Correctable::LogOdds if self.cut_at.is_some() => {
                let Recalibration { slope, baseline, .. } = cox(patients, self.intercept_only)?;
                let level = baseline.and_then(|mut curve| curve.hazards.pop());
                let level = level.filter(|level| level.is_normal());
                let level = level.ok_or_else(|| Error::Refused(say!(recalibration_no_fit)))?;
                Ok(Recalibration::line(RiskScale::LogHazard, level.ln(), slope))
            }
            Correctable::LogOdds => logistic(&scores, &events, self.intercept_only),
            Correctable::Baseline => cox(patients, self.intercept_only),
            Correctable::Level => {
                let intercept = (events.iter().sum::<f64>() / scores.iter().sum::<f64>()).ln();
                if !intercept.is_finite() {
                    return Err(Error::Refused(say!(recalibration_no_fit)));
                }
                Ok(Recalibration::line(RiskScale::LogHazard, intercept, 1.0))
            }
        }
    }

    /// The original's own risks, for every row. `None` if it has none by the horizon.
    pub async fn risks_before(&self, progress: &Progress) -> Option<Vec<f64>> {
        let model = match self.horizon.filter(|_| self.cut_at.is_none()) {
            Some(time) => self.original.at_horizon(Some(time)).ok()?,
            None => self.original.clone(),
        };
        let mut risks = Vec::with_capacity(self.cohort.len());
        for rows in self.cohort.rows().axis_chunks_iter(Axis(0), BATCH_ROWS) {
            progress.reach(risks.len(), self.cohort.len()).await;
            risks.extend(model.predict(rows, Scale::Response));
        }
        Some(risks)
    }

    /// For every row whose outcome is known, its risk under the recalibration that the other folds give.
    /// `before` is from [`Self::risks_before`].
    pub async fn risks_held_out(
        &self,
        before: Option<&[f64]>,
        count: usize,
        seed: u64,
        progress: &Progress,
    ) -> Result<Vec<f64>> {
        let had_event = |row: usize| self.patients[row].had_event;
        let folds = folds::dealt(self.cohort, &self.known, &had_event, count, seed);
        let mut risks = vec![f64::NAN; self.cohort.len()];
        for (place, fold) in folds.iter().enumerate() {
            progress.reach(place, folds.len()).await;
            let mut others = self.known.clone();
            others.retain(|row| fold.binary_search(row).is_err());
            let fit =
                self.fit(&others).map_err(|_| Error::Refused(say!(recalibration_unstable)))?;
            let mut line = Correction::from(&fit);
            if let Some((curve, horizon)) = fit.baseline.zip(self.horizon) {
                let last = curve.times.partition_point(|&time| time <= horizon).checked_sub(1);
                line.intercept += last.map_or(0.0, |last| curve.hazards[last]).ln();
            }
            for &row in fold {
                risks[row] = line.risk(match before {
                    Some(risks) if self.correctable == Correctable::Level => {
                        RiskLink::Identity.on(RiskScale::LogHazard, risks[row])
                    }
                    _ => self.patients[row].score,
                });
            }
        }
        Ok(risks)
    }
}

fn logistic(log_odds: &[f64], events: &[f64], intercept_only: bool) -> Result<Recalibration> {
    let weights = vec![1.0; events.len()];
    let [lowest, highest] = extent(log_odds.iter().copied());
    if !intercept_only && lowest == highest {
        return Err(Error::Refused(say!(recalibration_one_risk)));
    }
    let fit = recalibration(log_odds, events, &weights, intercept_only);
    let reason = if fit.slope <= 0.0 {
        say!(recalibration_reversed, slope = Number::rounded(fit.slope, 2))
    } else if fit.slope.is_finite() {
        return Ok(Recalibration::line(RiskScale::LogOdds, fit.intercept, fit.slope));
    } else if !intercept_only && is_separated(log_odds, events, &weights) {
        say!(recalibration_separated)
    } else {
        say!(recalibration_no_fit)
    };
    Err(Error::Refused(reason))
}

fn cox(patients: Vec<Followed>, intercept_only: bool) -> Result<Recalibration> {
    let ranking = if intercept_only { Ranking::LogHazard } else { Ranking::Risk };
    let (fit, mut curve) = breslow(patients, Some(ranking))?;
    // Against the model's own baseline patient, so that hazard ratios keep their meaning and their intervals.
    let factor = (-fit.slope * fit.centre).exp();
    if !factor.is_normal() {
        return Err(Error::Refused(say!(recalibration_no_fit)));
    }
    for hazard in &mut curve.hazards {
        *hazard *= factor;
    }
    let line = Recalibration::line(RiskScale::LogHazard, 0.0, fit.slope);
    Ok(Recalibration { baseline: Some(curve), ..line })
}
