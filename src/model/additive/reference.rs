//! Whom an additive model compares a patient with, when there is no cohort.

use std::collections::BTreeMap;

use ndarray::{Array1, Array2, ArrayView2, Axis};

use super::means::TrainingMeans;
use super::{Additive, Joint};
use crate::format::number;
use crate::model::expression::Expression;
use crate::model::{Model, Structure};
use crate::schema::Feature;
use crate::schema::measure::Measure;

/// As a value is shown, so that what is spelled out is what is used.
const DIGITS: usize = 4;
/// Tried in turn where zero has no answer, as under a logarithm.
const LAST_RESORTS: [f64; 3] = [1.0, 10.0, 100.0];
/// With more, the first is taken without trying each.
const MOST_TRIED_LEVELS: usize = 256;

/// Where a feature's part of the reference comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// Its terms start from their means in training.
    Training,
    /// The user, the card or the model's file.
    Stated,
    /// Its reference category, or a value amid those that the card or the model shows.
    Usual,
    /// Nothing shows what it usually is.
    Arbitrary,
    /// It changes no prediction.
    Unread,
}

pub struct Reference {
    /// One for each feature.
    pub bases: Vec<Basis>,
    /// Where the basis is training, this is only where its contrasts start.
    pub row: Array1<f64>,
    /// What each term starts from.
    pub centres: Array1<f64>,
    /// For each term that reads several features, what it is on average for each coalition.
    partials: BTreeMap<usize, Vec<Expression>>,
}

impl Reference {
    /// `given` are values by feature. They come before the card's, and those before the file's.
    /// `None` unless the model is additive, and has an answer for this patient.
    pub fn new(model: &Model, given: &BTreeMap<usize, f64>) -> Option<Self> {
        let Structure::Additive(additive) = model.structure() else { return None };
        let features = &model.schema.features;
        let by_feature = additive.by_feature(features.len());
        let mut row = Array1::<f64>::zeros(features.len());
        let mut bases = Vec::new();
        let mut is_averaged = Vec::new();
        for (index, terms) in by_feature.iter().enumerate() {
            let stated = given.get(&index).copied().or_else(|| features[index].reference());
            let (value, basis) = match stated {
                Some(value) => (value, Basis::Stated),
                None => unstated(model, additive, index, terms),
            };
            row[index] = value;
            bases.push(if terms.is_empty() { Basis::Unread } else { basis });
            is_averaged.push(stated.is_none() && !terms.is_empty());
        }
        let centres = Array1::zeros(additive.terms.len());
        let mut reference = Self { bases, row, centres, partials: BTreeMap::new() };
        reference.avoid_poles(additive);
        reference.centres = reference.encoded(additive);
        reference.average(additive, is_averaged);
        for (term, joint) in additive.joints() {
            let partial =
                |coalition: usize| joint.fixing(!coalition, |feature| reference.row[feature]);
            let partials = (0..=joint.everyone()).map(partial);
            reference.partials.entry(term).or_insert_with(|| partials.collect());
        }
        // A term with no weight may have no value.
        let mut centres = Array1::<f64>::zeros(additive.terms.len());
        for term in additive.weighted() {
            centres[term] =
                Some(reference.centres[term]).filter(|centre: &f64| centre.is_finite())?;
        }
        Some(Self { centres, ..reference })
    }

    /// `[row]`: a term that reads several features, if those outside `coalition` were the reference's.
    pub fn partial(&self, term: usize, coalition: usize, rows: ArrayView2<f64>) -> Array1<f64> {
        self.partials[&term][coalition].values(rows)
    }

    /// The features that start from a value, and not from the training means.
    pub fn valued(&self) -> impl Iterator<Item = usize> {
        let has_value = |basis| !matches!(basis, Basis::Training | Basis::Unread);
        (0..self.bases.len()).filter(move |&feature| has_value(self.bases[feature]))
    }

    fn encoded(&self, additive: Additive) -> Array1<f64> {
        additive.encode(self.row.view().insert_axis(Axis(0))).row(0).to_owned()
    }

    fn avoid_poles(&mut self, additive: Additive) {
        for value in LAST_RESORTS {
            let encoded = self.encoded(additive);
            for term in additive.weighted().filter(|&term| !encoded[term].is_finite()) {
                for &feature in &additive.terms[term].features {
                    if self.bases[feature] == Basis::Arbitrary {
                        self.row[feature] = value;
                    }
                }
            }
        }
    }

    /// Starts features from the training means, where the file has all that their terms need.
    fn average(&mut self, additive: Additive, mut is_averaged: Vec<bool>) {
        let means = TrainingMeans::new(additive, self.row.len());
        let mut centres = self.centres.clone();
        for term in additive.weighted() {
            let own = &additive.terms[term];
            match own.expression.as_ref().and_then(|expression| means.of(expression)) {
                Some(mean) => centres[term] = mean,
                None => own.features.iter().for_each(|&feature| is_averaged[feature] = false),
            }
        }
        // One that has a value gives its partners a value too, unless their means are enough.
        loop {
            self.partials.clear();
            let mut is_settled = true;
            for (term, joint) in additive.joints() {
                if !joint.features.iter().any(|&feature| is_averaged[feature]) {
                    continue;
                }
                let Some(partials) = self.averages(joint, &means, &is_averaged) else {
                    joint.features.iter().for_each(|&feature| is_averaged[feature] = false);
                    is_settled = false;
                    continue;
                };
                self.partials.insert(term, partials);
            }
            if is_settled {
                break;
            }
        }
        for (term, _) in additive.singles().filter(|&(_, feature)| is_averaged[feature]) {
            self.centres[term] = centres[term];
        }
        for (&term, partials) in &self.partials {
            self.centres[term] = partials[0].values(self.row.view().insert_axis(Axis(0)))[0];
        }
        for feature in (0..self.row.len()).filter(|&feature| is_averaged[feature]) {
            self.bases[feature] = Basis::Training;
        }
    }

    fn averages(
        &self,
        joint: Joint,
        means: &TrainingMeans,
        is_averaged: &[bool],
    ) -> Option<Vec<Expression>> {
        let partial = |coalition: usize| {
            let is_known = |feature| joint.is_in(coalition, feature) || !is_averaged[feature];
            let expression = &means.averaged(joint.expression, &is_known)?;
            Some(Joint { expression, ..joint }.fixing(!coalition, |feature| self.row[feature]))
        };
        (0..=joint.everyone()).map(partial).collect()
    }
}

/// `terms` are those that read it.
fn unstated(model: &Model, additive: Additive, index: usize, terms: &[usize]) -> (f64, Basis) {
    let feature = &model.schema.features[index];
    let landmarks = additive.landmarks(index, terms);
    let levels = landmarks.levels(feature).filter(|levels| !levels.is_empty());
    if let Some(value) = landmarks.reference(levels.as_deref()) {
        return (value, Basis::Stated);
    }
    if let Some(levels) = levels {
        return (reference_level(additive, terms, &levels), Basis::Usual);
    }
    // A value is logged for being skewed, so the plain middle of its range is far from usual.
    let middle = |[low, high]: [f64; 2]| {
        let transformed =
            feature.card.transform.map(|own| own.undo(own.of(low).midpoint(own.of(high))));
        transformed.filter(|value| value.is_finite()).unwrap_or(low.midpoint(high))
    };
    let usual = (landmarks.mean)
        .or(feature.card.normal.map(middle))
        .or(landmarks.knots.get(landmarks.knots.len() / 2).copied())
        .or_else(|| Some(model.expected().spans[index]?.middle()))
        .or_else(|| typical(feature).map(middle))
        .or(feature.card.possible.map(middle));
    match usual.and_then(|value| number::rounded(value, DIGITS).parse().ok()) {
        Some(value) => (value, Basis::Usual),
        None => (0.0, Basis::Arbitrary),
    }
}

/// Where most patients lie, if the card names a known measure. Its possible range has room for the
/// rarest of them, so the middle of that is no one's value.
fn typical(feature: &Feature) -> Option<[f64; 2]> {
    let measure = Measure::labelled(feature.card.label.as_deref()?)?;
    let scale = match feature.card.unit.as_deref() {
        Some(unit) => measure.scale_in(unit),
        None => measure.scales().into_iter().find(|scale| scale.unit.is_none()),
    };
    let [least, most] = feature.card.possible?;
    Some(scale?.typical.map(|end| end.max(least).min(most)))
}

/// The one for which each of its own terms is zero, or else the first.
fn reference_level(additive: Additive, terms: &[usize], levels: &[f64]) -> f64 {
    if levels.len() > MOST_TRIED_LEVELS {
        return levels[0];
    }
    let rows = Array2::from_shape_fn((levels.len(), 1), |(level, _)| levels[level]);
    let mut sizes = Array1::<f64>::zeros(levels.len());
    let own =
        terms.iter().map(|&term| &additive.terms[term]).filter(|term| term.features.len() == 1);
    for expression in own.filter_map(|term| term.expression.as_ref()) {
        sizes += &expression.substituted(&|_| Expression::Input(0)).values(rows.view()).abs();
    }
    levels[sizes.iter().position(|&size| size == 0.0).unwrap_or(0)]
}
