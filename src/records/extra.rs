//! A table's other columns: outcomes, and whatever patients may be grouped by.

use csv::StringRecord;

use super::Records;
use super::notation::{Notation, Reading};
use super::text::{folded, is_missing, truth};
use crate::error::{listed, quoted};
use crate::schema::{NameIndex, Output, Quantity, Schema};
use crate::{Error, Result};

pub struct Extra {
    pub name: String,
    /// One for each row of the file.
    pub cells: StringRecord,
    pub notation: Notation,
}

/// What happened to each patient. NaN where it is not known.
#[derive(Debug, Clone)]
pub struct Outcomes {
    /// 1 or 0, or the true value for a regression.
    pub values: Vec<f64>,
    /// When, for a survival model.
    pub times: Option<Vec<f64>>,
}

impl Outcomes {
    pub fn is_known(&self, row: usize) -> bool {
        !self.values[row].is_nan() && self.times.as_ref().is_none_or(|times| !times[row].is_nan())
    }
}

impl Records {
    /// A column of this name, all "yes", marks a file's patients as invented.
    pub const INVENTED: &str = "synthetic";

    pub fn other_columns(&self) -> impl Iterator<Item = &str> {
        self.extras.iter().map(|extra| extra.name.as_str())
    }

    /// As the file spells it.
    pub fn column_name(&self, name: &str) -> Option<&str> {
        Some(&self.extra(name).ok()?.name)
    }

    pub fn is_invented(&self) -> bool {
        self.texts(Self::INVENTED).is_ok_and(|cells| cells.iter().all(|&cell| cell == "yes"))
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.extra(name).is_ok()
    }

    fn extra(&self, name: &str) -> Result<&Extra> {
        let place = NameIndex::new(self.other_columns().enumerate()).find(name);
        let only = place.filter(|&place| {
            self.other_columns().filter(|other| *other == self.extras[place].name).count() == 1
        });
        only.map(|place| &self.extras[place]).ok_or_else(|| {
            Error::Argument(format!(
                "The file has no single column {}. Besides the model's, it has: {}.",
                quoted(name),
                listed(self.other_columns())
            ))
        })
    }

    /// A column's cells. A missing one is empty.
    pub fn texts(&self, name: &str) -> Result<Vec<&str>> {
        let cells = &self.extra(name)?.cells;
        let cell = |number: Option<usize>| cells.get(number? - 1).filter(|text| !is_missing(text));
        Ok(self.origins.iter().map(|origin| cell(origin.number).unwrap_or_default()).collect())
    }

    pub fn numbers(&self, name: &str) -> Result<Vec<f64>> {
        let (texts, mut notation) = (self.texts(name)?, self.extra(name)?.notation);
        texts.iter().for_each(|text| notation.observe(text));
        let number = |(row, text): (usize, &&str)| match notation.read(text) {
            _ if text.is_empty() => Ok(f64::NAN),
            Reading::Number(value) | Reading::Thousands(value) if value.is_finite() => Ok(value),
            _ => truth(text).ok_or_else(|| {
                self.unreadable(row, name, text, "a number that can be read in only one way")
            }),
        };
        texts.iter().enumerate().map(number).collect()
    }

    /// For one of a model's outputs. A class is given by its label, or as 1 and 0.
    pub fn outcomes(
        &self,
        schema: &Schema,
        output: usize,
        column: &str,
        time_column: Option<&str>,
    ) -> Result<Outcomes> {
        let is_survival = schema.outputs[output].quantity == Quantity::HazardRatio
            || schema.about.baseline.is_some();
        let times = time_column.map(|name| self.numbers(name)).transpose()?;
        if is_survival && times.is_none() {
            return Err(Error::Argument(
                "A survival model's outcomes need a column of times too.".to_owned(),
            ));
        }
        if times.is_none()
            && ![Quantity::Probability, Quantity::Class].contains(&schema.outputs[output].quantity)
        {
            return Ok(Outcomes { values: self.numbers(column)?, times });
        }
        let classes: Vec<_> = schema.outputs.iter().map(|output| folded(output.class())).collect();
        let texts: Vec<_> = self.texts(column)?.into_iter().map(folded).collect();
        let as_flag = |text: &str| {
            truth(text).or(text.parse().ok().filter(|value| [0.0, 1.0].contains(value)))
        };
        // Where the classes have names of their own, nothing says which of them a 1 would be.
        let against = schema.outputs[output].against.as_deref();
        let takes_flags =
            classes.len() == 1 && (against.is_none() || as_flag(&classes[0]) == Some(1.0));
        let wanted = match takes_flags {
            true => "1, 0, yes or no".to_owned(),
            false => format!(
                "one of the model's classes: {}",
                listed(against.into_iter().chain(schema.outputs.iter().map(Output::class)))
            ),
        };
        let against = against.map(folded);
        let value = |(row, text): (usize, &String)| match as_flag(text) {
            _ if text.is_empty() => Ok(f64::NAN),
            _ if classes.contains(text) || against.as_ref() == Some(text) => {
                Ok(f64::from(*text == classes[output]))
            }
            Some(flag) if takes_flags => Ok(flag),
            _ => Err(self.unreadable(row, column, text, &wanted)),
        };
        Ok(Outcomes { values: texts.iter().enumerate().map(value).collect::<Result<_>>()?, times })
    }

    /// From the columns that the card names, if the file has its outcome column.
    pub fn card_outcomes(&self, schema: &Schema, output: usize) -> Result<Option<Outcomes>> {
        let card = &schema.about.outcome;
        let column = card.column.as_deref().filter(|column| self.has_column(column));
        column
            .map(|column| self.outcomes(schema, output, column, card.time_column.as_deref()))
            .transpose()
    }

    fn unreadable(&self, row: usize, column: &str, text: &str, wanted: &str) -> Error {
        Error::Records(format!(
            "{}, column {}: {} is not {wanted}.",
            self.name(row),
            quoted(column),
            quoted(text)
        ))
    }
}
