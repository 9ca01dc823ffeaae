//! One patient on each date of their record.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::Records;
use super::finding::{Cause, RawFinding};
use super::read::{Dated, Replay, Visits};
use crate::Result;
use crate::model::Model;
use crate::words::Text;

/// What a reader keeps of a file's dates.
pub enum History {
    /// A bundle, or a table with one measure a line.
    Measures(Box<Replay>),
    /// A table with one patient a line.
    Visits(Visits),
}

pub struct Timeline<'a> {
    /// In order. There are at least two.
    pub dates: Vec<NaiveDate>,
    file: &'a Records,
    row: usize,
    edits: &'a BTreeMap<String, String>,
    source: Source<'a>,
}

enum Source<'a> {
    Measures(&'a Replay),
    Visits(Dated),
}

impl<'a> Timeline<'a> {
    /// `edits` were typed over `row`. It fails if the dates cannot be told from their spelling.
    pub fn of(
        file: &'a Records,
        row: usize,
        edits: &'a BTreeMap<String, String>,
    ) -> Result<Option<Self>> {
        let (dates, source) = match file.history.as_deref() {
            None => return Ok(None),
            Some(History::Measures(replay)) => {
                (replay.dates(file.number(row) - 1).to_vec(), Source::Measures(replay))
            }
            Some(History::Visits(visits)) => match visits.dated(file, row)? {
                Some(dated) => (dated.rows.keys().copied().collect(), Source::Visits(dated)),
                None => return Ok(None),
            },
        };
        Ok((dates.len() > 1).then_some(Self { dates, file, row, edits, source }))
    }

    /// The date of the row itself, if it has one.
    pub fn own_date(&self) -> Option<NaiveDate> {
        match &self.source {
            Source::Measures(_) => self.dates.last().copied(),
            Source::Visits(dated) => {
                dated.rows.iter().find(|&(_, &row)| row == self.row).map(|(&date, _)| date)
            }
        }
    }

    /// For a table of visits: its column of dates, and how many of the patient's rows have no part.
    pub fn visits(&self) -> Option<(&str, usize)> {
        match &self.source {
            Source::Measures(_) => None,
            Source::Visits(dated) => Some((&dated.column, dated.left_out)),
        }
    }

    /// How many cells are read for each date.
    pub fn cost(&self) -> usize {
        let rows = match &self.source {
            Source::Measures(replay) => replay.patients(),
            Source::Visits(_) => 1,
        };
        rows * self.file.values.ncols()
    }

    /// The features whose values have no date, and so count on every date. A typed value is one of
    /// them if the record has no entry that it could correct.
    pub fn undated(&self) -> Vec<usize> {
        let Source::Measures(replay) = self.source else { return Vec::new() };
        let schema = &self.file.schema;
        let patient = self.file.number(self.row) - 1;
        let is_undated = |&feature: &usize| {
            let is_typed = self.typed(feature).is_some_and(|text| !text.trim().is_empty());
            replay.has_undated(patient, feature, schema)
                || (is_typed && self.is_absent(replay, feature))
        };
        (0..schema.features.len()).filter(is_undated).collect()
    }

    /// The features whose typed values correct the record.
    pub fn corrected(&self) -> Vec<usize> {
        let undated = self.undated();
        let typed = (0..self.file.values.ncols()).filter(|&own| self.typed(own).is_some());
        typed.filter(|feature| !undated.contains(feature)).collect()
    }

    fn typed(&self, feature: usize) -> Option<&String> {
        self.edits.get(&self.file.schema.features[feature].name)
    }

    fn is_absent(&self, replay: &Replay, feature: usize) -> bool {
        let patient = self.file.number(self.row) - 1;
        self.file.value(self.row, feature).is_nan()
            && replay.entry_time(patient, feature, self.end()).is_none()
    }

    fn end(&self) -> NaiveDate {
        self.dates[self.dates.len() - 1]
    }

    /// The patient's one row on one of the dates. A typed value stands for the entry that it replaced,
    /// and so holds on every date that has that entry, and on none before.
    pub fn on(&self, date: NaiveDate, model: &Model) -> Result<Records> {
        let Self { file, row, .. } = *self;
        let edited = |records: &Records, row: usize, holds: &dyn Fn(usize) -> bool| {
            let mut edits = self.edits.clone();
            edits.retain(|name, _| file.schema.feature(name).is_ok_and(holds));
            if edits.is_empty() { records.select(&[row]) } else { records.edited(row, &edits) }
        };
        match &self.source {
            Source::Measures(_) if date == self.end() => edited(file, row, &|_| true),
            Source::Measures(replay) => {
                let patient = file.number(row) - 1;
                let then = replay.up_to(date, file, model)?;
                let undated = self.undated();
                edited(&then, patient, &|feature| {
                    let entry = |date| replay.entry_time(patient, feature, date);
                    let has_entry = entry(date).is_some() || undated.contains(&feature);
                    has_entry
                        && entry(date) == entry(self.end())
                        && then.cell(patient, feature) == file.cell(row, feature)
                })
            }
            Source::Visits(Dated { rows, .. }) => {
                edited(file, rows[&date], &|_| rows[&date] == row)
            }
        }
    }
}

/// Each is of records that have one row.
impl Records {
    /// The features whose values are older than the card allows.
    pub fn stale_features(&self) -> impl Iterator<Item = usize> {
        let stale = self.findings.iter().filter(|own| matches!(own.cause, Cause::Stale { .. }));
        stale.filter_map(|finding| finding.feature)
    }

    /// The first reason for withholding the result, without the row's number.
    pub fn brief_blocker(&self) -> Option<Text> {
        self.blocking(0).next().map(|finding| finding.brief(self))
    }

    /// What the input check says of a result that it lets through.
    pub fn brief_notices(&self) -> impl Iterator<Item = Text> {
        let is_notice =
            |own: &&RawFinding| matches!(own.cause, Cause::Check(_)) && !own.is_blocking();
        self.findings.iter().filter(is_notice).map(|finding| finding.brief(self))
    }
}
