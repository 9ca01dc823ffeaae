//! One row for each patient, of the columns that are not part of a history: an outcome, or static features.

use bedside_codes::{Clock, History};
use chrono::NaiveDate;

use super::columns::flag;
use super::ledger::{Account, Ledger, Line, note};
use super::visits::Group;
use crate::format::label::folded;
use crate::records::Finding;
use crate::words::{Text, say};

/// The model's name for an age that no column gives.
fn derived_age<'a>(ledger: &Ledger<'a>) -> Option<&'a String> {
    let age = ledger.other_among(&["age", "edad", "age_years"]);
    let is_absent = |age: &&String| ledger.columns.iter().all(|own| folded(own) != folded(age));
    age.filter(is_absent).filter(|_| ledger.accounts.iter().any(|own| own.born.is_some()))
}

pub fn header(ledger: &Ledger) -> Vec<String> {
    ledger.columns.iter().chain(derived_age(ledger)).cloned().collect()
}

/// What is said of the patient as a whole comes first, and then the last visit that says anything. Where that says
/// two things the cell has both, which no reader takes for a value.
pub fn row(
    account: &Account,
    groups: &[Group],
    history: &History,
    ledger: &Ledger,
    findings: &mut Vec<Finding>,
) -> Vec<String> {
    let is_general =
        |line: &&Line| line.visit.is_empty() && line.time.is_none() && !line.has_items();
    let general: Vec<_> = account.lines.iter().filter(is_general).collect();
    let mut row = vec![String::new(); ledger.columns.len()];
    let mut sources = vec![0; row.len()];
    let mut varies = vec![false; row.len()];
    for (source, lines) in groups.iter().map(|own| &own.lines).chain([&general]).enumerate() {
        for (column, text) in lines.iter().flat_map(|line| &line.cells).map(|own| (own.0, &own.1)) {
            let cell = &mut row[column];
            if cell.is_empty() || sources[column] != source {
                varies[column] |= !cell.is_empty() && cell != text;
                cell.clone_from(text);
            } else if cell != text && !cell.contains(" / ") {
                *cell = format!("{cell} / {text}");
            }
            sources[column] = source;
        }
    }
    for (column, name) in ledger.columns.iter().enumerate().filter(|own| varies[own.0]) {
        let may_be_outcome = ledger.accounts.len() > 1 && flag(&row[column]).is_some();
        if may_be_outcome || ledger.other_among(&[name]).is_some() {
            note(findings, Finding::notice(say!(history_varies, column = Text::quoted(name))));
        }
    }
    if derived_age(ledger).is_some() {
        let date = |days: f64| NaiveDate::from_epoch_days(days as i32);
        let last = history.visits.last().filter(|_| history.clock == Clock::Dates);
        let age = || date(last?.time)?.years_since(date(account.born?)?);
        if let Some(age) = age() {
            note(findings, Finding::notice(say!(history_age, age = age as usize)));
        }
        row.push(age().map(|own| own.to_string()).unwrap_or_default());
    }
    row
}
