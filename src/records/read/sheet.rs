//! Rows of cells as text, from delimited text or from memory.

use std::collections::HashMap;
use std::rc::Rc;

use csv::StringRecord;

use crate::format::number;
use crate::records::notation::Notation;
use crate::{Error, Result, limits};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The top of a sheet has no more cells than this, once it has a few rows.
const TOP_CELLS: usize = 1_000_000;
const FEW_ROWS: usize = 50;

/// What a workbook's cell shows by its format.
#[derive(Default)]
pub struct Look {
    pub unit: String,
    pub is_struck: bool,
}

pub struct Sheet<'a> {
    pub name: String,
    /// Before any cell has been seen.
    pub notation: Notation,
    /// By line and column.
    pub looks: HashMap<(usize, usize), Rc<Look>>,
    rows: Rows<'a>,
}

enum Rows<'a> {
    Delimited {
        text: &'a str,
        separator: u8,
    },
    /// Each with its line, where that means anything.
    Held(Vec<(Option<usize>, StringRecord)>),
}

pub fn is_empty(cells: &StringRecord) -> bool {
    cells.as_slice().trim().is_empty()
}

/// A number that its file held as a number, in a spelling that cannot be taken for thousands.
pub fn number_cell(value: f64) -> String {
    let text = number::exact(value);
    if text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) {
        text + "0"
    } else {
        text
    }
}

impl<'a> Sheet<'a> {
    pub fn under_each_separator(text: &'a str) -> Vec<Self> {
        SEPARATORS
            .map(|separator| Self {
                name: String::new(),
                notation: Notation::for_separator(separator),
                looks: HashMap::new(),
                rows: Rows::Delimited { text, separator },
            })
            .into()
    }

    pub fn held(
        name: String,
        notation: Notation,
        rows: Vec<(Option<usize>, StringRecord)>,
    ) -> Self {
        Self { name, notation, looks: HashMap::new(), rows: Rows::Held(rows) }
    }

    pub fn look(&self, line: Option<usize>, column: usize) -> Option<&Look> {
        self.looks.get(&(line?, column)).map(Rc::as_ref)
    }

    pub fn separator(&self) -> Option<u8> {
        if let Rows::Delimited { separator, .. } = self.rows { Some(separator) } else { None }
    }

    /// The first rows that are not empty, each with its number among all rows.
    pub fn top(&self, count: usize) -> Result<Vec<(usize, StringRecord)>> {
        let rows: Box<dyn Iterator<Item = StringRecord>> = match &self.rows {
            Rows::Delimited { text, separator } => Box::new(
                reader(text, *separator)
                    .into_records()
                    .map_while(|row| row.ok())
                    .map(without_padded_quotes),
            ),
            Rows::Held(rows) => Box::new(rows.iter().map(|(_, cells)| cells.clone())),
        };
        let mut top = Vec::new();
        let mut size = 0;
        for (number, cells) in
            rows.enumerate().take(20 * count).filter(|(_, cells)| !is_empty(cells))
        {
            size += limits::COLUMNS.check(cells.len())?;
            top.push((number, cells));
            if top.len() == count || (top.len() >= FEW_ROWS && size > TOP_CELLS) {
                break;
            }
        }
        Ok(top)
    }

    /// Visits each row from number `first` on, with its line.
    pub fn each_row(
        &self,
        first: usize,
        mut visit: impl FnMut(Option<usize>, &StringRecord) -> Result<()>,
    ) -> Result<()> {
        let (text, separator) = match &self.rows {
            Rows::Held(rows) => {
                return rows.iter().skip(first).try_for_each(|(line, cells)| visit(*line, cells));
            }
            Rows::Delimited { text, separator } => (text, *separator),
        };
        let (mut reader, mut cells, bytes) =
            (reader(text, separator), StringRecord::new(), text.as_bytes());
        let (mut number, mut line, mut counted) = (0, 1, 0);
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
            let is_quoted = |cell: &str| {
                memchr::memmem::find(raw, format!("\"{}\"", cell.replace('"', "\"\"")).as_bytes())
                    .is_some()
            };
            if raw.contains(&b'"')
                && cells.iter().any(|cell| cell.contains(['\n', '\r']) && !is_quoted(cell))
            {
                return Err(Error::Records(format!(
                    "Line {line} opens a quotation mark that is never closed, which hides the rows after it. \
                     Close or remove it."
                )));
            }
            cells = without_padded_quotes(cells);
            if number > first {
                visit(Some(line), &cells)?;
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
