//! The predictions to mark along the total of the points.

use ndarray::s;
use serde::Serialize;
use tsify::Tsify;

use super::marks::round_numbers;
use crate::audit::Study;
use crate::model::{Link, Model, Scale};
use crate::narrate;
use crate::schema::Quantity;
use crate::stats::extent;
use crate::words::{Text, say};
use crate::{Error, Result};

const RISKS: [f64; 25] = [
    0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6,
    0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99, 0.999,
];
const MOST_HORIZONS: usize = 6;
/// On which another horizon's margin must be this one's, but for a constant.
const ROWS_COMPARED: usize = 500;

/// Predictions, and the totals at which they fall.
#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Reading {
    pub predicted: Text,
    pub horizon: Option<f64>,
    pub predictions: Vec<f64>,
    pub totals: Vec<f64>,
}

/// From a total to a margin.
#[derive(Clone, Copy)]
pub struct Line {
    pub intercept: f64,
    pub points_per_unit: f64,
}

/// From a total to a prediction.
#[derive(Clone, Copy)]
struct Response {
    line: Line,
    link: Link,
}

/// With the totals that they span. `most` is the highest that the axes can give.
pub fn readings(
    study: Study,
    line: Line,
    most: f64,
    horizons: &[f64],
) -> Result<([f64; 2], Vec<Reading>)> {
    if horizons.len() > MOST_HORIZONS {
        return Err(Error::Refused(say!(nomogram_too_many_horizons, most = MOST_HORIZONS)));
    }
    let mut readings = Vec::new();
    for &time in horizons {
        let model = study.model().without_horizon().at_horizon(Some(time))?;
        let intercept = line.intercept + shift(study, &model)?;
        readings.push(Reading::new(&model, 0, Line { intercept, ..line }, most));
    }
    if readings.is_empty() {
        readings.push(Reading::new(study.model(), study.output, line, most));
    }
    // Beyond the least and the greatest risk that are marked, there is nothing to read.
    let reach = |risk: f64, reading: &Reading| {
        let place = reading.predictions.iter().position(|&own| own == risk);
        place
            .filter(|_| study.quantity() == Quantity::Probability)
            .map(|place| reading.totals[place])
    };
    let [low, _] = extent(readings.iter().map(|own| reach(RISKS[0], own).unwrap_or(0.0)));
    let [_, high] =
        extent(readings.iter().map(|own| reach(RISKS[RISKS.len() - 1], own).unwrap_or(most)));
    Ok((extent(round_numbers(low, high, 0)), readings))
}

/// What `other` adds to every margin.
fn shift(study: Study, other: &Model) -> Result<f64> {
    let rows = study.cohort.rows.slice(s![..ROWS_COMPARED.min(study.cohort.size()), ..]);
    let shifts = other.predict(rows, Scale::Margin) - study.model().predict(rows, Scale::Margin);
    let [low, high] = extent(shifts.iter().copied());
    if high - low < 1e-9 { Ok(low) } else { Err(Error::Refused(say!(nomogram_one_horizon))) }
}

impl Reading {
    fn new(model: &Model, output: usize, line: Line, most: f64) -> Self {
        let response = Response { line, link: model.link() };
        let [low, high] = extent([0.0, most].map(|total| response.at(total)));
        let is_probability = model.schema.outputs[output].quantity == Quantity::Probability;
        let mut predictions = match response.link {
            _ if is_probability => RISKS.to_vec(),
            Link::Exp => decades(),
            _ => Vec::new(),
        };
        let is_reached = |prediction: &f64| (low..=high).contains(prediction);
        predictions.retain(is_reached);
        if predictions.len() < 5 {
            predictions = round_numbers(low, high, -12);
            predictions.retain(is_reached);
        }
        Self {
            predicted: narrate::predicted(&model.schema, output),
            horizon: model.horizon(),
            totals: predictions
                .iter()
                .map(|&prediction| response.total_for(prediction, most))
                .collect(),
            predictions,
        }
    }
}

impl Response {
    fn at(self, total: f64) -> f64 {
        self.link.of(self.line.intercept + total / self.line.points_per_unit)
    }

    /// By bisection, since every smooth link is monotone.
    fn total_for(self, prediction: f64, most: f64) -> f64 {
        let rises = self.at(most) > self.at(0.0);
        let [mut low, mut high] = [0.0, most];
        for _ in 0..60 {
            let middle = f64::midpoint(low, high);
            if (self.at(middle) < prediction) == rises {
                low = middle;
            } else {
                high = middle;
            }
        }
        low
    }
}

fn decades() -> Vec<f64> {
    let within = |power: i32| {
        [1.0, 2.0, 3.0, 5.0].map(|first| crate::stats::rounded_to(first * 10f64.powi(power), power))
    };
    (-6..=9).flat_map(within).collect()
}
