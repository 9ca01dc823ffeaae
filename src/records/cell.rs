//! One cell's text as one feature's value.

use unicode_normalization::UnicodeNormalization;

use super::Answers;
use super::dash::{Dash, Dashes, is_negative};
use super::finding::CellCause;
use super::labels::Labels;
use super::notation::{Notation, Reading};
use super::text::{
    folded, is_dash, is_missing, is_missing_to_libraries, is_typed, is_unmeasured, pandas_truth,
    split_unit, yes_or_no,
};
use super::units::Units;
use crate::format::{capitalised, half_width};
use crate::schema::{Doubt, Feature, HashedLabels, Kind, Schema, Unseen, unit};

pub struct CellReader<'a> {
    schema: &'a Schema,
    labels: Vec<Labels<'a>>,
    notation: Notation,
    unchecked: bool,
    units: Units,
    /// `None` where nothing can be asked.
    pub answers: Option<&'a Answers>,
    pub dashes: Dashes,
}

/// A cell that could be read.
#[derive(Default)]
pub struct Read {
    pub value: f64,
    pub notice: Option<CellCause>,
    /// The record gave its unit, so that is not in doubt.
    pub has_unit: bool,
    /// As the record had it, if it was converted.
    pub converted_from: Option<String>,
}

impl From<f64> for Read {
    fn from(value: f64) -> Self {
        Self { value, ..Self::default() }
    }
}

impl<'a> CellReader<'a> {
    pub fn new(schema: &'a Schema, notation: Notation, unchecked: bool) -> Self {
        Self {
            schema,
            labels: schema.features.iter().map(Labels::new).collect(),
            notation,
            unchecked,
            units: Units::default(),
            answers: None,
            dashes: Dashes::default(),
        }
    }

    /// `unit` is the one that the record gives apart from the cell, or empty.
    pub fn read(&self, index: usize, raw: &str, unit: &str) -> Result<Read, CellCause> {
        let feature = &self.schema.features[index];
        let text = raw.trim();
        let read = match &feature.kind {
            Kind::Unused => return Ok(f64::NAN.into()),
            _ if self.is_missing_code(feature, text) => {
                Read { notice: Some(CellCause::ReadAsGap), ..f64::NAN.into() }
            }
            _ if self.may_be_mujer(index, text) => return Err(CellCause::MayBeMujer),
            Kind::Category { .. } => self.category(index, raw)?,
            Kind::Label { hashes } => self.label(index, hashes, raw)?,
            Kind::Code { codes } => self.code_or_label(index, codes.as_deref(), raw)?,
            _ if is_unmeasured(text) => f64::NAN.into(),
            _ if is_dash(text) => self.dash(index)?,
            Kind::Flag | Kind::Number => self.quantity(feature, text, unit)?,
        };
        // A derived value may yet be worked out.
        let is_needed = feature.required && feature.card.formula.is_none();
        if read.value.is_nan() && is_needed { Err(CellCause::Required) } else { Ok(read) }
    }

    fn is_missing_code(&self, feature: &Feature, text: &str) -> bool {
        let codes = &feature.card.missing_codes;
        !codes.is_empty()
            && matches!(self.notation.read(text), Reading::Number(own) if codes.contains(&own))
    }

    /// Whether the file writes sex as H and M, and the model as F and M.
    fn may_be_mujer(&self, index: usize, text: &str) -> bool {
        let knows = |label| self.labelled(index, label).is_some();
        !self.unchecked
            && text.eq_ignore_ascii_case("m")
            && self.dashes.with_h.contains(&index)
            && knows("F")
            && !knows("H")
    }

    fn labelled(&self, index: usize, raw: &str) -> Option<f64> {
        self.labels[index].find(raw, self.unchecked)
    }

    /// Labels come first: a category may really be called "None".
    fn category(&self, index: usize, raw: &str) -> Result<Read, CellCause> {
        let text = raw.trim();
        match self.labelled(index, raw) {
            Some(code) => Ok(code.into()),
            None if self.is_missing_label(text) => Ok(f64::NAN.into()),
            None if is_dash(text) && !self.unchecked => self.dash(index),
            None => self.unlisted(index, text),
        }
    }

    fn unlisted(&self, index: usize, label: &str) -> Result<Read, CellCause> {
        let feature = &self.schema.features[index];
        let Some(Doubt::Unlisted { code }) = feature.doubt else {
            return self.unseen(feature, Unseen::CODE);
        };
        if !self.unchecked {
            self.dashes.unlisted.accept(index, feature, label, self.answers)?;
        }
        Ok((code as f64).into())
    }

    fn label(&self, index: usize, hashes: &HashedLabels, raw: &str) -> Result<Read, CellCause> {
        if hashes.knows(raw) {
            return Ok(hashes.value(raw).into());
        }
        if hashes.complete && is_dash(raw.trim()) && !self.unchecked {
            return self.dash(index);
        }
        match self.labelled(index, raw) {
            Some(hash) => Ok(hash.into()),
            None => self.hashed(hashes, raw),
        }
    }

    /// One of the model's own codes comes before a label that is spelled as it is.
    fn code_or_label(
        &self,
        index: usize,
        codes: Option<&[f64]>,
        raw: &str,
    ) -> Result<Read, CellCause> {
        let text = raw.trim();
        let is_own = |code: f64| codes.is_none_or(|codes| is_among(codes, code));
        match self.labelled(index, raw).filter(|_| !text.parse().is_ok_and(is_own)) {
            Some(code) => Ok(code.into()),
            None if is_unmeasured(text) => Ok(f64::NAN.into()),
            None if is_dash(text) => self.dash(index),
            None => self.code(&self.schema.features[index], codes, text),
        }
    }

    /// To the training library, `?` and `UNK` are labels like any other.
    fn is_missing_label(&self, text: &str) -> bool {
        is_missing(text) && (!self.unchecked || is_missing_to_libraries(text))
    }

    fn dash(&self, index: usize) -> Result<Read, CellCause> {
        let Some(no) = self.negative(index)? else { return Ok(f64::NAN.into()) };
        Ok(match self.dashes.meaning(index, &self.schema.features[index], self.answers)? {
            Dash::Gap => f64::NAN.into(),
            Dash::No => no.into(),
        })
    }

    /// The value for "no", if the feature has one. It is an error if that is not its only other value.
    fn negative(&self, index: usize) -> Result<Option<f64>, CellCause> {
        let feature = &self.schema.features[index];
        match &feature.kind {
            Kind::Flag => Ok(Some(0.0)),
            Kind::Number => {
                Ok((may_be_flag(feature) && feature.analyte().is_none()).then_some(0.0))
            }
            Kind::Code { codes } if codes.as_deref() == Some(&[0.0, 1.0]) => Ok(Some(0.0)),
            _ => {
                let levels = feature.levels().unwrap_or_default();
                match levels.iter().find(|&&level| is_negative(&feature.spelling(level))) {
                    None => Ok(None),
                    Some(&no) if levels.len() == 2 && !feature.spelling(no).starts_with('+') => {
                        Ok(self.read(index, &feature.cell(no), "").ok().map(|read| read.value))
                    }
                    Some(_) => Err(CellCause::UnknownCategory),
                }
            }
        }
    }

    /// `other` is what the training library would be given for it.
    fn unseen(&self, feature: &Feature, other: f64) -> Result<Read, CellCause> {
        match feature.unseen {
            Unseen::Other if self.unchecked => Ok(other.into()),
            Unseen::Missing if self.unchecked => Ok(f64::NAN.into()),
            _ => Err(CellCause::UnknownCategory),
        }
    }

    fn hashed(&self, hashes: &HashedLabels, raw: &str) -> Result<Read, CellCause> {
        let text = raw.trim();
        let folded = folded(raw);
        let spellings = [
            text.to_owned(),
            text.nfc().collect(),
            text.nfd().collect(),
            capitalised(&folded),
            folded.to_uppercase(),
            folded,
        ];
        Ok(match (spellings.iter().find(|label| hashes.knows(label)), pandas_truth(text)) {
            (Some(label), _) if !self.unchecked || is_typed(text) => hashes.value(label).into(),
            // A boolean is hashed as 1 or 0, and a split may name only one of them.
            (_, Some(truth)) if hashes.knows("0") || hashes.knows("1") => {
                hashes.value(&truth.to_string()).into()
            }
            _ if text.is_empty() || (hashes.complete && self.is_missing_label(text)) => {
                f64::NAN.into()
            }
            _ if self.unchecked => hashes.value(raw).into(),
            _ if hashes.complete => return Err(CellCause::UnknownCategory),
            // The input check asks about it.
            _ => hashes.value(text).into(),
        })
    }

    fn code(
        &self,
        feature: &Feature,
        codes: Option<&[f64]>,
        text: &str,
    ) -> Result<Read, CellCause> {
        let as_truth =
            if codes == Some(&[0.0, 1.0]) { yes_or_no(text) } else { pandas_truth(text) };
        let read = match as_truth {
            Some(truth) => truth.into(),
            None => self.number(feature, text).map_err(|_| CellCause::NotACode)?,
        };
        // Adding zero turns a negative zero into a plain one.
        let known = |code: f64| is_among(codes?, code + 0.0).then_some(code);
        // The training table may have held `f32`.
        match known(read.value).or_else(|| known((read.value as f32).into())) {
            Some(value) => Ok(Read { value, ..read }),
            None if read.value.is_nan() => Ok(read),
            None if read.value.fract() != 0.0 => Err(CellCause::NotACode),
            None if codes.is_none() && read.value >= 0.0 => Ok(read),
            None => self.unseen(feature, read.value),
        }
    }

    fn quantity(&self, feature: &Feature, text: &str, unit: &str) -> Result<Read, CellCause> {
        let read = match self.number(feature, text) {
            Ok(read) => self.converted(feature, read, text, unit)?,
            Err(CellCause::NotANumber) => {
                if let Some(truth) = truth(feature, text) {
                    return Ok(truth);
                }
                let (amount, unit) = with_own_unit(feature, text)?;
                self.converted(feature, self.number(feature, amount)?, amount, unit)?
            }
            Err(cause) => return Err(cause),
        };
        self.fault(feature, read.value, read.has_unit).map_or(Ok(read), Err)
    }

    /// Whether a numeric feature's cell that is any number in this range, in the model's unit, is read
    /// as just that.
    pub fn takes(&self, index: usize, [low, high]: [f64; 2]) -> bool {
        let feature = &self.schema.features[index];
        let is_sound =
            |end: f64| (end as f32).is_finite() && self.fault(feature, end, false).is_none();
        let is_inside = |value: &f64| (low..=high).contains(value);
        is_sound(low)
            && is_sound(high)
            && (low == high || !feature.is_yes_or_no())
            && !feature.marker.is_some_and(|marker| (low as f32..=high as f32).contains(&marker))
            && !feature.card.missing_codes.iter().chain(&feature.pole).any(is_inside)
    }

    /// Why a feature cannot have a value, if it cannot.
    fn fault(&self, feature: &Feature, value: f64, has_unit: bool) -> Option<CellCause> {
        if feature.marker != Some(value as f32) {
            match feature.domain {
                Some([low, _]) if value < low => return Some(CellCause::BelowDomain),
                Some([_, high]) if value > high => return Some(CellCause::AboveDomain),
                _ if feature.pole == Some(value) => return Some(CellCause::BelowDomain),
                _ => {}
            }
        }
        if self.unchecked || value.is_nan() {
            return None;
        }
        if feature.is_yes_or_no() && value != 0.0 && value != 1.0 {
            return Some(CellCause::UnknownCategory);
        }
        if feature.card.possible.is_some_and(|[low, high]| value < low || value > high) {
            return Some(CellCause::Impossible { value, has_unit });
        }
        None
    }

    /// Into the model's unit. `amount` is the text that `read` was read from.
    fn converted(
        &self,
        feature: &Feature,
        read: Read,
        amount: &str,
        from: &str,
    ) -> Result<Read, CellCause> {
        if read.value.is_nan() || from.is_empty() {
            return Ok(read);
        }
        let Some(conversion) = self.units.conversion(feature, from, self.answers)? else {
            return Ok(read);
        };
        let as_written = || format!("{amount} {}", unit::spelled(from));
        Ok(Read {
            value: conversion.apply(read.value),
            has_unit: true,
            converted_from: conversion.changes().then(as_written),
            ..read
        })
    }

    fn number(&self, feature: &Feature, text: &str) -> Result<Read, CellCause> {
        match self.notation.read(&half_width(text)) {
            Reading::Number(value) if (value as f32).is_infinite() => Err(CellCause::TooLarge),
            Reading::Number(value) if Some(value as f32) == feature.marker => Ok(f64::NAN.into()),
            Reading::Number(value) => Ok(value.into()),
            Reading::Thousands(value) => {
                Ok(Read { notice: Some(CellCause::ReadAsThousands), ..value.into() })
            }
            Reading::Ambiguous => Err(CellCause::AmbiguousSeparator),
            Reading::NotANumber => Err(CellCause::NotANumber),
        }
    }
}

/// Most files do not say which columns were boolean, so pandas' spelling is always taken.
fn truth(feature: &Feature, text: &str) -> Option<Read> {
    let plain = match feature.kind {
        Kind::Flag => yes_or_no(text),
        _ => pandas_truth(text).filter(|_| feature.card.unit.is_none()),
    };
    if let Some(truth) = plain {
        return Some(truth.into());
    }
    let truth = yes_or_no(text).filter(|_| may_be_flag(feature))?;
    Some(Read { notice: Some(CellCause::ReadAsTruth), ..truth.into() })
}

/// A cell that is no plain number, as a number's text and its unit.
fn with_own_unit<'t>(feature: &Feature, text: &'t str) -> Result<(&'t str, &'t str), CellCause> {
    if text.starts_with(['<', '>', '≤', '≥']) {
        return Err(CellCause::OnlyABound);
    }
    match split_unit(text) {
        Some(parts) if feature.card.unit.is_some() => Ok(parts),
        Some((_, own)) if unit::is_unit(own) => {
            Err(CellCause::ModelUnitUnknown { unit: own.into() })
        }
        _ => Err(CellCause::NotANumber),
    }
}

/// `codes` are in ascending order.
fn is_among(codes: &[f64], code: f64) -> bool {
    codes.binary_search_by(|own| own.total_cmp(&code)).is_ok()
}

/// Whether nothing in the model or the card shows that a number is an amount.
fn may_be_flag(feature: &Feature) -> bool {
    !feature.is_graded
        && feature.card.unit.is_none()
        && feature.card.possible.is_none_or(|range| range == [0.0, 1.0])
}
