//! A table's cells with no model in mind, for a signal's samples or a list of recordings.

use super::cells::Cells;
use super::parsed::{Contents, Parsed};
use super::sheet::{Sheet, is_empty};
use crate::format::number;
use crate::records::notation::{Notation, Reading};
use crate::words::say;
use crate::{Error, Result, limits};

/// Enough to tell which separator a text has.
const TOP_ROWS: usize = 100;
/// A table of so few rows has no title.
const FEW_ROWS: usize = 20;

/// Trimmed, without empty rows, and with a point for any decimal comma and no mark for thousands.
pub fn raw_cells(bytes: &[u8]) -> Result<Vec<Vec<String>>> {
    let parsed = Parsed::default();
    let sheet = match parsed.contents(bytes)? {
        Contents::Workbook(sheets) if sheets.len() == 1 => &sheets[0],
        // The comma comes first, and may be a decimal mark.
        Contents::Delimited(sheets) => {
            sheets[1..].iter().find(|own| splits(own)).unwrap_or(&sheets[0])
        }
        _ => return Err(Error::Refused(say!(cases_not_a_table))),
    };
    let mut notation = sheet.notation;
    let mut rows = Vec::new();
    let mut count = 0;
    sheet.each_row(0, |row| {
        if !is_empty(row.cells) {
            let cells =
                split_at_spaces(row.cells.iter().map(|cell| cell.trim().to_owned()).collect());
            count = limits::RAW_CELLS.check(count + cells.len())?;
            cells.iter().for_each(|cell| notation.observe(cell));
            rows.push(cells);
        }
        Ok(())
    })?;
    if sheet.separator() == Some(b',') {
        join_decimals(&mut rows);
    }
    let marks: &[char] = if notation.has_only(b',') { &[',', '.'] } else { &[','] };
    for cell in rows.iter_mut().flatten().filter(|cell| cell.contains(marks)) {
        *cell = match notation.read(cell) {
            Reading::Number(_) if notation.has_only(b',') => {
                cell.replace('.', "").replace(',', ".")
            }
            Reading::Number(value) | Reading::Thousands(value) => number::exact(value),
            _ => continue,
        };
    }
    Ok(rows)
}

/// Trimmed, and otherwise as they are written, since a code is no number. There are none if it is no table.
pub fn written_cells(bytes: &[u8]) -> Result<Vec<Vec<String>>> {
    let parsed = Parsed::default();
    let (Contents::Workbook(sheets) | Contents::Delimited(sheets)) = parsed.contents(bytes)? else {
        return Ok(Vec::new());
    };
    let width = |sheet: &&Sheet| sheet.top(1).ok().and_then(|top| Some(top.first()?.cells.len()));
    let (mut rows, mut count) = (Vec::new(), 0);
    sheets.iter().rev().max_by_key(width).ok_or(Error::Empty)?.each_row(0, |row| {
        count = limits::RAW_CELLS.check(count + row.cells.len())?;
        let cells = || row.cells.iter().map(|cell| cell.trim().to_owned()).collect();
        rows.extend((!is_empty(row.cells)).then(cells));
        Ok(())
    })?;
    Ok(rows)
}

/// How well a row would do as the header, given a table's top rows. The greatest is taken.
type Weigh<'a> = &'a dyn Fn(usize, &[Vec<String>]) -> Option<[bool; 3]>;

/// From the header on, for a table with prose in it, where any separator may be in every row and
/// no number may be rewritten. `None` if no row could be its header.
pub fn headed_cells(bytes: &[u8], weigh: Weigh) -> Result<Option<Vec<Vec<String>>>> {
    let parsed = Parsed::default();
    let sheets = match parsed.contents(bytes)? {
        Contents::Workbook(sheets) | Contents::Delimited(sheets) => sheets,
        _ => return Err(Error::Refused(say!(cases_not_a_table))),
    };
    let trimmed = |cells: &Cells| Vec::from_iter(cells.iter().map(|cell| cell.trim().to_owned()));
    let mut best = None;
    for sheet in sheets {
        let Ok(top) = sheet.top(TOP_ROWS) else { continue };
        let rows: Vec<_> = top.iter().map(|row| trimmed(&row.cells)).collect();
        for (place, row) in top.iter().enumerate().take(FEW_ROWS) {
            let weight = weigh(place, &rows);
            if weight > best.and_then(|(weight, _, _)| weight) {
                best = Some((weight, sheet, row.number));
            }
        }
    }
    let Some((_, sheet, first)) = best else { return Ok(None) };
    let (mut rows, mut count) = (Vec::new(), 0);
    sheet.each_row(first, |row| {
        if !is_empty(row.cells) {
            count = limits::RAW_CELLS.check(count + row.cells.len())?;
            rows.push(trimmed(row.cells));
        }
        Ok(())
    })?;
    Ok(Some(rows))
}

/// The first cell that may be a thousand times what it seems, as 1,200 may where no other cell settles it.
pub fn first_ambiguous(rows: &[Vec<String>]) -> Option<&String> {
    let is_ambiguous = |cell: &str| Notation::default().read(cell) == Reading::Ambiguous;
    rows.iter().flatten().find(|cell| cell.contains(',') && is_ambiguous(cell))
}

/// One column with decimal commas looks like two of whole numbers, but no whole number is 05.
fn join_decimals(rows: &mut [Vec<String>]) {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|own| own.is_ascii_digit());
    let fits = |row: &Vec<String>| {
        row.len() <= 2
            && row.first().is_some_and(|whole| is_digits(whole.trim_start_matches('-')))
            && row[1..].iter().all(|fraction| is_digits(fraction))
    };
    let start = rows.iter().rposition(|row| !fits(row)).map_or(0, |last| last + 1);
    let samples = &mut rows[start..];
    let fractions = || samples.iter().filter_map(|row| row.get(1));
    let is_padded = fractions().any(|own| own.len() > 1 && own.starts_with('0'));
    let is_negative = |row: &Vec<String>| row[0].starts_with('-');
    let is_signed = is_padded && samples.iter().any(is_negative);
    let are_tenths = fractions().all(|own| own.len() == 1) && fractions().any(|own| own == "9");
    let is_long = samples.len() >= TOP_ROWS && start < TOP_ROWS;
    // Under a row of two cells, "0,05" may be a label and a file's name. Only a sign settles that.
    let is_one_column = start == 0 || rows[start - 1].len() == 1;
    if is_long && (is_signed || is_one_column && (is_padded || are_tenths)) {
        rows[start..].iter_mut().for_each(|row| *row = vec![row.join(".")]);
    }
}

fn splits(sheet: &Sheet) -> bool {
    sheet.top(TOP_ROWS).is_ok_and(|top| {
        let titles = if top.len() > FEW_ROWS { top.len() / 2 } else { 0 };
        top[titles..].iter().all(|row| row.cells.len() > 1)
    })
}

/// As `numpy.savetxt` writes a row.
fn split_at_spaces(cells: Vec<String>) -> Vec<String> {
    match &cells[..] {
        [only] if only.split_whitespace().all(|word| word.parse::<f64>().is_ok()) => {
            only.split_whitespace().map(str::to_owned).collect()
        }
        _ => cells,
    }
}
