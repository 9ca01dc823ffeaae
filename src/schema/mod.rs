//! What a model takes and gives: features, categories and outputs, and the card that names them.

mod card;
mod hashed;
mod names;
mod unit;

use serde::Serialize;
use tsify::Tsify;

pub use card::{Card, Change, FeatureCard, Outcome, PatientField};
pub use hashed::HashedLabels;
pub(crate) use names::{NameIndex, nearest, plain_name};

use crate::error::quoted;
use crate::format::number;
use crate::{Error, Result, limits};

#[derive(Debug, Clone, PartialEq)]
pub struct Schema {
    pub features: Vec<Feature>,
    pub outputs: Vec<Output>,
    /// False when the file has no names, so that the features' names only give their positions.
    pub named: bool,
    /// A number that stood for "missing" in training, such as -999.
    pub missing_marker: Option<f32>,
    pub title: Option<String>,
    pub outcome: Outcome,
}

/// One raw input: one column of a record, one form field, one player in an explanation.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type = "{ name: string; required: boolean; missingIsZero: boolean } & Kind & FeatureCard")]
pub struct Feature {
    pub name: String,
    #[serde(flatten)]
    pub kind: Kind,
    /// The model has no answer when the value is missing.
    pub required: bool,
    #[serde(skip)]
    pub unseen: Unseen,
    /// The model cannot tell a missing value from zero.
    pub missing_is_zero: bool,
    #[serde(flatten)]
    pub card: FeatureCard,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Kind {
    Number,
    /// A number that ran from 0 to 1 in training, and so may be written as yes or no.
    Flag,
    /// A row holds the label's position in `categories`.
    Category {
        categories: Vec<String>,
    },
    /// A category whose labels the file holds only as hashes, so that they cannot be listed.
    Label {
        #[serde(skip)]
        hashes: HashedLabels,
    },
    /// A column of the training table that the model drops. Records need not have it.
    Unused,
    /// A category that records give as a number.
    Code {
        /// The codes that the model learned from, in ascending order, if the file lists them.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        codes: Option<Vec<f64>>,
    },
}

/// What the training library does with a category that it never saw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unseen {
    /// It is a category of its own. A row holds [`Unseen::CODE`] for an unlisted label.
    Other,
    Missing,
    Rejected,
}

impl Unseen {
    pub const CODE: f64 = -1.0;
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Output {
    pub name: String,
    pub quantity: Quantity,
}

/// What a prediction means on the response scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Quantity {
    Probability,
    HazardRatio,
    Count,
    Time,
    Value,
    /// 0 or 1, with no probability.
    Class,
    /// A number that only ranks patients.
    Score,
}

impl Feature {
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self {
            name: name.into(),
            kind,
            required: false,
            unseen: Unseen::Other,
            missing_is_zero: false,
            card: FeatureCard::default(),
        }
    }

    pub fn label(&self) -> &str {
        self.card.label.as_deref().unwrap_or(&self.name)
    }

    /// The unit in its usual spelling, if it has one.
    pub fn unit(&self) -> Option<String> {
        self.card.unit.as_deref().map(unit::spelled).filter(|unit| !unit.is_empty())
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Flag)
    }

    /// `value` as a cell that reads back as the same value.
    pub fn cell(&self, value: f64) -> String {
        match &self.kind {
            _ if value.is_nan() => String::new(),
            Kind::Category { categories } => {
                categories.get(value as usize).filter(|_| value >= 0.0).cloned().unwrap_or_default()
            }
            Kind::Label { hashes } => hashes.label(value).unwrap_or_default(),
            _ => number::exact(value),
        }
    }
}

impl Output {
    /// One output for each class, or each target of a model that has several.
    pub fn numbered(count: usize, noun: &str, quantity: Quantity) -> Vec<Self> {
        (0..count).map(|k| Self { name: format!("{noun} {k}"), quantity }).collect()
    }

    /// A classifier's outputs. Of two classes, only the second has one.
    pub fn classes(labels: &[String], count: usize, quantity: Quantity) -> Option<Vec<Self>> {
        let skipped = usize::from(count == 1);
        let output = |label| Self { name: format!("class {label}"), quantity };
        (labels.len() == count + skipped).then(|| labels[skipped..].iter().map(output).collect())
    }

    /// The output of a model that has only one. A binary classifier's is its second class.
    pub fn only(quantity: Quantity) -> Self {
        let name = match quantity {
            Quantity::Probability => "class 1",
            Quantity::HazardRatio => "hazard ratio",
            Quantity::Count => "count",
            Quantity::Time => "time",
            Quantity::Value => "value",
            Quantity::Class => "class",
            Quantity::Score => "score",
        };
        Self { name: name.to_owned(), quantity }
    }
}

impl Schema {
    pub fn new(features: Vec<Feature>, outputs: Vec<Output>, named: bool) -> Result<Self> {
        limits::FEATURES.check(features.len())?;
        limits::OUTPUTS.check(outputs.len())?;
        if features.is_empty() || outputs.is_empty() {
            return Err(Error::damaged("it has no features or no outputs"));
        }
        if let Some(name) = repeated(features.iter().map(|feature| &feature.name)) {
            return Err(Error::damaged(format!("two features are named {}", quoted(name))));
        }
        let outcome = Outcome::default();
        Ok(Self { features, outputs, named, missing_marker: None, title: None, outcome })
    }

    pub fn described_features(&self) -> usize {
        self.features.iter().filter(|feature| feature.card != FeatureCard::default()).count()
    }

    /// Whether a row that was read for one schema means the same under the other.
    pub fn reads_like(&self, other: &Self) -> bool {
        self.features == other.features && self.missing_marker == other.missing_marker
    }

    /// Names the features of a model whose file has none, in the order used for training.
    pub fn name_features(&mut self, names: &[String]) -> Result<()> {
        let problem = if self.named {
            "This model already names its features, so columns are matched by name.".to_owned()
        } else if names.len() != self.features.len() {
            let (wanted, given) = (self.features.len(), names.len());
            format!("The model has {wanted} features, but {given} column names were given.")
        } else if names.iter().any(|name| name.trim().is_empty()) {
            "Every feature needs a column. Choose one for each.".to_owned()
        } else if let Some(name) = repeated(names.iter()) {
            format!(
                "Column {} is given twice. Choose a different one for each feature.",
                quoted(name)
            )
        } else {
            self.features.iter_mut().zip(names).for_each(|(f, name)| f.name.clone_from(name));
            self.named = true;
            return Ok(());
        };
        Err(Error::Argument(problem))
    }
}

fn repeated<'a>(mut names: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let mut seen = std::collections::HashSet::new();
    names.find(|name| !seen.insert(*name))
}
