//! What a prediction is called, and what it must not be taken for.

use super::noun;
use crate::schema::{Quantity, Rebalancing, Schema};
use crate::words::{Text, say};

/// In full, as it would stand in a sentence: `risk of death within 6 months`, `probability of class 2`.
pub fn predicted(schema: &Schema, output: usize) -> Text {
    named(schema, output, schema.horizon(output))
}

/// The same without its horizon, for a curve over time.
pub fn predicted_at_any_time(schema: &Schema, output: usize) -> Text {
    named(schema, output, None)
}

fn named(schema: &Schema, output: usize, horizon: Option<Text>) -> Text {
    let has_horizon = horizon.is_some();
    let horizon = horizon.unwrap_or_default();
    let own = &schema.outputs[output];
    let noun = noun(schema, output);
    let label = schema.outcome_label(output);
    let outcome = match &label {
        Some(label) => label.clone().in_sentence(),
        None => output_name(schema, output),
    };
    let is_one_of_several = schema.outputs.len() > 1;
    let is_class_named = label.is_some() || own.label.is_some() || is_one_of_several;

    let predicted = match (schema.shown_quantity(output), label) {
        (Quantity::Probability, _) => {
            let predicted = say!(predicted_probability, noun, outcome, has_horizon, horizon);
            return if schema.is_recalibrated() {
                say!(predicted_recalibrated, predicted)
            } else if schema.cohort_fit().is_some() {
                say!(predicted_estimated_baseline, predicted)
            } else {
                predicted
            };
        }
        (Quantity::Score, _) if is_class_named => {
            return say!(predicted_score, outcome, has_horizon, horizon);
        }
        (Quantity::Class, _) if is_class_named => {
            return say!(predicted_class, outcome, has_horizon, horizon);
        }
        (Quantity::HazardRatio, Some(_)) => say!(predicted_hazard_ratio, outcome),
        (Quantity::HazardRatio, None) => noun.into(),
        (Quantity::Count, Some(_)) => say!(predicted_count, outcome, has_horizon, horizon),
        (Quantity::Count, None) => say!(predicted_unnamed_count, has_horizon, horizon),
        (Quantity::Time, Some(_)) => say!(predicted_time, outcome),
        (_, Some(_)) => say!(predicted_amount, outcome, has_horizon, horizon),
        (_, None) => say!(predicted_unnamed, noun),
    };
    if is_one_of_several {
        say!(predicted_one_of_several, predicted, output = output_name(schema, output))
    } else {
        predicted
    }
}

/// What the model's file calls an output.
pub fn output_name(schema: &Schema, output: usize) -> Text {
    schema.outputs[output].shown_name()
}

/// What goes with every result that leaves the page.
pub fn caution() -> Text {
    say!(caution)
}

/// What a program that reads the bare numbers needs to be told. The page says both in its own places.
pub fn cautions(schema: &Schema) -> impl Iterator<Item = Text> {
    let has_card = schema.about.format > 0;
    let problem = schema.check_class().err().filter(|_| has_card);
    let class = problem.map(|problem| problem.text().then(say!(caution_class_unsettled)));
    let level = super::recalibration(schema).or_else(|| estimated_baseline(schema));
    class.into_iter().chain(why_a_score(schema)).chain(level)
}

/// Where the level of a survival model's risks comes from, if not from its file or its author.
pub(super) fn estimated_baseline(schema: &Schema) -> Option<Text> {
    let fit = schema.cohort_fit()?;
    Some(say!(
        caution_estimated_baseline,
        count = fit.patients,
        events = fit.events,
        has_slope = fit.slope != 1.0
    ))
}

/// Why a rebalanced classifier's output is not called a probability.
pub(super) fn why_a_score(schema: &Schema) -> Option<Text> {
    let is_renamed = schema.shown_quantity(0) != schema.outputs[0].quantity;
    let cause = match schema.rebalancing.filter(|_| is_renamed)? {
        Rebalancing::ClassWeights => "class_weights",
        Rebalancing::Resampling => "resampling",
    };
    Some(say!(caution_rebalanced, cause))
}

#[cfg(test)]
mod tests {
    use crate::format::in_sentence;

    #[test]
    fn abbreviations_keep_their_capitals() {
        assert_eq!(["Death", "ICU stay", "HbA1c"].map(in_sentence), ["death", "ICU stay", "HbA1c"]);
    }
}
