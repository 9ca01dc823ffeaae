//! From a patient's measures over time to one row: each feature's latest value, up to a date.

use std::collections::HashSet;

use chrono::NaiveDate;

use super::Context;
use super::time::Moment;
use crate::Result;
use crate::records::Records;
use crate::records::builder::Builder;
use crate::records::finding::{Flaw, Problem};
use crate::records::notation::Notation;

const STALE_AFTER_DAYS: u32 = 365;

#[derive(Default)]
pub struct Patient {
    pub id: String,
    pub measures: Vec<Measure>,
    /// The date of the record's latest entry, if that is not among the measures.
    pub latest: Option<NaiveDate>,
    /// Each with its feature, if it has one. A blocking problem takes the place of that feature's value.
    pub problems: Vec<(Option<usize>, Problem)>,
}

#[derive(Clone)]
pub struct Measure {
    pub feature: usize,
    pub text: String,
    pub unit: String,
    pub time: Option<Moment>,
    pub source: String,
}

impl Patient {
    /// The date to read up to.
    pub fn as_of(&self, context: Context) -> Result<Option<NaiveDate>> {
        let chosen = context.options.as_of.as_deref().map(Moment::chosen_date).transpose()?;
        Ok(chosen.or_else(|| {
            self.measures
                .iter()
                .filter_map(|measure| Some(measure.time?.date))
                .chain(self.latest)
                .max()
        }))
    }
}

pub fn records(
    patients: Vec<Patient>,
    notation: Notation,
    of_file: Vec<Flaw>,
    context: Context,
) -> Result<Records> {
    let options = context.options;
    let mut builder =
        Builder::new(context.schema, notation, options.unchecked).asking(&options.answers);
    let today = options.today.as_deref().map(Moment::chosen_date).transpose()?;
    let mut dates = Vec::new();
    for mut patient in patients {
        let as_of = patient.as_of(context)?;
        dates.extend(as_of.filter(|_| {
            patient.latest.is_some()
                || patient.measures.iter().any(|measure| measure.time.is_some())
        }));
        builder.row(None, Some(&patient.id))?;
        let is_past = |date: &NaiveDate| today.is_some_and(|today| *date < today);
        if let Some(date) = as_of.filter(|date| options.as_of.is_none() && is_past(date)) {
            builder.flag(None, Problem::Past { date });
        }
        let mut withheld = HashSet::new();
        for (feature, problem) in patient.problems {
            let flaw = Flaw::of_file(feature, problem);
            withheld.extend(feature.filter(|_| flaw.is_blocking()));
            builder.flag(feature, flaw.problem);
        }
        patient.measures.retain(|measure| {
            !withheld.contains(&measure.feature)
                && measure.time.zip(as_of).is_none_or(|(time, as_of)| time.date <= as_of)
        });
        // A line with no result does not hide an earlier one that has.
        patient.measures.sort_by_key(|measure| {
            (
                measure.feature,
                !builder.is_gap(measure.feature, &measure.text),
                measure.time.map(|time| time.instant),
            )
        });
        let mut runs = patient.measures.chunk_by(|a, b| a.feature == b.feature).peekable();
        for (index, feature) in context.schema.features.iter().enumerate() {
            let Some([earlier @ .., latest]) = runs.next_if(|run| run[0].feature == index) else {
                if !withheld.contains(&index)
                    && !of_file.iter().any(|flaw| flaw.feature == Some(index))
                {
                    builder.cell(index, "", "");
                }
                continue;
            };
            let is_rival = |other: &Measure| {
                other
                    .time
                    .is_none_or(|time| latest.time.is_some_and(|own| own.instant == time.instant))
                    && !builder.is_gap(index, &other.text)
            };
            if earlier.iter().any(|other| {
                is_rival(other) && (&other.text, &other.unit) != (&latest.text, &latest.unit)
            }) {
                builder.flag(Some(index), Problem::Conflicting);
                continue;
            }
            builder.cell(index, &latest.text, &latest.unit);
            builder.note(
                index,
                latest.time.map(|time| time.date.to_string()),
                latest.source.clone(),
            );
            let age = latest.time.zip(as_of).map(|(time, as_of)| (as_of - time.date).num_days());
            if let Some(days) = age.filter(|&days| {
                days > i64::from(feature.card.stale_after_days.unwrap_or(STALE_AFTER_DAYS))
            }) {
                builder.flag(Some(index), Problem::Stale { days });
            }
        }
    }
    Ok(Records {
        as_of: dates.into_iter().max().map(|date| date.to_string()),
        ..builder.finish(of_file)?
    })
}
