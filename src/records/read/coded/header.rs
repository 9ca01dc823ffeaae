//! Which row of a sheet names its columns, if any does.

use super::codes::split;
use super::columns::{Use, confirmed, named};
use super::ledger::Ledger;
use crate::Result;
use crate::records::read::sheet::{Sheet, TopRow, trimmed_cell};
use crate::records::read::time::Moment;

/// The header is among so many rows,
const TITLE_ROWS: usize = 30;
/// and so many show what each column holds.
pub const TOP_ROWS: usize = 200;

pub struct Header {
    pub names: Vec<String>,
    pub uses: Vec<Use>,
    /// Among all the sheet's rows.
    pub first_row: usize,
}

impl Header {
    pub fn find(sheet: &Sheet, ledger: &Ledger) -> Result<Option<Self>> {
        let top = sheet.top(TOP_ROWS)?;
        let mut best: Option<Self> = None;
        for (place, row) in top.iter().enumerate().take(TITLE_ROWS) {
            let names: Vec<_> = row.cells.iter().map(|cell| cell.trim().to_owned()).collect();
            if names.iter().any(|name| Moment::is_written(name) && name.contains(['-', '/'])) {
                continue;
            }
            let below = &top[place + 1..];
            let width = below.iter().map(|own| own.cells.len()).min().unwrap_or_default();
            // A title is not split where the rows under it are.
            if names.len() == 1 && below.last().is_some_and(|own| own.cells.len() > 1) && width > 1
            {
                continue;
            }
            let of_column = |(at, name): (usize, &String)| {
                confirmed(named(name, ledger), name, &column(below, at), ledger)
            };
            let uses = names.iter().enumerate().map(of_column).collect();
            let mut header = Self { names, uses, first_row: row.number + 1 };
            header.add_unknown_indicators(ledger);
            let is_named = |name: &String| !matches!(named(name, ledger), Use::Other | Use::Idle);
            let is_data = header.names.iter().any(|name| is_code(name, ledger))
                && !header.uses.contains(&Use::Indicator);
            let is_header = !is_data && (place == 0 || header.names.iter().any(is_named));
            if is_header && header.score() > best.as_ref().map_or(0, Self::score) {
                best = Some(header);
            }
        }
        Ok(best.or_else(|| Self::unnamed(&top, ledger)))
    }

    /// Beside the columns of the model's own codes, those of other codes are read too, so that they are reported.
    fn add_unknown_indicators(&mut self, ledger: &Ledger) {
        let systems = ledger.wanted.vocabulary.systems();
        let is_code =
            |name: &str| systems.iter().any(|own| own.is_diagnoses() && own.could_have(name));
        if self.uses.contains(&Use::Indicator) {
            let others = self.uses.iter_mut().zip(&self.names).filter(|own| *own.0 == Use::Other);
            others.filter(|own| is_code(own.1)).for_each(|own| *own.0 = Use::Indicator);
        }
    }

    /// With no header, a table must be no more than a patient, a date and codes.
    fn unnamed(top: &[TopRow], ledger: &Ledger) -> Option<Self> {
        let of_column = |at: usize| {
            let cells = column(top, at);
            let known = cells.iter().filter(|cell| is_code(cell, ledger)).count();
            match confirmed(Use::Other, "", &cells, ledger) {
                Use::Date(_) => Some(Use::Date(0)),
                _ if 2 * known > cells.len() => Some(Use::Codes(None)),
                _ => (at == 0).then_some(Use::Patient(0)),
            }
        };
        let uses: Vec<_> = (0..top.first()?.cells.len()).map(of_column).collect::<Option<_>>()?;
        let header = Self { names: vec![String::new(); uses.len()], uses, first_row: 0 };
        header.has_items().then_some(header)
    }

    pub fn has_items(&self) -> bool {
        let is_item = |own: &Use| matches!(own, Use::Codes(_) | Use::Indicator | Use::Measure(..));
        self.uses.iter().any(is_item)
            || [Use::Test, Use::Value].iter().all(|it| self.uses.contains(it))
    }

    /// How many of its patient, visit, time and codes it shows, and whether it has anything else.
    pub fn score(&self) -> usize {
        let has = |test: fn(&Use) -> bool| usize::from(self.uses.iter().any(test));
        let keys =
            has(|own| matches!(own, Use::Patient(_))) + has(|own| matches!(own, Use::Visit(_)));
        let timed = has(|own| {
            matches!(own, Use::Date(_) | Use::Day | Use::Number | Use::Step | Use::Ended)
        });
        let items = usize::from(self.has_items());
        let is_wide = usize::from(self.uses.len() > 1);
        if items + keys * is_wide == 0 { 0 } else { 2 * (keys + timed + 2 * items) + is_wide }
    }

    pub fn all(&self, test: fn(&Use) -> bool) -> impl Iterator<Item = usize> {
        (0..self.uses.len()).filter(move |&at| test(&self.uses[at]))
    }

    pub fn first(&self, wanted: &Use) -> Option<usize> {
        self.uses.iter().position(|own| own == wanted)
    }

    /// The columns that share the highest rank.
    pub fn foremost(&self, rank: fn(&Use) -> Option<u8>) -> Vec<usize> {
        let highest = self.uses.iter().filter_map(rank).max();
        (0..self.uses.len())
            .filter(|&at| highest.is_some() && rank(&self.uses[at]) == highest)
            .collect()
    }
}

fn column(rows: &[TopRow], at: usize) -> Vec<&str> {
    rows.iter().map(|row| trimmed_cell(&row.cells, at)).collect()
}

fn is_code(cell: &str, ledger: &Ledger) -> bool {
    let is_known = |code: &str| ledger.wanted.vocabulary.find(code).is_some();
    split(cell, &is_known).first().is_some_and(|code| is_known(code))
}
