//! What may be changed in one patient: only what the card allows, in its direction, to rounded values
//! in the central 98% of the cohort's that are normal, or nearer to normal.

use ndarray::ArrayView1;

use crate::order::Order;
use crate::schema::{Change, Feature, Schema};
use crate::stats::{Distribution, Population, rounded_to};

const MOST_VALUES: f64 = 500.0;

/// A feature that may be changed.
pub struct Actionable {
    pub feature: usize,
    /// Nearest first. There is at least one.
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy)]
pub struct Action {
    pub value: f64,
    /// From the patient's value, in median absolute deviations. 1 for another category.
    pub distance: f64,
}

/// A value that was not measured is never changed.
pub fn actionable(schema: &Schema, row: ArrayView1<f64>, cohort: Population) -> Vec<Actionable> {
    let mut found = Vec::new();
    for index in schema.entered().filter(|&index| !row[index].is_nan()) {
        let feature = &schema.features[index];
        let Some(change) = feature.card.change else { continue };
        let actions = actions(feature, change, row[index], cohort.of(index));
        if !actions.is_empty() {
            found.push(Actionable { feature: index, actions });
        }
    }
    found
}

fn actions(feature: &Feature, change: Change, own: f64, seen: &Distribution) -> Vec<Action> {
    let is_allowed = |value: f64| match change {
        Change::Up => value > own,
        Change::Down => value < own,
        Change::Either => value != own,
    };
    let spread = (feature.is_numeric() && seen.has_more_levels_than(2)).then(|| seen.spread());
    let distance = |value: f64| spread.map_or(1.0, |spread| (value - own).abs() / spread);
    let mut actions: Vec<_> = plausible(feature, seen)
        .into_iter()
        .filter(|&value| is_allowed(value) && feature.card.is_fit_goal(own, value))
        .map(|value| Action { value, distance: distance(value) })
        .collect();
    actions.order_by(|a, b| a.distance.total_cmp(&b.distance));
    actions
}

/// Ascending. A feature with few distinct values takes only those.
pub fn plausible(feature: &Feature, seen: &Distribution) -> Vec<f64> {
    if !feature.is_numeric() || !seen.is_continuous() {
        return seen.distinct();
    }
    let [low, high] = seen.middle();
    let power = seen.precision().max(((high - low) / MOST_VALUES).log10().ceil() as i32);
    let step = 10f64.powi(power);
    let steps = ((high - low) / step) as usize + 1;
    let mut values: Vec<_> =
        (0..=steps).map(|i| rounded_to(low + i as f64 * step, power)).collect();
    values.retain(|value| (low..=high).contains(value));
    values.dedup();
    values
}
