//! A data dictionary: what an author has already written about each variable. docs/dictionaries.md describes it.
//!
//! A file becomes a [`table`] whose columns each have a [`role`], and its lines become [`variables`].
//! Any cell may hold [`details`]: a unit, a range, a kind or [`codes`]. [`fit`] matches them with a model.

mod bounds;
mod codes;
mod columns;
mod details;
mod entry;
mod fit;
mod list;
mod one_hot;
mod role;
mod table;
mod variables;
mod wording;

pub use fit::{Described, Fitted, OneHotVariable};

use crate::words::{Text, say};
use crate::{Error, Result, format, limits};
use role::Role;
use table::{Table, Tables};

/// A file's name is a hint only where its contents could be a record's.
const FILE_NAMES: &str = "dictionary datadictionary datadict codebook diccionario";
/// Of what was not understood, in one variable or in the lines of none.
const MOST_UNREAD: usize = 8;

/// The variables of a dictionary, whatever the model.
#[derive(Debug, Clone, Default)]
pub struct Dictionary {
    pub variables: Vec<Variable>,
    /// Lines, columns and sheets that were not understood.
    pub unread: Vec<Text>,
}

/// What a dictionary says of one variable.
#[derive(Debug, Clone, Default)]
pub struct Variable {
    pub name: String,
    pub line: usize,
    /// Without its unit, its codes or any markup.
    pub label: Option<String>,
    /// A longer description.
    pub help: Option<String>,
    /// Remarks for whoever enters the data, and REDCap's calculation.
    pub notes: Vec<String>,
    /// As UCUM writes it, if it is a common one.
    pub unit: Option<String>,
    pub kind: Option<VariableKind>,
    /// It may be only the range that the study saw.
    pub range: Bounds,
    /// No heading or word says that it is not the normal range.
    pub is_range_unnamed: bool,
    pub normal: Bounds,
    /// Without those for a missing value.
    pub codes: Vec<Code>,
    /// Such as 999 for "unknown".
    pub missing: Vec<Code>,
    /// Its section or form.
    pub group: Option<String>,
    pub is_identifier: bool,
    /// The dictionary calls it the outcome, or the target.
    pub is_outcome: bool,
    /// What was not understood in its lines.
    pub unread: Vec<Text>,
}

/// `[lowest, highest]`. A dictionary may give only one.
pub type Bounds = [Option<f64>; 2];

/// Where a dictionary says two of these, as "integer" and "category", the later one holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum VariableKind {
    /// A date or free text.
    Other,
    Number,
    Category,
    /// Two values, which may not be yes and no.
    Binary,
    YesOrNo,
    /// REDCap's, which has a column for each choice.
    Checkbox,
}

/// A value as the data have it, and what it means.
#[derive(Debug, Clone, PartialEq)]
pub struct Code {
    pub value: String,
    /// It is the value itself in a bare list of levels.
    pub label: String,
}

impl Dictionary {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        limits::DICTIONARY_BYTES.check(bytes.len())?;
        Self::of(Tables::read(bytes)?)
    }

    fn of(Tables { tables, other_sheets }: Tables) -> Result<Self> {
        let mut dictionary = variables::read(&tables);
        if dictionary.variables.is_empty() {
            return Err(Error::Refused(say!(dictionary_no_variables)));
        }
        if !other_sheets.is_empty() {
            let names = Text::listed(other_sheets.iter().map(|sheet| &sheet.name));
            dictionary.unread.push(say!(dictionary_other_sheets, names));
        }
        Ok(dictionary)
    }

    /// Whether a dropped file is one. It never is if it could hold a patient's values.
    pub fn recognise(name: &str, bytes: &[u8]) -> bool {
        let is_small = bytes.len() <= limits::DICTIONARY_BYTES.most;
        let Some(read) = is_small.then(|| Tables::read(bytes).ok()).flatten() else { return false };
        let is_named = wording::bare_words(name).iter().any(|word| wording::has(FILE_NAMES, word));
        let has_patients = read.other_sheets.iter().any(|sheet| sheet.has_values)
            || (!is_named && read.tables.iter().any(Table::has_values));
        let describes = |table: &Table| table.roles.iter().copied().any(Role::describes);
        let is_headed = read.tables.iter().any(describes);
        let is_detailed = |own: &&Variable| own.unit.is_some() || !own.codes.is_empty();
        !has_patients
            && (is_headed || !list::has_assignment(&format::text(bytes)))
            && Self::of(read).is_ok_and(|own| {
                is_named || is_headed || own.variables.iter().filter(is_detailed).count() >= 2
            })
    }
}

impl Variable {
    fn remark(&mut self, remark: Text) {
        if self.unread.len() < MOST_UNREAD && !self.unread.contains(&remark) {
            self.unread.push(remark);
        }
    }
}

impl Code {
    fn new(value: &str, label: &str) -> Self {
        Self { value: value.to_owned(), label: label.to_owned() }
    }

    fn number(&self) -> Option<f64> {
        self.value.parse().ok().filter(|value: &f64| value.is_finite())
    }

    /// `1 = Male`, or a bare level.
    fn written(&self) -> String {
        let Self { value, label } = self;
        if label == value { value.clone() } else { format!("{value} = {label}") }
    }
}
