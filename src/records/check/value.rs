//! Whether one number is a measurement at all.

use std::ops::Range;

use ndarray::{ArrayView1, ArrayView2};

use super::names::OLDEST_AGE;
use super::profile::Spread;
use super::row::UnitBounds;
use super::{Norms, names};
use crate::model::Terms;
use crate::model::estimator::Activation;
use crate::schema::{Feature, Kind, Schema};
use crate::stats::{Span, spaced};

const MOST_SAMPLED: usize = 500;
/// A term of this many log-odds decides a prediction by itself.
const DECISIVE_TERM: f64 = 10.0;
const OLDEST_IN_MONTHS: f64 = 12.0 * OLDEST_AGE;
const BIRTH_YEARS: Range<f64> = 1900.0..2100.0;

/// The numbers that registries and statistics packages write for "not measured" or "not known".
#[inline]
pub fn is_marker(value: f64) -> bool {
    // With no branch on the value, since nearly every one is none.
    let size = value.abs();
    let is_negative_code = (value < 0.0) & (value.floor() == value);
    ((size >= 888.0) | (size.floor() == 99.0) | is_negative_code) && is_listed_marker(value)
}

fn is_listed_marker(value: f64) -> bool {
    #[rustfmt::skip]
    const CODES: [f64; 13] = [
        99.0, 99.9, 99.99, 888.0, 999.0, 999.9, 999.99,
        8888.0, 9999.0, 9999.9, 99_999.0, 999_999.0, 9_999_999.0,
    ];
    const NEGATIVE_CODES: [f64; 8] = [-1.0, -7.0, -8.0, -9.0, -77.0, -88.0, -777.0, -998.0];
    if value < 0.0 {
        NEGATIVE_CODES.contains(&value) || CODES.contains(&-value)
    } else {
        value >= CODES[0] && CODES.contains(&value)
    }
}

/// Where each column's measurements lie.
pub fn spans(rows: ArrayView2<f64>) -> Vec<Option<Span>> {
    let sampled = spaced(MOST_SAMPLED, rows.nrows());
    let span = |column: ArrayView1<f64>| {
        let values = sampled.iter().map(|&row| column[row]);
        let values: Vec<_> = values.filter(|&value| !value.is_nan() && !is_marker(value)).collect();
        (values.len() >= super::FEWEST_TO_JUDGE_BY).then(|| Span::of_sample(values))?
    };
    rows.columns().into_iter().map(span).collect()
}

/// What is known of one feature's values.
pub struct Known<'a> {
    feature: &'a Feature,
    index: usize,
    /// From patients: the cohort's, and the file's own.
    seen: Option<Span>,
    /// With what the model shows.
    span: Option<Span>,
    terms: Option<&'a Terms>,
    is_age: bool,
    /// For a measure other than age that is known by name.
    ceiling: Option<f64>,
    /// The cohort has only 0 and 1, and both often.
    is_binary: bool,
    /// The cohort's.
    pub spread: Option<Spread>,
    /// No rule finds fault with a value between these, unless it is a marker.
    pub ordinary: Option<[f64; 2]>,
}

impl<'a> Known<'a> {
    pub fn new(schema: &'a Schema, norms: &'a Norms, index: usize) -> Self {
        let feature = &schema.features[index];
        let cohort = norms.cohort.as_deref();
        let joined = |spans: [Option<Span>; 2]| spans.into_iter().flatten().reduce(Span::join);
        let of_cohort = cohort.and_then(|cohort| cohort.spans[index]);
        let of_file = norms.own.as_ref().and_then(|own| own.spans[index]);
        let seen = joined([of_cohort, of_file]);
        let is_linear_in_logs = |terms: &&Terms| {
            terms.activation == Activation::Identity && !super::scale::is_amount(schema)
        };
        let is_age = names::is_age(feature);
        let known = Self {
            feature,
            index,
            seen,
            span: joined([seen, norms.expected.spans[index]]),
            terms: norms.expected.terms.as_ref().filter(is_linear_in_logs),
            is_age,
            ceiling: names::ceiling(feature).filter(|_| !is_age),
            is_binary: cohort.is_some_and(|cohort| cohort.is_binary(index)),
            spread: cohort.and_then(|cohort| cohort.spreads[index]),
            ordinary: None,
        };
        Self { ordinary: known.common_bounds(), ..known }
    }

    /// What lies within the bounds of every rule on a number.
    fn common_bounds(&self) -> Option<[f64; 2]> {
        let is_listed =
            matches!(self.feature.kind, Kind::Category { .. } | Kind::Code { codes: Some(_) });
        if is_listed && self.feature.card.normal.is_none() {
            return Some([f64::NEG_INFINITY, f64::INFINITY]);
        }
        let span = self.span.filter(|_| self.feature.is_numeric())?;
        let bounds = [
            Some([span.low, span.high]),
            (self.is_age || self.is_binary).then_some([0.0, f64::INFINITY]),
            self.spread.map(|spread| spread.range),
            self.feature.card.studied,
            UnitBounds::new(self.feature, self.spread).map(|bounds| bounds.unsuspected),
        ];
        bounds.into_iter().flatten().reduce(|a, b| [a[0].max(b[0]), a[1].min(b[1])])
    }

    /// The card's possible range has the last word, where it has one.
    fn is_judged(&self) -> bool {
        self.feature.is_numeric() && self.feature.card.possible.is_none()
    }

    /// Whether a value is a usual marker, and no measurement that this feature is known to take.
    pub fn is_marker(&self, value: f64) -> bool {
        if !is_marker(value) || !self.feature.is_numeric() {
            return false;
        }
        // A card's range is often wide enough to let 999 through.
        if !self.is_judged() {
            let is_far = |span: Span| span.is_well_known() && span.reach() < value.abs() / 2.0;
            return value.abs() > 100.0 && self.span.is_some_and(is_far);
        }
        let is_seen_negative = |below: f64| self.seen.is_some_and(|seen| seen.low < below);
        let is_named = self.is_age || self.ceiling.is_some();
        match self.span {
            _ if value <= -777.0 => !is_seen_negative(value / 4.0),
            _ if value <= -77.0 => self.span.is_none_or(|span| span.low > value / 8.0),
            // A scale of a few points may well run through -1.
            Some(span) if value < 0.0 => {
                span.is_positive()
                    || (span.low >= 0.0 && self.seen.is_some_and(Span::is_well_known))
            }
            Some(span) if value < 100.0 => !self.is_age && span.high < value / 4.0,
            Some(span) => span.high < value / 2.0,
            None => value > 100.0 || (value < 0.0 && is_named),
        }
    }

    pub fn is_absurd(&self, row: ArrayView1<f64>) -> bool {
        if !self.is_judged() {
            return false;
        }
        let value = row[self.index];
        let is_above = |most: f64| value > most && self.span.is_none_or(|span| span.high <= most);
        match self.span {
            _ if self.ceiling.is_some_and(is_above) => true,
            Some(span) if self.is_binary && span.high <= 1.0 => !(0.0..=1.0).contains(&value),
            Some(span) if self.is_age && (20.0..=OLDEST_AGE).contains(&span.high) => {
                !(0.0..=OLDEST_AGE).contains(&value)
            }
            Some(span) if self.is_age && span.high < OLDEST_IN_MONTHS => {
                BIRTH_YEARS.contains(&value) || !span.is_credible(value)
            }
            Some(span) => !span.is_credible(value),
            None => self.is_decisive(row) || self.is_impossible_age(value),
        }
    }

    pub fn usual(&self) -> Option<[f64; 2]> {
        self.span
            .filter(|span| span.is_well_known() || self.is_binary)
            .map(|span| [span.low, span.high])
    }

    /// Whether this value's term outweighs all the rest of a linear model.
    fn is_decisive(&self, row: ArrayView1<f64>) -> bool {
        self.terms.is_some_and(|terms| {
            let term = |feature: usize| terms.slopes[feature] * row[feature].abs();
            let rest = || {
                let others = (0..row.len()).filter(|&f| f != self.index && !row[f].is_nan());
                terms.intercept + others.map(term).sum::<f64>()
            };
            row[self.index].abs() > Span::ALWAYS_CREDIBLE
                && term(self.index) > DECISIVE_TERM
                && term(self.index) > DECISIVE_TERM + rest()
        })
    }

    /// With no span to show its unit, the weight does: that of a day or a month is small, and that
    /// of a standard deviation large. With no weight either, a large age may be in days.
    fn is_impossible_age(&self, value: f64) -> bool {
        let slope = self.terms.map(|terms| terms.slopes[self.index]);
        let is_unlike_days = value < 10.0 * OLDEST_AGE || BIRTH_YEARS.contains(&value);
        let is_in_years =
            self.feature.card.unit.is_some() || slope.map_or(is_unlike_days, |slope| slope > 0.004);
        let is_too_old = value > OLDEST_AGE && is_in_years;
        let is_unborn = value < -5.0;
        self.is_age && (is_too_old || is_unborn)
    }
}
