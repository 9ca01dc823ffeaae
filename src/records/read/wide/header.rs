//! Finding a table's header, and its row of units.

use std::collections::HashSet;

use crate::records::notation::{Notation, Reading};
use crate::records::read::Context;
use crate::records::read::cells::Cells;
use crate::records::read::sheet::TopRow;
use crate::records::text::{is_dash, is_missing, truth};
use crate::schema::unit;

/// How well a row would serve as the header.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    /// How many it names.
    pub features: usize,
    /// If it names none, how much of the model's width it fills.
    pub width: usize,
}

impl Score {
    fn of(cells: &Cells, context: Context) -> Self {
        let named = |name| match context.names.dummy(name) {
            Some((feature, code)) => Some((feature, Some(code))),
            None => Some((context.names.possible_feature(name)?, None)),
        };
        // A line of a table of measures may name its one feature twice, by code and in words.
        let features = cells.iter().filter_map(named).collect::<HashSet<_>>().len();
        if features > 0 {
            return Self { features, width: 0 };
        }
        let has_gaps = cells.iter().skip(1).any(|cell| cell.trim().is_empty());
        let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        let width = if has_gaps && !is_values(cells) { filled } else { cells.len() };
        Self { features, width: width.min(context.schema.features.len()) }
    }
}

pub struct Header {
    pub score: Score,
    pub names: Vec<String>,
    /// From a row of units under it.
    pub units: Vec<String>,
    /// The number of the first row of values, among all rows.
    pub first_row: usize,
    /// The rows above it.
    pub titles: Vec<Cells>,
    /// The first few rows of values.
    pub sample: Vec<Cells>,
}

const SAMPLE_ROWS: usize = 20;

impl Header {
    /// The row that names the most features or, with no names to go by, the first as wide as the model.
    pub fn find(top: &[TopRow], separator: Option<u8>, context: Context) -> Option<Self> {
        let scores = top.iter().map(|row| Score::of(&row.cells, context)).enumerate();
        let (place, score) = scores.rev().max_by_key(|&(_, score)| score)?;
        let TopRow { number, cells } = &top[place];
        let above = &top[..place];
        let below = &top[place + 1..];
        let mut header = Self {
            score,
            names: cells.iter().map(|name| name.trim().to_owned()).collect(),
            units: Vec::new(),
            first_row: number + 1,
            titles: above.iter().map(|row| row.cells.clone()).collect(),
            sample: below.iter().take(SAMPLE_ROWS).map(|row| row.cells.clone()).collect(),
        };
        if score.features == 0 && is_values(cells) {
            // A row of values is no header. Programs match its columns by these names.
            header.names = (1..=cells.len()).map(|place| format!("position {place}")).collect();
            header.first_row = *number;
            return Some(header);
        }
        let is_short = |separator| header.is_short_of_row_numbers(below, separator);
        if score.features > 0 && separator.is_some_and(is_short) {
            header.names.insert(0, String::new());
        }
        let mut neighbours = below.first().into_iter().chain(above.last());
        if let Some(row) = neighbours.find(|row| header.has_units_in(&row.cells, context)) {
            let bare = |cell| str::to_owned(unbracketed(cell).trim_matches(['-', '–', '—', ':']));
            header.units = row.cells.iter().map(bare).collect();
            header.first_row = header.first_row.max(row.number + 1);
        }
        Some(header)
    }

    /// Whether a column's first cells say something, and all pass a test.
    pub fn holds_only(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let cells = self.sample.iter().filter_map(|cells| cells.get(column)).map(str::trim);
        let mut filled = cells.filter(|cell| !is_missing(cell)).peekable();
        filled.peek().is_some() && filled.all(test)
    }

    /// R's `write.table` numbers its rows under no name. A decimal comma would also lengthen them.
    fn is_short_of_row_numbers(&self, rows: &[TopRow], separator: u8) -> bool {
        let width = self.names.len();
        let is_numbered = |(place, row): (usize, &TopRow)| {
            row.cells.len() == width + 1 && row.cells[0].trim().parse() == Ok(place + 1)
        };
        let has_point = |cell: &str| cell.contains('.') && cell.parse::<f64>().is_ok();
        rows.iter().enumerate().all(is_numbered)
            && rows.iter().any(|row| !row.cells[width].trim().is_empty())
            && (separator != b',' || rows.iter().any(|row| row.cells.iter().any(has_point)))
    }

    /// Whether a row has units under the numeric features, and no number.
    fn has_units_in(&self, cells: &Cells, context: Context) -> bool {
        // With an identifier or a category beside them, dashes are a patient's.
        let is_rule = |cell: &str| cell.is_empty() || is_dash(cell.trim_matches(':'));
        if cells.iter().any(|cell| cell.contains('-')) && cells.iter().map(str::trim).all(is_rule) {
            return true;
        }
        // `Weight:, lb` is a title.
        let is_key =
            |cell: &str| cell.strip_suffix(':').is_some_and(|key| context.names.knows(key));
        if cells.iter().map(str::trim).any(is_key) {
            return false;
        }
        let under_number = |(name, cell): (&String, _)| {
            let feature = context.names.feature(name)?.feature;
            context.schema.features[feature].is_numeric().then_some((feature, unbracketed(cell)))
        };
        let cells: Vec<_> = self.names.iter().zip(cells.iter()).filter_map(under_number).collect();
        let is_value = |&(_, cell): &(usize, &str)| {
            !unit::is_unit(cell)
                && cell.starts_with(|c: char| c.is_ascii_digit() || c == '<')
                && cell != "1"
        };
        // Y is also short for years.
        let is_unit = |&(feature, cell): &(usize, &str)| {
            context.names.converts(cell, feature) || (unit::is_unit(cell) && truth(cell).is_none())
        };
        !cells.iter().any(is_value) && cells.iter().any(is_unit)
    }
}

fn unbracketed(cell: &str) -> &str {
    cell.trim().trim_matches(['(', ')'])
}

/// Whether a row is all numbers, other than the 0, 1, 2 with which pandas heads a bare array.
pub fn is_values(cells: &Cells) -> bool {
    let is_value =
        |cell: &str| is_missing(cell) || Notation::TYPED.read(cell) != Reading::NotANumber;
    let index_column = usize::from(cells.get(0) == Some(""));
    let counts_up =
        cells.iter().skip(index_column).enumerate().all(|(i, cell)| cell == i.to_string());
    !counts_up && cells.iter().map(str::trim).all(is_value)
}
