//! How a card ties a patient's values together: formulas for derived inputs, and rules across fields.
//!
//! They are no part of the pipeline. A derived input stays one player, which exact methods need, and
//! is worked out wherever a row is read or changed.

mod follow;
mod read;

use std::rc::Rc;

use ndarray::{ArrayView1, ArrayViewMut1};

use super::Model;
use super::expression::Expression;
use crate::schema::Schema;

/// A value written as 1 or 2 is not taken to be vaguer than this share of itself.
const MOST_ROUNDING: f64 = 0.125;
/// A source's is less, since several add up.
const MOST_ROUNDING_OF_SOURCE: f64 = 0.05;
/// Programs round a formula's constants, such as 703 for pounds and inches.
const LEAST_ROUNDING: f64 = 0.001;
const MOST_DECIMALS: i32 = 8;

#[derive(Default)]
pub struct Relations {
    /// Each comes after those that it reads.
    pub formulas: Vec<Formula>,
    /// In the card's order.
    pub rules: Vec<Rule>,
}

pub struct Formula {
    pub feature: usize,
    pub sources: Vec<usize>,
    expression: Expression,
    /// The sources that are amounts.
    amounts: Vec<Amount>,
    /// The source that moves when the derived value is supposed to be another.
    lever: Option<Amount>,
    /// It has only a few values, which are not rounded.
    is_discrete: bool,
}

/// A source that is neither a category nor a yes or no.
#[derive(Clone, Copy)]
struct Amount {
    feature: usize,
    possible: Option<[f64; 2]>,
    /// The model takes it too, and it is no age. So it cannot stay as it is while the derived value moves.
    is_tied: bool,
    is_source: bool,
}

pub struct Rule {
    pub fields: Vec<usize>,
    /// If it only compares two fields.
    pub ordering: Option<Ordering>,
    condition: Expression,
}

/// One field must be above another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ordering {
    pub higher: usize,
    pub lower: usize,
    pub may_equal: bool,
}

impl Model {
    pub fn relations(&self) -> &Rc<Relations> {
        let read =
            || Relations::read(&self.schema).expect("the card was checked as it was applied");
        self.relations.get_or_init(|| Rc::new(read()))
    }
}

impl Relations {
    /// Works out each derived value that a row lacks.
    pub fn fill(&self, mut row: ArrayViewMut1<f64>) {
        for formula in &self.formulas {
            if row[formula.feature].is_nan() {
                row[formula.feature] = formula.of(row.view());
            }
        }
    }

    /// Works out each derived value anew, wherever its sources allow.
    pub fn refill(&self, mut row: ArrayViewMut1<f64>) {
        for formula in &self.formulas {
            let value = formula.of(row.view());
            if !value.is_nan() {
                row[formula.feature] = value;
            }
        }
    }

    pub fn breaks_a_rule(&self, row: ArrayView1<f64>) -> bool {
        self.rules.iter().any(|rule| rule.is_broken(row))
    }

    /// Whether a patient could have these values together.
    pub fn allow(&self, schema: &Schema, row: ArrayView1<f64>) -> bool {
        let is_sound = |formula: &Formula| {
            let value = row[formula.feature];
            (value.is_nan() || schema.features[formula.feature].admits(value))
                && !formula.disagrees(row)
        };
        !self.breaks_a_rule(row) && self.formulas.iter().all(is_sound)
    }

    /// Whether a formula or a rule reads it, or gives it.
    pub fn involve(&self, feature: usize) -> bool {
        self.formulas.iter().any(|own| own.feature == feature || own.sources.contains(&feature))
            || self.rules.iter().any(|rule| rule.fields.contains(&feature))
    }

    /// Whether it is derived from one of `others`, which would then be a second way to change it.
    pub fn follows_any(&self, feature: usize, others: &[usize]) -> bool {
        let mut own = self.formulas.iter().filter(|formula| formula.feature == feature);
        own.any(|formula| formula.sources.iter().any(|source| others.contains(source)))
    }
}

impl Rule {
    /// A condition that turns on a missing value is itself missing, and so is not broken.
    pub fn is_broken(&self, row: ArrayView1<f64>) -> bool {
        self.condition.at(row) == 0.0
    }
}

impl Formula {
    /// NaN if it has no finite value.
    pub fn of(&self, row: ArrayView1<f64>) -> f64 {
        Some(self.expression.at(row)).filter(|value| value.is_finite()).unwrap_or(f64::NAN)
    }

    /// The amounts among its sources that the model does not take.
    pub fn own_sources(&self) -> impl Iterator<Item = usize> {
        self.amounts.iter().filter(|own| own.is_source).map(|own| own.feature)
    }

    pub fn has_sources(&self, row: ArrayView1<f64>) -> bool {
        self.sources.iter().all(|&source| !row[source].is_nan())
    }

    /// Whether the row's value is the very one that its sources give.
    pub fn gives(&self, row: ArrayView1<f64>) -> bool {
        self.of(row) == row[self.feature]
    }

    /// Whether the row's value is further from what its sources give than their rounding and its own explain.
    pub fn disagrees(&self, row: ArrayView1<f64>) -> bool {
        let given = row[self.feature];
        let expected = self.of(row);
        if given.is_nan() || expected.is_nan() || given == expected {
            return false;
        }
        let mut slack = if self.is_discrete { 0.0 } else { rounding(given) };
        let mut moved = row.to_owned();
        for &Amount { feature, .. } in &self.amounts {
            let value = row[feature];
            let step = rounding(value).min(MOST_ROUNDING_OF_SOURCE * value.abs());
            let shift = |value: f64| {
                moved[feature] = value;
                (self.of(moved.view()) - expected).abs()
            };
            let [down, up, _] = [value - step, value + step, value].map(shift);
            slack += down.max(up).max(0.0);
        }
        (given - expected).abs() > slack
    }
}

/// How far from a written value the true one may be: half of its last digit.
pub fn rounding(value: f64) -> f64 {
    let scales = (0..=MOST_DECIMALS).map(|decimals| 10_f64.powi(decimals));
    let scale = { scales }.find(|scale| (value * scale).round() / scale == value);
    let half = scale.map_or(0.0, |scale| 0.5 / scale);
    // Zero has no size to go by, and is taken to be written to two decimals.
    let size = if value == 0.0 { 0.04 } else { value.abs() };
    half.min(MOST_ROUNDING * size) + LEAST_ROUNDING * size
}
