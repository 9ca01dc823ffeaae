//! What happened to patients with a similar score.

use serde::Serialize;
use tsify::Tsify;

use crate::records::Outcomes;
use crate::schema::Band;
use crate::stats::proportion::{Estimate, kaplan_meier, wilson};

const ENOUGH_PATIENTS: usize = 30;
const FEWEST_PATIENTS: usize = 10;
const WIDEST_BAND: f64 = 0.21;

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct TrackRecord {
    pub band: Band,
    /// The share who had the outcome. With times, a Kaplan-Meier estimate.
    pub rate: Estimate,
    pub censored: bool,
    /// The band takes in scores that are nothing like this one.
    pub is_broad: bool,
    /// Whether the prediction is within the rate's interval, or the rate within a narrow band.
    pub passed: bool,
}

impl TrackRecord {
    fn new(band: Band, rate: Estimate, censored: bool, risk: f64) -> Self {
        let is_broad = band.to - band.from > WIDEST_BAND;
        let passed =
            rate.covers(risk) || (!is_broad && (band.from..=band.to).contains(&rate.value));
        Self { band, rate, censored, is_broad, passed }
    }

    /// Similar is within 5 points, or a quarter of a small risk; and twice that if too few are.
    pub fn of_cohort(
        risk: f64,
        predictions: &[f64],
        outcomes: &Outcomes,
        horizon: Option<f64>,
    ) -> Option<Self> {
        let within = |half: f64| {
            (0..predictions.len()).filter(move |&row| {
                (predictions[row] - risk).abs() <= half && outcomes.is_known(row)
            })
        };
        let narrow = (0.25 * risk.min(1.0 - risk)).clamp(0.001, 0.05);
        let half = if within(narrow).count() >= ENOUGH_PATIENTS { narrow } else { 2.0 * narrow };
        let timed = outcomes.times.as_ref().zip(horizon);
        let had_it = |&row: &usize| {
            outcomes.values[row] == 1.0
                && timed.is_none_or(|(times, horizon)| times[row] <= horizon)
        };
        let band = Band {
            from: (risk - half).max(0.0),
            to: (risk + half).min(1.0),
            patients: within(half).count(),
            events: within(half).filter(had_it).count(),
        };
        let rate = match timed {
            _ if band.patients < FEWEST_PATIENTS => return None,
            Some((times, horizon)) => kaplan_meier(
                within(half).map(|row| (times[row], outcomes.values[row] == 1.0)).collect(),
                horizon,
            )?,
            None => wilson(band.events, band.patients),
        };
        Some(Self::new(band, rate, timed.is_some(), risk))
    }

    pub fn of_card(risk: f64, bands: &[Band]) -> Option<Self> {
        let band =
            *bands.iter().find(|band| band.from <= risk && (risk < band.to || band.to >= 1.0))?;
        Some(Self::new(band, wilson(band.events, band.patients), false, risk))
    }
}
