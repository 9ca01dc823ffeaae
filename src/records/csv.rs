//! Delimited text, as spreadsheets, R and pandas save it.

use std::collections::HashSet;
use std::rc::Rc;

use csv::StringRecord;
use ndarray::Array2;

use super::cell::{self, CellReader};
use super::finding::{self, Flaw, Problem};
use super::header::Binder;
use super::notation::{Notation, Reading};
use super::{Origin, RecordOptions, Records};
use crate::error::listed;
use crate::schema::{Feature, Kind, Schema};
use crate::{Error, Result, format, limits};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many rows of titles and notes may stand above the header.
const HEADER_SEARCH: usize = 50;

pub fn read(schema: &Rc<Schema>, bytes: &[u8], options: RecordOptions) -> Result<Records> {
    limits::FILE_BYTES.check(bytes.len())?;
    let text = format::text(bytes);
    refuse_other_kinds(&text)?;
    let binder = Binder::new(schema);
    let mut table = Table::find(&text, schema, &binder)?;
    let binding = binder.bind(&table.header);
    let bound =
        || binding.columns.iter().enumerate().filter_map(|(f, column)| Some((f, (*column)?)));

    let (mut notation, mut filled_rows) = (Notation::for_separator(table.separator), 0);
    let mut always_filled = vec![true; table.header.len()];
    bound().for_each(|(_, column)| always_filled[column] = false);
    let (mut widths, mut counts_rows) = (HashSet::new(), true);
    table.each_row(|_, cells| {
        if !is_empty(cells) {
            widths.insert(cells.len());
            counts_rows &=
                cells.get(0).is_some_and(|first| first.trim().parse() == Ok(filled_rows + 1));
            filled_rows = limits::ROWS.check(filled_rows + 1)?;
            limits::CELLS.check_product(&[filled_rows, schema.features.len()])?;
            always_filled
                .iter_mut()
                .zip(cells)
                .for_each(|(all, cell)| *all &= !cell.trim().is_empty());
            let numeric = bound().filter(|&(feature, _)| schema.features[feature].is_numeric());
            numeric
                .filter_map(|(_, column)| cells.get(column))
                .for_each(|c| notation.observe(c.trim()));
        }
        Ok(())
    })?;
    table.all_overhang = filled_rows > 1 && widths.len() == 1;
    // R writes row numbers with no name above them, which also makes every row longer.
    table.has_row_numbers = counts_rows && binding.id_column != Some(0);
    // A row of bare separators is a spreadsheet's empty row, or a patient with nothing recorded.
    // It is kept wherever skipping such a patient would give the next one the wrong row number.
    let may_be_patients = filled_rows > 1 && !always_filled.contains(&true);

    let reader = CellReader::new(schema, notation, options);
    let (mut values, mut origins, mut flaws) = (Vec::new(), Vec::new(), Vec::new());
    let (mut filled_so_far, mut skipped, mut summaries) = (0, 0, Vec::new());
    let first_feature = bound().find(|&(_, column)| column == 0).map(|(f, _)| &schema.features[f]);
    table.each_row(|line, cells| {
        let is_kept = options.unchecked
            || (may_be_patients && filled_so_far < filled_rows)
            || (filled_rows == 0 && origins.is_empty());
        if is_summary(cells, first_feature) {
            filled_so_far += 1;
            summaries.push(Flaw::of_file(None, Problem::SkippedSummary { line }));
            return Ok(());
        } else if !is_empty(cells) {
            filled_so_far += 1;
        } else if !is_kept {
            skipped += 1;
            return Ok(());
        }
        let (row, start, first_flaw) = (origins.len(), values.len(), flaws.len());
        limits::ROWS.check(row + 1)?;
        values.resize(limits::CELLS.check(start + schema.features.len())?, f64::NAN);
        if is_empty(cells) || table.fits(cells) {
            for (feature, column) in bound() {
                values[start + feature] =
                    reader.read(row, feature, cells.get(column).unwrap_or(""), &mut flaws);
            }
        } else {
            flaws.push(Flaw::of_row(
                row,
                Problem::Ragged { cells: cells.len(), header: table.header.len() },
            ));
        }
        let names_features = || 2 * cells.iter().filter(|cell| binder.feature_named(cell).is_some()).count() > bound().count().max(2);
        if flaws.len() > first_flaw && !is_values(cells) && names_features() {
            return Err(Error::Records(format!("Line {line} is a second header, with other columns. Give each table a file of its own.")));
        }
        if !options.unchecked && binding.flaws.is_empty() {
            let gaps = finding::gaps(schema, row, values[start..].into(), &flaws[first_flaw..]);
            flaws.extend(gaps);
        }
        let id = binding.id_column.and_then(|column| cells.get(column)).map(str::trim);
        origins.push(Origin {
            place: Some((row + 1, line)),
            id: id.filter(|id| !id.is_empty()).map(Into::into),
        });
        Ok(())
    })?;
    if origins.is_empty() {
        return Err(Error::Records(
            "The file has a header but no patients. Add a row of values.".to_owned(),
        ));
    }
    let skipped =
        (skipped > 0).then(|| Flaw::of_file(None, Problem::SkippedEmptyRows { count: skipped }));
    flaws.splice(0..0, binding.flaws.into_iter().chain(skipped).chain(summaries));
    let values = Array2::from_shape_vec((origins.len(), schema.features.len()), values);
    let values = values.expect("each row added one value for each feature");
    Ok(Records { schema: Rc::clone(schema), values, origins, flaws })
}

fn refuse_other_kinds(text: &str) -> Result<()> {
    let kind = match text.trim_start() {
        "" => return Err(Error::Empty),
        text if text.starts_with("PK\u{3}\u{4}") => "a workbook or a zip archive",
        text if text.contains('\0') => "not text",
        text if text.starts_with('{') || text.starts_with("[{") => "JSON",
        _ => return Ok(()),
    };
    Err(Error::Records(format!(
        "This file is {kind}. Save the patient's values as CSV, one patient a line."
    )))
}

/// A spreadsheet's row of totals. `first_feature` is the one in the first column, if any.
fn is_summary(cells: &StringRecord, first_feature: Option<&Feature>) -> bool {
    let label = cells.get(0).unwrap_or_default().trim().trim_end_matches(':');
    let is_label = |word: &str| word.eq_ignore_ascii_case(label);
    let is_category = || match first_feature.map(|feature| &feature.kind) {
        Some(Kind::Category { categories, .. }) => categories.iter().any(|c| is_label(c)),
        _ => false,
    };
    ["total", "totals", "grand total", "sum", "mean", "average"].into_iter().any(is_label)
        && !is_category()
}

fn is_empty(cells: &StringRecord) -> bool {
    cells.as_slice().trim().is_empty()
}

struct Table<'a> {
    text: &'a str,
    separator: u8,
    header: Vec<String>,
    /// The number of the first row of values, among all rows.
    first_row: usize,
    /// Several rows, and all of them, are as much longer than the header.
    all_overhang: bool,
    has_row_numbers: bool,
}

impl<'a> Table<'a> {
    /// The header is the row, under any separator, that names the most features.
    fn find(text: &'a str, schema: &Schema, binder: &Binder) -> Result<Self> {
        let mut best: Option<((usize, usize), Self)> = None;
        for separator in SEPARATORS {
            let mut reader = reader(text, separator);
            let rows = reader
                .records()
                .map_while(|row| row.ok())
                .map(without_padded_quotes)
                .enumerate()
                .take(1000);
            for (number, cells) in rows.filter(|(_, cells)| !is_empty(cells)).take(HEADER_SEARCH) {
                limits::COLUMNS.check(cells.len())?;
                let named =
                    cells.iter().filter(|name| binder.feature_named(name).is_some()).count();
                let has_gaps = cells.iter().skip(1).any(|cell| cell.trim().is_empty());
                // With no names to go by, it is the first row that is as wide as the model.
                let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
                let width = if has_gaps && !is_values(&cells) { filled } else { cells.len() };
                let score = (named, if named > 0 { 0 } else { width.min(schema.features.len()) });
                if best.as_ref().is_none_or(|(best, _)| score > *best) {
                    best = Some((score, Self::under(text, separator, number, &cells, named > 0)));
                }
            }
        }
        let (_, table) = best.ok_or(Error::Empty)?;
        if schema.named && table.header.iter().all(|name| binder.feature_named(name).is_none()) {
            return Err(Error::Records(format!(
                "The model's columns are all absent from this file. Its header row must name {}.",
                listed(schema.features.iter().map(|feature| &feature.name))
            )));
        }
        Ok(table)
    }

    /// A row of values is no header: its table's columns are named by their places.
    fn under(
        text: &'a str,
        separator: u8,
        number: usize,
        cells: &StringRecord,
        has_names: bool,
    ) -> Self {
        if !has_names && is_values(cells) {
            let header = (1..=cells.len()).map(|place| format!("position {place}")).collect();
            return Self {
                text,
                separator,
                header,
                first_row: number,
                all_overhang: false,
                has_row_numbers: false,
            };
        }
        let header = cells.iter().map(|name| name.trim().to_owned()).collect();
        Self {
            text,
            separator,
            header,
            first_row: number + 1,
            all_overhang: false,
            has_row_numbers: false,
        }
    }

    /// Whether a row's cells stand under the header's names. Empty ones past the last name may vary.
    fn fits(&self, cells: &StringRecord) -> bool {
        let named =
            self.header.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let is_blank = |cell: &str| cell.trim().is_empty();
        // In `2,4,7,` a decimal comma may have pushed an empty last value past the end.
        let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|b| b.is_ascii_digit());
        let could_join = |(whole, part): (&str, &str)| {
            is_digits(whole.trim_start_matches('-')) && is_digits(part)
        };
        let may_be_shifted = || {
            let may_have_split = self.separator == b','
                && !self.all_overhang
                && cells.iter().zip(cells.iter().skip(1)).any(could_join);
            cells.len() > self.header.len()
                && (may_have_split || (self.has_row_numbers && !self.header[0].is_empty()))
        };
        cells.len() >= named
            && cells.iter().skip(self.header.len()).all(is_blank)
            && !may_be_shifted()
    }

    /// Visits each row of values with its line number.
    fn each_row(&self, mut visit: impl FnMut(usize, &StringRecord) -> Result<()>) -> Result<()> {
        let (mut reader, mut cells) = (reader(self.text, self.separator), StringRecord::new());
        let (mut number, mut line, mut counted) = (0, 1, 0);
        let bytes = self.text.as_bytes();
        while reader.read_record(&mut cells).map_err(|error| Error::Records(error.to_string()))? {
            number += 1;
            // A row's position is where the last one stopped, which may be before blank lines.
            let start = cells.position().map_or(0, |position| position.byte() as usize);
            let start = start + bytes[start..].iter().take_while(|b| b"\r\n".contains(b)).count();
            let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
            let ends =
                memchr::memchr2_iter(b'\r', b'\n', &bytes[counted..start]).map(|at| at + counted);
            (line, counted) = (line + ends.filter(ends_line).count(), start);

            let raw = &bytes[start..reader.position().byte() as usize];
            // A cell may span lines only inside a proper pair of quotes.
            let is_stray = |cell: &str| {
                cell.contains(['\n', '\r'])
                    && memchr::memmem::find(
                        raw,
                        format!("\"{}\"", cell.replace('"', "\"\"")).as_bytes(),
                    )
                    .is_none()
            };
            if raw.contains(&b'"') && cells.iter().any(is_stray) {
                return Err(Error::Records(format!(
                    "Line {line} opens a quotation mark that is never closed, which hides the rows \
                     after it. Close or remove it."
                )));
            }
            cells = without_padded_quotes(cells);
            let repeats_header = cells.iter().map(str::trim).eq(&self.header);
            let is_blank_line = cells.len() == 1 && self.header.len() > 1 && is_empty(&cells);
            if number > self.first_row && !repeats_header && !is_blank_line {
                visit(line, &cells)?;
            }
        }
        Ok(())
    }
}

/// A hand-typed `a, "b"` leaves its quotes in the cell, since they do not follow the separator.
fn without_padded_quotes(cells: StringRecord) -> StringRecord {
    if !cells.as_slice().contains('"') {
        return cells;
    }
    let inside = |cell| str::strip_prefix(cell, ' ')?.trim().strip_prefix('"')?.strip_suffix('"');
    cells.iter().map(|cell| inside(cell).unwrap_or(cell)).collect()
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// Whether a row is all numbers, other than the 0, 1, 2 with which pandas heads a bare array.
fn is_values(cells: &StringRecord) -> bool {
    let is_value =
        |cell: &str| cell::is_missing(cell) || Notation::TYPED.read(cell) != Reading::NotANumber;
    let index_column = usize::from(cells.get(0) == Some(""));
    let counts_up =
        cells.iter().skip(index_column).enumerate().all(|(i, cell)| cell == i.to_string());
    !counts_up && cells.iter().map(str::trim).all(is_value)
}
