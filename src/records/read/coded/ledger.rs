//! What the files say of each patient, before it is put in order.

use std::collections::HashMap;

use bedside_codes::{Clock, MeasureCard, System};

use super::Wanted;
pub use super::codes::Style;
use crate::format::label::folded;
use crate::format::number;
use crate::records::cell::CellReader;
use crate::records::finding::{Cause, CellCause, RawFinding};
use crate::records::notation::Notation;
use crate::records::read::Context;
use crate::records::read::time::Moment;
use crate::records::{Finding, Question, Records};
use crate::schema::unit;
use crate::words::{Number, Text, say};
use crate::{Error, Result, limits};

/// Of each severity, for one patient.
const MOST_FINDINGS: usize = 12;
/// From a measure's mean. Laboratory values have long tails.
const MOST_DEVIATIONS: f64 = 30.0;

pub struct Ledger<'a> {
    pub wanted: Wanted<'a>,
    pub(in crate::records::read) context: Context<'a>,
    pub accounts: Vec<Account>,
    /// The names of the columns that say something else of a patient.
    pub columns: Vec<String>,
    /// `None` if no line has a time.
    pub clock: Option<Clock>,
    by_id: HashMap<String, usize>,
    /// Of the measures, to word their findings.
    blank: Records,
    lines: usize,
}

#[derive(Default)]
pub struct Account {
    pub label: String,
    pub born: Option<f64>,
    pub lines: Vec<Line>,
    pub findings: Vec<Finding>,
}

/// A row of a table, or a FHIR resource.
#[derive(Default)]
pub struct Line {
    /// Its visit's id, or empty.
    pub visit: String,
    /// In days, with the time of day.
    pub time: Option<f64>,
    /// When its visit ended.
    pub end: Option<f64>,
    /// What puts its visit in order, if no line has a time.
    pub number: Option<f64>,
    /// What puts its codes in order within a visit.
    pub rank: Option<f64>,
    pub codes: Vec<Written>,
    pub measures: Vec<(usize, f64)>,
    /// By their places among the ledger's columns.
    pub cells: Vec<(usize, String)>,
}

/// A code as a record has it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Written {
    pub text: String,
    pub system: Option<System>,
    pub style: Style,
}

impl Line {
    pub fn has_items(&self) -> bool {
        !self.codes.is_empty() || !self.measures.is_empty()
    }
}

impl Moment {
    /// Days since 1970 in the record's own zone, so that its whole part is the date as written.
    pub fn days(self) -> f64 {
        let since_midnight = self.instant - self.date.and_time(chrono::NaiveTime::MIN);
        // A zone moves an instant by less than a day either way.
        f64::from(self.date.to_epoch_days()) + (since_midnight.num_seconds() as f64 + 1e5) / 3e5
    }
}

/// Adds a finding that is new, unless there are many like it.
pub fn note(findings: &mut Vec<Finding>, finding: Finding) {
    let alike = findings.iter().filter(|own| own.severity == finding.severity);
    let id = |own: &Finding| own.question.as_ref().map(|own| own.id.clone());
    let is_same = |own: &Finding| *own == finding || id(own).is_some() && id(own) == id(&finding);
    if alike.count() < MOST_FINDINGS && !findings.iter().any(is_same) {
        findings.push(finding);
    }
}

impl<'a> Ledger<'a> {
    pub(super) fn new(wanted: Wanted<'a>, context: Context<'a>, blank: Records) -> Self {
        let (accounts, columns, clock, by_id) = Default::default();
        Self { wanted, context, accounts, columns, clock, by_id, blank, lines: 0 }
    }

    /// The place of a patient's account, which is opened if it is new.
    pub fn account(&mut self, id: &str, label: &str) -> Result<usize> {
        if let Some(&place) = self.by_id.get(id) {
            return Ok(place);
        }
        let place = limits::CASES.check(self.accounts.len() + 1)? - 1;
        self.by_id.insert(id.to_owned(), place);
        self.accounts.push(Account { label: label.to_owned(), ..Account::default() });
        Ok(place)
    }

    pub fn add(&mut self, account: usize, line: Line) -> Result<()> {
        self.lines = limits::ROWS.check(self.lines + 1)?;
        self.accounts[account].lines.push(line);
        Ok(())
    }

    pub fn column(&mut self, name: &str) -> usize {
        self.columns.iter().position(|own| folded(own) == folded(name)).unwrap_or_else(|| {
            self.columns.push(name.to_owned());
            self.columns.len() - 1
        })
    }

    /// The model's own name for a static feature that has one of these.
    pub fn other_among(&self, names: &[&str]) -> Option<&'a String> {
        self.wanted.others.iter().find(|own| names.iter().any(|name| folded(own) == folded(name)))
    }

    /// With the unit that the name gives.
    pub fn measure_named(&self, name: &str) -> Option<(usize, String)> {
        let measures = &self.wanted.card.measures;
        let aliased = measures.iter().position(|own| own.aliases.iter().any(|own| own == name));
        let named = || self.context.names.feature(name).map(|own| (own.feature, own.unit));
        aliased.map(|own| (own, String::new())).or_else(named).filter(|own| own.0 < measures.len())
    }

    pub fn keep_time(&mut self, clock: Clock) -> Result<()> {
        if *self.clock.get_or_insert(clock) == clock {
            return Ok(());
        }
        Err(Error::Refused(say!(history_two_clocks)))
    }

    pub fn note(&mut self, account: usize, finding: Finding) {
        note(&mut self.accounts[account].findings, finding);
    }

    /// The user's choice. While there is none, the question is among the `findings`.
    pub fn ask(&self, findings: &mut Vec<Finding>, question: Question) -> Result<Option<&'a str>> {
        let answer = question.answer(&self.context.options.answers)?;
        if answer.is_none() {
            note(findings, Finding::asking(question));
        }
        Ok(answer)
    }

    /// As [`Self::ask`], of one patient.
    pub fn ask_of(&mut self, account: usize, question: Question) -> Result<Option<&'a str>> {
        let mut findings = std::mem::take(&mut self.accounts[account].findings);
        let answer = self.ask(&mut findings, question);
        self.accounts[account].findings = findings;
        answer
    }

    /// `place` is the line or the date that it is about, or empty.
    pub fn flag(&mut self, account: usize, raw: &RawFinding, place: Text) {
        let sentence = raw.brief(&self.blank);
        let message =
            if place.is_empty() { sentence } else { say!(finding_in_row, row = place, sentence) };
        self.note(account, Finding { message, feature: None, ..raw.describe(&self.blank) });
    }

    pub fn reader(&self, notation: Notation) -> CellReader<'a> {
        let mut reader = CellReader::new(self.context.schema, notation, false);
        reader.answers = Some(&self.context.options.answers);
        reader
    }

    /// In the card's unit. `None` for a gap, and for a value that withholds the history.
    pub fn measured(
        &mut self,
        account: usize,
        reader: &CellReader,
        (measure, [text, unit]): (usize, [&str; 2]),
        place: &dyn Fn() -> Text,
    ) -> Result<Option<(usize, f64)>> {
        let read = reader.read(measure, text, unit).and_then(|read| {
            let (value, has_unit) = (read.value, read.has_unit);
            match self.wanted.card.measures[measure].range {
                Some([low, high]) if value < low || value > high => {
                    Err(CellCause::Impossible { value, has_unit })
                }
                _ => Ok((value, read.notice)),
            }
        });
        let (value, cause) = read.unwrap_or_else(|cause| (f64::NAN, Some(cause)));
        if let Some(cause) = cause {
            let cause = Cause::Cell { text: text.into(), cause };
            self.flag(account, &RawFinding::of_file(Some(measure), cause), place());
        }
        if let Some(question) = far_out(&self.wanted.card.measures[measure], value) {
            self.ask_of(account, question)?;
        }
        Ok((!value.is_nan()).then_some((measure, value)))
    }
}

/// With no range in the card, its scaling is all that can show a wrong unit.
fn far_out(card: &MeasureCard, value: f64) -> Option<Question> {
    let deviations = (value - card.mean?).abs() / card.std?;
    (card.range.is_none() && deviations > MOST_DEVIATIONS).then(|| {
        let shown = || Number::rounded(value, 4);
        let amount = card.unit.as_ref().map_or(shown().into(), |own| unit::amount(shown(), own));
        let sentence = say!(check_absurd, amount).then(say!(check_absurd_advice));
        let text = say!(finding_in_field, label = Text::verbatim(card.shown()), sentence);
        let keep = ("keep", say!(check_absurd_confirm, value = shown()));
        Question::new(format!("value:{}:{}", card.name, number::exact(value)), text, [keep])
    })
}
