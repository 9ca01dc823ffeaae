//! A table with one patient a line.

mod binding;
mod familiar;
mod header;
mod levels;
mod repeats;
mod roles;
mod summary;
mod survey;
mod titles;
mod visits;

use std::rc::Rc;

use csv::StringRecord;

use super::qualified::{LeftOut, Qualified, ValueReader};
use super::qualifier::Qualifier;
use super::sheet::{Row, Sheet, cell, is_empty, trimmed_cell};
use super::{Context, no_columns};
use crate::records::builder::Builder;
use crate::records::extra::Extra;
use crate::records::finding::{Cause, RawFinding};
use crate::records::message::ordinal;
use crate::records::read::cells::Cells;
use crate::records::text::is_missing;
use crate::records::timeline::History;
use crate::records::{Question, Records};
use crate::words::say;
use crate::{Error, Result, limits};
use binding::{Binding, Given, ValueColumn};
use familiar::Familiar;
use header::is_values;
pub use header::{Header, Score};
use repeats::Repeats;
use survey::Survey;
pub use visits::{Dated, Visit, Visits};

pub fn read(sheet: &Sheet, header: &Header, context: Context) -> Result<Records> {
    let names_a_feature =
        header.score.features > 0 || header.names.iter().any(|name| context.names.knows(name));
    if context.schema.named && !names_a_feature {
        return Err(no_columns(context.schema));
    }
    let mut binding = Binding::new(header, context)?;
    let levels = levels::find(&Table { sheet, header, binding: &binding, context })?;
    binding.take_levels(levels);
    let table = Table { sheet, header, binding: &binding, context };
    let survey = Survey::of(&table)?;
    let mut repeats = Repeats::find(&table, &survey)?;
    let mut reader = RowReader::new(&table, survey);
    table.each_row(|row| reader.read(row, &mut repeats))?;
    reader.finish()
}

struct Table<'a> {
    sheet: &'a Sheet,
    header: &'a Header,
    binding: &'a Binding,
    context: Context<'a>,
}

impl Table<'_> {
    /// Without blank lines, and without repeats of the header.
    fn each_row(&self, mut visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
        let names = &self.header.names;
        self.sheet.each_row(self.header.first_row, |row| {
            let is_blank_line = row.cells.len() == 1 && names.len() > 1 && is_empty(row.cells);
            let is_header = row.cells.iter().map(str::trim).eq(names);
            if is_blank_line || is_header { Ok(()) } else { visit(row) }
        })
    }

    /// The features that have one column, and those columns.
    fn columns(&self) -> impl Iterator<Item = (usize, usize)> {
        self.binding.given.iter().enumerate().filter_map(|(feature, given)| match given {
            Given::Column(own) => Some((feature, own.column)),
            Given::Absent | Given::OneHot(_) | Given::Level(_) => None,
        })
    }

    fn numeric_columns(&self) -> impl Iterator<Item = usize> {
        let features = &self.context.schema.features;
        self.columns().filter(|&(feature, _)| features[feature].is_numeric()).map(|(_, own)| own)
    }

    fn is_other_header(&self, cells: &Cells) -> bool {
        let named = || cells.iter().filter(|cell| self.context.names.knows(cell)).count();
        !is_values(cells) && 2 * named() > self.columns().count().max(2)
    }
}

/// The second pass over the rows, which makes the records.
struct RowReader<'a> {
    table: &'a Table<'a>,
    survey: Survey,
    values: ValueReader<'a>,
    builder: Builder<'a>,
    familiar: Familiar,
    /// Each feature's column, if nothing else is about it.
    alone: Vec<Option<&'a ValueColumn>>,
    /// One for each of the binding's other columns.
    extras: Vec<Extra>,
    filled_rows: usize,
    skipped_rows: usize,
}

impl<'a> RowReader<'a> {
    fn new(table: &'a Table<'a>, mut survey: Survey) -> Self {
        let notation = survey.notation;
        let extra = |&column: &usize| {
            let name = table.header.names[column].clone();
            Extra { name, cells: StringRecord::new(), notation }
        };
        let builder = table.context.reading().builder(notation, std::mem::take(&mut survey.dashes));
        Self {
            table,
            values: ValueReader::new(table.context),
            builder: builder.expecting(survey.filled_rows),
            familiar: Familiar::new(table.binding.given.len(), survey.filled_rows),
            alone: table.binding.given.iter().map(Given::alone).collect(),
            extras: table.binding.others.iter().map(extra).collect(),
            survey,
            filled_rows: 0,
            skipped_rows: 0,
        }
    }

    fn read(&mut self, row: Row, repeats: &mut Repeats) -> Result<()> {
        if !is_empty(row.cells) {
            self.filled_rows += 1;
        } else if !self.keeps_empty_row() {
            self.skipped_rows += 1;
            return Ok(());
        }
        if self.survey.is_summary(row) {
            return Ok(());
        }
        match repeats.take_merged(row.cells) {
            None => self.add_patient(&[row], repeats.question(self.table, row.cells)),
            Some(merged) if merged.is_empty() => Ok(()),
            Some(merged) => {
                let rows: Vec<_> = merged.iter().map(|held| held.row()).collect();
                self.add_patient(&rows, None)
            }
        }
    }

    /// A row of bare separators is a spreadsheet's empty row, or a patient with nothing recorded.
    /// It is kept wherever skipping such a patient would give the next one the wrong row number.
    fn keeps_empty_row(&self) -> bool {
        let all = self.survey.filled_rows;
        let would_shift = all > 1 && !self.survey.has_identifier && self.filled_rows < all;
        let is_alone = all == 0 && self.builder.rows() == 0;
        self.table.context.options.unchecked || would_shift || is_alone
    }

    /// Of a patient's several rows, the first that has a value gives it.
    fn add_patient(&mut self, rows: &[Row], question: Option<Rc<Question>>) -> Result<()> {
        let Table { binding, header, .. } = *self.table;
        let Row { line, cells } = rows[0];
        self.builder.row(line, binding.id_column.and_then(|column| cells.get(column)))?;
        if let Some(question) = question {
            self.builder.flag(None, Cause::Question(question));
        }
        let ragged = rows.iter().find(|row| !self.fits(row.cells) && !is_empty(row.cells));
        if let Some(row) = ragged {
            let cause = Cause::Ragged { cells: row.cells.len(), header: header.names.len() };
            self.builder.flag(None, cause);
        }
        let is_sound = ragged.is_none() && self.add_values(rows)?;
        if let Some(line) = line.filter(|_| !is_sound && self.table.is_other_header(cells)) {
            return Err(Error::Refused(say!(table_second_header, line = ordinal(line))));
        }
        limits::CELLS.check_product(&[self.builder.rows(), self.extras.len()])?;
        for (extra, &column) in self.extras.iter_mut().zip(&binding.others) {
            let row = first_with(rows, |cells| !is_missing(trimmed_cell(cells, column)));
            extra.cells.push_field(trimmed_cell(row.cells, column));
        }
        Ok(())
    }

    /// Whether they could all be read.
    fn add_values(&mut self, rows: &[Row]) -> Result<bool> {
        let binding = self.table.binding;
        let matters = |column: &&Qualifier| rows.iter().any(|row| column.may_matter(row.cells));
        let loose: Vec<_> = binding.loose.iter().filter(matters).collect();
        let mut is_sound = true;
        // No look bears on delimited text.
        let is_split = loose.is_empty() && matches!(rows, [Row { cells: Cells::Of(..), .. }]);
        let numbers = rows[0].cells.numbers(self.survey.notation);
        for (feature, given) in binding.given.iter().enumerate() {
            if let Some(own) = self.alone[feature].filter(|_| is_split) {
                let number = numbers.get(own.column);
                let Self { familiar, builder, .. } = self;
                if !number.is_some_and(|number| familiar.put_number(builder, feature, number)) {
                    let text = cell(rows[0].cells, own.column);
                    is_sound &= familiar.put_text(builder, feature, [text, &own.unit], number);
                }
                continue;
            }
            let row = first_with(rows, |cells| given.has_value(cells));
            match given {
                Given::Absent => {}
                Given::OneHot(dummies) => {
                    let cells = dummies.iter().map(|one| (one.code, cell(row.cells, one.column)));
                    self.builder.one_hot(feature, cells);
                }
                Given::Level(level) => match level.dummy(trimmed_cell(row.cells, level.column)) {
                    Ok(dummy) => is_sound &= self.builder.cell(feature, dummy, ""),
                    Err(question) => self.builder.flag(Some(feature), Cause::Question(question)),
                },
                Given::Column(own) => {
                    is_sound &= self.add_value(feature, own, row, &loose)?;
                    for echo in &own.echoes {
                        self.builder.echo(feature, echo.code, cell(row.cells, echo.column));
                    }
                }
            }
        }
        Ok(is_sound)
    }

    /// Whether it could be read. `loose` are the row's columns that may bear on any value.
    fn add_value(
        &mut self,
        feature: usize,
        own: &ValueColumn,
        row: Row,
        loose: &[&Qualifier],
    ) -> Result<bool> {
        let text = cell(row.cells, own.column);
        let look = self.table.sheet.look(row.line, own.column);
        let is_plain = look.is_none()
            && own.headings.is_empty()
            && own.companions.is_empty()
            && loose.is_empty();
        if is_plain || self.builder.is_gap(feature, text) {
            return Ok(self.builder.cell(feature, text, &own.unit));
        }
        let qualifiers = own.companions.iter().chain(loose.iter().copied());
        let mut value = self.values.read(feature, text, &own.unit, look, row.cells, qualifiers)?;
        for heading in &own.headings {
            self.values.under(heading, &mut value)?;
        }
        Ok(self.put(value))
    }

    /// Whether it could be read.
    fn put(&mut self, value: Qualified) -> bool {
        let feature = value.feature;
        if let Some(left_out) = value.left_out {
            let cause = match left_out {
                LeftOut::Withdrawn(mark) | LeftOut::Other(mark) => {
                    Cause::LeftOut { mark: mark.into() }
                }
                LeftOut::Struck => Cause::StruckThrough,
            };
            self.builder.flag(Some(feature), cause);
            self.builder.cell(feature, "", "")
        } else if let Some(question) = value.question {
            self.builder.flag(Some(feature), Cause::Question(question));
            true
        } else {
            self.builder.cell(feature, &value.text, &value.unit)
        }
    }

    /// Whether a row's cells stand under the header's names. Empty ones past the last name may vary.
    fn fits(&self, cells: &Cells) -> bool {
        // Only separators can go astray.
        let Some(separator) = self.table.sheet.separator() else { return true };
        let names = &self.table.header.names;
        if cells.len() <= names.len() {
            return names[cells.len()..].iter().all(String::is_empty);
        }
        // In `2,4,7,` a decimal comma may have pushed an empty last value past the end.
        let may_have_split = separator == b',' && !self.survey.is_even && could_join(cells);
        let are_spare = cells.iter().skip(names.len()).all(|cell| cell.trim().is_empty());
        are_spare && !self.survey.has_row_numbers && !may_have_split
    }

    fn finish(self) -> Result<Records> {
        let Table { binding, header, .. } = *self.table;
        let mut of_file = binding.findings.clone();
        if let Some(&line) = self.survey.summaries.iter().min() {
            let count = self.survey.summaries.len();
            of_file.push(RawFinding::of_file(None, Cause::SkippedSummary { line, count }));
        }
        if self.skipped_rows > 0 {
            let count = self.skipped_rows;
            of_file.push(RawFinding::of_file(None, Cause::SkippedEmptyRows { count }));
        }
        let visits = self.survey.ids.has_repeats().then(|| Visits::of(self.table)).flatten();
        Ok(Records {
            history: visits.map(|visits| Rc::new(History::Visits(visits))),
            extras: self.extras.into(),
            spare: binding.spare.iter().map(|&column| header.names[column].clone()).collect(),
            ..self.builder.finish(of_file)?
        })
    }
}

fn first_with<'a>(rows: &[Row<'a>], has_value: impl Fn(&Cells) -> bool) -> Row<'a> {
    match rows {
        [only] => *only,
        _ => *rows.iter().find(|row| has_value(row.cells)).unwrap_or(&rows[0]),
    }
}

/// Whether two neighbouring cells could be the halves of one number.
fn could_join(cells: &Cells) -> bool {
    let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|b| b.is_ascii_digit());
    let mut pairs = cells.iter().zip(cells.iter().skip(1));
    pairs.any(|(whole, part)| is_digits(whole.trim_start_matches('-')) && is_digits(part))
}
