//! The values that each feature is tried at.

use serde::Serialize;
use tsify::Tsify;

use crate::explain::actionable::plausible;
use crate::methods::patient::scenarios::Scenario;
use crate::narrate;
use crate::schema::Feature;
use crate::stats::{rounded_to, spaced};
use crate::words::Text;
use crate::workspace::context::PatientContext;

const MOST_POINTS: usize = 200;
const MOST_CATEGORIES: usize = 30;
/// With fewer recorded values, the cohort does not show a feature's range.
const FEWEST_SEEN: usize = 10;
/// A number with no more values than this is chosen from a list.
const MOST_LISTED: usize = 3;
/// Of those that the card says can be changed.
const MOST_CONTROLS: usize = 6;
/// Of any numbers, where the card says nothing.
const MOST_UNLISTED_CONTROLS: usize = 3;

/// A slider, or a list of choices.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Control {
    pub name: String,
    pub label: Text,
    pub is_slider: bool,
    pub stops: Vec<Stop>,
    /// The place of the patient's own stop.
    pub own: usize,
    /// The place of the scenario's, which may follow from another control.
    pub at: usize,
    pub is_focus: bool,
    /// It was asked for, and is not one of those that are always there.
    pub is_added: bool,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Stop {
    /// As it would be typed.
    pub cell: String,
    pub label: Text,
}

impl Control {
    /// It has a stop for the patient's own value, and for the scenario's.
    pub fn new(
        context: &PatientContext,
        index: usize,
        scenario: &Scenario,
        is_focus: bool,
    ) -> Self {
        let feature = &context.schema().features[index];
        let own = context.row()[index];
        let asked = scenario.row[index];
        let mut values = grid(context, index);
        let (allowed, _) = context.target().supposing(scenario.row.view(), index, &values);
        values.retain(|value| *value == own || allowed.contains(value));
        if !asked.is_nan() && !values.contains(&asked) {
            values.insert(values.partition_point(|&value| value < asked), asked);
        }
        if own.is_nan() {
            values.insert(0, own);
        }
        let stop = |&value: &f64| Stop {
            cell: feature.cell(value),
            label: narrate::value(feature, value),
        };
        let place_of = |wanted: f64| values.iter().position(|&value| value == wanted);
        Self {
            name: feature.name.clone(),
            label: feature.label(),
            is_slider: is_slider(feature, &values),
            stops: values.iter().map(stop).collect(),
            own: place_of(own).unwrap_or(0),
            at: place_of(asked).or(place_of(own)).unwrap_or(0),
            is_focus,
            is_added: false,
        }
    }
}

fn is_slider(feature: &Feature, values: &[f64]) -> bool {
    feature.is_numeric() && values.len() > MOST_LISTED
}

/// The features that have controls before any is asked for.
pub fn offered(context: &PatientContext) -> Vec<usize> {
    let features = &context.schema().features;
    let is_measured = |&index: &usize| !context.row()[index].is_nan();
    let mut changeable = context.schema().in_form_order();
    changeable.retain(|own| {
        features[*own].card.change.is_some() && (!features[*own].is_source || is_measured(own))
    });
    let measured: Vec<_> = changeable.iter().copied().filter(is_measured).collect();
    let is_free = |&index: &usize| !context.model().relations().follows_any(index, &measured);
    let listed: Vec<_> = changeable.into_iter().filter(is_free).take(MOST_CONTROLS).collect();
    if !listed.is_empty() {
        return listed;
    }
    let would_slide = |&index: &usize| {
        !context.row()[index].is_nan() && is_slider(&features[index], &grid(context, index))
    };
    context
        .target()
        .players()
        .into_iter()
        .filter(would_slide)
        .take(MOST_UNLISTED_CONTROLS)
        .collect()
}

/// Ascending, with the patient's own: the cohort's values, or else the card's, or else ones nearby.
pub fn grid(context: &PatientContext, index: usize) -> Vec<f64> {
    let feature = &context.schema().features[index];
    let own = context.row()[index];
    let all = match (context.seen(index), feature.levels()) {
        (Some(seen), _) if seen.sorted.len() >= FEWEST_SEEN => plausible(feature, seen),
        (_, Some(levels)) => levels,
        _ if feature.is_numeric() => evenly_around(feature, own),
        _ => Vec::new(),
    };
    let most = if feature.is_numeric() { MOST_POINTS } else { MOST_CATEGORIES };
    let thinned = spaced(most, all.len()).into_iter().map(|place| all[place]);
    let mut values: Vec<_> = thinned.chain([own]).filter(|value| !value.is_nan()).collect();
    values.sort_by(f64::total_cmp);
    values.dedup();
    values
}

/// About a hundred round values over the card's possible range, or else from zero to twice `own`.
fn evenly_around(feature: &Feature, own: f64) -> Vec<f64> {
    let reach = if own == 0.0 { 1.0 } else { own.abs() };
    let nearby = [if own >= 0.0 { 0.0 } else { own - reach }, own + reach];
    let [low, high] = feature.possible().unwrap_or(nearby);
    let is_whole = own.fract() == 0.0 && high - low > 5.0;
    let finest = if is_whole { 0.0 } else { -12.0 };
    let power = ((high - low) / 100.0).log10().floor().max(finest) as i32;
    (0..=100)
        .map(|step| rounded_to(low + (high - low) * f64::from(step) / 100.0, power))
        .filter(|&value| (low..=high).contains(&value) && feature.admits(value))
        .collect()
}
