//! One line of a table of measures, with all that its cells say of its value.

use std::collections::HashSet;

use csv::StringRecord;

use super::columns::{Columns, Named};
use super::section::Section;
use crate::error::quoted;
use crate::records::read::Context;
use crate::records::read::asker::Reply;
use crate::records::read::measures::Measure;
use crate::records::read::names::agreed_unit;
use crate::records::read::qualifier::{LeftOut, USE_OR_SKIP, ValueReader};
use crate::records::read::sheet::Sheet;
use crate::records::text::{is_dash, is_missing};
use crate::{Error, Result};

/// A measure whose times are still text, since the whole file shows how to read them.
pub struct Entry {
    pub measure: Measure,
    pub time: String,
    pub issued: Option<String>,
    is_withdrawn: bool,
    /// Its line leaves the patient's identifier blank.
    is_nameless: bool,
}

pub struct Line<'a> {
    pub number: Option<usize>,
    pub cells: &'a StringRecord,
    pub is_nameless: bool,
    pub sheet: &'a Sheet<'a>,
    pub columns: &'a Columns,
    pub values: &'a ValueReader<'a>,
    pub context: Context<'a>,
}

impl<'a> Line<'a> {
    pub fn cell(&self, column: usize) -> &'a str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    /// Of a column of numbers and one of text, the one that shows a bound, or else the first with a value.
    fn value_column(&self, feature: usize) -> usize {
        let is_numeric = self.context.schema.features[feature].is_numeric();
        let columns = || self.columns.values.iter().copied();
        let has_value = |&column: &usize| {
            let cell = self.cell(column);
            let is_main = column == self.columns.values[0];
            // MIMIC blanks out text with underscores, and keeps the number beside it.
            !is_missing(cell.trim_matches('_'))
                && (is_main || (!is_dash(cell) && (!is_numeric || cell.contains(char::is_numeric))))
        };
        columns()
            .find(|&column| is_numeric && self.cell(column).starts_with(['<', '>', '≤', '≥']))
            .or_else(|| columns().find(has_value))
            .unwrap_or(self.columns.values[0])
    }

    /// A LOINC code on the line that is not among its feature's.
    fn other_code(&self, feature: usize) -> Option<&'a str> {
        let own = &self.context.schema.features[feature].card.loinc;
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let is_loinc = |cell: &&str| {
            cell.split_once('-').is_some_and(|(number, check)| {
                (3..=7).contains(&number.len())
                    && check.len() == 1
                    && is_digits(number)
                    && is_digits(check)
            })
        };
        let code = self.columns.measures.iter().map(|&column| self.cell(column)).find(is_loinc)?;
        (!own.is_empty() && own.iter().all(|own| own != code)).then_some(code)
    }

    pub fn add_entries(
        &self,
        named: &Named,
        section: &Section,
        entries: &mut Vec<Entry>,
    ) -> Result<()> {
        let Self { columns, cells, is_nameless, .. } = *self;
        let source = self.number.map_or("the file".to_owned(), |line| format!("line {line}"));
        if columns.has_stray_cell(cells, self.sheet) {
            return Err(Error::Records(format!(
                "There are more cells than expected on {source}. Look for a stray separator, or give one value a line, under a header: measure, value, unit, time."
            )));
        }
        let feature = named.feature;
        let described = &self.context.schema.features[feature];
        let column = self.value_column(feature);
        let unit = agreed_unit(described, [named.unit.as_str(), &columns.value_unit]);
        let look = self.sheet.look(self.number, column);
        let mut value = self.values.read(
            feature,
            self.cell(column),
            &unit,
            look,
            cells,
            columns.qualifiers.iter(),
        )?;
        for heading in section.headings() {
            self.values.under(heading, feature, &mut value)?;
        }
        if let Some(code) = self.other_code(feature) {
            let text = || {
                format!(
                    "A line has this measure's name, but the code {}, which is not among the card's. Should such values be used?",
                    quoted(code)
                )
            };
            self.values.use_or_skip(&mut value, format!("code:{code}"), text, code)?;
        }
        let time = columns.time(cells);
        let is_withdrawn = matches!(value.left_out, Some(LeftOut::Withdrawn(_)));
        for (column, Named { feature, unit }) in columns.features.iter().filter(|_| !is_withdrawn) {
            let text = self.cell(*column);
            // Each of a patient's lines repeats it.
            let last = entries.iter().rev().find(|entry| entry.measure.feature == *feature);
            if !last.is_some_and(|last| last.measure.text == text && last.time == time) {
                let measure = Measure {
                    feature: *feature,
                    text: text.to_owned(),
                    unit: unit.clone(),
                    source: source.clone(),
                    ..Measure::default()
                };
                entries.push(Entry {
                    measure,
                    time: time.clone(),
                    issued: None,
                    is_withdrawn,
                    is_nameless,
                });
            }
        }
        if is_withdrawn || value.left_out.is_none() {
            let measure = Measure {
                feature,
                text: value.text.into_owned(),
                unit: value.unit,
                source,
                standing: value.standing,
                question: value.question,
                ..Measure::default()
            };
            let issued = columns.issued.map(|column| self.cell(column).to_owned());
            entries.push(Entry { measure, time, issued, is_withdrawn, is_nameless });
        }
        Ok(())
    }
}

/// For a file that repeats each patient's identifier, where a blank one does not mean "as above".
pub fn settle_nameless(entries: &mut Vec<Entry>, context: Context) -> Result<()> {
    if !entries.iter().any(|entry| entry.is_nameless) {
        return Ok(());
    }
    let text = || {
        "This value's line names no patient. Are such lines the patient's above them?".to_owned()
    };
    let choices = [("use", "Yes, use them"), ("skip", "No, leave them out")];
    match context.asker.ask("nameless".to_owned(), text, &choices)? {
        Reply::Answered("use") => {}
        Reply::Answered(_) => entries.retain(|entry| !entry.is_nameless),
        Reply::Open(question) => {
            for entry in entries.iter_mut().filter(|entry| entry.is_nameless) {
                entry.measure.question = Some(question.clone());
            }
        }
    }
    Ok(())
}

/// Leaves out what was withdrawn. A feed may withdraw a result by sending it again, but a copy may
/// also be deleted for being one.
pub fn settle_withdrawals(entries: &mut Vec<Entry>, context: Context) -> Result<()> {
    let key =
        |entry: &Entry| (entry.measure.feature, entry.measure.text.clone(), entry.time.clone());
    let withdrawn: HashSet<_> =
        entries.iter().filter(|entry| entry.is_withdrawn).map(key).collect();
    if withdrawn.is_empty() {
        return Ok(());
    }
    for entry in
        entries.iter_mut().filter(|entry| !entry.is_withdrawn && withdrawn.contains(&key(entry)))
    {
        let text = || {
            "This result is listed twice, and is withdrawn on one of its lines. Should such values be used?".to_owned()
        };
        match context.asker.ask("withdrawn".to_owned(), text, &USE_OR_SKIP)? {
            Reply::Answered(answer) => entry.is_withdrawn = answer == "skip",
            Reply::Open(question) => entry.measure.question = Some(question),
        }
    }
    entries.retain(|entry| !entry.is_withdrawn);
    Ok(())
}
