//! From a patient's measures over time to one row: each feature's latest value, up to a date.

use std::collections::HashSet;
use std::rc::Rc;

use chrono::NaiveDate;

use super::fhir::Chart;
use super::source::Source;
use super::time::{Moment, chosen_date};
use super::{Reading, Replay};
use crate::Result;
use crate::records::builder::Builder;
use crate::records::dash::Dashes;
use crate::records::finding::{Cause, RawFinding};
use crate::records::notation::Notation;
use crate::records::timeline::History;
use crate::records::{Question, Records};
use crate::schema::Schema;

const STALE_AFTER_DAYS: u32 = 365;

#[derive(Clone, Default)]
pub struct Patient {
    pub id: String,
    pub measures: Vec<Measure>,
    /// The date of the record's latest entry, if that is not among the measures.
    pub latest: Option<NaiveDate>,
    /// One that blocks takes the place of its feature's value.
    findings: Vec<RawFinding>,
}

/// Of two results of one sample, the later in this order replaces the other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Preliminary,
    #[default]
    Final,
    Corrected,
}

#[derive(Clone, Default)]
pub struct Measure {
    pub feature: usize,
    pub text: String,
    pub unit: String,
    pub time: Option<Moment>,
    pub source: Source,
    pub standing: Standing,
    /// When the result was reported.
    pub issued: Option<Moment>,
    /// An open question, which is asked only if this measure would be used.
    pub question: Option<Rc<Question>>,
}

impl Measure {
    /// With no unit or time.
    pub fn new(feature: usize, text: impl Into<String>, source: Source) -> Self {
        Self { feature, text: text.into(), source, ..Self::default() }
    }

    pub fn is_written_as(&self, other: &Self) -> bool {
        self.text == other.text && self.unit == other.unit
    }

    /// Whether this may be as late as `latest`, and nothing shows that `latest` replaced it.
    fn rivals(&self, latest: &Self) -> bool {
        let instant = |moment: Option<Moment>| moment.map(|moment| moment.instant);
        if instant(self.time) != instant(latest.time) {
            return self.time.is_none();
        }
        // Two final results may be of two samples.
        let is_reissued = latest.standing != Standing::Final
            && self.issued.is_some()
            && instant(self.issued) < instant(latest.issued);
        self.standing == latest.standing && !is_reissued
    }
}

impl Patient {
    pub fn new(id: String, measures: Vec<Measure>) -> Self {
        Self { id, measures, ..Self::default() }
    }

    pub fn flag(&mut self, feature: Option<usize>, cause: Cause) {
        self.findings.push(RawFinding::of_file(feature, cause));
    }

    pub fn findings(&self) -> &[RawFinding] {
        &self.findings
    }

    /// Notes that the record runs at least to a date.
    pub fn reach(&mut self, date: Option<NaiveDate>) {
        self.latest = self.latest.max(date);
    }

    /// The date to read up to.
    pub fn as_of(&self, reading: Reading) -> Result<Option<NaiveDate>> {
        Ok(chosen_date(&reading.options.as_of)?.or_else(|| self.last_date()))
    }

    pub fn last_date(&self) -> Option<NaiveDate> {
        let dates = self.measures.iter().filter_map(|measure| Some(measure.time?.date));
        dates.chain(self.latest).max()
    }

    /// Fills the builder's current row. `of_file` are the findings that concern every row.
    fn fill(
        mut self,
        builder: &mut Builder,
        as_of: Option<NaiveDate>,
        of_file: &[RawFinding],
        schema: &Schema,
    ) {
        let mut withheld = HashSet::new();
        for finding in self.findings {
            withheld.extend(finding.feature.filter(|_| finding.is_blocking()));
            builder.flag(finding.feature, finding.cause);
        }
        self.measures.retain(|measure| {
            let is_later = measure.time.zip(as_of).is_some_and(|(time, as_of)| time.date > as_of);
            !is_later && !withheld.contains(&measure.feature)
        });
        // A line with no result does not hide an earlier one that has.
        self.measures.sort_by_key(|measure| {
            (
                measure.feature,
                !builder.is_gap(measure.feature, &measure.text),
                measure.time.map(|time| time.instant),
                measure.standing,
                measure.issued.map(|issued| issued.instant),
            )
        });
        let is_flagged = |feature: usize| {
            withheld.contains(&feature) || of_file.iter().any(|one| one.feature == Some(feature))
        };
        let mut runs = self.measures.chunk_by(|a, b| a.feature == b.feature).peekable();
        for feature in 0..schema.features.len() {
            if let Some([earlier @ .., latest]) = runs.next_if(|run| run[0].feature == feature) {
                match objection(latest, earlier, builder) {
                    Some(cause) => builder.flag(Some(feature), cause),
                    None => put(builder, latest, as_of, schema),
                }
            } else if !is_flagged(feature) {
                builder.cell(feature, "", "");
            }
        }
    }
}

/// A bundle has one of `charts` for each patient, and a table has none.
pub fn records(
    mut patients: Vec<Patient>,
    charts: Vec<Chart>,
    notation: Notation,
    of_file: Vec<RawFinding>,
    reading: Reading,
) -> Result<Records> {
    let kept = Replay::takes(&patients).then(|| patients.clone());
    for (patient, chart) in patients.iter_mut().zip(&charts) {
        chart.complete(patient, reading)?;
    }
    let mut dashes = Dashes::new(reading.schema);
    for measure in patients.iter().flat_map(|patient| &patient.measures) {
        dashes.observe(measure.feature, &measure.text);
    }
    let spelling = Spelling { notation, dashes, of_file };
    let Some(kept) = kept else { return rows(patients, spelling, reading) };
    let ends = patients.iter().map(|patient| patient.as_of(reading)).collect::<Result<_>>()?;
    let replay = Replay::new(kept, charts, ends, spelling.clone(), reading);
    let history = Some(Rc::new(History::Measures(Box::new(replay))));
    Ok(Records { history, ..rows(patients, spelling, reading)? })
}

/// What a whole file shows, whatever the date.
#[derive(Clone)]
pub struct Spelling {
    notation: Notation,
    dashes: Dashes,
    /// The findings that concern every row.
    of_file: Vec<RawFinding>,
}

pub fn rows(patients: Vec<Patient>, spelling: Spelling, reading: Reading) -> Result<Records> {
    let Spelling { notation, dashes, of_file } = spelling;
    let mut builder = reading.builder(notation, dashes);
    let today = chosen_date(&reading.options.today)?;
    let chosen = chosen_date(&reading.options.as_of)?;
    // The record's day may be one off from ours, in another time zone.
    let is_other_day = |date: NaiveDate| today.is_some_and(|day| (day - date).num_days().abs() > 1);
    let mut read_up_to = None;
    for patient in patients {
        builder.row(None, Some(&patient.id))?;
        let last = patient.last_date();
        let as_of = chosen.or(last);
        if let Some(date) = last {
            read_up_to = read_up_to.max(as_of);
            if chosen.is_none() && is_other_day(date) {
                builder.flag(None, Cause::NotToday { date });
            }
        }
        patient.fill(&mut builder, as_of, &of_file, reading.schema);
    }
    Ok(Records { as_of: read_up_to.map(|date| date.to_string()), ..builder.finish(of_file)? })
}

/// Why a feature's latest measure cannot be used: an open question, or a rival with another value.
fn objection(latest: &Measure, earlier: &[Measure], builder: &Builder) -> Option<Cause> {
    let is_gap = |measure: &Measure| builder.is_gap(measure.feature, &measure.text);
    let rivals = || earlier.iter().filter(|other| other.rivals(latest) && !is_gap(other));
    let question = rivals().chain([latest]).find_map(|measure| measure.question.clone());
    if let Some(question) = question.filter(|_| !is_gap(latest)) {
        return Some(Cause::Question(question));
    }
    let value = |measure: &Measure| builder.value(measure.feature, &measure.text, &measure.unit);
    let agrees = |other: &Measure| {
        other.is_written_as(latest) || value(other).is_some_and(|own| Some(own) == value(latest))
    };
    (!rivals().all(agrees)).then_some(Cause::Conflicting)
}

/// With its date and source, and a notice if it is stale.
fn put(builder: &mut Builder, measure: &Measure, as_of: Option<NaiveDate>, schema: &Schema) {
    let feature = measure.feature;
    let date = measure.time.map(|time| time.date);
    builder.cell(feature, &measure.text, &measure.unit);
    builder.note(feature, date.map(|date| date.to_string()), measure.source.text());
    let Some((date, as_of)) = date.zip(as_of) else { return };
    let days = (as_of - date).num_days();
    let stale_after = schema.features[feature].card.stale_after_days.unwrap_or(STALE_AFTER_DAYS);
    if days > i64::from(stale_after) {
        builder.flag(Some(feature), Cause::Stale { days });
    }
}
