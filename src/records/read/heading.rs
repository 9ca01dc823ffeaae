//! Text above a table, or between its lines, that bears on the values under it.

use super::Context;
use super::cells::Cells;
use super::meaning::{Meaning, Specimen};
use super::names::Named;
use super::role::{Role, among, words};

/// Beside a specimen these make a heading. Any other word makes a title: "Joint replacement audit".
const SECTION_WORDS: &str = "specimen sample type source chemistry biochemistry panel test tests \
    result results analysis electrolytes studies lab labs random spot timed h hr hour hours fluid";

/// `URINE`, `Specimen: CSF` or `Status: Cancelled`.
#[derive(Clone)]
pub struct Heading {
    pub text: String,
    /// `None` for a withdrawal.
    specimen: Option<Specimen>,
}

impl Heading {
    pub fn of(text: &str) -> Option<Self> {
        const LONGEST: usize = 60;
        let text = Some(text.trim()).filter(|text| text.len() <= LONGEST)?;
        let heading = |specimen| Self { text: text.to_owned(), specimen };
        if let Some((key, status)) = text.split_once(':')
            && Role::of(key) == Role::Status
        {
            return Meaning::is_withdrawal(status.trim()).then(|| heading(None));
        }
        let words = words(text);
        let fits = |word: &String| {
            among(SECTION_WORDS, word) || Specimen::among(std::slice::from_ref(word)).is_some()
        };
        let specimen = Specimen::among(&words).filter(|_| words.iter().all(fits))?;
        Some(heading(Some(specimen)))
    }

    pub fn is_specimen(&self) -> bool {
        self.specimen.is_some()
    }

    /// `wanted` is what a feature is measured in.
    pub fn bears_on(&self, wanted: Option<Specimen>) -> bool {
        self.specimen.is_none_or(|specimen| specimen.suits(wanted) == Some(false))
    }
}

/// A row's texts, each with its column. `Specimen:` and the cell after it are one.
pub fn texts(cells: &Cells) -> Vec<(usize, String)> {
    let mut texts = Vec::<(usize, String)>::new();
    for (column, cell) in cells.iter().map(str::trim).enumerate().filter(|(_, c)| !c.is_empty()) {
        match texts.last_mut() {
            Some((_, key)) if key.ends_with(':') => *key = format!("{key} {cell}"),
            _ => texts.push((column, cell.to_owned())),
        }
    }
    texts
}

/// The key and the patient of `MRN: 301`.
pub fn patient(text: &str) -> Option<(&str, &str)> {
    let (key, name) = text.split_once(':').filter(|_| text.starts_with(char::is_alphabetic))?;
    let is_patient = matches!(Role::of(key), Role::Patient | Role::Identifier);
    (is_patient && !name.trim().is_empty()).then(|| (key.trim(), name.trim()))
}

/// The features and units of `Units: creatinine in µmol/L, weight in lb`.
pub fn units(text: &str, context: Context) -> Vec<Named> {
    let in_reading = |text: &str| {
        let bare = text.trim().trim_start_matches(['#', '*', ' ']).trim_end_matches('.');
        let named = context.names.feature(bare)?;
        context.names.converts(&named.unit, named.feature).then_some(named)
    };
    let stated = |part: &str| {
        let after_key = || in_reading(part.rsplit(':').next()?);
        in_reading(&part.replace([':', '='], " ")).or_else(after_key)
    };
    text.split([',', ';']).filter_map(stated).collect()
}
