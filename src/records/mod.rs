//! Patients bound to a model's features, with what is wrong with each.
//!
//! [`Records`] can be shown, edited and asked about. Only [`Checked`] gives rows to a model.

mod author;
mod builder;
mod cap;
mod cell;
mod check;
mod checked;
mod dash;
mod derived;
pub mod dictionary;
mod extra;
mod finding;
mod form;
mod in_form;
mod labels;
mod message;
mod notation;
mod origin;
mod outcomes;
mod outdated;
mod question;
mod read;
mod saved;
mod slip;
mod text;
mod timeline;
mod units;
mod unlisted;
mod visit;
mod written;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use ndarray::{Array2, Axis};
use serde::Deserialize;
use tsify::Tsify;

pub use author::{compared_with_cases, holds_predictions, not_this_models};
pub use check::scale_confirmed;
pub use checked::Checked;
pub use finding::{Finding, Severity};
pub use origin::ValueSource;
pub use outcomes::{Column, EVENT, NO_EVENT, OutcomeOptions, Outcomes, UNKNOWN};
pub use question::{Answers, Choice, Question};
pub use read::coded;
pub use read::sheet::number_cell;
pub use read::time::{DateFault, days};
pub use read::{
    Parsed, among, first_ambiguous, headed_cells, is_id, is_workbook, raw_cells, words,
    written_cells,
};
pub use slip::Slip;
pub use text::{is_missing, is_unmeasured, yes_or_no};
pub use timeline::Timeline;

use crate::model::Model;
use crate::model::relations::Relations;
use crate::schema::Schema;
use crate::stats::Distribution;
use crate::words::Text;
use crate::{Error, Result, limits};
use check::{CheckCause, Norms, Profile};
use extra::Extra;
use finding::{Cause, RawFinding};
use origin::{Note, Origin};
use timeline::History;

/// Patients from a file or a form, whether or not their results are withheld.
#[derive(Clone)]
pub struct Records {
    schema: Rc<Schema>,
    relations: Rc<Relations>,
    /// `[row][feature]`, with categories as codes and NaN for missing.
    values: Array2<f64>,
    has_unit: Array2<bool>,
    origins: Vec<Origin>,
    /// Those of the whole file first, then in order of row.
    findings: Vec<RawFinding>,
    /// In order of row.
    notes: Vec<Note>,
    /// The file's columns or measures that no feature took.
    spare: Vec<String>,
    extras: Rc<Vec<Extra>>,
    /// The date that was read up to, when the record has times.
    as_of: Option<String>,
    /// What gives its patients on other dates.
    history: Option<Rc<History>>,
    /// Each row among its patient's. Empty if no patient has two.
    visits: OnceCell<Vec<read::Visit>>,
    unchecked: bool,
    /// What the rows were checked against, and an edit will be.
    norms: Norms,
    profile: OnceCell<Option<Rc<Profile>>>,
    distributions: OnceCell<Vec<OnceCell<Distribution>>>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
#[tsify(hashmap_as_object)]
pub struct RecordOptions {
    /// Accept whatever the training library accepts, and treat it as that library does.
    pub unchecked: bool,
    /// An ISO date, inclusive. The default is the record's latest entry.
    pub as_of: Option<String>,
    /// For some features, the column or measure that holds each.
    pub columns: BTreeMap<String, String>,
    #[tsify(type = "Record<string, string>")]
    pub answers: Answers,
    /// An ISO date, from the caller's clock. A result for an earlier day says so.
    #[serde(skip)]
    pub today: Option<String>,
}

impl Records {
    /// A file that holds none of this model's patients is an error. A bad row is a [`Finding`].
    pub fn read(model: &Model, bytes: &[u8], options: &RecordOptions) -> Result<Self> {
        Self::read_against(model, bytes, options, None)
    }

    /// As [`Self::read`], with the input check run against a cohort.
    pub fn read_against(
        model: &Model,
        bytes: &[u8],
        options: &RecordOptions,
        cohort: Option<&Self>,
    ) -> Result<Self> {
        Self::read_again(model, bytes, &Parsed::default(), options, cohort)
    }

    /// The same, for a file that may have been read before, with any model.
    pub(crate) fn read_again(
        model: &Model,
        bytes: &[u8],
        parsed: &Parsed,
        options: &RecordOptions,
        cohort: Option<&Self>,
    ) -> Result<Self> {
        limits::FILE_BYTES.check(bytes.len())?;
        let mut records = read::read(&model.schema, bytes, parsed, options)?;
        if options.as_of.is_some() && records.as_of.is_none() {
            records.findings.insert(0, RawFinding::of_file(None, Cause::Undated));
        }
        records.check_whole(model, &options.answers, cohort)?;
        Ok(records)
    }

    fn empty(schema: &Rc<Schema>) -> Self {
        let shape = (0, schema.features.len());
        Self {
            schema: Rc::clone(schema),
            relations: Rc::default(),
            values: Array2::zeros(shape),
            has_unit: Array2::default(shape),
            origins: Vec::new(),
            findings: Vec::new(),
            notes: Vec::new(),
            spare: Vec::new(),
            extras: Rc::default(),
            as_of: None,
            history: None,
            visits: OnceCell::new(),
            unchecked: false,
            norms: Norms::default(),
            profile: OnceCell::new(),
            distributions: OnceCell::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.values.nrows()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// To be shown, and not scored. A category is its code, and a gap or an unread cell is NaN.
    pub fn value(&self, row: usize, feature: usize) -> f64 {
        self.values[(row, feature)]
    }

    /// Each row's [`Self::value`] of one feature.
    pub fn column(&self, feature: usize) -> impl Iterator<Item = f64> + Clone {
        (0..self.len()).map(move |row| self.value(row, feature))
    }

    /// A copy of every [`Self::value`], row by row.
    pub fn to_vec(&self) -> Vec<f64> {
        self.values.iter().copied().collect()
    }

    pub fn as_of(&self) -> Option<&str> {
        self.as_of.as_deref()
    }

    /// The columns to put in order, when the model has no names to match them by.
    pub fn unordered_columns(&self) -> Option<&[String]> {
        self.findings_of(None).iter().find_map(|finding| match &finding.cause {
            Cause::OrderUnconfirmed { columns } => Some(&**columns),
            _ => None,
        })
    }

    pub fn spare_columns(&self) -> &[String] {
        &self.spare
    }

    /// The features for which no column was found, each with the spare one that is most like it.
    pub fn absent_features(&self) -> BTreeMap<usize, Option<&str>> {
        let mut absent = BTreeMap::new();
        for finding in self.findings_of(None).iter().rev() {
            match &finding.cause {
                Cause::Absent { lookalike, .. } => {
                    absent.extend(finding.feature.map(|feature| (feature, lookalike.as_deref())))
                }
                Cause::Unread { features, .. } => {
                    absent.extend(features.iter().map(|&feature| (feature, None)))
                }
                _ => {}
            }
        }
        absent
    }

    /// The first reason for withholding a row's result, if there is one.
    pub fn blocker(&self, row: usize) -> Option<Text> {
        self.blocking(row).next().map(|finding| finding.message(self))
    }

    /// Whether nothing withholds a row's result.
    pub fn is_sound(&self, row: usize) -> bool {
        self.blocking(row).next().is_none()
    }

    /// Whether the input check has a notice that a patient should hear of.
    pub fn is_unusual(&self) -> bool {
        let mut notices = self.findings.iter().filter(|finding| !finding.is_blocking());
        notices.any(|finding| matches!(finding.cause, Cause::Check(_) | Cause::Stale { .. }))
    }

    /// The features whose value lies outside what the card says that the study covered.
    pub fn unstudied_features(&self) -> impl Iterator<Item = usize> {
        self.findings.iter().filter_map(|finding| match finding.cause {
            Cause::Check(CheckCause::OutsideStudy(_)) => finding.feature,
            _ => None,
        })
    }

    /// The features that have a blocking finding of their own.
    pub fn faulty_features(&self) -> impl Iterator<Item = usize> {
        let blocking = self.findings.iter().filter(|finding| finding.is_blocking());
        blocking.flat_map(|finding| match &finding.cause {
            Cause::Check(CheckCause::Conflict(conflict)) => conflict.fields().collect(),
            _ => Vec::from_iter(finding.feature),
        })
    }

    /// The rows with no blocking finding.
    pub fn sound_rows(&self) -> Vec<usize> {
        let mut is_sound = vec![true; self.len()];
        for finding in self.findings.iter().filter(|finding| finding.is_blocking()) {
            let Some(row) = finding.row else { return Vec::new() };
            is_sound[row] = false;
        }
        (0..self.len()).filter(|&row| is_sound[row]).collect()
    }

    pub fn belongs_to(&self, schema: &Schema) -> Result<()> {
        if std::ptr::eq(schema, &*self.schema) || schema.reads_like(&self.schema) {
            return Ok(());
        }
        Err(Error::Argument(
            "These records were read for another model. Read them again with this one.".to_owned(),
        ))
    }

    /// Some of the rows, with their findings and those of the whole file.
    pub fn select(&self, rows: &[usize]) -> Result<Self> {
        let count = self.len();
        if let Some(row) = rows.iter().find(|&&row| row >= count) {
            return Err(Error::Argument(format!("There is no row {row}: there are {count}.")));
        }
        limits::CELLS.check_product(&[rows.len(), self.values.ncols()])?;
        let mut findings = self.findings_of(None).to_vec();
        let mut notes = Vec::new();
        for (place, &row) in rows.iter().enumerate() {
            for finding in self.findings_of(Some(row)) {
                findings.push(RawFinding { row: Some(place), ..finding.clone() });
            }
            for note in self.notes_of(row) {
                notes.push(Note { row: place, ..note.clone() });
            }
        }
        Ok(Self {
            values: self.values.select(Axis(0), rows),
            has_unit: self.has_unit.select(Axis(0), rows),
            origins: rows.iter().map(|&row| self.origins[row].clone()).collect(),
            findings,
            notes,
            extras: Rc::clone(&self.extras),
            as_of: self.as_of.clone(),
            history: self.history.clone(),
            unchecked: self.unchecked,
            norms: self.norms.clone(),
            relations: Rc::clone(&self.relations),
            ..Self::empty(&self.schema)
        })
    }

    /// `None` stands for the whole file.
    fn findings_of(&self, row: Option<usize>) -> &[RawFinding] {
        let start = self.findings.partition_point(|finding| finding.row < row);
        let end = self.findings.partition_point(|finding| finding.row <= row);
        &self.findings[start..end]
    }

    /// All that withholds a row, from the whole file's findings to its own.
    fn blocking(&self, row: usize) -> impl Iterator<Item = &RawFinding> {
        let findings = self.findings_of(None).iter().chain(self.findings_of(Some(row)));
        findings.filter(|finding| finding.is_blocking())
    }
}
