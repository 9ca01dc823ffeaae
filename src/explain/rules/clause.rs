//! A condition as people and programs are given it.

use serde::Serialize;
use tsify::Tsify;

use super::{Condition, Values};
use crate::narrate;
use crate::schema::{Feature, Schema};
use crate::words::{Text, say};

const BOUND_DIGITS: usize = 8;

/// A value passes if it is above `above`, at most `atMost`, among `among` and not among `except`.
#[derive(Debug, Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Clause {
    pub feature: String,
    /// "Age is over 70 years"
    pub text: Text,
    pub above: Option<f64>,
    pub at_most: Option<f64>,
    pub among: Option<Vec<String>>,
    pub except: Option<Vec<String>>,
    pub or_missing: bool,
    /// "Age: over 70 years", for a list.
    #[serde(skip)]
    item: Text,
    /// Its text has an "or", whose reach a list of clauses must make plain.
    #[serde(skip)]
    has_alternatives: bool,
}

/// The plainest way to say which values pass.
enum Test<'a> {
    Missing,
    Recorded,
    Between(f64, f64),
    Among(Vec<f64>),
    Except(&'a [f64]),
}

impl Clause {
    pub fn of(condition: &Condition, schema: &Schema) -> Self {
        let feature = &schema.features[condition.feature];
        let test = Test::of(condition, feature);
        let or_missing = condition.or_missing && !matches!(test, Test::Missing);
        let values = test.values(feature);
        let mut clause = Self {
            feature: feature.name.clone(),
            item: say!(
                clause_item,
                feature = feature.label(),
                test = test.key(),
                values = &values,
                or_missing
            ),
            text: say!(clause, feature = feature.label(), test = test.key(), values, or_missing),
            or_missing: condition.or_missing,
            has_alternatives: or_missing || test.has_alternatives(feature),
            ..Self::default()
        };
        let cells = |codes: &[f64]| codes.iter().map(|&code| feature.cell(code)).collect();
        match &condition.values {
            &Values::Between(low, high) => {
                clause.above = low.is_finite().then_some(low);
                clause.at_most = high.is_finite().then_some(high);
            }
            Values::Among(codes) => clause.among = Some(cells(codes)),
            Values::Except(codes) => clause.except = Some(cells(codes)),
        }
        clause
    }

    pub fn all(conditions: &[Condition], schema: &Schema) -> Vec<Self> {
        conditions.iter().map(|condition| Self::of(condition, schema)).collect()
    }

    /// In place of a clause whose values could identify a patient.
    pub fn withheld(feature: &Feature, or_missing: bool) -> Self {
        Self {
            feature: feature.name.clone(),
            text: say!(clause_withheld, feature = feature.label()),
            item: say!(clause_withheld, feature = feature.label()),
            or_missing,
            ..Self::default()
        }
    }

    pub fn items(clauses: &[Self]) -> Vec<Text> {
        clauses.iter().map(|clause| clause.item.clone()).collect()
    }

    /// "Age is over 70 years and Sex is Female"
    pub fn joined(clauses: &[Self]) -> Text {
        let has_alternatives = clauses.iter().any(|clause| clause.has_alternatives);
        let texts: Vec<_> = clauses.iter().map(|clause| clause.text.clone()).collect();
        chained(&texts, &|first, second| say!(clause_both, first, second, has_alternatives))
    }
}

/// The name of a band of one feature's values: "over 70 years", or "is 2 or 3" if it has few.
pub fn band(schema: &Schema, feature: usize, low: f64, high: f64) -> Text {
    let condition = Condition::new(feature, Values::Between(low, high));
    let feature = &schema.features[feature];
    match Test::of(&condition, feature) {
        test @ Test::Among(_) => say!(clause_is, values = test.values(feature)),
        _ => narrate::interval(feature, low, high, BOUND_DIGITS),
    }
}

impl<'a> Test<'a> {
    fn of(condition: &'a Condition, feature: &Feature) -> Self {
        let mut passing = feature.levels().unwrap_or_default();
        passing.retain(|&level| condition.admits(level));
        match &condition.values {
            Values::Among(codes) if codes.is_empty() => Self::Missing,
            Values::Among(codes) => Self::Among(codes.clone()),
            Values::Between(low, high) if low.is_infinite() && high.is_infinite() => Self::Recorded,
            _ if (1..=2).contains(&passing.len()) => Self::Among(passing),
            Values::Except(codes) => Self::Except(codes),
            &Values::Between(low, high) => Self::Between(low, high),
        }
    }

    fn key(&self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Recorded => "recorded",
            Self::Between(..) | Self::Among(_) => "is",
            Self::Except([_, _, ..]) => "none_of",
            Self::Except(_) => "not",
        }
    }

    fn values(&self, feature: &Feature) -> Text {
        let names = |codes: &[f64]| -> Vec<_> {
            codes.iter().map(|&code| category_name(feature, code)).collect()
        };
        match self {
            Self::Missing | Self::Recorded => Text::default(),
            &Self::Between(low, high) => narrate::interval(feature, low, high, BOUND_DIGITS),
            Self::Among(codes) => {
                chained(&names(codes), &|first, second| say!(clause_either, first, second))
            }
            Self::Except(codes) => {
                chained(&names(codes), &|first, second| say!(clause_neither, first, second))
            }
        }
    }

    /// The user's own labels may have one too, as "Stroke or TIA" does.
    fn has_alternatives(&self, feature: &Feature) -> bool {
        let has_or = |label: &str| label.contains(" or ");
        let is_named_with_or = |&code: &f64| {
            let cell = feature.cell(code);
            let label = feature.card.categories.get(&cell).and_then(|known| known.label.as_ref());
            has_or(label.unwrap_or(&cell))
        };
        has_or(feature.own_label())
            || match self {
                Self::Among(codes) => codes.len() > 1 || codes.iter().any(is_named_with_or),
                Self::Except(codes) => codes.iter().any(is_named_with_or),
                Self::Missing | Self::Recorded | Self::Between(..) => false,
            }
    }
}

fn category_name(feature: &Feature, code: f64) -> Text {
    feature.category_name(code).unwrap_or_else(|| Text::verbatim(feature.cell(code)))
}

/// With the same words between each two. It goes by halves, so that a long list nests little.
fn chained(items: &[Text], pair: &dyn Fn(Text, Text) -> Text) -> Text {
    if items.len() < 2 {
        return items.first().cloned().unwrap_or_default();
    }
    let (first, second) = items.split_at(items.len() / 2);
    pair(chained(first, pair), chained(second, pair))
}
