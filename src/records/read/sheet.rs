//! Rows of cells as text, from delimited text or from memory.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use csv::StringRecord;

use super::cells::Cells;
use super::grid::Grid;
use crate::format::number;
use crate::records::message::ordinal;
use crate::records::notation::Notation;
use crate::words::say;
use crate::{Error, Result, limits};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The top of a sheet has no more cells than this, once it has a few rows.
const TOP_CELLS: usize = 1_000_000;
const FEW_ROWS: usize = 50;
/// The search for the top gives up among empty rows.
const MOST_ROWS_PER_FILLED: usize = 20;

/// What a workbook's cell shows by its format.
#[derive(Default)]
pub struct Look {
    pub unit: String,
    pub is_struck: bool,
}

pub struct Sheet {
    pub name: String,
    /// Before any cell has been seen.
    pub notation: Notation,
    /// By line and column.
    pub looks: HashMap<(usize, usize), Rc<Look>>,
    rows: Rows,
}

enum Rows {
    /// It is split when its rows are first visited, if it can be.
    Delimited {
        text: Rc<String>,
        separator: u8,
        grid: OnceCell<Option<Rc<Grid>>>,
    },
    Held(Vec<HeldRow>),
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Where that means anything.
    pub line: Option<usize>,
    pub cells: &'a Cells,
}

pub struct HeldRow {
    pub line: Option<usize>,
    pub cells: Cells,
}

impl HeldRow {
    pub fn row(&self) -> Row<'_> {
        Row { line: self.line, cells: &self.cells }
    }
}

/// One of the first rows that are not empty.
pub struct TopRow {
    /// Among all rows.
    pub number: usize,
    pub cells: Cells,
}

#[inline]
pub fn cell(cells: &Cells, column: usize) -> &str {
    cells.get(column).unwrap_or_default()
}

pub fn trimmed_cell(cells: &Cells, column: usize) -> &str {
    cell(cells, column).trim()
}

pub fn is_empty(cells: &Cells) -> bool {
    cells.iter().all(|cell| cell.trim().is_empty())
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

impl Sheet {
    pub fn under_each_separator(text: &str) -> Vec<Self> {
        let text = Rc::new(text.to_owned());
        SEPARATORS
            .map(|separator| Self {
                name: String::new(),
                notation: Notation::for_separator(separator),
                looks: HashMap::new(),
                rows: Rows::Delimited { text: Rc::clone(&text), separator, grid: OnceCell::new() },
            })
            .into()
    }

    pub fn held(name: String, notation: Notation, rows: Vec<HeldRow>) -> Self {
        Self { name, notation, looks: HashMap::new(), rows: Rows::Held(rows) }
    }

    pub fn look(&self, line: Option<usize>, column: usize) -> Option<&Look> {
        self.looks.get(&(line?, column)).map(Rc::as_ref)
    }

    pub fn separator(&self) -> Option<u8> {
        if let Rows::Delimited { separator, .. } = self.rows { Some(separator) } else { None }
    }

    pub fn top(&self, count: usize) -> Result<Vec<TopRow>> {
        let rows: Box<dyn Iterator<Item = Cells>> = match &self.rows {
            Rows::Delimited { text, separator, .. } => {
                let rows = reader(text, *separator).into_records().map_while(|row| row.ok());
                Box::new(rows.map(without_padded_quotes).map(Cells::Own))
            }
            Rows::Held(rows) => Box::new(rows.iter().map(|row| row.cells.clone())),
        };
        let mut top = Vec::new();
        let mut size = 0;
        for (number, cells) in rows.enumerate().take(MOST_ROWS_PER_FILLED * count) {
            if is_empty(&cells) {
                continue;
            }
            size += limits::COLUMNS.check(cells.len())?;
            top.push(TopRow { number, cells });
            if top.len() == count || (top.len() >= FEW_ROWS && size > TOP_CELLS) {
                break;
            }
        }
        Ok(top)
    }

    /// Visits each row from number `first` on.
    pub fn each_row(&self, first: usize, mut visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
        match &self.rows {
            Rows::Held(rows) => rows.iter().skip(first).map(HeldRow::row).try_for_each(visit),
            Rows::Delimited { text, separator, grid } => {
                match grid.get_or_init(|| Grid::split(text, *separator).map(Rc::new)) {
                    Some(grid) => each_of_grid(grid, first, &mut visit),
                    None => each_delimited(text, *separator, first, &mut visit),
                }
            }
        }
    }

    #[cfg(test)]
    pub fn without_grid(mut self) -> Self {
        if let Rows::Delimited { grid, .. } = &mut self.rows {
            *grid = OnceCell::from(None);
        }
        self
    }
}

fn each_of_grid(
    grid: &Rc<Grid>,
    first: usize,
    visit: &mut dyn FnMut(Row) -> Result<()>,
) -> Result<()> {
    for (line, places) in grid.rows().skip(first) {
        visit(Row { line: Some(line), cells: &Cells::Of(Rc::clone(grid), places) })?;
    }
    Ok(())
}

/// For any text, however it is quoted.
fn each_delimited(
    text: &str,
    separator: u8,
    first: usize,
    visit: &mut dyn FnMut(Row) -> Result<()>,
) -> Result<()> {
    let unreadable = |error: csv::Error| {
        Error::Refused(say!(
            table_unreadable_text,
            cause = crate::words::Text::english(error.to_string())
        ))
    };
    let bytes = text.as_bytes();
    let has_quotes = memchr::memchr(b'"', bytes).is_some();
    let mut reader = reader(text, separator);
    let mut lines = LineCounter { bytes, start: 0, line: 1 };
    let mut cells = StringRecord::new();
    let mut number = 0;
    while reader.read_record(&mut cells).map_err(unreadable)? {
        lines.go_to_row(cells.position().map_or(0, |position| position.byte() as usize));
        if has_quotes {
            let raw = &bytes[lines.start..reader.position().byte() as usize];
            if has_open_quote(raw, &cells) {
                return Err(Error::Refused(say!(table_open_quote, line = ordinal(lines.line))));
            }
            cells = without_padded_quotes(cells);
        }
        if number >= first {
            visit(Row { line: Some(lines.line), cells: &Cells::Own(cells.clone()) })?;
        }
        number += 1;
    }
    Ok(())
}

/// Where the current row starts. The `csv` crate counts no line that ends in a bare CR.
struct LineCounter<'a> {
    bytes: &'a [u8],
    start: usize,
    line: usize,
}

impl LineCounter<'_> {
    /// A row's `position` is where the last one stopped, which may be before blank lines.
    fn go_to_row(&mut self, position: usize) {
        let bytes = self.bytes;
        let blank = bytes[position..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
        let start = position + blank.count();
        let ends_line = |at: usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
        let breaks = memchr::memchr2_iter(b'\r', b'\n', &bytes[self.start..start]);
        self.line += breaks.filter(|at| ends_line(self.start + at)).count();
        self.start = start;
    }
}

/// A cell may span lines only inside a proper pair of quotes. `raw` is the row as it is written.
fn has_open_quote(raw: &[u8], cells: &StringRecord) -> bool {
    let is_quoted = |cell: &str| {
        let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
        memchr::memmem::find(raw, quoted.as_bytes()).is_some()
    };
    let spans_lines = |text: &str| memchr::memchr2(b'\r', b'\n', text.as_bytes()).is_some();
    spans_lines(cells.as_slice())
        && raw.contains(&b'"')
        && cells.iter().any(|cell| spans_lines(cell) && !is_quoted(cell))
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
