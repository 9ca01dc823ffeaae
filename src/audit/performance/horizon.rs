//! A survival model judged at one time: who had the event by then, against who was still free of it.

use serde::Serialize;
use tsify::Tsify;

use super::figures::FigureName;
use super::kind::{Kind, is_event};
use super::scored::{LEAST_RISK, Scored};
use crate::audit::suppression::Suppression;
use crate::stats::breslow::{Followed, RiskSets};
use crate::stats::discrimination::Areas;
use crate::stats::mean;
use crate::stats::proportion::FollowUp;
use crate::stats::refit::CoxRefit;
use crate::stats::weight::Weight;
use crate::words::{Number, Text, say};

pub(super) struct Horizon {
    pub time: f64,
    /// 1 for each patient who had the event by then.
    cases: Vec<f64>,
    /// Centred. Empty if the model only ranks.
    log_hazards: Vec<f64>,
}

/// What is known of the patients at a horizon.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AtHorizon {
    pub time: f64,
    /// At that time or before.
    pub events: usize,
    /// Followed at least as long, with no event by then.
    pub event_free: usize,
    /// Before it.
    pub censored: usize,
}

impl Scored {
    /// Probabilities are then risks by that time. Any other prediction only ranks.
    pub fn at_horizon(self, time: Option<f64>) -> Self {
        let Some(time) = time.filter(|_| self.kind == Kind::Survival) else { return self };
        let patients = self.observed.iter().zip(&self.times);
        let is_case = |(&event, &when): (&f64, &f64)| is_event(event, Some(when), Some(time));
        let cases = patients.map(is_case).map(f64::from).collect();
        let risks = self.predictions.iter().filter(|_| self.are_probabilities);
        let log_hazard = |risk: &f64| (-(-risk.clamp(LEAST_RISK, 1.0 - LEAST_RISK)).ln_1p()).ln();
        let mut log_hazards: Vec<_> = risks.map(log_hazard).collect();
        let centre = mean(log_hazards.iter().copied());
        for own in &mut log_hazards {
            *own -= centre;
        }
        let judged_at = Some(Horizon { time, cases, log_hazards });
        Self { horizon: self.are_probabilities.then_some(time), judged_at, ..self }
    }

    pub fn counts_at_horizon(&self) -> Option<AtHorizon> {
        let Horizon { time, cases, .. } = self.judged_at.as_ref()?;
        let events = cases.iter().sum::<f64>() as usize;
        let is_free = |&(&case, when): &(&f64, &f64)| case == 0.0 && when >= time;
        let event_free = cases.iter().zip(&self.times).filter(is_free).count();
        let censored = self.size() - events - event_free;
        Some(AtHorizon { time: *time, events, event_free, censored })
    }

    /// Why nothing can be judged at the horizon, if there is one and that is so.
    pub fn horizon_problem(&self, suppression: Suppression) -> Option<Text> {
        let AtHorizon { time, events, event_free, .. } = self.counts_at_horizon()?;
        let last = self.times[self.by_time[0]];
        let reason = if !suppression.allows(events.min(event_free)) {
            say!(horizon_too_few, fewest = suppression.fewest)
        } else if last < time {
            say!(horizon_past_cohort, last = Number::rounded(last, 6))
        } else if events == 0 || event_free == 0 {
            say!(horizon_one_outcome, has_events = events > 0)
        } else {
            return None;
        };
        Some(reason.then(say!(horizon_not_judged)))
    }

    /// Whether each patient either had the outcome or did not, as far as is known.
    pub(super) fn has_cases(&self) -> bool {
        self.kind.is_binary() || self.judged_at.is_some()
    }

    /// Whether the predictions are the chances of [`Self::cases`].
    pub(super) fn gives_risks(&self) -> bool {
        self.kind == Kind::Risk || self.horizon.is_some()
    }

    /// 1 for each patient who had the outcome, and by the horizon if there is one.
    pub(super) fn cases(&self) -> &[f64] {
        self.judged_at.as_ref().map_or(&self.observed, |horizon| &horizon.cases)
    }

    /// The same weights, moved from those who were censored before the horizon to those followed longer.
    pub(super) fn known_weights<W: Weight>(&self, weights: &[W]) -> Vec<W> {
        match &self.judged_at {
            Some(horizon) => self.followed().censoring_weights(horizon.time, weights),
            None => weights.to_vec(),
        }
    }

    pub(super) fn followed(&self) -> FollowUp<'_> {
        FollowUp { times: &self.times, events: &self.observed, by_time: &self.by_time }
    }

    /// The cumulative/dynamic areas (Uno and others, 2007), and Graf's Brier score (1999).
    pub(super) fn horizon_figures<W: Weight>(&self, weights: &[W]) -> Vec<(FigureName, W)> {
        let Some(horizon) = &self.judged_at else { return Vec::new() };
        let known = self.known_weights(weights);
        let Areas { auroc, average_precision } = self.ranking.areas(&horizon.cases, &known);
        let mut figures =
            vec![(FigureName::Auroc, auroc), (FigureName::AveragePrecision, average_precision)];
        if self.gives_risks() {
            figures.push((FigureName::Brier, self.squared_error(&known)));
        }
        figures
    }

    /// Cox's regression on the log cumulative hazards, with follow-up cut at the horizon. `counts` are whole.
    pub(super) fn cox_slope(&self, counts: &[f64]) -> Option<f64> {
        let horizon = self.judged_at.as_ref()?;
        let mut patients = Vec::with_capacity(self.size());
        for &patient in &self.by_time {
            let followed = Followed {
                score: horizon.log_hazards[patient],
                time: self.times[patient].min(horizon.time),
                had_event: horizon.cases[patient] == 1.0,
            };
            patients.extend(std::iter::repeat_n(followed, counts[patient] as usize));
        }
        RiskSets::new(patients).slope()
    }

    /// The same for resamples, from the whole cohort's `slope`.
    pub(super) fn cox_refit(&self, slope: f64) -> Option<CoxRefit> {
        let Horizon { cases, log_hazards, .. } = self.judged_at.as_ref()?;
        Some(CoxRefit::new(FollowUp { events: cases, ..self.followed() }, log_hazards, slope))
    }
}
