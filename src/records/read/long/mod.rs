//! A table with one measure a line, and perhaps its unit, its time and its patient.

mod columns;

use std::collections::{BTreeSet, HashMap, HashSet};

pub use columns::Columns;

use super::measures::{self, Measure, Patient};
use super::names::agreed_unit;
use super::sheet::{Sheet, is_empty};
use super::time::{DayOrder, Moment};
use super::{Context, no_columns};
use crate::error::quoted;
use crate::records::Records;
use crate::records::finding::{Flaw, Problem};
use crate::records::text::split_unit;
use crate::schema::{Kind, plain_name};
use crate::{Error, Result, limits};

pub fn read(sheet: &Sheet, columns: &Columns, context: Context) -> Result<Records> {
    let (mut patients, mut places, mut spare) =
        (Vec::<Patient>::new(), HashMap::new(), BTreeSet::new());
    let (mut notation, mut order, mut ids) =
        (sheet.notation, DayOrder::default(), vec![String::new(); columns.patient.len()]);
    let (mut times, mut other_times) = (Vec::new(), BTreeSet::new());
    sheet.each_row(columns.first_row, |line, cells| {
        let cell = |column: usize| cells.get(column).unwrap_or_default().trim();
        // A sheet often names the patient only on the first of their lines.
        for (id, &column) in ids.iter_mut().zip(&columns.patient).filter(|(_, column)| !cell(**column).is_empty()) {
            cell(column).clone_into(id);
        }
        if is_empty(cells) || columns.is_withdrawn(cells) {
            return Ok(());
        }
        let time = columns.time(cells);
        let Some((feature, named_unit)) = context.names.feature(cell(columns.measure)) else {
            spare.extend((spare.len() < limits::COLUMNS.most).then(|| cell(columns.measure).to_owned()));
            other_times.insert((ids.clone(), time));
            return Ok(());
        };
        let source = line.map_or("the file".to_owned(), |line| format!("line {line}"));
        if columns.has_stray_cell(cells, sheet) {
            return Err(Error::Records(format!(
                "There are more cells than expected on {source}. Look for a stray separator, or give one value a line, under a header: measure, value, unit, time."
            )));
        }
        let (text, described) = (cell(columns.value), &context.schema.features[feature]);
        if described.is_numeric() {
            notation.observe(split_unit(text).map_or(text, |(number, _)| number));
        }
        order.observe(&time);
        let place = *places.entry(ids.clone()).or_insert(patients.len());
        if place == patients.len() {
            limits::ROWS.check(place + 1)?;
            patients.push(Patient { id: ids.join(" "), ..Patient::default() });
        }
        let unit = agreed_unit(described, columns.unit.map(cell).into_iter().chain([named_unit.as_str()]));
        times.extend((!time.is_empty()).then(|| (place, patients[place].measures.len(), time)));
        patients[place].measures.push(Measure { feature, text: text.to_owned(), unit, time: None, source });
        Ok(())
    })?;
    match &mut patients[..] {
        [] => return Err(no_columns(context.schema)),
        [only] => {
            let listed: HashSet<_> = only.measures.iter().map(|measure| measure.feature).collect();
            only.measures.extend(
                columns.above.iter().filter(|above| !listed.contains(&above.feature)).cloned(),
            );
        }
        _ => {}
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
    for (ids, time) in other_times {
        if let Some((&place, moment)) = places.get(&ids).zip(Moment::parse(&time, order).ok()) {
            patients[place].latest = patients[place].latest.max(Some(moment.date));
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
