//! One input of a model.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::measure::{Analyte, Measure};
use super::unit::{self, Conversion};
use super::{Doubt, FeatureCard, FeatureTranslation, Gaps, HashedLabels, Label};
use crate::format::number;
use crate::words::{Number, Text, say};

/// One raw input: one column of a record, one form field, one player in an explanation.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(
    type = "{ name: string; required: boolean; missingIsZero: boolean; isSource?: true } & Kind & FeatureCard"
)]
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
    #[serde(skip)]
    pub gaps: Gaps,
    /// A number that stood for "missing" in training, such as -999. A row holds NaN in its place.
    #[serde(skip)]
    pub marker: Option<f32>,
    /// The model has no answer for a number outside these bounds, as when it takes a logarithm.
    #[serde(skip)]
    pub domain: Option<[f64; 2]>,
    /// Nor for this one, whose logarithm is infinite, though it may read a lower one as a gap.
    #[serde(skip)]
    pub pole: Option<f64>,
    #[serde(skip)]
    pub doubt: Option<Doubt>,
    /// The model splits it at several points, so it is no yes or no.
    #[serde(skip)]
    pub is_graded: bool,
    /// The model does not take it. Only the card's formulas or rules read it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_source: bool,
    #[serde(flatten)]
    pub card: FeatureCard,
    /// The card's, by language.
    #[serde(skip)]
    pub translations: BTreeMap<String, FeatureTranslation>,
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Unseen {
    /// It is a category of its own. A row holds [`Unseen::CODE`] for an unlisted label.
    Other,
    Missing,
    Rejected,
}

impl Unseen {
    pub const CODE: f64 = -1.0;
}

impl Feature {
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self {
            name: name.into(),
            kind,
            required: false,
            unseen: Unseen::Other,
            missing_is_zero: false,
            gaps: Gaps::Unknown,
            marker: None,
            domain: None,
            pole: None,
            doubt: None,
            is_graded: false,
            is_source: false,
            card: FeatureCard::default(),
            translations: BTreeMap::new(),
        }
    }

    /// The same for every reader, so that it can be matched against a file.
    pub fn own_label(&self) -> &str {
        self.card.label.as_deref().unwrap_or(&self.name)
    }

    /// The unit as a cell may have it after its number, if there is one.
    pub fn unit(&self) -> Option<String> {
        self.card.unit.as_deref().map(unit::spelled).filter(|unit| !unit.is_empty())
    }

    /// What a reader is told that its unit is, if it has one.
    pub fn unit_name(&self) -> Option<Text> {
        self.card.unit.as_deref().map(unit::name).filter(|name| !name.is_empty())
    }

    /// `number` with the unit, if there is one.
    pub fn amount(&self, number: Number) -> Text {
        unit::amount(number, self.card.unit.as_deref().unwrap_or_default())
    }

    /// The card's possible range, within the one that the model's file takes.
    pub fn possible(&self) -> Option<[f64; 2]> {
        let [least, most] = self.domain.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        let [low, high] = self.card.possible.unwrap_or([least, most]);
        let [low, high] = [low.max(least), high.min(most)];
        (low.is_finite() && high.is_finite() && low <= high).then_some([low, high])
    }

    /// Whether the card and the model's file let it have this value.
    pub fn admits(&self, value: f64) -> bool {
        let mut ranges = [self.card.possible, self.domain].into_iter().flatten();
        ranges.all(|[low, high]| (low..=high).contains(&value))
            && self.pole != Some(value)
            && match &self.kind {
                // Listing them would cost each value as much as there are categories.
                Kind::Category { categories } => {
                    value.fract() == 0.0 && (0.0..categories.len() as f64).contains(&value)
                }
                _ => self.levels().is_none_or(|levels| levels.contains(&value)),
            }
    }

    #[inline]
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

    /// As a record in JSON would have it.
    pub fn json(&self, value: f64) -> serde_json::Value {
        if matches!(self.kind, Kind::Category { .. } | Kind::Label { .. }) && !value.is_nan() {
            self.cell(value).into()
        } else {
            value.into()
        }
    }

    /// Whether the card says that it is only ever 0 or 1.
    #[inline]
    pub fn is_yes_or_no(&self) -> bool {
        self.is_numeric() && self.card.is_yes_or_no()
    }

    /// A category as a record may write it: by the card's label, or else as its cell.
    pub fn spelling(&self, value: f64) -> String {
        self.card_label(value).map_or_else(|| self.cell(value), str::to_owned)
    }

    pub(super) fn card_label(&self, value: f64) -> Option<&str> {
        self.card.categories.get(&self.cell(value))?.label.as_deref()
    }

    /// Yes or No, or the card's label for a category.
    pub fn category_name(&self, value: f64) -> Option<Text> {
        if self.is_yes_or_no() && (value == 0.0 || value == 1.0) {
            return Some(if value == 0.0 { say!(no) } else { say!(yes) });
        }
        self.category_label(value)
    }

    /// Each category's value, if they can be listed.
    pub fn levels(&self) -> Option<Vec<f64>> {
        match &self.kind {
            Kind::Category { categories } => {
                Some((0..categories.len()).map(|code| code as f64).collect())
            }
            Kind::Code { codes } => codes.clone(),
            Kind::Label { hashes } if !self.card.categories.is_empty() => {
                Some(self.card.categories.keys().map(|label| hashes.value(label)).collect())
            }
            _ => self.is_yes_or_no().then(|| vec![0.0, 1.0]),
        }
    }

    /// Its value for the card's reference patient, if it can have that value.
    pub fn reference(&self) -> Option<f64> {
        let stated = self.card.reference.as_ref()?;
        let text = stated.to_string();
        let is_stated = |&level: &f64| {
            [self.cell(level), self.spelling(level)]
                .iter()
                .any(|own| own.eq_ignore_ascii_case(&text))
        };
        match (stated, self.levels()) {
            (Label::Truth(truth), _) if self.is_numeric() => Some(f64::from(*truth)),
            (_, Some(levels)) => {
                let is_exact = |&level: &f64| self.cell(level) == text;
                levels.iter().copied().find(is_exact).or_else(|| levels.into_iter().find(is_stated))
            }
            (_, None) => text.parse().ok().filter(|value: &f64| value.is_finite()),
        }
    }

    /// Each category's cell, and what to call it.
    pub fn choices(&self) -> Option<Vec<(String, Text)>> {
        let choice = |value| {
            let cell = self.cell(value);
            let name = self.category_name(value).unwrap_or_else(|| Text::verbatim(&cell));
            (cell, name)
        };
        Some(self.levels()?.into_iter().map(choice).collect())
    }

    pub fn analyte(&self) -> Option<&'static Analyte> {
        let stated = self.card.analyte.as_deref().and_then(Analyte::named);
        stated.or_else(|| Analyte::of(self.own_label(), &self.card.loinc))
    }

    /// The units that a patient may know it in, as cells spell them. The model's own is first.
    pub fn patients_units(&self) -> Vec<String> {
        let Some(own) = &self.card.unit else { return Vec::new() };
        // A substance is reported in its two usual units, whatever else it could be converted from.
        let most = if self.analyte().is_some() { 1 } else { 2 };
        // A blood gas may be in kPa, but nobody is told their blood pressure so.
        let is_blood_pressure = Measure::of(self).is_some_and(|own| own.label.contains("stolic"));
        let rivals = Conversion::rivals(own, self.analyte()).into_iter().map(|(rival, _)| rival);
        let known = rivals.filter(|&rival| !is_blood_pressure || rival != "kPa").take(most);
        self.unit().into_iter().chain(known.map(unit::spelled)).collect()
    }

    /// Another unit that would put `value` in a range, and what it would then be in the model's.
    pub fn unit_that_fits(&self, value: f64, [low, high]: [f64; 2]) -> Option<(&'static str, f64)> {
        let rivals = Conversion::rivals(self.card.unit.as_deref()?, self.analyte());
        rivals
            .into_iter()
            .map(|(unit, conversion)| (unit, conversion.apply(value)))
            .find(|(_, converted)| (low..=high).contains(converted))
    }
}
