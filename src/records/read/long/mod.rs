//! A table with one measure a line, and perhaps its unit, its time and its patient.

mod columns;
mod contents;
mod identity;
mod line;
mod section;
mod unlisted;

use std::collections::{HashMap, HashSet};

pub use columns::Columns;

use super::measures::{self, Measure, Patient};
use super::sheet::{Row, Sheet, is_empty};
use super::time::{DateFault, DayOrder, Moment};
use super::{Context, no_columns};
use crate::records::Records;
use crate::records::message::ordinal;
use crate::records::notation::Notation;
use crate::records::text::{is_missing, split_unit};
use crate::words::{Text, say};
use crate::{Error, Result};
use contents::Contents;
use identity::Identity;
use line::{Entry, settle_nameless, settle_withdrawals};

pub fn read(sheet: &Sheet, columns: &Columns, context: Context) -> Result<Records> {
    let table = Table { sheet, columns, context };
    let identity = Identity::find(table)?;
    let mut contents = Contents::gather(table, &identity.columns)?;
    if contents.charts.is_empty() && !contents.spare.is_empty() {
        if contents.doubtful.is_empty() {
            return Err(no_columns(context.schema));
        }
        contents.charts.push(Default::default());
    }
    let may_have_strays = contents.repeats_ids && contents.charts.len() > 1;
    for chart in &mut contents.charts {
        if may_have_strays {
            settle_nameless(&mut chart.entries, context)?;
        }
        settle_withdrawals(&mut chart.entries, context)?;
    }

    let notation = table.notation(&contents);
    let mut patients = table.patients(&mut contents)?;
    let mut of_file = identity.questions;
    of_file.extend(unlisted::of_file(&patients, &contents.spare, context)?);
    unlisted::flag_each(&mut patients, &contents, &of_file, context)?;
    Ok(Records {
        spare: contents.spare.into_iter().collect(),
        ..measures::records(patients, Vec::new(), notation, of_file, context.reading())?
    })
}

#[derive(Clone, Copy)]
struct Table<'a> {
    sheet: &'a Sheet,
    columns: &'a Columns,
    context: Context<'a>,
}

impl Table<'_> {
    /// Without empty lines, and without repeats of the header.
    fn each_line(&self, mut visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
        self.sheet.each_row(self.columns.first_row, |row| {
            let is_idle = is_empty(row.cells) || self.columns.is_header(row.cells);
            if is_idle { Ok(()) } else { visit(row) }
        })
    }

    fn notation(&self, contents: &Contents) -> Notation {
        let mut notation = self.sheet.notation;
        for Entry { measure, .. } in contents.entries() {
            if self.context.schema.features[measure.feature].is_numeric() {
                let text = &measure.text;
                notation.observe(split_unit(text).map_or(text, |(number, _)| number));
            }
        }
        notation
    }

    /// Takes the charts, and reads their times.
    fn patients(&self, contents: &mut Contents) -> Result<Vec<Patient>> {
        let times = Times::new(contents, self.context);
        let mut patients = Vec::new();
        for chart in std::mem::take(&mut contents.charts) {
            let measures = chart.entries.into_iter().map(|entry| times.timed(entry));
            patients.push(Patient::new(chart.id, measures.collect::<Result<_>>()?));
        }
        if let [only] = &mut patients[..] {
            let listed: HashSet<_> = only.measures.iter().map(|measure| measure.feature).collect();
            let above = self.columns.above.iter();
            only.measures.extend(above.filter(|above| !listed.contains(&above.feature)).cloned());
        }
        for (ids, time) in &contents.other_times {
            if let Some(&place) = contents.places.get(ids) {
                patients[place].reach(times.read(time).map(|moment| moment.date));
            }
        }
        Ok(patients)
    }
}

/// A file's times, each read once, in the order of day and month that the whole file shows.
struct Times {
    order: DayOrder,
    moments: HashMap<String, std::result::Result<Moment, DateFault>>,
    /// When every line has the same time and no date is chosen, its spelling decides nothing.
    are_needed: bool,
}

impl Times {
    fn new(contents: &Contents, context: Context) -> Self {
        let written = contents.entries().map(|entry| entry.time.as_str());
        let times: HashSet<_> = written.filter(|time| !is_missing(time)).collect();
        let others = contents.other_times.iter().map(|(_, time)| time.as_str());
        let order = DayOrder::shown_by(times.iter().copied().chain(others));
        let read = |time: &str| (time.to_owned(), Moment::of_cell(time, order));
        Self {
            order,
            are_needed: context.options.as_of.is_some() || times.len() > 1,
            moments: times.into_iter().map(read).collect(),
        }
    }

    fn read(&self, time: &str) -> Option<Moment> {
        Moment::of_cell(time, self.order).ok()
    }

    fn timed(&self, entry: Entry) -> Result<Measure> {
        let time = match self.moments.get(&entry.time) {
            Some(&Err(fault)) if self.are_needed => {
                let text = Text::quoted(&entry.time);
                let has_line = entry.line.is_some();
                let line = ordinal(entry.line.unwrap_or_default());
                let refusal = say!(table_unreadable_time, text, has_line, line, fault);
                return Err(Error::Refused(refusal));
            }
            moment => moment.and_then(|moment| moment.ok()),
        };
        let issued = entry.issued.and_then(|issued| self.read(&issued));
        Ok(Measure { time, issued, ..entry.measure })
    }
}
