//! All that a hand-over page would give away of single patients: in the model, its schema and its card.

use ndarray::ArrayView2;
use serde::Serialize;
use tsify::Tsify;

use super::{FEWEST_PATIENTS, identifiers, strip};
use crate::error::listed;
use crate::format::number;
use crate::model::disclosure::{Disclosed, DisclosureKind};
use crate::model::estimator::Estimator;
use crate::model::{Model, Pipeline};
use crate::narrate::counted;
use crate::schema::{Baseline, Feature, Kind, Schema};
use crate::stats::Distribution;

/// The cohort may be smaller than the training set, so a category is rare only below this share of it too.
const RARE_SHARE: f64 = 0.02;
/// With no cohort to count them in, some of this many categories are probably rare.
const MANY_CATEGORIES: usize = 50;
/// A baseline curve with more times may step at single patients' events.
const MOST_UNEVEN_TIMES: usize = 12;
const MOST_EVEN_TIMES: usize = 61;

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Disclosure {
    pub kind: DisclosureKind,
    /// Empty if it concerns the model as a whole.
    pub features: Vec<String>,
    /// What follows "The page holds". It quotes no patient's value.
    pub message: String,
}

/// `schema` is the model's as it is handed over, and `cohort` has only sound rows.
pub fn disclosures(
    model: &Model,
    schema: &Schema,
    cohort: Option<ArrayView2<f64>>,
) -> Vec<Disclosure> {
    let mut found = model.disclosures();
    let weighed =
        if has_weights(&model.pipeline) { model.pipeline.features_read() } else { [].into() };
    for index in schema.used() {
        let seen = cohort.map(|rows| Distribution::new(rows.column(index)));
        if let Some(kind) = of_feature(&schema.features[index], seen.as_ref()) {
            found.add(kind, [index], None);
        } else if weighed.contains(&index) && seen.as_ref().is_some_and(is_rare_flag) {
            found.add(DisclosureKind::RareFlags, [index], None);
        }
    }
    if schema.about.baseline.as_ref().is_some_and(is_fine_grained) {
        found.add(DisclosureKind::BaselineSteps, [], None);
    }
    if identifiers::in_text(schema, strip::notes(&model.source, schema)) {
        found.add(DisclosureKind::IdentifyingText, [], None);
    }
    let mut found = found.found;
    if found.contains_key(&DisclosureKind::SmallLeaves) {
        found.remove(&DisclosureKind::LightLeaves);
        found.remove(&DisclosureKind::UncountedLeaves);
    }
    found.into_iter().map(|(kind, disclosed)| worded(kind, &disclosed, schema)).collect()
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
            match seen {
                Some(seen) => levels
                    .iter()
                    .any(|&level| is_rare(feature, level, seen))
                    .then_some(DisclosureKind::RareCategories),
                None => (levels.len() >= MANY_CATEGORIES)
                    .then_some(DisclosureKind::InfrequentCategories),
            }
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
    count < FEWEST_PATIENTS
        && (count as f64) < RARE_SHARE * patients as f64
        && (count > 0 || !may_be_authors)
}

/// Whether it learns from a rare value directly. What trees learn of one shows in their leaves.
fn has_weights(pipeline: &Pipeline) -> bool {
    match &*pipeline.estimator {
        Estimator::Trees(_) => false,
        Estimator::Calibrated(calibrated) => has_weights(&calibrated.base),
        Estimator::Mean(members) | Estimator::Median(members) | Estimator::Heads(members) => {
            members.iter().any(|(_, member)| has_weights(member))
        }
        Estimator::LinearLeaves(_) | Estimator::Network(_) | Estimator::SupportVectors(_) => true,
    }
}

/// A column of 0 and 1, such as one-hot encoding makes of a rare category.
fn is_rare_flag(seen: &Distribution) -> bool {
    let [without, with] = [0.0, 1.0].map(|value| seen.count(value));
    let rarer = without.min(with);
    without + with == seen.sorted.len()
        && rarer < FEWEST_PATIENTS
        && (rarer as f64) < RARE_SHARE * seen.sorted.len() as f64
}

/// Whether the card's possible range was copied from the cohort's, which the editor shows to four digits.
fn has_cohort_range(feature: &Feature, seen: &Distribution) -> bool {
    let is_extreme = |bound: f64, extreme: Option<&f64>| {
        extreme.is_some_and(|&extreme| {
            number::rounded(extreme, 4) == number::rounded(bound, 4)
                && seen.count(extreme) < FEWEST_PATIENTS
        })
    };
    feature.card.possible.is_some_and(|[low, high]| {
        is_extreme(low, seen.sorted.first()) && is_extreme(high, seen.sorted.last())
    })
}

fn is_fine_grained(Baseline { times, .. }: &Baseline) -> bool {
    let gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    // Months are of nearly equal length.
    let is_even = gaps.iter().all(|gap| (gap / gaps[0] - 1.0).abs() < 0.15);
    times.len() > if is_even { MOST_EVEN_TIMES } else { MOST_UNEVEN_TIMES }
}

fn worded(kind: DisclosureKind, disclosed: &Disclosed, schema: &Schema) -> Disclosure {
    let features: Vec<_> =
        disclosed.features.iter().map(|&index| schema.features[index].name.clone()).collect();
    let names = listed(&features);
    let fewest = counted(disclosed.patients.unwrap_or_default(), "patient");
    let message = match kind {
        DisclosureKind::StoredRows => "real patients' rows: the model's support vectors".to_owned(),
        DisclosureKind::Identifiers => format!("what look like patients' identifiers: the categories of {names}"),
        DisclosureKind::RecordNumbers => format!("what look like patients' identifiers: the name or values of {names}"),
        DisclosureKind::IdentifyingText => "what looks like a record number or a file's path, in the card's text or the model's notes".to_owned(),
        DisclosureKind::SmallLeaves => format!("tree leaves that rest on as few as {fewest}, which can show a patient's outcome and roughly their values"),
        DisclosureKind::LightLeaves => "tree leaves that may rest on under ten patients: the model's file gives their weights, and some are that small".to_owned(),
        DisclosureKind::UncountedLeaves => "tree leaves that may rest on under ten patients: the model's file does not count the patients in each".to_owned(),
        DisclosureKind::SmallCounts => format!("statistics of the outcome or of frequency that rest on as few as {fewest}, for values of {names}"),
        DisclosureKind::CalibrationSteps => "an isotonic calibration curve, whose corners are single patients' scores and whose steps may rest on under ten patients".to_owned(),
        DisclosureKind::BaselineSteps => "a baseline curve so detailed that its steps may be single patients' events".to_owned(),
        DisclosureKind::RareCategories => format!("categories of {names} that under ten of the cohort have, with what the model learned of them"),
        DisclosureKind::RareFlags => format!("what the model learned of {names}, where under ten of the cohort differ from the rest"),
        DisclosureKind::InfrequentCategories => format!("the names of categories of {names} that under ten patients may have had"),
        DisclosureKind::Extremes => format!("the most extreme training values of {names}, in a scaler"),
        DisclosureKind::UnexplainedScale => format!("a scale for {names} that may show the most extreme training values"),
        DisclosureKind::CohortRange => format!("the cohort's lowest and highest values of {names}, as the card's possible range"),
    };
    Disclosure { kind, features, message }
}
