//! A table's cells with no model in mind, for a signal's samples or a list of recordings.

use super::parsed::{Contents, Parsed};
use super::sheet::{Sheet, is_empty};
use crate::records::notation::Reading;
use crate::words::say;
use crate::{Error, Result, limits};

/// Enough to tell which separator a text has.
const TOP_ROWS: usize = 20;

/// Trimmed, without empty rows, and with a point for any decimal comma.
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
    if notation.has_only(b',') {
        for cell in rows.iter_mut().flatten() {
            if matches!(notation.read(cell), Reading::Number(_)) {
                *cell = cell.replace('.', "").replace(',', ".");
            }
        }
    }
    Ok(rows)
}

fn splits(sheet: &Sheet) -> bool {
    sheet.top(TOP_ROWS).is_ok_and(|top| top.iter().all(|row| row.cells.len() > 1))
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
