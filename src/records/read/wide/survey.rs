//! The first pass over a table's rows, which shows how to read them.

use std::collections::HashSet;

use super::Table;
use super::repeats::Ids;
use super::summary::Labelled;
use crate::records::dash::Dashes;
use crate::records::notation::Notation;
use crate::records::read::cells::Cells;
use crate::records::read::sheet::{Row, cell, is_empty, trimmed_cell};
use crate::records::text::split_unit;
use crate::{Result, limits};

pub struct Survey {
    pub notation: Notation,
    pub filled_rows: usize,
    /// Some column that is no feature, such as an identifier, has a value in every row.
    pub has_identifier: bool,
    /// There are several rows, and all of one width.
    pub is_even: bool,
    /// R writes row numbers with no name above them, which makes every row longer than the header.
    pub has_row_numbers: bool,
    pub dashes: Dashes,
    /// The lines that are no patient's.
    pub summaries: HashSet<usize>,
    pub ids: Ids,
}

/// A feature's column.
struct Watched {
    feature: usize,
    column: usize,
    is_numeric: bool,
    /// Its plain numbers can show nothing more.
    is_settled: bool,
}

impl Watched {
    /// `number` is the cell's, if that is known.
    #[inline(never)]
    fn observe(
        &mut self,
        cells: &Cells,
        number: Option<f64>,
        dashes: &mut Dashes,
        notation: &mut Notation,
    ) {
        if number.is_some_and(|number| !dashes.may_learn_from(self.feature, number)) {
            self.is_settled = dashes.is_settled(self.feature);
            return;
        }
        let text = cell(cells, self.column);
        if text.is_empty() {
            return;
        }
        dashes.observe(self.feature, text);
        if self.is_numeric && number.is_none() && notation.may_learn_from(text) {
            notation.observe(without_unit(text.trim()));
        }
    }
}

impl Survey {
    pub fn of(table: &Table) -> Result<Self> {
        let Table { binding, header, context, .. } = *table;
        let features = context.schema.features.len();
        let described = |(feature, column): (usize, usize)| {
            let is_numeric = context.schema.features[feature].is_numeric();
            Watched { feature, column, is_numeric, is_settled: false }
        };
        let mut columns: Vec<_> = table.columns().map(described).collect();
        let mut always_filled: Vec<_> = (0..header.names.len()).collect();
        always_filled.retain(|&column| !context.names.knows(&header.names[column]));

        let mut notation = table.sheet.notation;
        let mut dashes = Dashes::new(context.schema);
        let mut labelled = Labelled::default();
        let mut ids = Ids::default();
        let mut filled_rows = 0;
        let mut first_width = None;
        let mut is_even = true;
        let mut counts_rows = true;
        table.each_row(|row| {
            let cells = row.cells;
            if is_empty(cells) {
                return Ok(());
            }
            filled_rows = limits::ROWS.check(filled_rows + 1)?;
            limits::CELLS.check_product(&[filled_rows, features])?;
            is_even &= *first_width.get_or_insert(cells.len()) == cells.len();
            counts_rows = counts_rows && trimmed_cell(cells, 0).parse() == Ok(filled_rows);
            always_filled.retain(|&column| !trimmed_cell(cells, column).is_empty());
            let numbers = cells.numbers(notation);
            labelled.observe(row, numbers, binding.id_column);
            if let Some(column) = binding.patient_column {
                ids.observe(cell(cells, column));
            }
            for own in &mut columns {
                let number = numbers.get(own.column);
                if !own.is_settled || number.is_none() {
                    own.observe(cells, number, &mut dashes, &mut notation);
                }
            }
            Ok(())
        })?;
        let first_is_free = binding.id_column != Some(0) && !header.names[0].is_empty();
        Ok(Self {
            notation,
            filled_rows,
            has_identifier: !always_filled.is_empty(),
            is_even: filled_rows > 1 && is_even,
            has_row_numbers: counts_rows && first_is_free,
            dashes,
            summaries: labelled.summaries(table, notation)?,
            ids,
        })
    }

    pub fn is_summary(&self, row: Row) -> bool {
        row.line.is_some_and(|line| self.summaries.contains(&line))
    }
}

fn without_unit(cell: &str) -> &str {
    if cell.ends_with(|c: char| c.is_ascii_digit()) {
        return cell;
    }
    split_unit(cell).map_or(cell, |(number, _)| number)
}
