//! A survival model's absolute risk by a chosen time.
//!
//! A reader gives its pipeline a [`Course`] with `ranking`, `with_baselines`, `accelerated` or
//! `survival_forest`. At a horizon the model is an ordinary one, which every method can explain.

mod accelerated;
mod baseline;
mod course;
mod forest;
mod hazard;
mod proportional;

use std::rc::Rc;

use ndarray::{Array2, ArrayView2, Axis};

pub use accelerated::Lifetime;
pub use baseline::breslow;
pub use course::{Course, Ranking};
pub use forest::{Averaged, LeafCurves};
pub use hazard::{Between, CumulativeHazard};

use super::Model;
use super::correction::LEAST_RISK;
use crate::format::number;
use crate::schema::{CardProblem, Output, Quantity, Schema};
use crate::stats::{rounded_to, roundest};
use crate::words::{Number, Text, say};
use crate::{Error, Result};

impl Model {
    /// The same model, predicting the risk by `time`. The default is the card's, or else a round one.
    pub fn at_horizon(&self, time: Option<f64>) -> Result<Self> {
        let (Some(usual), Some(last)) = (self.usual_horizon(), self.follow_up()) else {
            return Err(Error::Refused(say!(horizon_needs_baseline)));
        };
        let time = time.unwrap_or(usual);
        match self.listed_horizons() {
            Some(times) if !times.contains(&time) => {
                let times = Text::listed(times.iter().map(|&time| number::exact(time)));
                return Err(Error::Refused(say!(horizon_not_listed, times)));
            }
            None if !(time > 0.0 && time <= last) => {
                let last = Number::exact(last);
                return Err(Error::Refused(say!(horizon_outside_follow_up, last)));
            }
            _ => {}
        }
        let mut schema = Schema::clone(&self.schema);
        schema.outputs = vec![Output::new(crate::schema::THE_EVENT, Quantity::Probability)];
        // The card's words may be for another time. `Schema::horizon` words this one.
        schema.about.outcome.horizon = None;
        schema.about.outcome.possible = None;
        // What the card says of more time is not true of more risk.
        if self.horizon().is_none() && schema.cohort_fit().is_some_and(|fit| fit.slope < 0.0) {
            schema.about.outcome.adverse = schema.about.outcome.adverse.filter(|&is_bad| is_bad);
        }
        // They were counted at the card's own horizon.
        if Some(time) != self.stated_horizon() {
            schema.about.track_record.clear();
            schema.about.thresholds.clear();
        }
        let at_time = Self::new(schema, self.pipeline.at(time)?, self.source.clone());
        let before_horizon = self.before_horizon.clone().unwrap_or_else(|| self.clone().into());
        Ok(Self { before_horizon: Some(before_horizon), ..at_time })
    }

    /// As its library predicts, whatever horizon has been chosen since.
    pub fn without_horizon(&self) -> &Self {
        self.before_horizon.as_deref().unwrap_or(self)
    }

    /// At its usual horizon if it has one, and otherwise as it is.
    pub fn as_first_shown(&self) -> Self {
        self.at_horizon(None).unwrap_or_else(|_| self.clone())
    }

    /// Makes `time` the horizon that is shown first, unless the card states one.
    pub fn open_at(&mut self, time: f64) {
        if self.stated_horizon().is_some() || !self.follow_up().is_some_and(|last| time <= last) {
            return;
        }
        let card = &mut Rc::make_mut(&mut self.schema).about;
        // They were for no stated horizon, and must not pass for this one's.
        card.track_record.clear();
        card.thresholds.clear();
        card.baseline.get_or_insert_default().horizon = Some(time);
    }

    /// The time by which it predicts the risk, if it does.
    pub fn horizon(&self) -> Option<f64> {
        self.pipeline.head.horizon
    }

    /// The latest horizon, if it has a curve.
    pub fn follow_up(&self) -> Option<f64> {
        self.pipeline.head.course.as_ref()?.last_time()
    }

    /// The only horizons, in ascending order, where a card lists them.
    pub fn listed_horizons(&self) -> Option<&[f64]> {
        let Some(Course::Proportional(hazards)) = &self.pipeline.head.course else { return None };
        hazards.listed_times()
    }

    /// The times at which its curve is drawn: a card's, or else round ones through follow-up.
    pub fn curve_times(&self) -> Vec<f64> {
        let Some(last) = self.follow_up() else { return Vec::new() };
        if let Some(times) = self.listed_horizons() {
            return times.to_vec();
        }
        let step = roundest(last / 100.0, last / 40.0);
        let digits = step.log10().floor() as i32 - 1;
        let round = (1..=100).map(|count| rounded_to(f64::from(count) * step, digits));
        let mut times: Vec<_> = round.filter(|&time| time < last).collect();
        times.extend(self.horizon().into_iter().chain([last]));
        times.sort_by(f64::total_cmp);
        times.dedup();
        times
    }

    /// `[row][feature]` to the risk by each of `times`, `[row][time]`.
    pub fn risk_curves(&self, rows: ArrayView2<f64>, times: &[f64]) -> Result<Array2<f64>> {
        self.at_horizon(None)?.pipeline.risks(rows, times)
    }

    /// Each row's cumulative hazard by a time of its own: the events that the model expects of it.
    /// The model is at some horizon.
    pub fn hazards_by(&self, rows: ArrayView2<f64>, times: &[f64]) -> Result<Vec<f64>> {
        let hazard = |(row, &time): (ArrayView2<f64>, &f64)| {
            let risk = if time > 0.0 { self.pipeline.risks(row, &[time])?[(0, 0)] } else { 0.0 };
            Ok(-(-risk.clamp(0.0, 1.0 - LEAST_RISK)).ln_1p())
        };
        rows.axis_chunks_iter(Axis(0), 1).zip(times).map(hazard).collect()
    }

    /// The chosen horizon, or else the card's, or else the last that the card lists.
    pub fn stated_horizon(&self) -> Option<f64> {
        let of_card = self.schema.about.baseline.as_ref().and_then(|baseline| baseline.horizon);
        self.horizon().or(of_card).or_else(|| self.listed_horizons()?.last().copied())
    }

    /// Where none is stated, a round time near the middle of follow-up: at its end, few patients
    /// are left to learn from.
    fn usual_horizon(&self) -> Option<f64> {
        let last = self.follow_up()?;
        Some(self.stated_horizon().unwrap_or_else(|| roundest(0.3 * last, 0.7 * last)))
    }

    /// It fails if the card's horizon is outside follow-up.
    pub(super) fn with_sound_horizon(self) -> Result<Self> {
        match self.stated_horizon().zip(self.follow_up()) {
            Some((time, last)) if time > last => {
                let message = say!(card_horizon_past_follow_up, last = Number::exact(last));
                Err(CardProblem::at("baseline.horizon", message).into())
            }
            _ => Ok(self),
        }
    }
}
