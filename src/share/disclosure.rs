//! All that a hand-over page would give away of single patients: in the model, its schema and its card.

use ndarray::ArrayView2;
use serde::Serialize;
use tsify::Tsify;

use super::{FEWEST_TO_DISCLOSE, identifiers, strip};
use crate::format::number;
use crate::model::Model;
use crate::model::disclosure::{Disclosed, DisclosureKind};
use crate::schema::{Feature, InputCard, InputKind, Kind, Schema};
use crate::stats::Distribution;
use crate::words::{Text, say};

/// The cohort may be smaller than the training set, so a category is rare only below this share of it too.
const RARE_SHARE: f64 = 0.02;
/// With no cohort to count them in, some of this many categories are probably rare.
const MANY_CATEGORIES: usize = 50;

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Disclosure {
    pub kind: DisclosureKind,
    /// Empty if it concerns the model as a whole.
    pub features: Vec<String>,
    /// What follows "The page holds". It quotes no patient's value.
    pub message: Text,
    /// The fewest patients that it rests on, where they are counted.
    #[serde(skip)]
    pub fewest_patients: Option<usize>,
}

/// `schema` is the model's as it is handed over, and `cohort` has only sound rows.
pub fn disclosures(
    model: &Model,
    schema: &Schema,
    cohort: Option<ArrayView2<f64>>,
) -> Vec<Disclosure> {
    let mut found = model.disclosures();
    let weighed = model.features_weighed();
    for index in schema.entered() {
        let seen = cohort.map(|rows| Distribution::new(rows.column(index)));
        if let Some(kind) = of_feature(&schema.features[index], seen.as_ref()) {
            found.add(kind, [index], None);
        } else if weighed.contains(&index) && seen.as_ref().is_some_and(is_rare_flag) {
            found.add(DisclosureKind::RareFlags, [index], None);
        }
    }
    if identifiers::in_text(schema, strip::notes(&model.source, schema)) {
        found.add(DisclosureKind::IdentifyingText, [], None);
    }
    let mut found = found.found;
    if found.contains_key(&DisclosureKind::SmallLeaves) {
        found.remove(&DisclosureKind::LightLeaves);
        found.remove(&DisclosureKind::UncountedLeaves);
    }
    found.into_iter().map(|(kind, disclosed)| Disclosure::new(kind, &disclosed, schema)).collect()
}

fn of_feature(feature: &Feature, seen: Option<&Distribution>) -> Option<DisclosureKind> {
    let is_identifier = identifiers::is_identifier(feature, seen);
    match feature.kind {
        Kind::Unused => None,
        Kind::Number | Kind::Flag if is_identifier => Some(DisclosureKind::RecordNumbers),
        Kind::Number | Kind::Flag => seen
            .is_some_and(|seen| has_cohort_range(feature, seen))
            .then_some(DisclosureKind::CohortRange),
        _ if is_identifier => Some(DisclosureKind::Identifiers),
        // The points of a scale.
        Kind::Code { .. } if feature.is_graded => None,
        Kind::Category { .. } | Kind::Label { .. } | Kind::Code { .. } => {
            let levels = feature.levels()?;
            let Some(seen) = seen else {
                let are_many = levels.len() >= MANY_CATEGORIES;
                return are_many.then_some(DisclosureKind::InfrequentCategories);
            };
            let has_rare = levels.iter().any(|&level| is_rare(feature, level, seen));
            has_rare.then_some(DisclosureKind::RareCategories)
        }
    }
}

fn is_rare(feature: &Feature, level: f64, seen: &Distribution) -> bool {
    let count = seen.count(level);
    let cell = feature.cell(level);
    let may_be_authors = match feature.kind {
        Kind::Category { .. } => feature.card.one_hot.get(&cell) == Some(&None),
        _ => feature.card.categories.contains_key(&cell),
    };
    let patients = seen.sorted.len() + seen.missing;
    count < FEWEST_TO_DISCLOSE
        && (count as f64) < RARE_SHARE * patients as f64
        && (count > 0 || !may_be_authors)
}

/// A column of 0 and 1, such as one-hot encoding makes of a rare category.
fn is_rare_flag(seen: &Distribution) -> bool {
    let without = seen.count(0.0);
    let with = seen.count(1.0);
    let rarer = without.min(with);
    without + with == seen.sorted.len()
        && rarer < FEWEST_TO_DISCLOSE
        && (rarer as f64) < RARE_SHARE * seen.sorted.len() as f64
}

/// Whether one of the card's ranges was copied from the cohort's, which the editor shows to four digits.
fn has_cohort_range(feature: &Feature, seen: &Distribution) -> bool {
    let is_extreme = |bound: f64, extreme: Option<&f64>| {
        extreme.is_some_and(|&extreme| {
            number::rounded(extreme, 4) == number::rounded(bound, 4)
                && seen.count(extreme) < FEWEST_TO_DISCLOSE
        })
    };
    [feature.card.possible, feature.card.studied].into_iter().flatten().any(|[low, high]| {
        is_extreme(low, seen.sorted.first()) && is_extreme(high, seen.sorted.last())
    })
}

impl Disclosure {
    pub fn of_decoder() -> Self {
        Self::of_features(DisclosureKind::Decoder, Vec::new(), None)
    }

    /// Nothing shows whether it was gathered from patients' records or taken from a public list.
    pub fn of_vocabulary(card: &InputCard) -> Option<Self> {
        let kind = match card.kind.filter(|_| !card.vocabulary.is_empty())? {
            InputKind::Text => DisclosureKind::Words,
            InputKind::Visits => DisclosureKind::Codes,
            _ => return None,
        };
        Some(Self::of_features(kind, Vec::new(), None))
    }

    fn new(kind: DisclosureKind, disclosed: &Disclosed, schema: &Schema) -> Self {
        let features: Vec<_> =
            disclosed.features.iter().map(|&index| schema.features[index].name.clone()).collect();
        Self::of_features(kind, features, disclosed.patients)
    }

    fn of_features(kind: DisclosureKind, features: Vec<String>, patients: Option<usize>) -> Self {
        let names = Text::listed(&features);
        let count = patients.unwrap_or_default();
        let message = match kind {
            DisclosureKind::StoredRows => say!(disclosure_stored_rows),
            DisclosureKind::DonorRows => say!(disclosure_donor_rows, names),
            DisclosureKind::Decoder => say!(abele_disclosure),
            DisclosureKind::Quantiles => say!(disclosure_quantiles, names),
            DisclosureKind::MeanOutcomes => say!(disclosure_mean_outcomes, names),
            DisclosureKind::Identifiers => say!(disclosure_identifiers, names),
            DisclosureKind::RecordNumbers => say!(disclosure_record_numbers, names),
            DisclosureKind::IdentifyingText => say!(disclosure_identifying_text),
            DisclosureKind::Words => say!(disclosure_words),
            DisclosureKind::Codes => say!(disclosure_codes),
            DisclosureKind::SmallLeaves => say!(disclosure_small_leaves, count),
            DisclosureKind::LightLeaves => say!(disclosure_light_leaves),
            DisclosureKind::UncountedLeaves => say!(disclosure_uncounted_leaves),
            DisclosureKind::SmallCounts => say!(disclosure_small_counts, count, names),
            DisclosureKind::SmallBins => say!(disclosure_small_bins, names),
            DisclosureKind::CalibrationSteps => say!(disclosure_calibration_steps),
            DisclosureKind::BaselineSteps => say!(disclosure_baseline_steps),
            DisclosureKind::RareCategories => say!(disclosure_rare_categories, names),
            DisclosureKind::RareFlags => say!(disclosure_rare_flags, names),
            DisclosureKind::InfrequentCategories => say!(disclosure_infrequent_categories, names),
            DisclosureKind::Extremes => say!(disclosure_extremes, names),
            DisclosureKind::UnexplainedScale => say!(disclosure_unexplained_scale, names),
            DisclosureKind::CohortRange => say!(disclosure_cohort_range, names),
        };
        Self { kind, features, message, fewest_patients: patients }
    }
}
