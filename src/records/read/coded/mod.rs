//! Histories of coded visits, from tables and from FHIR.
//!
//! Every file adds [`ledger::Line`]s to its patients' accounts, so that files which belong together are joined.
//! [`visits`] then makes a history of each account, in the model's codes.

mod codes;
mod columns;
mod facts;
mod header;
pub(super) mod ledger;
mod table;
mod times;
mod visits;

use std::rc::Rc;

use bedside_codes::{Encoding, History, HistoryCard, MeasureCard, Vocabulary};

use super::asker::Asker;
use super::names::Names;
use super::parsed::{Contents, Parsed};
use super::transformed::Transformed;
use super::{Context, fhir, json, wrapping};
use crate::format::{self, archive};
use crate::records::dash::Dashes;
use crate::records::notation::Notation;
use crate::records::{Answers, Finding, RecordOptions};
use crate::schema::{Feature, FeatureCard, Kind, Output, Quantity, Schema};
use crate::words::say;
use crate::{Error, Result, limits};
pub use columns::system_named;
use ledger::Ledger;

/// What a model takes of a record.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub vocabulary: &'a Vocabulary,
    pub card: &'a HistoryCard,
    /// The names of its static features.
    pub others: &'a [String],
}

pub struct Histories {
    pub patients: Vec<Patient>,
    /// The files' other columns: a header, and then a row for each patient.
    pub table: Vec<Vec<String>>,
}

pub struct Patient {
    /// It may be a name, so it is only ever shown on the screen.
    pub label: String,
    pub history: History,
    pub findings: Vec<Finding>,
}

impl Wanted<'_> {
    fn is_bag(self) -> bool {
        self.card.encoding == Some(Encoding::Bag)
    }
}

/// Files that hold no history are an error. A bad history has findings.
pub fn read(files: &[(&str, &[u8])], wanted: Wanted, answers: &Answers) -> Result<Histories> {
    let schema = Rc::new(schema(&wanted.card.measures)?);
    let options = &RecordOptions { answers: answers.clone(), ..RecordOptions::default() };
    let transformed = Transformed::new(&schema, answers);
    let names = &Names::new(&transformed, options)?;
    let context = Context { schema: &schema, names, options, asker: &Asker::new(answers) };
    let mut blank = context.reading().builder(Notation::TYPED, Dashes::default());
    blank.row(None, None)?;
    let mut ledger = Ledger::new(wanted, context, blank.finish(Vec::new())?);

    let mut tables = Vec::new();
    let mut resources = String::new();
    for &(name, bytes) in files {
        let mut add = || -> Result<()> {
            limits::FILE_BYTES.check(bytes.len())?;
            let bytes = archive::unpacked(bytes)?;
            let mut add_best = |sheets| -> Result<bool> {
                let found = table::Table::best(name, sheets, &ledger)?;
                Ok(found.map(|table| tables.push(table)).is_some())
            };
            let is_read = match Parsed::default().contents(&bytes)? {
                Contents::Delimited(sheets) => add_best(sheets)?,
                Contents::Workbook(sheets) => {
                    let mut each = sheets.chunks(1).map(add_best);
                    each.try_fold(false, |any, own| own.map(|own| any || own))?
                }
                Contents::Json => {
                    let sheet = json::sheet(wrapping::bare(&format::text(&bytes)), names)?;
                    add_best(&[sheet])?
                }
                // A bulk export has a file for each type of resource.
                Contents::Fhir => {
                    resources.extend([wrapping::bare(&format::text(&bytes)), "\n"]);
                    true
                }
            };
            if is_read { Ok(()) } else { Err(Error::Refused(say!(history_no_columns))) }
        };
        let is_named = files.len() > 1 && !name.is_empty();
        add().map_err(|error| if is_named { error.within(name) } else { error })?;
    }
    if !resources.is_empty() {
        fhir::read_coded(&resources, &mut ledger)?;
    } else if !tables.iter().any(table::Table::has_items) {
        return Err(Error::Refused(say!(history_no_columns)));
    }
    table::enter(&tables, &mut ledger)?;
    visits::histories(&ledger)
}

/// The measures as features, so that they are found, converted and checked as any other record's are. One more
/// follows them, which takes a FHIR patient's sex.
fn schema(measures: &[MeasureCard]) -> Result<Schema> {
    let is_loinc = |alias: &String| {
        let parts = alias.split_once('-');
        parts.is_some_and(|(code, check)| code.parse::<u32>().is_ok() && check.len() == 1)
    };
    let feature = |measure: &MeasureCard| {
        let (loinc, synonyms) = measure.aliases.iter().cloned().partition(is_loinc);
        let (label, unit, possible) = (measure.label.clone(), measure.unit.clone(), measure.range);
        let card = FeatureCard { label, unit, possible, loinc, synonyms, ..FeatureCard::default() };
        Feature { card, ..Feature::new(&measure.name, Kind::Number) }
    };
    let features = measures.iter().map(feature).chain([Feature::new("Patient.sex", Kind::Unused)]);
    Schema::new(features.collect(), vec![Output::new("", Quantity::Score)], true)
}
