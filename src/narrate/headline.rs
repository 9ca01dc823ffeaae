//! The prediction on its natural scale.

use serde::Serialize;
use tsify::Tsify;

use super::meaning::{why_a_score, within};
use super::{capitalised, decimal, level_text, predicted, prediction_beside};
use crate::schema::{Quantity, Schema};

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Headline {
    /// "Risk of death within 6 months"
    pub title: String,
    /// "81%"
    pub figure: String,
    pub sentence: String,
    /// Where it stands against the card's decision thresholds.
    pub threshold: Option<String>,
}

impl Headline {
    pub fn new(schema: &Schema, output: usize, value: f64) -> Self {
        Self::beside(schema, output, value, None, &[])
    }

    /// `group` is the reference group's name and its mean prediction. `levels` are thresholds other than the card's.
    pub fn beside(
        schema: &Schema,
        output: usize,
        value: f64,
        group: Option<(&str, f64)>,
        levels: &[f64],
    ) -> Self {
        let out_of = denominator(value, group.map(|(_, average)| average));
        let quantity = schema.shown_quantity(output);
        let unit = schema.about.outcome.unit.as_deref().map(crate::schema::unit::spelled);
        let sentence = match quantity {
            Quantity::Probability => match schema.outcome(output).and_then(|outcome| outcome.plain.as_ref()) {
                Some(plain) => format!("{} patients like this will {plain}{}.", capitalised(&frequency(value, out_of)), within(schema, output)),
                None => format!("The model expects this in {} patients like this one.", frequency(value, out_of)),
            },
            Quantity::HazardRatio => {
                "Higher means sooner. Read it against the starting point below: it compares this patient with others under the same \
                                      model, and is not a probability."
                    .to_owned()
            }
            Quantity::Count => {
                "The number of events that the model expects, on average.".to_owned()
            }
            Quantity::Value | Quantity::Time if unit.is_some() => format!("In {}.", unit.unwrap_or_default()),
            Quantity::Value => "In the unit that the model was trained on.".to_owned(),
            Quantity::Time => "In the unit of time that the model was trained on.".to_owned(),
            Quantity::LogTime => "The logarithm of a time. Higher means later.".to_owned(),
            Quantity::Class => "This model answers 0 or 1, and gives no probability.".to_owned(),
            Quantity::Score => why_a_score(schema).unwrap_or_else(|| "A score that ranks patients. It is not a probability.".to_owned()),
        };
        let doubt = match schema.is_possible(output, value) {
            true => "",
            false => " No patient can have this value, so do not rely on the model here.",
        };
        let average = |average| {
            if quantity == Quantity::Probability {
                frequency(average, out_of).replace("about ", "")
            } else {
                prediction(quantity, average)
            }
        };
        let sentence = sentence
            + doubt
            + &group.map_or(String::new(), |(name, mean)| {
                format!(" The average for {name} is {}.", average(mean))
            });
        Self {
            title: capitalised(&predicted(schema, output)),
            figure: figure(schema, output, value, levels),
            sentence,
            threshold: schema
                .threshold_for(output, value)
                .map(|(level, label)| side_of(quantity, value, level, label)),
        }
    }
}

/// A prediction, rounded so as to stay on its side of the card's thresholds and of `levels`.
pub fn figure(schema: &Schema, output: usize, value: f64, levels: &[f64]) -> String {
    let cards = schema.thresholds(output).map(|(level, _)| level);
    let levels: Vec<_> = cards.chain(levels.iter().copied()).collect();
    prediction_beside(schema.shown_quantity(output), value, &levels)
}

pub fn side_of(quantity: Quantity, value: f64, level: f64, label: Option<&str>) -> String {
    let side = if value >= level { "at or above" } else { "below" };
    let label = label.map_or(String::new(), |label| format!(" ({label})"));
    format!("This patient is {side} the threshold of {}{label}.", level_text(quantity, level))
}

pub fn prediction(quantity: Quantity, value: f64) -> String {
    match quantity {
        Quantity::Probability => percent(value),
        _ => decimal(value, 3),
    }
}

/// Never 0% or 100% by rounding.
pub fn percent(probability: f64) -> String {
    match 100.0 * probability {
        ..0.05 => "<0.1%".to_owned(),
        99.95.. => ">99.9%".to_owned(),
        percent @ (..9.95 | 99.0..) => format!("{percent:.1}%"),
        percent => format!("{}%", percent.round()),
    }
}

/// A share of patients, as a whole percentage.
pub fn share(share: f64) -> String {
    match 100.0 * share {
        percent if percent.is_nan() => "–".to_owned(),
        percent if percent > 0.0 && percent <= 0.5 => "<1%".to_owned(),
        99.5..100.0 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// 1,000 if the outcome is rare, or all but certain, for the patient or on average. Otherwise 100.
pub fn denominator(probability: f64, average: Option<f64>) -> usize {
    if [probability].into_iter().chain(average).all(|chance| (0.02..=0.98).contains(&chance)) {
        100
    } else {
        1000
    }
}

/// Never none or all by rounding.
pub fn frequency(probability: f64, out_of: usize) -> String {
    let all = crate::format::number::grouped(out_of);
    match (probability * out_of as f64).round() as usize {
        0 => format!("fewer than 1 in {all}"),
        count if count >= out_of => format!("more than {} in {all}", out_of - 1),
        count => format!("about {count} in {all}"),
    }
}

/// `Death` becomes `death`, but `ICU admission` and `HbA1c` stay.
pub fn in_sentence(label: &str) -> String {
    let word = label.split(' ').next().unwrap_or_default();
    let is_plain = word.chars().count() > 1
        && word.chars().skip(1).all(|c| c.is_lowercase() || "-,:/".contains(c));
    if is_plain { word.to_lowercase() + &label[word.len()..] } else { label.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_probability_is_never_rounded_to_certainty() {
        let shown = [1e-9, 0.0042, 0.0999, 0.805_4, 0.996, 0.999_99].map(percent);
        assert_eq!(shown, ["<0.1%", "0.4%", "10%", "81%", "99.6%", ">99.9%"]);
        let spoken =
            [1e-9, 0.0042, 0.08, 0.996].map(|risk| frequency(risk, denominator(risk, None)));
        assert_eq!(
            spoken,
            ["fewer than 1 in 1,000", "about 4 in 1,000", "about 8 in 100", "about 996 in 1,000"]
        );
        assert_eq!(denominator(0.08, Some(0.005)), 1000);
    }

    #[test]
    fn abbreviations_keep_their_capitals() {
        assert_eq!(["Death", "ICU stay", "HbA1c"].map(in_sentence), ["death", "ICU stay", "HbA1c"]);
    }
}
