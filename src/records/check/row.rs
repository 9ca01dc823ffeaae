//! The check of one row.

use ndarray::{ArrayView1, ArrayViewMut1};

use super::cause::{CheckCause, Witness, absurd_id, marker_id};
use super::conflict::Conflict;
use super::profile::Spread;
use super::value::{Known, is_marker};
use super::{Norms, doubt};
use crate::model::relations::Relations;
use crate::records::question::MISSING;
use crate::schema::{Feature, Gaps, Schema};

/// Below this they are not pressures in mmHg, but changes, spreads or scaled values.
const LOWEST_PRESSURE: f64 = 40.0;

/// A cause, and its feature unless it is of the whole row.
type Found = (Option<usize>, CheckCause);

/// How many of the `used` features a row lacks.
pub fn missing(used: &[usize], row: ArrayView1<f64>) -> usize {
    used.iter().map(|&feature| usize::from(row[feature].is_nan())).sum()
}

/// What is worked out once for all the rows of a file.
pub struct RowCheck<'a> {
    schema: &'a Schema,
    relations: &'a Relations,
    norms: &'a Norms,
    used: Vec<usize>,
    entered: Vec<usize>,
    known: Vec<Known<'a>>,
    /// Each systolic pressure, and its diastolic.
    pressures: Vec<[usize; 2]>,
    /// One for each of the `entered` features.
    passes: Vec<Pass>,
}

/// What lets a value skip the rules, as nearly every one of a large file can.
struct Pass {
    index: usize,
    range: [f64; 2],
    takes_gaps: bool,
}

impl Pass {
    /// Gaps come at random, so it does not branch on them.
    #[inline]
    fn admits(&self, value: f64) -> bool {
        let [low, high] = self.range;
        let is_usual = ((low <= value) & (value <= high)) | (value.is_nan() & self.takes_gaps);
        is_usual && !is_marker(value)
    }
}

impl<'a> RowCheck<'a> {
    pub fn new(schema: &'a Schema, relations: &'a Relations, norms: &'a Norms) -> Self {
        let mut check = Self {
            schema,
            relations,
            entered: schema.entered().collect(),
            norms,
            used: schema.used().collect(),
            known: (0..schema.features.len())
                .map(|index| Known::new(schema, norms, index))
                .collect(),
            pressures: schema.pressure_pairs(),
            passes: Vec::new(),
        };
        let pass = |&index: &usize| Pass {
            index,
            range: check.known[index].ordinary.unwrap_or([f64::NAN; 2]),
            takes_gaps: check.of_gap(index).is_none(),
        };
        check.passes = check.entered.iter().map(pass).collect();
        check
    }

    /// A marker that the user has called a gap becomes one.
    pub fn blank_markers(&self, mut row: ArrayViewMut1<f64>) {
        if self.norms.answers.is_empty() {
            return;
        }
        let before = (!self.relations.formulas.is_empty()).then(|| row.to_owned());
        for (value, known) in row.iter_mut().zip(&self.known) {
            if known.is_marker(*value) && self.norms.answer(&marker_id(*value)) == Some(MISSING) {
                *value = f64::NAN;
            }
        }
        if let Some(before) = before {
            self.relations.follow(before.view(), row.view_mut(), &[]);
            self.relations.fill(row);
        }
    }

    /// `has_unit` marks the values whose unit the record gave.
    pub fn causes(&self, row: ArrayView1<f64>, has_unit: ArrayView1<bool>) -> Vec<Found> {
        let mut found = Vec::new();
        if let Some(cause) = self.too_few_values(row) {
            self.add_conflicts(row, &mut found);
            found.push((None, cause));
            return found;
        }
        for pass @ &Pass { index, .. } in &self.passes {
            let cause = match row[index] {
                value if pass.admits(value) => continue,
                value if value.is_nan() => self.of_gap(index),
                _ => self.of_value(index, row, has_unit[index]),
            };
            found.extend(cause.map(|cause| (Some(index), cause)));
        }
        self.add_conflicts(row, &mut found);
        if !found.iter().any(|(_, cause)| cause.is_blocking()) {
            found.extend(self.pressures.iter().filter_map(|&pair| swapped(pair, row)));
        }
        // A value out of range already says so, and more exactly.
        let is_explained = found.iter().any(|(_, cause)| *cause != CheckCause::MissingReadAsZero);
        if !is_explained && self.norms.cohort.as_ref().is_some_and(|cohort| cohort.is_unlike(row)) {
            found.push((None, CheckCause::UnlikeCohort));
        }
        if !found.iter().any(|(_, cause)| cause.is_blocking()) && self.norms.expected.is_tied(row) {
            found.push((None, CheckCause::Tied));
        }
        found
    }

    fn add_conflicts(&self, row: ArrayView1<f64>, found: &mut Vec<Found>) {
        let is_doubted = |index: usize| {
            let is_its = |(feature, cause): &Found| *feature == Some(index) && cause.is_blocking();
            !row[index].is_nan() && found.iter().any(is_its)
        };
        for conflict in Conflict::of_row(self.schema, self.relations, row, is_doubted) {
            // It says more than the derived value's own finding does.
            found.retain(|&(feature, _)| feature.is_none() || feature != conflict.derived());
            found.push((None, CheckCause::Conflict(Box::new(conflict))));
        }
    }

    fn too_few_values(&self, row: ArrayView1<f64>) -> Option<CheckCause> {
        let missing = missing(&self.used, row);
        let count = self.used.len();
        if missing == count && self.entered.iter().all(|&index| row[index].is_nan()) {
            return Some(CheckCause::Blank);
        }
        let of_cohort = self.norms.cohort.as_ref().map(|cohort| cohort.usual_missing);
        let usual = of_cohort.or(self.norms.own.as_ref().map(|own| own.usual_missing));
        let most = usual.map_or(count / 2, |usual| usual + (count / 4).max(2));
        (missing > most).then_some(CheckCause::TooManyMissing { missing, count, usual })
    }

    fn of_gap(&self, index: usize) -> Option<CheckCause> {
        let feature = &self.schema.features[index];
        if feature.required {
            return Some(CheckCause::Required);
        }
        if !self.norms.expected.read.contains(&index) {
            return None;
        }
        let cohort = self.norms.cohort.as_ref().filter(|_| !self.norms.is_background);
        let is_rare =
            cohort.is_some_and(|cohort| cohort.missing_shares[index] < Gaps::FEWEST_SHARE);
        let witness = match (feature.card.missing_in_training, feature.gaps) {
            (Some(false), _) => Some(Witness::Card),
            (Some(true), _) | (None, Gaps::Filled) => None,
            (None, Gaps::Unlearned) if !feature.card.one_hot.is_empty() => Some(Witness::OneHot),
            (None, Gaps::Unlearned) => Some(Witness::ModelFile),
            (None, Gaps::Unknown) => is_rare.then_some(Witness::Cohort),
        };
        let read_as_zero = feature.missing_is_zero.then_some(CheckCause::MissingReadAsZero);
        witness.map(CheckCause::UnlearnedGap).or(read_as_zero)
    }

    /// What is wrong with one value, whatever else the row lacks.
    pub fn alone(&self, index: usize, row: ArrayView1<f64>, has_unit: bool) -> Option<CheckCause> {
        let value = row[index];
        let pass = self.passes.iter().find(|pass| pass.index == index)?;
        if value.is_nan() || pass.admits(value) {
            return None;
        }
        self.of_value(index, row, has_unit)
    }

    fn of_value(&self, index: usize, row: ArrayView1<f64>, has_unit: bool) -> Option<CheckCause> {
        let feature = &self.schema.features[index];
        let known = &self.known[index];
        let value = row[index];
        if known.is_marker(value) {
            return (!self.norms.is_confirmed(&marker_id(value))).then_some(CheckCause::Marker);
        }
        if let Some(cause) = doubt::of_value(feature, value, self.norms) {
            return Some(cause);
        }
        if !has_unit && let Some(cause) = wrong_unit(feature, value, known.spread) {
            return Some(cause);
        }
        if known.is_absurd(row)
            && let Some(cause) = self.of_absurd(index, value, has_unit)
        {
            return Some(cause);
        }
        if let Some(range @ [low, high]) = feature.card.studied.filter(|_| feature.is_numeric()) {
            return (value < low || value > high).then_some(CheckCause::OutsideStudy(range));
        }
        let range @ [low, high] = known.spread?.range;
        let is_invented = self.norms.cohort.as_ref()?.is_invented;
        (value < low || value > high).then_some(CheckCause::OutsideCohort { range, is_invented })
    }

    /// `None` if the record's unit or the user's answer vouches for it.
    fn of_absurd(&self, index: usize, value: f64, has_unit: bool) -> Option<CheckCause> {
        let feature = &self.schema.features[index];
        let usual = self.known[index].usual();
        if let Some((unit, converted)) = usual.and_then(|to| feature.unit_that_fits(value, to)) {
            return (!has_unit).then_some(CheckCause::LikelyWrongUnit { unit, converted });
        }
        let is_confirmed = self.norms.is_confirmed(&absurd_id(feature, value));
        (!is_confirmed).then_some(CheckCause::Absurd { usual })
    }
}

fn swapped([top, bottom]: [usize; 2], row: ArrayView1<f64>) -> Option<Found> {
    let systolic = row[top];
    let diastolic = row[bottom];
    let is_swapped = systolic > 0.0 && diastolic > systolic.max(LOWEST_PRESSURE);
    is_swapped.then_some((Some(top), CheckCause::SwappedPressures { diastolic }))
}

/// A value far beyond what is seen, which another unit would make ordinary.
fn wrong_unit(feature: &Feature, value: f64, spread: Option<Spread>) -> Option<CheckCause> {
    let bounds = UnitBounds::new(feature, spread)?;
    let [low, high] = bounds.unsuspected;
    if value <= 0.0 || (low..=high).contains(&value) {
        return None;
    }
    let (unit, converted) = feature.unit_that_fits(value, bounds.ordinary)?;
    Some(CheckCause::LikelyWrongUnit { unit, converted })
}

/// What a bare value's unit is judged by.
pub struct UnitBounds {
    /// Within these, the unit is not in doubt.
    pub unsuspected: [f64; 2],
    /// Another unit is suspected if it brings the value within these.
    ordinary: [f64; 2],
}

impl UnitBounds {
    pub fn new(feature: &Feature, spread: Option<Spread>) -> Option<Self> {
        if let Some(Spread { range: [low, high], middle, .. }) = spread {
            return Some(Self { unsuspected: [low / 2.0, high * 2.0], ordinary: middle });
        }
        // The card's possible range has the last word, where it has one.
        let [low, high] = feature.card.normal.filter(|_| feature.card.possible.is_none())?;
        Some(Self { unsuspected: [low / 6.0, high * 30.0], ordinary: [low / 2.0, high * 10.0] })
    }
}
