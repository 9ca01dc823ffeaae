//! What a model gives. An output's name is for programs, and is the same in every language.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::words::{Text, say};

/// The name of a risk that is of no class, as an equation's is.
pub const THE_OUTCOME: &str = "the outcome";
/// The same for a survival model's risk by a time.
pub const THE_EVENT: &str = "the event";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Output {
    pub name: String,
    pub quantity: Quantity,
    /// Its class's label, if it is a class's.
    pub label: Option<String>,
    /// The other of two classes, where the file names it.
    pub against: Option<String>,
}

/// What a prediction means on the response scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Quantity {
    Probability,
    HazardRatio,
    Count,
    Time,
    /// The natural logarithm of a time.
    LogTime,
    Value,
    /// 0 or 1, with no probability.
    Class,
    /// A number that only ranks patients.
    Score,
}

impl Output {
    pub fn new(name: impl Into<String>, quantity: Quantity) -> Self {
        Self { name: name.into(), quantity, label: None, against: None }
    }

    /// Its name for a reader: translated if Bedside gave it, and not the model's file.
    pub fn shown_name(&self) -> Text {
        match (self.name.as_str(), self.name.split_once(' ')) {
            (THE_OUTCOME, _) => say!(output_the_outcome),
            (THE_EVENT, _) => say!(output_the_event),
            (_, Some(("class", label))) => say!(output_class, label),
            (_, Some(("target", number))) => say!(output_target, number),
            (_, Some(("quantile", level))) => say!(output_quantile, level),
            (name, _) if name == self.quantity.output_name() => {
                say!(output_only, quantity = name.replace(' ', "_"))
            }
            (name, _) => Text::verbatim(name),
        }
    }

    pub(super) fn of_class(label: &str, quantity: Quantity) -> Self {
        Self { label: Some(label.to_owned()), ..Self::new(format!("class {label}"), quantity) }
    }

    /// One output for each class, where the file does not name them.
    pub fn numbered_classes(count: usize, quantity: Quantity) -> Vec<Self> {
        (0..count).map(|class| Self::of_class(&class.to_string(), quantity)).collect()
    }

    /// One output for each target of a model that has several.
    pub fn numbered_targets(count: usize, quantity: Quantity) -> Vec<Self> {
        (0..count).map(|target| Self::new(format!("target {target}"), quantity)).collect()
    }

    /// A classifier's outputs. Of two classes, only the second has one.
    pub fn classes(labels: &[String], count: usize, quantity: Quantity) -> Option<Vec<Self>> {
        let skipped = usize::from(count == 1);
        let output = |label: &String| Self {
            against: labels[..skipped].first().cloned(),
            ..Self::of_class(label, quantity)
        };
        (labels.len() == count + skipped).then(|| labels[skipped..].iter().map(output).collect())
    }

    /// The output of a model that has only one. A binary classifier's is its second class.
    pub fn only(quantity: Quantity) -> Self {
        match quantity {
            Quantity::Probability => Self::of_class("1", quantity),
            _ => Self::new(quantity.output_name(), quantity),
        }
    }
}

impl Quantity {
    /// What an only output of this kind is called.
    fn output_name(self) -> &'static str {
        match self {
            Self::Probability => "probability",
            Self::HazardRatio => "hazard ratio",
            Self::Count => "count",
            Self::Time => "time",
            Self::LogTime => "log time",
            Self::Value => "value",
            Self::Class => "class",
            Self::Score => "score",
        }
    }
}
