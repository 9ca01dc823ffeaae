//! How a card's recalibration is told.

use crate::schema::{FittedOn, RiskScale, Schema};
use crate::words::{Number, Text, say};

/// For a headline.
pub(super) fn recalibrated_briefly(schema: &Schema) -> Option<Text> {
    let cohort = schema.about.recalibration.as_ref()?.fitted_on.as_ref();
    Some(match cohort {
        Some(cohort) => say!(recalibration_brief_fitted, count = cohort.patients),
        None => say!(recalibration_brief),
    })
}

/// In full, for the facts label and for a program.
pub fn recalibration(schema: &Schema) -> Option<Text> {
    let own = schema.about.recalibration.as_ref()?;
    let source = match own.fitted_on {
        Some(FittedOn { patients, events, .. }) => {
            say!(recalibration_fitted, count = patients, events)
        }
        None => say!(recalibration_brief),
    };
    let horizon =
        own.horizon().map(|time| say!(recalibration_by_horizon, time = schema.duration(time)));
    Some(source.then(horizon).then(recalibration_line(
        own.scale,
        own.baseline.is_some(),
        own.intercept,
        own.slope,
    )))
}

pub fn recalibration_line(
    scale: RiskScale,
    has_baseline: bool,
    intercept: f64,
    slope: f64,
) -> Text {
    let is_level = slope == 1.0;
    let factor = Number::rounded(intercept.exp(), 3);
    let [intercept, slope] = [intercept, slope].map(|number| Number::rounded(number, 3));
    match scale {
        RiskScale::LogOdds => say!(recalibration_line_odds, intercept, slope),
        RiskScale::LogHazard if has_baseline => say!(recalibration_line_baseline, is_level, slope),
        RiskScale::LogHazard if is_level => say!(recalibration_line_level, factor),
        RiskScale::LogHazard => say!(recalibration_line_hazard, intercept, slope),
    }
}
