//! Which terms each feature's axis carries, and their sum at each of its marks.

use std::collections::{BTreeMap, BTreeSet};

use ndarray::{Array1, ArrayView1};

use super::marks::Marks;
use crate::audit::Study;
use crate::explain::copies;
use crate::model::additive::Additive;
use crate::narrate;
use crate::stats::extent;
use crate::words::{Text, say};
use crate::{Error, Result};

/// Of one feature's axis.
const MOST_COPIES: usize = 24;

/// One feature's axes, which share their zero.
pub struct Family {
    pub curves: Vec<Curve>,
    pub withholds: bool,
}

#[derive(Debug, Clone)]
pub struct Curve {
    pub feature: usize,
    /// Other features, each with the value that it is held at.
    pub given: Vec<(usize, f64)>,
    pub marks: Marks,
    /// On the margin scale, for each mark.
    pub heights: Vec<f64>,
    /// The most that the height halfway between two marks is off their mean.
    pub bend: f64,
}

impl Family {
    pub fn range(&self) -> [f64; 2] {
        extent(self.curves.iter().flat_map(|curve| &curve.heights).copied())
    }
}

/// In the model's order. `at` has the marks that a program asked for.
pub fn families(
    study: Study,
    additive: Additive,
    at: &BTreeMap<String, Vec<f64>>,
) -> Result<Vec<Family>> {
    let mut asked = BTreeMap::new();
    for (name, values) in at {
        asked.insert(study.schema().feature(name)?, values.as_slice());
    }
    let by_feature = additive.by_feature(study.schema().features.len());
    let weighs = |&term: &usize| additive.weights[(term, study.output)] != 0.0;
    let mut marks = BTreeMap::new();
    for (feature, terms) in by_feature.iter().enumerate() {
        if terms.iter().any(weighs) {
            marks.insert(feature, Marks::new(study, feature, asked.get(&feature).copied())?);
        }
    }
    let terms: BTreeSet<_> = by_feature.into_iter().flatten().filter(weighs).collect();
    let family = |(feature, terms): (usize, Vec<usize>)| {
        Terms { study, additive, terms: &terms }.family(feature, &marks)
    };
    owned_terms(additive, terms, &marks).into_iter().map(family).collect()
}

/// The part of the margin that no feature moves.
pub fn constant(study: Study, additive: Additive) -> f64 {
    let row = copies(study.cohort.rows.row(0), 1);
    let encoded = additive.encode(row.view());
    let fixed = (0..additive.terms.len()).filter(|&term| additive.terms[term].features.is_empty());
    let sum: f64 =
        fixed.map(|term| encoded[(0, term)] * additive.weights[(term, study.output)]).sum();
    additive.biases[study.output] + sum
}

/// An interaction goes to its most finely graded feature. A category that only sets which copy of
/// another's axis is read has no axis, and its own terms go there too.
fn owned_terms(
    additive: Additive,
    terms: BTreeSet<usize>,
    marks: &BTreeMap<usize, Marks>,
) -> BTreeMap<usize, Vec<usize>> {
    let features_of = |term: usize| &additive.terms[term].features;
    let grade = |feature: &&usize| {
        let own = &marks[*feature];
        (
            own.is_scale,
            if own.is_scale { 0 } else { own.values.len() },
            std::cmp::Reverse(**feature),
        )
    };
    let mut owned: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for term in terms {
        if let Some(&owner) = features_of(term).iter().max_by_key(grade) {
            owned.entry(owner).or_default().push(term);
        }
    }
    for (&feature, own) in marks {
        let is_single = |&term: &usize| features_of(term).len() == 1;
        if own.is_scale || !owned.get(&feature).is_some_and(|terms| terms.iter().all(is_single)) {
            continue;
        }
        let reads_it = |term: &usize| !is_single(term) && features_of(*term).contains(&feature);
        let host =
            owned.iter().find(|(_, terms)| terms.iter().any(reads_it)).map(|(&host, _)| host);
        if let Some(host) = host {
            let moved = owned.remove(&feature).unwrap_or_default();
            owned.entry(host).or_default().extend(moved);
        }
    }
    owned
}

/// Those of one feature's axis.
#[derive(Clone, Copy)]
struct Terms<'a, 'b, 'c> {
    study: Study<'a>,
    additive: Additive<'b>,
    terms: &'c [usize],
}

impl Terms<'_, '_, '_> {
    fn family(self, feature: usize, marks: &BTreeMap<usize, Marks>) -> Result<Family> {
        let read = self.terms.iter().flat_map(|&term| &self.additive.terms[term].features);
        let partners: BTreeSet<_> = read.copied().filter(|&other| other != feature).collect();
        let mut settings = vec![Vec::new()];
        for &partner in &partners {
            let held = &marks[&partner].held;
            if settings.len() * held.len() > MOST_COPIES {
                let label = |&own: &usize| narrate::label(self.study.feature(own));
                let partners = Text::all_of(partners.iter().map(label));
                return Err(Error::Refused(say!(
                    nomogram_entangled,
                    feature = label(&feature),
                    partners
                )));
            }
            let extended = |setting: &Vec<(usize, f64)>| {
                held.iter()
                    .map(|&value| [setting, &[(partner, value)][..]].concat())
                    .collect::<Vec<_>>()
            };
            settings = settings.iter().flat_map(extended).collect();
        }
        let curves = settings.into_iter().map(|given| self.curve(feature, &marks[&feature], given));
        Ok(Family {
            curves: curves.filter(|curve| !curve.heights.is_empty()).collect(),
            withholds: partners.iter().chain([&feature]).any(|own| marks[own].withholds),
        })
    }

    /// It leaves out a mark at which the model has no answer.
    fn curve(self, feature: usize, marks: &Marks, given: Vec<(usize, f64)>) -> Curve {
        let all = self.heights(feature, &marks.values, &given);
        let answered = marks.values.iter().zip(&all).filter(|(_, height)| height.is_finite());
        let (values, heights): (Vec<f64>, Vec<f64>) = answered.unzip();
        let mut bend = 0.0;
        if marks.is_scale {
            let halfway = |pair: &[f64]| pair[0].midpoint(pair[1]);
            let middles: Vec<_> = values.windows(2).map(halfway).collect();
            let actual = self.heights(feature, &middles, &given);
            let errors =
                heights.windows(2).zip(&actual).map(|(pair, own)| (halfway(pair) - own).abs());
            bend = errors.fold(0.0, f64::max);
        }
        Curve { feature, given, marks: Marks { values, ..marks.clone() }, heights, bend }
    }

    fn heights(self, feature: usize, values: &[f64], given: &[(usize, f64)]) -> Array1<f64> {
        let mut rows = copies(self.study.cohort.rows.row(0), values.len());
        rows.column_mut(feature).assign(&ArrayView1::from(values));
        for &(partner, value) in given {
            rows.column_mut(partner).fill(value);
        }
        let encoded = self.additive.encode(rows.view());
        let mut heights = Array1::zeros(values.len());
        for &term in self.terms {
            heights.scaled_add(
                self.additive.weights[(term, self.study.output)],
                &encoded.column(term),
            );
        }
        heights
    }
}
