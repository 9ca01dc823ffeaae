//! A table with one patient a line.

use std::collections::HashSet;

use csv::StringRecord;

use super::header::{Binding, Given};
use super::names::{agreed_unit, is_like_a_unit};
use super::sheet::{Sheet, is_empty};
use super::{Context, no_columns};
use crate::records::Records;
use crate::records::builder::Builder;
use crate::records::extra::Extra;
use crate::records::finding::{Flaw, Problem};
use crate::records::notation::{Notation, Reading};
use crate::records::text::{is_missing, split_unit, truth};
use crate::schema::{Kind, unit};
use crate::{Error, Result, limits};

pub struct Header {
    /// How many features it names and, failing any, how much of the model's width it fills.
    pub score: (usize, usize),
    names: Vec<String>,
    /// From a row of units under it.
    units: Vec<String>,
    /// The number of the first row of values, among all rows.
    first_row: usize,
}

/// What a first pass over the rows shows.
struct Survey {
    notation: Notation,
    filled_rows: usize,
    /// Some column that is no feature, such as an identifier, has a value in every row.
    has_identifier: bool,
    /// There are several rows, and all of one width.
    is_even: bool,
    /// R writes row numbers with no name above them, which makes every row longer than the header.
    has_row_numbers: bool,
}

impl Header {
    /// The row that names the most features or, with no names to go by, the first as wide as the model.
    pub fn find(
        top: &[(usize, StringRecord)],
        separator: Option<u8>,
        context: Context,
    ) -> Option<Self> {
        let score = |cells: &StringRecord| {
            let named = cells.iter().filter(|name| context.names.knows(name)).count();
            let has_gaps = cells.iter().skip(1).any(|cell| cell.trim().is_empty());
            let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
            let width = if has_gaps && !is_values(cells) { filled } else { cells.len() };
            (named, if named > 0 { 0 } else { width.min(context.schema.features.len()) })
        };
        let (place, (number, cells)) =
            top.iter().enumerate().rev().max_by_key(|(_, (_, cells))| score(cells))?;
        let mut header = Self {
            score: score(cells),
            names: trimmed(cells),
            units: Vec::new(),
            first_row: number + 1,
        };
        if header.score.0 == 0 && is_values(cells) {
            // A row of values is no header: the columns are named by their places.
            (header.names, header.first_row) =
                ((1..=cells.len()).map(|place| format!("position {place}")).collect(), *number);
            return Some(header);
        }
        if header.score.0 > 0
            && separator.is_some_and(|separator| {
                header.is_short_of_row_numbers(&top[place + 1..], separator)
            })
        {
            header.names.insert(0, String::new());
        }
        let rows = [Some(place + 1), place.checked_sub(1)]
            .into_iter()
            .flatten()
            .filter_map(|place| top.get(place));
        if let Some((number, units)) =
            rows.into_iter().find(|(_, row)| header.has_units_in(row, context))
        {
            let bare = |cell: &str| {
                cell.trim().trim_matches(['(', ')']).trim_matches(['-', '–', '—']).to_owned()
            };
            (header.units, header.first_row) =
                (units.iter().map(bare).collect(), header.first_row.max(number + 1));
        }
        Some(header)
    }

    /// R's `write.table` numbers its rows under no name. A decimal comma would also lengthen them.
    fn is_short_of_row_numbers(&self, rows: &[(usize, StringRecord)], separator: u8) -> bool {
        let is_numbered = |(place, (_, cells)): (usize, &(usize, StringRecord))| {
            cells.len() == self.names.len() + 1 && cells[0].trim().parse() == Ok(place + 1)
        };
        let has_point = |cell: &str| cell.contains('.') && cell.parse::<f64>().is_ok();
        rows.iter().enumerate().all(is_numbered)
            && rows.iter().any(|(_, cells)| !cells[self.names.len()].trim().is_empty())
            && (separator != b',' || rows.iter().any(|(_, cells)| cells.iter().any(has_point)))
    }

    /// Whether a row has units under the numeric features, and no number.
    fn has_units_in(&self, cells: &StringRecord, context: Context) -> bool {
        // With an identifier or a category beside them, dashes are a patient's.
        if cells.as_slice().contains('-')
            && cells.iter().all(|cell| ["", "-"].contains(&cell.trim()))
        {
            return true;
        }
        let numeric = |name: &str| {
            context
                .names
                .feature(name)
                .map(|(f, _)| f)
                .filter(|&f| context.schema.features[f].is_numeric())
        };
        let cells: Vec<_> = self
            .names
            .iter()
            .zip(cells)
            .filter_map(|(name, cell)| Some((numeric(name)?, cell.trim().trim_matches(['(', ')']))))
            .collect();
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

fn trimmed(cells: &StringRecord) -> Vec<String> {
    cells.iter().map(|cell| cell.trim().to_owned()).collect()
}

pub fn read(sheet: &Sheet, header: &Header, context: Context) -> Result<Records> {
    let binding = context.names.bind(&header.names);
    let table = Table { sheet, header, binding: &binding, context };
    if context.schema.named && !header.names.iter().any(|name| context.names.knows(name)) {
        return Err(no_columns(context.schema));
    }
    let survey = table.survey()?;
    // A row of bare separators is a spreadsheet's empty row, or a patient with nothing recorded.
    // It is kept wherever skipping such a patient would give the next one the wrong row number.
    let may_be_patients = survey.filled_rows > 1 && !survey.has_identifier;
    let mut builder = Builder::new(context.schema, survey.notation, context.options.unchecked)
        .asking(&context.options.answers);
    let (mut filled_so_far, mut skipped, mut of_file) = (0, 0, binding.flaws.clone());
    let extra = |&column: &usize| Extra {
        name: header.names[column].clone(),
        cells: StringRecord::new(),
        notation: survey.notation,
    };
    let mut extras: Vec<_> = binding.others.iter().map(extra).collect();
    table.each_row(|line, cells| {
        let is_kept = context.options.unchecked
            || (may_be_patients && filled_so_far < survey.filled_rows)
            || survey.filled_rows + builder.rows() == 0;
        filled_so_far += usize::from(!is_empty(cells));
        if is_empty(cells) && !is_kept {
            skipped += 1;
        } else if let Some(line) = line.filter(|_| table.is_summary(cells)) {
            of_file.push(Flaw::of_file(None, Problem::SkippedSummary { line }));
        } else {
            builder.row(line, binding.id_column.and_then(|column| cells.get(column)))?;
            table.fill(&mut builder, line, cells, &survey)?;
            limits::CELLS.check_product(&[builder.rows(), extras.len()])?;
            extras.iter_mut().zip(&binding.others).for_each(|(extra, &column)| {
                extra.cells.push_field(cells.get(column).unwrap_or_default().trim())
            });
        }
        Ok(())
    })?;
    of_file.extend(
        (skipped > 0).then(|| Flaw::of_file(None, Problem::SkippedEmptyRows { count: skipped })),
    );
    Ok(Records {
        extras: extras.into(),
        spare: binding.spare.iter().map(|&column| header.names[column].clone()).collect(),
        ..builder.finish(of_file)?
    })
}

struct Table<'a> {
    sheet: &'a Sheet<'a>,
    header: &'a Header,
    binding: &'a Binding,
    context: Context<'a>,
}

impl Table<'_> {
    /// Without blank lines, and without repeats of the header.
    fn each_row(
        &self,
        mut visit: impl FnMut(Option<usize>, &StringRecord) -> Result<()>,
    ) -> Result<()> {
        let names = &self.header.names;
        self.sheet.each_row(self.header.first_row, |line, cells| {
            let is_blank_line = cells.len() == 1 && names.len() > 1 && is_empty(cells);
            if is_blank_line || cells.iter().map(str::trim).eq(names) {
                Ok(())
            } else {
                visit(line, cells)
            }
        })
    }

    /// The features that have one column, and those columns.
    fn columns(&self) -> impl Iterator<Item = (usize, usize)> {
        self.binding.given.iter().enumerate().filter_map(|(feature, given)| match given {
            Given::Column { column, .. } => Some((feature, *column)),
            _ => None,
        })
    }

    fn survey(&self) -> Result<Survey> {
        let features = &self.context.schema.features;
        let numeric: Vec<_> = self
            .columns()
            .filter(|&(feature, _)| features[feature].is_numeric())
            .map(|(_, column)| column)
            .collect();
        let mut always_filled: Vec<_> = (0..self.header.names.len())
            .filter(|&c| !self.context.names.knows(&self.header.names[c]))
            .collect();
        let (mut notation, mut filled_rows, mut widths, mut counts_rows) =
            (self.sheet.notation, 0, HashSet::new(), true);
        self.each_row(|_, cells| {
            if !is_empty(cells) {
                filled_rows = limits::ROWS.check(filled_rows + 1)?;
                limits::CELLS.check_product(&[filled_rows, features.len()])?;
                widths.insert(cells.len());
                counts_rows &=
                    cells.get(0).is_some_and(|first| first.trim().parse() == Ok(filled_rows));
                always_filled.retain(|&column| {
                    cells.get(column).is_some_and(|cell| !cell.trim().is_empty())
                });
                for cell in numeric.iter().filter_map(|&column| cells.get(column)).map(str::trim) {
                    notation.observe(if cell.ends_with(|c: char| c.is_ascii_digit()) {
                        cell
                    } else {
                        split_unit(cell).map_or(cell, |(number, _)| number)
                    });
                }
            }
            Ok(())
        })?;
        let has_row_numbers =
            counts_rows && self.binding.id_column != Some(0) && !self.header.names[0].is_empty();
        Ok(Survey {
            notation,
            filled_rows,
            has_identifier: !always_filled.is_empty(),
            is_even: filled_rows > 1 && widths.len() == 1,
            has_row_numbers,
        })
    }

    fn fill(
        &self,
        builder: &mut Builder,
        line: Option<usize>,
        cells: &StringRecord,
        survey: &Survey,
    ) -> Result<()> {
        let mut is_sound = is_empty(cells) || self.fits(cells, survey);
        if !is_sound {
            builder.flag(
                None,
                Problem::Ragged { cells: cells.len(), header: self.header.names.len() },
            );
        }
        let cell = |column: usize| cells.get(column).unwrap_or_default();
        for (feature, given) in
            self.binding.given.iter().enumerate().take(if is_sound { usize::MAX } else { 0 })
        {
            match given {
                Given::Absent => {}
                Given::OneHot(columns) => builder
                    .one_hot(feature, columns.iter().map(|&(code, column)| (code, cell(column)))),
                Given::Column { column, unit, unit_column, next_column, echoes } => {
                    let is_own = |text: &&str| {
                        self.context.names.converts(text, feature)
                            || (text.len() > 2 && is_like_a_unit(text))
                    };
                    let units = [
                        unit_column.map(|column| cell(column).trim()),
                        next_column.map(|column| cell(column).trim()).filter(is_own),
                        self.header.units.get(*column).map(String::as_str),
                        Some(unit),
                    ];
                    let unit = agreed_unit(
                        &self.context.schema.features[feature],
                        units.into_iter().flatten(),
                    );
                    is_sound &= builder.cell(feature, cell(*column), &unit);
                    echoes
                        .iter()
                        .for_each(|&(code, column)| builder.echo(feature, code, cell(column)));
                }
            }
        }
        let names_features = || {
            2 * cells.iter().filter(|cell| self.context.names.knows(cell)).count()
                > self.columns().count().max(2)
        };
        match line {
            Some(line) if !is_sound && !is_values(cells) && names_features() => {
                Err(Error::Records(format!(
                    "Line {line} is a second header, with other columns. Give each table a file of its own."
                )))
            }
            _ => Ok(()),
        }
    }

    /// Whether a row's cells stand under the header's names. Empty ones past the last name may vary.
    fn fits(&self, cells: &StringRecord, survey: &Survey) -> bool {
        // Only separators can go astray.
        let Some(separator) = self.sheet.separator() else { return true };
        let names = &self.header.names;
        let named = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        // In `2,4,7,` a decimal comma may have pushed an empty last value past the end.
        let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|b| b.is_ascii_digit());
        let could_join = |(whole, part): (&str, &str)| {
            is_digits(whole.trim_start_matches('-')) && is_digits(part)
        };
        let may_have_split = || {
            separator == b','
                && !survey.is_even
                && cells.iter().zip(cells.iter().skip(1)).any(could_join)
        };
        let may_be_shifted =
            cells.len() > names.len() && (survey.has_row_numbers || may_have_split());
        cells.len() >= named
            && cells.iter().skip(names.len()).all(|cell| cell.trim().is_empty())
            && !may_be_shifted
    }

    /// A spreadsheet's row of totals.
    fn is_summary(&self, cells: &StringRecord) -> bool {
        let first = cells.iter().position(|cell| !cell.trim().is_empty()).unwrap_or_default();
        let label = cells.get(first).unwrap_or_default().trim().trim_end_matches(':');
        let is_label = |word: &str| word.eq_ignore_ascii_case(label);
        let is_category =
            |(feature, column): (usize, usize)| match &self.context.schema.features[feature].kind {
                Kind::Category { categories } => {
                    column == first && categories.iter().any(|category| is_label(category))
                }
                _ => false,
            };
        ["total", "totals", "grand total", "sum", "mean", "average"].into_iter().any(is_label)
            && !self.columns().any(is_category)
    }
}

/// Whether a row is all numbers, other than the 0, 1, 2 with which pandas heads a bare array.
fn is_values(cells: &StringRecord) -> bool {
    let is_value =
        |cell: &str| is_missing(cell) || Notation::TYPED.read(cell) != Reading::NotANumber;
    let index_column = usize::from(cells.get(0) == Some(""));
    let counts_up =
        cells.iter().skip(index_column).enumerate().all(|(i, cell)| cell == i.to_string());
    !counts_up && cells.iter().map(str::trim).all(is_value)
}
