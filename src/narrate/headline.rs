//! The prediction on its natural scale.

use serde::Serialize;
use tsify::Tsify;

use super::{capitalised, decimal};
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
        let (name, quantity) = (&schema.outputs[output].name, schema.outputs[output].quantity);
        let several = schema.outputs.len() > 1;
        let outcome = schema.about.outcome.label.as_deref().map(in_sentence);
        let noun = capitalised(noun(schema, output));
        let horizon =
            schema.about.outcome.horizon.as_ref().map_or(String::new(), |h| format!(" within {h}"));
        let title = match (quantity, &outcome) {
            (Quantity::Probability, Some(outcome)) if !several => {
                format!("{noun} of {outcome}{horizon}")
            }
            (Quantity::Probability, _) => format!("{noun} of {name}{horizon}"),
            (Quantity::HazardRatio, Some(outcome)) => format!("Hazard ratio for {outcome}"),
            (Quantity::HazardRatio, None) => noun,
            (Quantity::Count, Some(outcome)) => format!("Expected count of {outcome}{horizon}"),
            (Quantity::Time, Some(outcome)) => format!("Predicted time to {outcome}"),
            (Quantity::Score | Quantity::Class, Some(outcome)) => {
                format!("{noun} for {outcome}{horizon}")
            }
            (_, Some(outcome)) => format!("Predicted {outcome}"),
            (_, None) => format!("Predicted {}", noun.to_lowercase()),
        };
        let sentence = match quantity {
            Quantity::Probability => {
                format!("The model expects this in {} patients like this one.", frequency(value))
            }
            Quantity::HazardRatio => {
                "Higher means sooner. Read it against the starting point below: it compares this patient with others under the same \
                                      model, and is not a probability."
                    .to_owned()
            }
            Quantity::Count => {
                "The number of events that the model expects, on average.".to_owned()
            }
            Quantity::Time => "In the unit of time that the model was trained on.".to_owned(),
            Quantity::Value => "In the unit that the model was trained on.".to_owned(),
            Quantity::Class => "This model answers 0 or 1, and gives no probability.".to_owned(),
            Quantity::Score => "A score that ranks patients. It is not a probability.".to_owned(),
        };
        let which = if several && quantity != Quantity::Probability {
            format!(" ({name})")
        } else {
            String::new()
        };
        Self {
            title: title + &which,
            figure: prediction(quantity, value),
            sentence,
            threshold: threshold(schema, value),
        }
    }
}

/// The highest threshold that is reached, or else the lowest.
fn threshold(schema: &Schema, value: f64) -> Option<String> {
    let [output] = &schema.outputs[..] else { return None };
    let mut levels: Vec<_> = schema
        .about
        .thresholds
        .iter()
        .filter_map(|level| Some((level.value?, level.label.as_ref())))
        .collect();
    levels.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (level, label) = *levels.iter().rfind(|(level, _)| value >= *level).or(levels.first())?;
    let side = if value >= level { "at or above" } else { "below" };
    let label = label.map_or(String::new(), |label| format!(" ({label})"));
    Some(format!("This is {side} the threshold of {}{label}.", level_text(output.quantity, level)))
}

/// A threshold, which is a round number and is shown as it was given.
pub fn level_text(quantity: Quantity, level: f64) -> String {
    if quantity == Quantity::Probability {
        decimal(100.0 * level, 4) + "%"
    } else {
        decimal(level, 4)
    }
}

/// What the prediction is called. It is a risk only when the card says that the outcome is adverse.
pub fn noun(schema: &Schema, output: usize) -> &'static str {
    match schema.outputs[output].quantity {
        Quantity::Probability
            if schema.about.outcome.adverse == Some(true) && schema.outputs.len() == 1 =>
        {
            "risk"
        }
        Quantity::Probability => "probability",
        Quantity::HazardRatio => "hazard ratio",
        Quantity::Count => "count",
        Quantity::Time => "time",
        Quantity::Value => "value",
        Quantity::Class => "class",
        Quantity::Score => "score",
    }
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
        percent => format!("{percent:.0}%"),
    }
}

fn frequency(probability: f64) -> String {
    match probability {
        ..0.0005 => "fewer than 1 in 1,000".to_owned(),
        0.9995.. => "more than 999 in 1,000".to_owned(),
        ..0.0995 | 0.99.. => format!("about {:.0} in 1,000", 1000.0 * probability),
        _ => format!("about {:.0} in 100", 100.0 * probability),
    }
}

/// `Death` becomes `death`, but `ICU admission` and `HbA1c` stay.
fn in_sentence(label: &str) -> String {
    let word = label.split(' ').next().unwrap_or_default();
    let is_plain =
        word.chars().count() > 1 && word.chars().skip(1).all(|c| c.is_lowercase() || c == '-');
    if is_plain { word.to_lowercase() + &label[word.len()..] } else { label.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_probability_is_never_rounded_to_certainty() {
        let shown = [1e-9, 0.0042, 0.0999, 0.805_4, 0.996, 0.999_99].map(percent);
        assert_eq!(shown, ["<0.1%", "0.4%", "10%", "81%", "99.6%", ">99.9%"]);
        assert_eq!(frequency(0.0042), "about 4 in 1,000");
        assert_eq!(frequency(0.996), "about 996 in 1,000");
    }

    #[test]
    fn abbreviations_keep_their_capitals() {
        assert_eq!(["Death", "ICU stay", "HbA1c"].map(in_sentence), ["death", "ICU stay", "HbA1c"]);
    }
}
