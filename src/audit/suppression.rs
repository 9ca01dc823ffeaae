//! Small-cell suppression, where it changes a computation: a curve's steps, a grid, a rule's values.

use super::Study;
use crate::explain::rules::{Clause, Condition, Values};

/// The default hides nothing.
#[derive(Debug, Clone, Copy, Default)]
pub struct Suppression<'a> {
    /// No count, name, edge or step of a curve may rest on fewer patients.
    pub fewest: usize,
    /// The features whose values are never printed.
    pub identifiers: &'a [usize],
}

impl Suppression<'_> {
    pub fn shows_patients(self) -> bool {
        self.allows(1)
    }

    pub fn allows(self, patients: usize) -> bool {
        patients >= self.fewest
    }

    /// NaN if it, or what it leaves, is of too few patients.
    pub fn share(self, part: usize, all: usize) -> f64 {
        let is_allowed =
            [part, all - part].into_iter().all(|count| count == 0 || self.allows(count));
        if is_allowed { part as f64 / all as f64 } else { f64::NAN }
    }

    /// The places at which a curve may have a point. `totals` are the running counts of patients with each
    /// outcome: both must rise by enough since the last point, and have enough left to reach `all`.
    pub fn steps(self, totals: &[[usize; 2]], all: [usize; 2]) -> Vec<usize> {
        let is_far =
            |from: [usize; 2], to: [usize; 2]| (0..2).all(|k| self.allows(to[k] - from[k]));
        let mut last = [0; 2];
        let mut kept = Vec::new();
        for (place, &total) in totals.iter().enumerate() {
            if is_far(last, total) && (total == all || is_far(total, all)) {
                kept.push(place);
                last = total;
            }
        }
        kept
    }
}

impl Study<'_> {
    /// Whether a feature's value may be printed: a category that enough patients have, or a number that
    /// enough reach from either side.
    pub fn may_print(self, feature: usize, value: f64) -> bool {
        if self.suppression.shows_patients() {
            return true;
        }
        let seen = self.cohort.of(feature);
        let [below, up_to] = seen.ranks(value);
        let is_graded = self.feature(feature).is_numeric() && !value.is_nan();
        let patients =
            if is_graded { up_to.min(seen.sorted.len() - below) } else { seen.count(value) };
        self.suppression.allows(patients) && !self.suppression.identifiers.contains(&feature)
    }

    /// A rule's condition, without its values if any of them may not be printed.
    pub fn clause(self, condition: &Condition) -> Clause {
        let feature = self.feature(condition.feature);
        let mut named = match &condition.values {
            Values::Between(low, high) => {
                [*low, *high].into_iter().filter(|end| end.is_finite()).collect()
            }
            Values::Among(codes) | Values::Except(codes) => codes.clone(),
        };
        // A condition that few categories pass is worded as those categories.
        let mut passing = feature.levels().unwrap_or_default();
        passing.retain(|&level| condition.admits(level));
        if (1..=2).contains(&passing.len()) {
            named = passing;
        }
        if named.iter().all(|&value| self.may_print(condition.feature, value)) {
            return Clause::of(condition, self.schema());
        }
        Clause::withheld(feature, condition.or_missing)
    }
}
