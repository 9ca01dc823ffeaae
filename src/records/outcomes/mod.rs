//! What happened to each patient: the one place where outcomes and times are read, for the page, the
//! package and the command. A word or code whose meaning is not certain is asked about.

mod coding;

use std::collections::BTreeMap;

use super::text::{folded, is_missing, truth};
use super::{Question, Records};
use crate::schema::{Class, Quantity, Schema, THE_OUTCOME, Timing};
use crate::stats::Distribution;
use crate::words::{Number, say};
use crate::{Error, Result};
use coding::{Coding, flag};
pub use coding::{EVENT, NO_EVENT, UNKNOWN};

/// NaN where it is not known.
#[derive(Debug, Clone)]
pub struct Outcomes {
    /// 1 or 0, or the true value for a regression.
    pub values: Vec<f64>,
    /// When, for a survival model.
    pub times: Option<Vec<f64>>,
}

impl Outcomes {
    pub fn select(&self, rows: &[usize]) -> Self {
        let select = |values: &[f64]| rows.iter().map(|&row| values[row]).collect();
        Self { values: select(&self.values), times: self.times.as_deref().map(select) }
    }

    pub fn is_known(&self, row: usize) -> bool {
        !self.values[row].is_nan() && self.times.as_ref().is_none_or(|times| !times[row].is_nan())
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Column {
    Named(String),
    /// One for each row. An empty one is not known.
    Given(Vec<String>),
}

impl Column {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Named(name) => Some(name),
            Self::Given(_) => None,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct OutcomeOptions {
    pub outcomes: Option<Column>,
    pub times: Option<Column>,
    /// As the card's `outcome.values`, and before them.
    pub values: BTreeMap<String, String>,
}

impl OutcomeOptions {
    /// The columns that the card names, if the file has them. Where labels have a column each, it is the `output`'s.
    pub fn of_card(records: &Records, schema: &Schema, output: usize) -> Self {
        let card = &schema.about.outcome;
        let column = |name: &Option<String>| {
            name.clone().filter(|name| records.has_column(name)).map(Column::Named)
        };
        let is_anothers = card
            .column
            .as_ref()
            .is_some_and(|name| records.marks_another_label(schema, name, output));
        let own = is_anothers.then(|| schema.outputs[output].class().to_owned());
        Self {
            outcomes: column(if is_anothers { &own } else { &card.column }),
            times: column(&card.time_column).filter(|_| schema.takes_times()),
            values: BTreeMap::new(),
        }
    }
}

impl Schema {
    /// Whether its outcomes come with times.
    pub fn is_survival(&self) -> bool {
        matches!(self.outputs[0].quantity, Quantity::HazardRatio | Quantity::LogTime)
            || self.timing != Timing::Untimed
    }

    /// Anything but a classifier.
    pub fn may_be_timed(&self) -> bool {
        let output = &self.outputs[0];
        self.is_survival()
            || (output.label.is_none()
                && !matches!(output.quantity, Quantity::Probability | Quantity::Class))
    }

    /// That, or an equation's `risk`, which may be a published risk by some time.
    pub fn takes_times(&self) -> bool {
        self.may_be_timed() || self.outputs[0].name == THE_OUTCOME
    }
}

impl Records {
    /// Whether a column says yes or no of one of a network's labels, and that is not the `output`.
    fn marks_another_label(&self, schema: &Schema, column: &str, output: usize) -> bool {
        if schema.about.input.is_none() || schema.outputs.len() == 1 {
            return false;
        }
        let is_cards_name =
            schema.about.outcome.label.as_deref().is_some_and(|own| folded(own) == folded(column));
        let is_anothers = match schema.find_class(column) {
            Some(class) => class != Class::Output(output),
            None => is_cards_name && !schema.is_outcome(output),
        };
        let is_mark = |cell: &&str| is_missing(cell) || flag(&folded(cell)).is_some();
        let has_codes = || schema.classes().iter().any(|class| flag(&folded(class)).is_some());
        is_anothers
            && !has_codes()
            && self.written(column).is_ok_and(|cells| cells.iter().all(is_mark))
    }

    /// For one of a model's outputs. `None` if `options` give no outcomes.
    pub fn outcomes(
        &self,
        schema: &Schema,
        output: usize,
        options: &OutcomeOptions,
    ) -> Result<Option<Outcomes>> {
        let Some(column) = &options.outcomes else { return Ok(None) };
        if schema.is_survival() && options.times.is_none() {
            return Err(Error::Refused(say!(outcome_needs_times)));
        }
        let values = match Coding::new(self, schema, output, column, options)? {
            Some(coding) => coding.values()?,
            None => self.amounts(column)?,
        };
        let times = options.times.as_ref().map(|times| self.times(times, &values)).transpose()?;
        Ok(Some(Outcomes { values, times }))
    }

    pub fn card_outcomes(&self, schema: &Schema, output: usize) -> Result<Option<Outcomes>> {
        self.outcomes(schema, output, &OutcomeOptions::of_card(self, schema, output))
    }

    /// What has to be asked about the outcomes' words.
    pub fn outcome_questions(
        &self,
        schema: &Schema,
        output: usize,
        options: &OutcomeOptions,
    ) -> Result<Vec<Question>> {
        let Some(column) = &options.outcomes else { return Ok(Vec::new()) };
        let coding = Coding::new(self, schema, output, column, options)?;
        Ok(coding.map(|coding| coding.questions()).unwrap_or_default())
    }

    fn cells_of<'a>(&'a self, column: &'a Column) -> Result<Vec<&'a str>> {
        match column {
            Column::Named(name) => self.written(name),
            Column::Given(cells) if cells.len() == self.len() => {
                Ok(cells.iter().map(String::as_str).collect())
            }
            Column::Given(cells) => Err(Error::Argument(format!(
                "There are {} rows, but {} outcomes or times.",
                self.len(),
                cells.len()
            ))),
        }
    }

    fn amounts(&self, column: &Column) -> Result<Vec<f64>> {
        if let Column::Named(name) = column {
            return self.numbers(name);
        }
        let number = |cell: &str| match cell {
            "" => Some(f64::NAN),
            _ => cell.parse().ok().filter(|value: &f64| value.is_finite()).or_else(|| truth(cell)),
        };
        self.cells_of(column)?.into_iter().map(number).collect::<Option<_>>().ok_or_else(|| {
            Error::Argument(
                "Each outcome and time must be a number, or null if it is not known.".to_owned(),
            )
        })
    }

    /// Whether a column is of numbers, and of more than two.
    fn is_graded(&self, column: &Column) -> bool {
        self.amounts(column).is_ok_and(|amounts| {
            Distribution::new(ndarray::aview1(&amounts)).has_more_levels_than(2)
        })
    }

    /// XGBoost's Cox labels make a censored time negative. They are taken if every sign agrees with its
    /// outcome, and the negative ones are not all one marker.
    fn times(&self, column: &Column, events: &[f64]) -> Result<Vec<f64>> {
        let times = self.amounts(column)?;
        let Some(first) = times.iter().position(|&time| time < 0.0) else { return Ok(times) };
        let disagrees = |(&time, &event): (&f64, &f64)| {
            (time < 0.0 && event == 1.0) || (time > 0.0 && event == 0.0)
        };
        let is_signed = !times.iter().zip(events).any(disagrees);
        if is_signed && times.iter().any(|&time| time < 0.0 && time != times[first]) {
            return Ok(times.into_iter().map(f64::abs).collect());
        }
        let time = Number::exact(times[first]);
        Err(Error::Refused(say!(outcome_negative_time, row = self.name(first), time)))
    }
}
