//! Common clinical measures: what authors call them, their units, ranges and codes.
//!
//! `measures.txt` is the table, and docs/measures.md describes it.

mod analyte;
mod names;
mod scale;
mod table;
#[cfg(test)]
mod tests;

pub use analyte::{Analyte, is_specimen};
pub use names::Candidate;
pub use scale::Scale;

use super::{Change, Feature, PatientField};

/// One row of the table.
#[derive(Debug, Default)]
pub struct Measure {
    /// The clinician's name for it. No two rows have the same.
    pub label: &'static str,
    /// Its heading in a form.
    pub group: &'static str,
    pub spanish_group: &'static str,
    pub english: Wording,
    pub spanish: Wording,
    pub form: Form,
    /// Its categories, if they are well known. The table never says which number stands for which.
    pub levels: Vec<Level>,
    pub change: Option<Change>,
    pub patient: Option<PatientField>,
    /// What a card calls its substance, if that converts between mass and amount.
    pub analyte: Option<&'static str>,
    /// As the table writes them: with commas between, and `?` before one that is not sure.
    names: &'static str,
    /// Its analyte, in the one row that defines it.
    substance: Option<Analyte>,
    is_of_blood: bool,
    units: Vec<scale::Listed>,
    /// In the first unit.
    ranges: scale::Ranges,
    tests: Vec<Test>,
}

/// For a patient.
#[derive(Debug, Default, Clone, Copy)]
pub struct Wording {
    pub plain: &'static str,
    pub help: &'static str,
}

/// What a measure's values are.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    #[default]
    Number,
    /// A count or a score, in whole numbers.
    Whole,
    YesOrNo,
    Category,
}

#[derive(Debug)]
pub struct Level {
    pub label: &'static str,
    pub spanish: &'static str,
    /// Other words for it, with commas between.
    names: &'static str,
}

/// The LOINC codes of one test, by mass and by amount. A test with one way to report it has it as both.
#[derive(Debug, Clone, Copy)]
struct Test {
    by_mass: Option<&'static str>,
    by_amount: Option<&'static str>,
}

impl Measure {
    pub fn all() -> &'static [Self] {
        &table::MEASURES
    }

    pub fn labelled(label: &str) -> Option<&'static Self> {
        Self::all().iter().find(|measure| measure.label == label)
    }

    pub fn coded(loinc: &str) -> Option<&'static Self> {
        table::BY_CODE.get(loinc).map(|&row| &Self::all()[row])
    }

    /// The one that a feature surely is, by its code, its label or its name.
    pub fn of(feature: &Feature) -> Option<&'static Self> {
        let coded = feature.card.loinc.iter().find_map(|code| Self::coded(code));
        coded.or_else(|| {
            [feature.own_label(), &feature.name].into_iter().find_map(Self::surely_named)
        })
    }

    pub fn surely_named(name: &str) -> Option<&'static Self> {
        let [Candidate { measure, is_sure: true }] = Self::named(name)[..] else { return None };
        Some(measure)
    }

    /// Its ranges in a feature's unit, if the card gives one.
    pub fn scale_of(feature: &Feature) -> Option<Scale<'_>> {
        Self::of(feature)?.scale_in(feature.card.unit.as_deref()?)
    }

    /// The codes for a card whose unit is `unit`. Those for its other units are left out, since a
    /// result with one of the card's codes and no unit is taken to be in the card's.
    pub fn loinc(&self, unit: Option<&str>) -> Vec<&'static str> {
        let code = |test: &Test| match unit {
            Some(unit) if super::unit::is_by_amount(unit) => test.by_amount,
            Some(_) => test.by_mass,
            None => test.by_mass.filter(|_| test.by_mass == test.by_amount),
        };
        self.tests.iter().filter_map(code).collect()
    }
}

impl PartialEq for Measure {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

impl Test {
    fn codes(self) -> impl Iterator<Item = &'static str> {
        self.by_mass.into_iter().chain(self.by_amount.filter(|_| self.by_amount != self.by_mass))
    }
}
