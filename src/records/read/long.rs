//! A table with one measure a line, and perhaps its unit, its time and its patient.

use std::collections::{BTreeSet, HashMap, HashSet};

use csv::StringRecord;

use super::header::is_id;
use super::measures::{self, Measure, Patient};
use super::sheet::{Sheet, is_empty};
use super::time::{DayOrder, Moment};
use super::{Context, no_columns};
use crate::error::quoted;
use crate::records::Records;
use crate::records::finding::{Flaw, Problem};
use crate::records::text::{is_missing, split_unit};
use crate::schema::{Kind, plain_name, unit};
use crate::{Error, Result, limits};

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
const VALUE: [&str; 3] = ["value", "result", "resultvalue"];
const UNIT: [&str; 3] = ["unit", "units", "uom"];
/// Any column whose name has one of these in it.
const TIME: [&str; 5] = ["time", "date", "collected", "taken", "when"];

pub struct Columns {
    /// How many features its first rows name.
    pub score: usize,
    first_row: usize,
    width: usize,
    measure: usize,
    value: usize,
    unit: Option<usize>,
    /// A date, and perhaps a time of day apart from it.
    times: Vec<usize>,
    patient: Option<usize>,
}

impl Columns {
    pub fn find(top: &[(usize, StringRecord)], context: Context) -> Option<Self> {
        let named = |column: usize| {
            top.iter()
                .filter_map(|(_, cells)| context.binder.feature(cells.get(column)?))
                .map(|(f, _)| f)
                .collect::<HashSet<_>>()
                .len()
        };
        let under_header = |(number, cells): &(usize, StringRecord)| {
            let names: Vec<_> = cells
                .iter()
                .map(
                    |cell| {
                        if context.binder.knows(cell) { String::new() } else { plain_name(cell) }
                    },
                )
                .collect();
            let among = |words: &[&str]| {
                (0..names.len()).filter(|&c| words.contains(&names[c].as_str())).collect::<Vec<_>>()
            };
            let (value, measure) = (
                *among(&VALUE).first()?,
                among(&MEASURE).into_iter().rev().max_by_key(|&column| named(column))?,
            );
            let times = (0..names.len()).filter(|&c| {
                TIME.iter().any(|word| names[c].contains(word)) && !names[c].contains("birth")
            });
            let patient = (0..names.len())
                .filter(|&c| c != measure && is_id(&cells[c]))
                .min_by_key(|&c| names[c] == "id");
            let (unit, width) = (among(&UNIT).first().copied(), cells.len());
            Some(Self {
                score: named(measure).max(2),
                first_row: number + 1,
                width,
                measure,
                value,
                unit,
                times: times.take(2).collect(),
                patient,
            })
        };
        // Cells pasted from a sheet may have no header. Then the first row shows the layout.
        let bare = || {
            let (number, _) =
                top.iter().find(|(_, cells)| cells.len() > 1 && context.binder.knows(&cells[0]))?;
            let has_units = top.iter().any(|(_, cells)| cells.get(2).is_some_and(unit::is_unit));
            let width = 2 + usize::from(has_units);
            Some(Self {
                score: named(0),
                first_row: *number,
                width,
                measure: 0,
                value: 1,
                unit: has_units.then_some(2),
                times: Vec::new(),
                patient: None,
            })
        };
        top.iter().find_map(under_header).or_else(bare)
    }

    fn time(&self, cells: &StringRecord) -> String {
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
}

pub fn read(sheet: &Sheet, columns: &Columns, context: Context) -> Result<Records> {
    let (mut patients, mut places, mut spare) =
        (Vec::<Patient>::new(), HashMap::new(), BTreeSet::new());
    let (mut notation, mut order, mut times, mut last_id) =
        (sheet.notation(), DayOrder::default(), Vec::new(), String::new());
    sheet.each_row(columns.first_row, |line, cells| {
        let cell = |column: Option<usize>| column.and_then(|column| cells.get(column)).unwrap_or_default().trim();
        if is_empty(cells) {
            return Ok(());
        }
        // A sheet often names the patient only on the first of their lines.
        if !cell(columns.patient).is_empty() {
            cell(columns.patient).clone_into(&mut last_id);
        }
        let Some((feature, named_unit)) = context.binder.feature(cell(Some(columns.measure))) else {
            spare.extend((spare.len() < limits::COLUMNS.most).then(|| cell(Some(columns.measure)).to_owned()));
            return Ok(());
        };
        let source = line.map_or("the file".to_owned(), |line| format!("line {line}"));
        if sheet.separator().is_some() && cells.iter().skip(columns.width).any(|extra| !extra.trim().is_empty()) {
            return Err(Error::Records(format!("There are more cells than expected on {source}. Look for a stray separator, or add a header: measure, value, unit, time.")));
        }
        let (text, time) = (cell(Some(columns.value)), columns.time(cells));
        if context.schema.features[feature].is_numeric() {
            notation.observe(split_unit(text).map_or(text, |(number, _)| number));
        }
        order.observe(&time);
        let place = *places.entry(last_id.clone()).or_insert(patients.len());
        if place == patients.len() {
            limits::ROWS.check(place + 1)?;
            patients.push(Patient { id: last_id.clone(), ..Patient::default() });
        }
        let unit = [cell(columns.unit), named_unit].into_iter().find(|unit| !is_missing(unit) && *unit != "-").unwrap_or_default();
        times.extend((!time.is_empty()).then(|| (place, patients[place].measures.len(), time)));
        patients[place].measures.push(Measure { feature, text: text.to_owned(), unit: unit.to_owned(), time: None, source });
        Ok(())
    })?;
    if patients.is_empty() {
        return Err(no_columns(context.schema));
    }
    // When every line has the same time and no date is chosen, its spelling decides nothing.
    let matters =
        context.options.as_of.is_some() || times.iter().any(|(.., time)| *time != times[0].2);
    for (patient, measure, time) in times {
        let measure = &mut patients[patient].measures[measure];
        match Moment::parse(&time, order) {
            Ok(moment) => measure.time = Some(moment),
            Err(fault) if matters => {
                return Err(Error::Records(format!(
                    "The time {} on {} {fault}",
                    quoted(&time),
                    measure.source
                )));
            }
            Err(_) => {}
        }
    }
    let of_file = misspelt(&patients, &spare, context);
    Ok(Records {
        spare: spare.into_iter().collect(),
        ..measures::records(patients, notation, of_file, context)?
    })
}

/// A measure that is not listed was not measured, unless a line all but names it.
fn misspelt(patients: &[Patient], spare: &BTreeSet<String>, context: Context) -> Vec<Flaw> {
    let listed: HashSet<_> = patients
        .iter()
        .flat_map(|patient| &patient.measures)
        .map(|measure| measure.feature)
        .collect();
    let unlisted = context
        .schema
        .features
        .iter()
        .enumerate()
        .filter(|(index, feature)| !listed.contains(index) && feature.kind != Kind::Unused);
    let flaw = |(index, feature): (usize, &crate::schema::Feature)| {
        let is_close = |name: &&String| {
            [&feature.name, feature.label()].iter().any(|own| {
                name.len() < 64 && strsim::jaro_winkler(&plain_name(name), &plain_name(own)) > 0.9
            })
        };
        let lookalike = spare.iter().take(1000).find(is_close)?;
        Some(Flaw::of_file(
            Some(index),
            Problem::Absent { lookalike: Some(lookalike.as_str().into()) },
        ))
    };
    let unread = Problem::Unread {
        measures: spare.iter().take(1000).cloned().collect(),
        features: unlisted.clone().map(|(index, _)| index).collect(),
    };
    let notice = (!spare.is_empty() && unlisted.clone().next().is_some())
        .then(|| Flaw::of_file(None, unread));
    unlisted.take(1000).filter_map(flaw).chain(notice).collect()
}
