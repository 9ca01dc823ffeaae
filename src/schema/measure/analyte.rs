//! The table's substances, for converting between mass and amount. UCUM has no molar masses.
//!
//! Readers convert and match by these without asking, so an analyte has only names that can mean
//! nothing else. Its row's other names, such as "Ca", are for proposals.

use std::sync::LazyLock;

use super::Measure;
use crate::schema::plain_name;

#[derive(Debug, Default)]
pub struct Analyte {
    /// What a card calls it.
    pub name: &'static str,
    /// All of them, with commas between.
    pub(super) names: &'static str,
    /// If not, it takes a code or the card's `analyte`: a column called "Thyroxine" may be the drug.
    pub(super) is_known_by_label: bool,
    pub grams_per_mole: Option<f64>,
    /// For milliequivalents.
    pub charge: Option<f64>,
    /// Its conventional unit and its SI unit.
    pub usual: Vec<&'static str>,
}

/// Each name with no spaces.
static NAMES: LazyLock<Vec<(String, &Analyte)>> = LazyLock::new(|| {
    let mut names = Vec::new();
    for analyte in Measure::all().iter().filter_map(|measure| measure.substance.as_ref()) {
        names.extend(analyte.names.split(", ").map(|name| (name.replace(' ', ""), analyte)));
    }
    names
});

/// Whether a word says only where an analyte was measured, in the usual way.
pub fn is_specimen(word: &str) -> bool {
    ["serum", "plasma", "blood", "total", "fasting"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(word))
}

impl Analyte {
    pub fn all() -> impl Iterator<Item = &'static str> {
        Measure::all().iter().filter_map(|measure| Some(measure.substance.as_ref()?.name))
    }

    /// Words for the specimen do not matter: "Serum total cholesterol" is cholesterol.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = plain_name(
            &name.split([' ', '_', ',']).filter(|word| !is_specimen(word)).collect::<String>(),
        );
        NAMES.iter().find(|(known, _)| *known == name).map(|&(_, analyte)| analyte)
    }

    /// What a feature is of, if its label is enough to say.
    pub fn labelled(label: &str) -> Option<&'static Self> {
        Self::named(label).filter(|analyte| analyte.is_known_by_label)
    }

    pub fn coded(loinc: &str) -> Option<&'static Self> {
        Self::in_measure(Measure::coded(loinc)?)
    }

    pub(super) fn in_measure(measure: &Measure) -> Option<&'static Self> {
        let name = measure.analyte?;
        NAMES.iter().map(|&(_, analyte)| analyte).find(|analyte| analyte.name == name)
    }

    /// Whether a code is that of an analyte in blood.
    pub fn is_of_blood(loinc: &str) -> bool {
        Measure::coded(loinc).is_some_and(|row| row.is_of_blood && row.analyte.is_some())
    }

    /// By its codes or, failing those, its name. The name also tells urea from its nitrogen.
    pub fn of(name: &str, loinc: &[String]) -> Option<&'static Self> {
        let named = Self::labelled(name);
        let coded = || loinc.iter().filter_map(|code| Self::coded(code));
        let Some(first) = coded().next() else { return named };
        // "Urea" is often said of its nitrogen, but not the other way round.
        let is_meant = |named: &&Self| {
            coded().any(|coded| coded == *named)
                || (named.is_form_of(first) && named.name == "urea nitrogen")
        };
        named.filter(is_meant).or(Some(first))
    }

    /// What to write in a unit's braces to say that it is of this analyte.
    pub fn qualifier(&self) -> &'static str {
        self.names.split(", ").find(|name| !name.contains(' ')).unwrap_or(self.name)
    }

    /// Whether a mole of one is a mole of the other.
    pub fn is_form_of(&self, other: &Self) -> bool {
        self == other || [self, other].iter().all(|analyte| analyte.name.starts_with("urea"))
    }

    /// The codes of the same test in other units, with this one.
    pub fn equivalent_codes(loinc: &str) -> Vec<&'static str> {
        let codes = || {
            let (row, own) = Measure::coded(loinc).zip(Self::coded(loinc))?;
            let place = row.tests.iter().position(|test| test.codes().any(|code| code == loinc))?;
            // Forms of one analyte list their specimens in the same order.
            let is_other_form = |other: &Self| other != own && other.is_form_of(own);
            let forms = Measure::all().iter().filter(|&other| {
                other == row || other.substance.as_ref().is_some_and(is_other_form)
            });
            Some(forms.flat_map(|form| form.tests[place].codes()).collect())
        };
        codes().unwrap_or_default()
    }
}

impl PartialEq for Analyte {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
