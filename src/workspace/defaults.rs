//! The output, threshold and background that a request leaves unsaid. Nothing else decides them.

use ndarray::ArrayView1;

use crate::audit::ShapSample;
use crate::explain::background::{
    CHEAP_BACKGROUND_ROWS, COSTLY_BACKGROUND_ROWS, MOST_COMPARED_ROWS,
};
use crate::explain::{Algorithm, Effort, Explainer, MOST_ENUMERATED, Target};
use crate::format::number;
use crate::model::mixed::MixedTrees;
use crate::model::{Model, Scale, Source, Structure, Trees};
use crate::schema::{Quantity, Schema};
use crate::{Error, Result};

/// Under this average, nearly no one reaches even odds.
const RARE_OUTCOME: f64 = 0.2;
/// Visits to a split, for the Shapley values of a cohort.
const SHAP_BUDGET: usize = 80_000_000;
/// The same for an opaque model, in the nanoseconds of its cost.
const OPAQUE_SHAP_BUDGET: u64 = 800_000_000;
/// In the same unit, for one patient's break-down or pairs.
const PREDICTION_BUDGET: u64 = 2_000_000_000;
/// With this many features, every subset of them is tried.
const COSTLY_TO_ENUMERATE: std::ops::RangeInclusive<usize> = 9..=12;

/// The one asked for, or else the card's outcome, or else the patient's likeliest class, or else the first.
pub fn output(
    model: &Model,
    asked: Option<usize>,
    patient: Option<ArrayView1<f64>>,
) -> Result<usize> {
    match (asked, patient) {
        (Some(output), _) => Ok(Target::new(model, output)?.output),
        (None, Some(patient)) => Ok(model.leading_output(patient)),
        (None, None) => Ok(cohort_output(&model.schema)),
    }
}

/// The card's outcome, or else the first.
pub fn cohort_output(schema: &Schema) -> usize {
    (0..schema.outputs.len()).find(|&output| schema.is_outcome(output)).unwrap_or(0)
}

pub fn check_threshold(schema: &Schema, output: usize, asked: Option<f64>) -> Result<()> {
    let is_probability = schema.outputs[output].quantity == Quantity::Probability;
    if is_probability && asked.is_some_and(|level| !(0.0..=1.0).contains(&level)) {
        return Err(Error::Argument(
            "A threshold on a probability runs from 0 to 1: write 0.1 for 10%.".to_owned(),
        ));
    }
    Ok(())
}

/// The card's that concerns `prediction`, or else even odds, or else a round number near `average`.
pub fn threshold(schema: &Schema, output: usize, prediction: f64, average: f64) -> f64 {
    if let Some((level, _)) = schema.threshold_for(output, prediction) {
        return level;
    }
    let round = |digits| number::rounded(average, digits).parse().unwrap_or(average);
    match schema.outputs[output].quantity {
        Quantity::Probability if average < RARE_OUTCOME => round(1),
        Quantity::Probability | Quantity::Class => 0.5,
        _ => round(3),
    }
}

/// Exact values that are asked for beside the usual ones are cheap enough to need no stand-ins.
pub fn takes_whole_group(explainer: &Explainer, scale: Scale) -> bool {
    explainer.algorithm() != Algorithm::Agnostic && scale != explainer.model().natural_scale()
}

/// How many of a group are compared with, by a method that predicts twice for each of their values.
pub fn affordable_rows(model: &Model) -> usize {
    let cost_of_row = 2 * model.features_read().len() as u64 * model.cost();
    let rows = (PREDICTION_BUDGET / cost_of_row.max(1)).min(MOST_COMPARED_ROWS as u64) as usize;
    (rows / 100 * 100).max(COSTLY_BACKGROUND_ROWS)
}

/// How many patients stand for the reference group.
pub fn background_rows(explainer: &Explainer) -> usize {
    let is_costly = explainer.algorithm() == Algorithm::Agnostic
        || COSTLY_TO_ENUMERATE.contains(&explainer.model().features_read().len());
    if is_costly { COSTLY_BACKGROUND_ROWS } else { CHEAP_BACKGROUND_ROWS }
}

/// How many of a cohort get Shapley values, so that it takes a moment whatever the model.
pub fn shap_sample(explainer: &Explainer) -> ShapSample {
    match explainer.algorithm() {
        Algorithm::Agnostic => opaque_sample(explainer.model()),
        Algorithm::TreeShap if explainer.needs_background().is_some() => {
            ShapSample { rows: 500, background_rows: COSTLY_BACKGROUND_ROWS, effort: Effort::Sharp }
        }
        _ => {
            let rows = (SHAP_BUDGET / cost_of_row(explainer.model())).clamp(200, 2000);
            ShapSample { rows, background_rows: CHEAP_BACKGROUND_ROWS, effort: Effort::Sharp }
        }
    }
}

/// Exact if that leaves enough rows. A dear model has a smaller background, and then fewer rows.
fn opaque_sample(model: &Model) -> ShapSample {
    const ENOUGH_ROWS: usize = 60;
    /// Orders beyond one for each background row, whose spread gives the errors.
    const REPEATS: usize = 8;
    let sample = |background_rows, effort, cost_of_row: u64| {
        let rows = (OPAQUE_SHAP_BUDGET / cost_of_row).clamp(30, 400) as usize / 10 * 10;
        ShapSample { rows, background_rows, effort }
    };
    let features = model.features_read().len().max(1);
    let exact = |rows: usize| sample(rows, Effort::Sharp, (rows << features) as u64 * model.cost());
    let sampled = |rows: usize| {
        let orders = rows + REPEATS;
        sample(rows, Effort::Orders(orders), (2 * orders * features) as u64 * model.step_cost())
    };
    let preferred = (features <= MOST_ENUMERATED).then(|| exact(20)).into_iter();
    let mut preferred = preferred.chain([sampled(20)]);
    preferred.find(|own| own.rows >= ENOUGH_ROWS).unwrap_or_else(|| sampled(10))
}

/// In visits to a split.
fn cost_of_row(model: &Model) -> usize {
    let splits = match model.structure() {
        // Only one output's trees are walked.
        Structure::Trees(Trees { ensemble, .. }) => ensemble.split_count() / ensemble.outputs(),
        Structure::Mixed(MixedTrees { ensemble, .. }) => ensemble.split_count(),
        _ => 0,
    };
    splits + 20 * model.schema.features.len() * model.schema.outputs.len()
}

/// Whether a model's outcomes are events, each with its time.
pub fn expects_times(schema: &Schema) -> bool {
    schema.is_survival() || schema.outputs[0].quantity == Quantity::Time
}

/// Whether its files hint at a column of times. A score with no class may be a Cox model's.
pub fn suggests_times(schema: &Schema) -> bool {
    let is_score = schema.outputs[0].quantity == Quantity::Score;
    let has_card_column = schema.about.outcome.time_column.is_some();
    expects_times(schema)
        || (schema.may_be_timed() && is_score)
        || (schema.takes_times() && has_card_column)
}

/// Whether to offer that column. Nothing in an equation says whether it is a survival score.
pub fn offers_times(model: &Model) -> bool {
    suggests_times(&model.schema) || model.source.library == Source::EQUATION
}
