//! What a prediction is called.

use super::in_sentence;
use crate::schema::{Quantity, Rebalancing, Schema};

/// In one word or two. It is a risk only when the card says that it is of an adverse outcome.
pub fn noun(schema: &Schema, output: usize) -> &'static str {
    match schema.shown_quantity(output) {
        Quantity::Probability if schema.is_adverse(output) == Some(true) => "risk",
        other => other.noun(),
    }
}

/// In full, as it would stand in a sentence: `risk of death within 6 months`, `probability of class 2`.
pub fn predicted(schema: &Schema, output: usize) -> String {
    named(schema, output, &within(schema, output))
}

/// The same without its horizon, for a curve over time.
pub fn predicted_at_any_time(schema: &Schema, output: usize) -> String {
    named(schema, output, "")
}

fn named(schema: &Schema, output: usize, within: &str) -> String {
    let own = &schema.outputs[output];
    let noun = noun(schema, output);
    let label = schema.outcome(output).and_then(|outcome| outcome.label.as_deref());
    let label = label.map(in_sentence);
    let is_one_of_several = schema.outputs.len() > 1;
    let class = || label.as_deref().unwrap_or(&own.name);
    let is_named = label.is_some() || own.label.is_some() || is_one_of_several;
    let name = match (schema.shown_quantity(output), &label) {
        (Quantity::Probability, _) => return format!("{noun} of {}{within}", class()),
        (Quantity::Score, _) if is_named => return format!("score for {}{within}", class()),
        (Quantity::Class, _) if is_named => return format!("prediction of {}{within}", class()),
        (Quantity::HazardRatio, Some(label)) => format!("hazard ratio for {label}"),
        (Quantity::HazardRatio, None) => noun.to_owned(),
        (Quantity::Count, Some(label)) => format!("expected count of {label}{within}"),
        (Quantity::Count, None) => format!("predicted count{within}"),
        (Quantity::Time, Some(label)) => format!("predicted time to {label}"),
        (_, Some(label)) => format!("predicted {label}{within}"),
        (_, None) => format!("predicted {noun}"),
    };
    if is_one_of_several { format!("{name} ({})", own.name) } else { name }
}

/// ` within 6 months`, or nothing.
pub(super) fn within(schema: &Schema, output: usize) -> String {
    let horizon = schema.outcome(output).and_then(|outcome| outcome.horizon.as_ref());
    horizon.map_or(String::new(), |horizon| format!(" within {horizon}"))
}

/// What a program that reads the bare numbers needs to be told. The page says both in its own places.
pub fn cautions(schema: &Schema) -> impl Iterator<Item = String> {
    let has_card = schema.about.format > 0;
    let class = schema.check_class().err().filter(|_| has_card).map(|problem| {
        format!("{problem} Until then its outcome, thresholds and track record are not used.")
    });
    class.into_iter().chain(why_a_score(schema))
}

/// Why a rebalanced classifier's output is not called a probability.
pub(super) fn why_a_score(schema: &Schema) -> Option<String> {
    let is_renamed = schema.shown_quantity(0) != schema.outputs[0].quantity;
    let cause = match schema.rebalancing.filter(|_| is_renamed)? {
        Rebalancing::ClassWeights => "with class weights",
        Rebalancing::Resampling => "on resampled patients",
    };
    Some(format!(
        "This score, from 0 to 1, does not say how many patients have the outcome: the model was trained {cause}, and no cohort has shown it to be calibrated."
    ))
}
