//! Which columns of a table of measures hold the name, the value, the unit, the time and the patient.

use std::collections::HashSet;

use csv::StringRecord;

use crate::records::read::Context;
use crate::records::read::measures::Measure;
use crate::records::read::names::{UNIT_HEADERS, is_id};
use crate::records::read::sheet::Sheet;
use crate::records::read::time::Moment;
use crate::records::text::is_missing;
use crate::schema::{plain_name, unit};

const MEASURE: [&str; 14] = [
    "measure",
    "measurement",
    "test",
    "testname",
    "variable",
    "parameter",
    "feature",
    "analyte",
    "observation",
    "item",
    "field",
    "code",
    "loinc",
    "name",
];
const VALUE: [&str; 4] = ["value", "result", "resultvalue", "valuenum"];
/// A time's column starts or ends with one of these.
const TIME: [&str; 4] = ["time", "date", "timestamp", "when"];
/// Or it has one of these in it. When the sample was taken matters more than any other time.
const SAMPLING: [&str; 5] = ["collect", "taken", "drawn", "sampled", "effective"];
const LATER: [&str; 5] = ["report", "result", "receiv", "verif", "store"];

type Top<'a> = &'a [(usize, StringRecord)];

#[derive(Default)]
pub struct Columns {
    /// How many features its first rows name.
    pub score: usize,
    pub first_row: usize,
    pub measure: usize,
    pub value: usize,
    pub unit: Option<usize>,
    /// Together, they say who the patient is.
    pub patient: Vec<usize>,
    /// Such as an age, over a table of tests.
    pub above: Vec<Measure>,
    /// A date, and perhaps a time of day apart from it.
    times: Vec<usize>,
    status: Option<usize>,
    /// The header's, if there is one.
    width: Option<usize>,
}

impl Columns {
    pub fn find(top: Top, context: Context) -> Option<Self> {
        (0..top.len())
            .find_map(|place| Self::under_header(top, place, context))
            .or_else(|| Self::bare(top, context))
    }

    fn under_header(top: Top, place: usize, context: Context) -> Option<Self> {
        let (number, cells) = &top[place];
        cells.iter().find(|cell| VALUE.contains(&plain_name(cell).as_str()))?;
        let names: Vec<_> = cells
            .iter()
            .map(|cell| if context.names.knows(cell) { String::new() } else { plain_name(cell) })
            .collect();
        let such = |is_wanted: &dyn Fn(&str) -> bool| {
            (0..names.len()).filter(|&c| is_wanted(&names[c])).collect::<Vec<_>>()
        };
        let has = |name: &str, words: &[&str]| words.iter().any(|word| name.contains(word));
        let (value, below) = (*such(&|name| VALUE.contains(&name)).first()?, &top[place + 1..]);
        let best = |columns: Vec<usize>| {
            columns.into_iter().rev().max_by_key(|&column| named(below, column, context))
        };
        let measure = best(such(&|_| true))
            .filter(|&column| named(below, column, context) > 1)
            .or_else(|| best(such(&|name| MEASURE.contains(&name))))?;

        let is_time =
            |name: &str| TIME.iter().any(|word| name.starts_with(word) || name.ends_with(word));
        let mut times = such(&|name| {
            (is_time(name) || (has(name, &SAMPLING) && !name.ends_with("by")))
                && !has(name, &["birth"])
        });
        let rank = |&column: &usize| (has(&names[column], &LATER), !has(&names[column], &SAMPLING));
        times.sort_by_key(rank);
        times.truncate(2);
        // A bare "id" may be the line's own.
        let mut patient: Vec<_> =
            (0..names.len()).filter(|&c| c != measure && is_id(&cells[c])).collect();
        let is_alone = patient.len() == 1;
        patient.retain(|&column| is_alone || names[column] != "id");
        let is_free = |column: &usize| ![measure, value].contains(column);
        let with_units = |columns: Vec<usize>, shortest| {
            columns
                .into_iter()
                .rev()
                .filter(is_free)
                .map(|column| (units(below, column, shortest), column))
                .filter(|&(count, _)| count > 0)
                .max_by_key(|&(count, _)| count)
                .map(|(_, column)| column)
        };
        let unit = with_units(such(&|name| has(name, &["unit", "uom"])), 1)
            .or_else(|| with_units(such(&|_| true), 3))
            .or_else(|| such(&|name| UNIT_HEADERS.contains(&name)).first().copied());
        Some(Self {
            score: named(below, measure, context).max(2),
            first_row: number + 1,
            above: top[..place].iter().flat_map(|(_, cells)| pairs(cells, context)).collect(),
            status: such(&|name| name.ends_with("status")).first().copied(),
            width: Some(cells.len()),
            measure,
            value,
            unit,
            times,
            patient,
        })
    }

    /// Cells pasted from a sheet may have no header. Then what they hold shows the layout.
    fn bare(top: Top, context: Context) -> Option<Self> {
        let (first_row, measure) = top.iter().find_map(|(number, cells)| {
            let first = cells.iter().position(|cell| !cell.trim().is_empty())?;
            (cells.len() > first + 1 && context.names.knows(&cells[first]))
                .then_some((*number, first))
        })?;
        let after = || measure + 2..measure + 4;
        let has_dates = |&column: &usize| {
            top.iter().any(|(number, cells)| {
                *number >= first_row && cells.get(column).is_some_and(Moment::is_written)
            })
        };
        Some(Self {
            score: named(top, measure, context),
            first_row,
            measure,
            value: measure + 1,
            unit: after().find(|&column| units(top, column, 1) > 0),
            times: after().find(has_dates).into_iter().collect(),
            ..Self::default()
        })
    }

    pub fn time(&self, cells: &StringRecord) -> String {
        let mut parts: Vec<_> = self
            .times
            .iter()
            .filter_map(|&column| cells.get(column))
            .map(str::trim)
            .filter(|part| !is_missing(part))
            .collect();
        let is_time_of_day = |part: &&str| part.len() <= 11 && part.contains(':');
        parts.sort_by_key(is_time_of_day);
        parts.truncate(if parts.get(1).is_some_and(is_time_of_day) { 2 } else { 1 });
        parts.join(" ")
    }

    pub fn is_withdrawn(&self, cells: &StringRecord) -> bool {
        let status = self.status.and_then(|column| cells.get(column)).map(plain_name);
        status.is_some_and(|status| {
            ["cancelled", "canceled", "enteredinerror"].contains(&status.as_str())
        })
    }

    /// One that no column accounts for may be a second value.
    pub fn has_stray_cell(&self, cells: &StringRecord, sheet: &Sheet) -> bool {
        let is_stray = |column: usize| match self.width {
            Some(width) => column >= width && sheet.separator().is_some(),
            None => {
                column > self.value && Some(column) != self.unit && !self.times.contains(&column)
            }
        };
        cells.iter().enumerate().any(|(column, cell)| is_stray(column) && !cell.trim().is_empty())
    }
}

/// How many features a column names.
fn named(rows: Top, column: usize, context: Context) -> usize {
    let features = rows.iter().filter_map(|(_, cells)| context.names.feature(cells.get(column)?));
    features.map(|(feature, _)| feature).collect::<HashSet<_>>().len()
}

/// How many of a column's cells are units. The flags H and L are too short to count, unless its name says so.
fn units(rows: Top, column: usize, shortest: usize) -> usize {
    let cells = rows.iter().filter_map(|(_, cells)| cells.get(column)).map(str::trim);
    cells.filter(|cell| cell.len() >= shortest && unit::is_unit(cell)).count()
}

/// The measures in a row such as `Age:, 56, Sex: Male`.
fn pairs(cells: &StringRecord, context: Context) -> Vec<Measure> {
    let parts: Vec<_> = cells
        .iter()
        .flat_map(|cell| cell.splitn(2, ':'))
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect();
    let measure = |pair: &[&str]| {
        let (feature, unit) =
            context.names.feature(pair[0]).filter(|_| !context.names.knows(pair[1]))?;
        Some(Measure {
            feature,
            text: pair[1].to_owned(),
            unit,
            time: None,
            source: "above the table".to_owned(),
        })
    };
    parts.windows(2).filter_map(measure).collect()
}
