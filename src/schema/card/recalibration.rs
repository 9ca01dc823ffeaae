//! The card's correction of a model's risks, for the patients of one place.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::is_unset;
use crate::words::{Text, say};

/// The outcome's log-odds become intercept + slope * the model's own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Recalibration {
    pub intercept: f64,
    /// Above 0. It is 1 where only the level of risk is corrected.
    pub slope: f64,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub scale: RiskScale,
    /// For a Cox model, a curve in place of its own. The line is then applied to the log hazard ratio.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub baseline: Option<Hazards>,
    /// Set if Bedside fitted it.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub fitted_on: Option<FittedOn>,
}

/// What the line is applied to: the log-odds, or the log cumulative hazard, ln(-ln(1 - risk)).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum RiskScale {
    #[default]
    LogOdds,
    LogHazard,
}

/// A curve that steps at its times, for a patient whose hazard ratio is 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Hazards {
    /// Ascending.
    pub times: Vec<f64>,
    /// The cumulative hazard at each.
    pub hazards: Vec<f64>,
}

/// The cohort that a recalibration was fitted on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FittedOn {
    pub patients: usize,
    pub events: usize,
    /// Whose log-odds they were. If the card's outcome is the other class, the intercept changes sign.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub class: Option<String>,
    /// For a model that gives one risk, the time at which follow-up was cut.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub horizon: Option<f64>,
    /// A digest of the model that it corrects. Any other model refuses it.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub model: Option<String>,
}

impl Recalibration {
    /// With nothing said of how it was fitted.
    pub fn line(scale: RiskScale, intercept: f64, slope: f64) -> Self {
        Self { intercept, slope, scale, baseline: None, fitted_on: None }
    }

    pub fn horizon(&self) -> Option<f64> {
        self.fitted_on.as_ref()?.horizon
    }

    /// Whether it was fitted on as many patients and events as a cohort has, and so most likely on that cohort.
    pub fn seems_fitted_on(&self, patients: usize, events: usize) -> bool {
        self.fitted_on.as_ref().is_some_and(|own| (own.patients, own.events) == (patients, events))
    }

    pub(super) fn refusal(&self) -> Option<Text> {
        if self.slope <= 0.0 {
            return Some(say!(card_recalibration_slope));
        }
        let is_unsound = |curve: &Hazards| self.scale != RiskScale::LogHazard || !curve.is_sound();
        self.baseline.as_ref().is_some_and(is_unsound).then(|| say!(card_recalibration_baseline))
    }
}

impl Hazards {
    fn is_sound(&self) -> bool {
        self.times.len() == self.hazards.len()
            && self.times.is_sorted_by(|a, b| a < b)
            && self.times.last().is_some_and(|&last| last > 0.0)
            && self.hazards.is_sorted()
            && self.hazards[0] >= 0.0
    }
}
