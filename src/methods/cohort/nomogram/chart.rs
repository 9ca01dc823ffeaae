//! A nomogram's scales, and its table of points.

use super::marks::round_numbers;
use super::readings::Reading;
use super::{Nomogram, NomogramAxis, WIDEST};
use crate::narrate;
use crate::plot::{Chart, Drawing, Notch, Rule, Spacing, Table};
use crate::present::AboutCohort;
use crate::present::estimate::places;
use crate::stats::{extent, spaced};
use crate::words::{Number, Text, say};

/// An axis that turns back more often is no scale, and has only some values marked.
const MOST_STRETCHES: usize = 3;
const MOST_SCATTERED: usize = 12;
/// A stretch of fewer points cannot be drawn apart.
const FLAT: f64 = 1e-9;

pub fn chart(found: &Nomogram, about: &AboutCohort) -> Chart {
    let mut rules = vec![counting(say!(nomogram_points), [0.0, WIDEST])];
    rules.extend(found.axes.iter().flat_map(|axis| axis.rules(about)));
    rules.push(Rule { is_apart: true, ..counting(say!(nomogram_total), found.totals) });
    rules.extend(found.readings.iter().map(|reading| reading.rule(found.totals, about)));

    let mut rows = Vec::new();
    for axis in &found.axes {
        let feature = about.feature(&axis.feature);
        let name = axis.name(about);
        for (&value, &points) in axis.curve.marks.values.iter().zip(&axis.points) {
            rows.push(vec![name.clone(), narrate::plain_value(feature, value), places(points, 1)]);
        }
    }
    for reading in &found.readings {
        for (&prediction, &total) in reading.predictions.iter().zip(&reading.totals) {
            let name = say!(nomogram_total_for, predicted = &reading.predicted);
            rows.push(vec![name, about.level(prediction), places(total, 1)]);
        }
    }
    let widest = found.axes.iter().find(|axis| axis.points.iter().any(|&own| own > WIDEST - FLAT));
    let widest = about.label(&widest.unwrap_or(&found.axes[0]).feature);
    let has_interactions = found.axes.iter().any(|axis| !axis.given.is_empty());
    about.titled(Chart {
        title: say!(nomogram_title),
        summary: say!(nomogram_summary, feature = widest),
        caption: say!(nomogram_caption).then(has_interactions.then(|| say!(nomogram_interactions))),
        table: Table::new(
            [say!(cohort_feature), say!(nomogram_value), say!(nomogram_points)],
            rows,
        ),
        drawing: Drawing::Rules(rules),
    })
}

/// An even scale across the whole width.
fn counting(name: Text, [low, high]: [f64; 2]) -> Rule {
    let values = round_numbers(low, high, 0);
    let at = values.iter().map(|value| (value - low) / (high - low));
    Rule { name, notches: numbered(&values, at), spacing: Spacing::Scale, is_apart: false }
}

impl NomogramAxis {
    /// "Age (years), if Sex is Male"
    fn name(&self, about: &AboutCohort) -> Text {
        let feature = about.feature(&self.feature);
        let label = match feature.unit_name() {
            Some(unit) => say!(plot_label_and_unit, label = feature.label(), unit),
            None => narrate::label(feature),
        };
        let condition = |&(other, value): &(usize, f64)| {
            let other = &about.schema.features[other];
            say!(nomogram_is, feature = other.label(), value = narrate::plain_value(other, value))
        };
        if self.given.is_empty() {
            return label;
        }
        say!(nomogram_if, label, conditions = Text::all_of(self.curve.given.iter().map(condition)))
    }

    /// One for each stretch in which its points run one way.
    fn rules(&self, about: &AboutCohort) -> Vec<Rule> {
        let feature = about.feature(&self.feature);
        let values = &self.curve.marks.values;
        let at = |place: usize| self.points[place] / WIDEST;
        let name = self.name(about);
        let stretches = stretches(&self.points);
        if !self.curve.marks.is_scale || stretches.len() > MOST_STRETCHES {
            let count = if self.curve.marks.is_scale { MOST_SCATTERED } else { values.len() };
            let label = |value: f64| match feature.category_name(value) {
                None if feature.is_numeric() && self.curve.marks.is_scale => {
                    Number::exact(value).into()
                }
                _ => narrate::plain_value(feature, value),
            };
            let notch = |place| Notch { at: at(place), label: label(values[place]), rank: 0 };
            let notches = spaced(count, values.len()).into_iter().map(notch).collect();
            return vec![Rule { name, notches, spacing: Spacing::Named, is_apart: false }];
        }
        let rule = |&[first, last]: &[usize; 2]| {
            let [from, to] = [first, last].map(|place| Number::exact(values[place]));
            Rule {
                name: if stretches.len() > 1 {
                    say!(nomogram_stretch, name = &name, from, to)
                } else {
                    name.clone()
                },
                notches: numbered(&values[first..=last], (first..=last).map(at)),
                spacing: Spacing::Scale,
                is_apart: false,
            }
        };
        stretches.iter().map(rule).collect()
    }
}

impl Reading {
    fn rule(&self, [low, high]: [f64; 2], about: &AboutCohort) -> Rule {
        let mut notches = numbered(
            &self.predictions,
            self.totals.iter().map(|total| (total - low) / (high - low)),
        );
        for (notch, &prediction) in notches.iter_mut().zip(&self.predictions) {
            notch.label = about.level(prediction);
            // Uneven marks have no pattern to keep, so each is labelled where there is room.
            notch.rank = notch.rank.min(u8::from(!is_round(prediction)) + 1);
        }
        Rule {
            name: self.predicted.clone().capitalised(),
            notches,
            spacing: Spacing::Uneven,
            is_apart: false,
        }
    }
}

/// Whether it has one significant digit.
fn is_round(value: f64) -> bool {
    crate::format::number::rounded(value, 1).parse() == Ok(value)
}

/// The ends rank first, and then the rounder numbers.
fn numbered(values: &[f64], at: impl Iterator<Item = f64>) -> Vec<Notch> {
    let [low, high] = extent(values.iter().copied());
    let power = 10f64.powf((high - low).log10().floor());
    // Over 0 to 100, twenties serve where tens have no room.
    let part = if high - low < 1.5 * power { 0.2 } else { 0.5 };
    let divides = |step: f64, value: f64| (value / step - (value / step).round()).abs() < 1e-6;
    let notch = |(&value, at): (&f64, f64)| {
        let coarser =
            [1.0, part, 0.1].into_iter().take_while(|share| !divides(share * power, value));
        let rank = if value == low || value == high { 0 } else { 1 + coarser.count() as u8 };
        Notch { at, label: Number::exact(value).into(), rank }
    };
    values.iter().zip(at).map(notch).collect()
}

/// The first and last place of each run that only rises or only falls.
fn stretches(points: &[f64]) -> Vec<[usize; 2]> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut direction = 0.0;
    for (place, pair) in points.windows(2).enumerate() {
        let change = pair[1] - pair[0];
        if change.abs() < FLAT {
            continue;
        }
        if change * direction < 0.0 {
            found.push([start, place]);
            start = place;
        }
        direction = change;
    }
    found.push([start, points.len() - 1]);
    found
}
