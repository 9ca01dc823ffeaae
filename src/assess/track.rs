//! What happened to patients with a similar score.

use serde::Serialize;
use tsify::Tsify;

use crate::narrate::{level_text, share};
use crate::records::Outcomes;
use crate::schema::{Band, Quantity};
use crate::stats::proportion::{Estimate, kaplan_meier, wilson};
use crate::stats::rounded_to;
use crate::words::{Text, say};

const ENOUGH_FOR_NARROW_BAND: usize = 30;
const FEWEST_IN_BAND: usize = 10;
const WIDEST_BAND: f64 = 0.21;

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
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
        let within = |reach: f64| -> Vec<usize> {
            let is_similar = |row: usize| (predictions[row] - risk).abs() <= reach;
            (0..predictions.len())
                .filter(|&row| is_similar(row) && outcomes.is_known(row))
                .collect()
        };
        let mut reach = (0.25 * risk.min(1.0 - risk)).clamp(0.001, 0.05);
        let mut similar = within(reach);
        if similar.len() < ENOUGH_FOR_NARROW_BAND {
            reach *= 2.0;
            similar = within(reach);
        }
        if similar.len() < FEWEST_IN_BAND {
            return None;
        }
        let timed = outcomes.times.as_ref().zip(horizon);
        let had_event = |row: usize| outcomes.values[row] == 1.0;
        let is_in_time = |row: usize| timed.is_none_or(|(times, horizon)| times[row] <= horizon);
        let band = Band {
            from: (risk - reach).max(0.0),
            to: (risk + reach).min(1.0),
            patients: similar.len(),
            events: similar.iter().filter(|&&row| had_event(row) && is_in_time(row)).count(),
        };
        let rate = match timed {
            Some((times, horizon)) => {
                let followed = similar.iter().map(|&row| (times[row], had_event(row)));
                kaplan_meier(followed.collect(), horizon)?
            }
            None => wilson(band.events, band.patients),
        };
        Some(Self::new(band, rate, timed.is_some(), risk))
    }

    pub fn of_card(risk: f64, bands: &[Band]) -> Option<Self> {
        let band =
            *bands.iter().find(|band| band.from <= risk && (risk < band.to || band.to >= 1.0))?;
        Some(Self::new(band, wilson(band.events, band.patients), false, risk))
    }

    /// `quantity` is what the score is shown as.
    pub fn sentence(&self, quantity: Quantity) -> Text {
        let band = self.band;
        let reach = match (band.from > 0.0, band.to < 1.0) {
            (true, false) => "top",
            (false, true) => "bottom",
            _ => "between",
        };
        let power = if band.to - band.from < 0.04 { -3 } else { -2 };
        let [from, to] =
            [band.from, band.to].map(|end| level_text(quantity, rounded_to(end, power)));
        let [rate, low, high] = [self.rate.value, self.rate.low, self.rate.high].map(share);
        let count = band.patients;
        if self.censored {
            say!(track_estimated, count, reach, from, to, rate, low, high)
        } else {
            say!(track_counted, count, reach, from, to, events = band.events, rate, low, high)
        }
    }
}
