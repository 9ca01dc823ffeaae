//! A dictionary's file as lines of cells, and the role of each column.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::role::Role;
use super::wording::{is_blank, plain};
use super::{bounds, list};
use crate::format::{self, archive, json};
use crate::records::notation::Notation;
use crate::records::read::cells::Cells;
use crate::records::read::sheet::{HeldRow, Sheet};
use crate::records::read::{workbook, wrapping};
use crate::records::text::is_dash;
use crate::words::say;
use crate::{Error, Result, limits};

/// How many rows are looked at for the header and the separator.
const FIRST_ROWS: usize = 30;

pub struct Line {
    pub number: usize,
    /// Without markup, or empty cells at the end.
    pub cells: Vec<String>,
}

pub struct Table {
    /// Those above the header.
    pub titles: Vec<Line>,
    /// Empty if there is no header.
    pub headings: Vec<String>,
    /// Exactly one is `Name`.
    pub roles: Vec<Role>,
    pub lines: Vec<Line>,
    pub notation: Notation,
    pub separator: Option<u8>,
}

pub struct Tables {
    pub tables: Vec<Table>,
    pub other_sheets: Vec<OtherSheet>,
}

/// A sheet of a workbook that is no part of the dictionary.
pub struct OtherSheet {
    pub name: String,
    pub has_values: bool,
}

impl Tables {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        if archive::is_zip(bytes) {
            return Self::of_workbook(&workbook::sheets(bytes)?);
        }
        let text = format::text(bytes);
        let unfenced = wrapping::Unfenced::of(&text);
        let inside = unfenced.inside.trim_start();
        let table = match wrapping::Unread::of(bytes, inside) {
            Some(_) => return Err(Error::Refused(say!(dictionary_unread_kind))),
            None if inside.starts_with(['[', '{']) && inside.trim_end().ends_with([']', '}']) => {
                let sheet = json_sheet(inside).unwrap_or_else(|| sheet_of(Vec::new()));
                Header::find(&top(&sheet)?).map(|own| Table::headed(&sheet, &own)).transpose()?
            }
            None => Table::of_text(unfenced.to_end)?,
        };
        Ok(Self { tables: table.into_iter().collect(), other_sheets: Vec::new() })
    }

    /// Every sheet that has a header, as when codes have one of their own. Failing that, the first that will do.
    fn of_workbook(sheets: &[Sheet]) -> Result<Self> {
        let tops = sheets.iter().map(top).collect::<Result<Vec<_>>>()?;
        let is_any_headed = tops.iter().any(|top| Header::find(top).is_some());
        let mut read = Self { tables: Vec::new(), other_sheets: Vec::new() };
        for (sheet, top) in sheets.iter().zip(&tops).filter(|(_, top)| !top.is_empty()) {
            match Header::find(top) {
                Some(header) => read.tables.push(Table::headed(sheet, &header)?),
                None if !is_any_headed && read.tables.is_empty() && entries(top) > 0 => {
                    read.tables.push(Table::bare(lines(sheet)?, sheet));
                }
                None => read.other_sheets.push(OtherSheet {
                    name: sheet.name.clone(),
                    has_values: (0..width(top)).any(|column| holds_values(top, column)),
                }),
            }
        }
        Ok(read)
    }
}

/// REDCap's API gives a list of objects.
fn json_sheet(text: &str) -> Option<Sheet> {
    let objects: Vec<Map<String, Value>> = json::read(text).ok()?;
    let keys: Vec<_> = objects.first()?.keys().take(100).collect();
    let cell = |value: Option<&Value>| match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(other) => other.to_string().replace('"', ""),
    };
    let row = |own: &Map<_, _>| keys.iter().map(|&key| cell(own.get(key))).collect();
    let header: Cells = keys.iter().collect();
    let rows = objects.iter().take(limits::DICTIONARY_LINES.most + 1).map(row);
    Some(sheet_of([header].into_iter().chain(rows).collect()))
}

/// Its rows are numbered from the first under the header.
fn sheet_of(rows: Vec<Cells>) -> Sheet {
    let rows = rows.into_iter().enumerate().map(|(at, cells)| HeldRow { line: Some(at), cells });
    Sheet::held(String::new(), Notation::TYPED, rows.collect())
}

/// `None` for an empty row, or the rule under a Markdown table's header.
fn line(number: usize, row: &Cells, separator: Option<u8>) -> Option<Line> {
    let is_piped = separator == Some(b'|');
    let mut cells: Vec<String> = Vec::new();
    for cell in row.iter().skip(usize::from(is_piped && row.get(0)?.trim().is_empty())) {
        match cells.last_mut().filter(|last| is_piped && last.ends_with('\\')) {
            Some(last) => *last = format!("{}| {}", last.trim_end_matches('\\'), plain(cell)),
            None => cells.push(plain(cell)),
        }
    }
    let filled = |cell: &String| !cell.is_empty() && !is_dash(cell.trim_matches(':'));
    cells.truncate(cells.iter().rposition(filled)? + 1);
    Some(Line { number, cells })
}

/// The first rows, numbered by their place among all rows.
fn top(sheet: &Sheet) -> Result<Vec<Line>> {
    let rows = sheet.top(FIRST_ROWS)?;
    Ok(rows.iter().filter_map(|row| line(row.number, &row.cells, sheet.separator())).collect())
}

fn lines(sheet: &Sheet) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    sheet.each_row(0, |row| {
        lines.extend(line(row.line.unwrap_or_default(), row.cells, sheet.separator()));
        limits::DICTIONARY_LINES.check(lines.len()).map(drop)
    })?;
    Ok(lines)
}

impl Line {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

fn width(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.cells.len()).max().unwrap_or_default()
}

fn filled(lines: &[Line], column: usize) -> impl Iterator<Item = &str> {
    lines.iter().map(move |line| line.cell(column)).filter(|cell| !is_blank(cell))
}

/// Whether a column looks like measurements.
fn holds_values(lines: &[Line], column: usize) -> bool {
    3 * filled(lines, column).filter(|cell| bounds::is_amount(cell)).count() > lines.len()
}

/// Of a table with no header: the first that is filled, and is no numbering.
fn name_column(lines: &[Line]) -> usize {
    let has_words = |&column: &usize| {
        2 * filled(lines, column).filter(|cell| cell.contains(char::is_alphabetic)).count()
            > filled(lines, column).count()
    };
    (0..3).find(has_words).unwrap_or_default()
}

/// How many lines look like a name and something about it. A cohort's do not: their words repeat.
fn entries(lines: &[Line]) -> usize {
    let name = name_column(lines);
    let is_entry = |line: &&Line| {
        let own = line.cell(name);
        own.contains(char::is_alphabetic) && !own.contains([':', '\t', ';', '|', '=', ','])
    };
    let said = |line: &Line| {
        let is_words = |cell: &&String| !bounds::is_amount(cell) && !is_blank(cell);
        line.cells.iter().skip(name + 1).filter(is_words).cloned().collect::<String>()
    };
    let said: Vec<_> =
        lines.iter().filter(is_entry).map(said).filter(|own| !own.is_empty()).collect();
    let repeats = 2 * said.iter().collect::<HashSet<_>>().len() < said.len();
    let numbers = (name + 1..width(lines)).filter(|&column| holds_values(lines, column)).count();
    if repeats || numbers > 2 { 0 } else { said.len() }
}

struct Header {
    /// Among the lines that are not empty.
    place: usize,
    roles: Vec<Role>,
    /// How many different things its columns are known to hold.
    score: usize,
}

impl Header {
    fn find(top: &[Line]) -> Option<Self> {
        let header = |(place, line): (usize, &Line)| {
            let roles: Vec<_> = line.cells.iter().take(200).map(|cell| Role::of(cell)).collect();
            let is_new = |&(at, role): &(usize, &Role)| {
                *role != Role::Unknown && (*role == Role::Name || !roles[..at].contains(role))
            };
            let score = roles.iter().enumerate().filter(is_new).count();
            let cells = line.cells.iter().filter(|cell| !cell.is_empty()).count();
            // Further down, a line such as "group, Category" is a variable's.
            let is_first = top[..place].iter().filter(|own| own.cells.len() >= cells).count() < 2;
            let is_named = roles.contains(&Role::Name);
            let is_header = (score >= 2 && 2 * score > cells && is_first)
                || (score >= 2 && is_named && 2 * score == cells && is_first)
                || (score >= 3 && is_named && 4 * score >= cells);
            is_header.then_some(Self { place, roles, score })
        };
        top.iter().enumerate().filter_map(header).rev().max_by_key(|header| header.score)
    }
}

impl Table {
    fn of_text(text: &str) -> Result<Option<Self>> {
        let sheets = Sheet::under_each_separator(text);
        let tops = sheets.iter().map(top).collect::<Result<Vec<_>>>()?;
        let headed =
            sheets.iter().zip(&tops).filter_map(|(own, top)| Some((own, Header::find(top)?)));
        if let Some((sheet, header)) = headed.max_by_key(|(_, header)| header.score) {
            return Self::headed(sheet, &header).map(Some);
        }
        let counted = sheets.iter().zip(&tops).map(|(sheet, top)| (entries(top), sheet));
        let Some((count, sheet)) = counted.max_by_key(|own| own.0) else { return Ok(None) };
        let start =
            text.match_indices(['\n', '\r']).nth(4 * FIRST_ROWS).map_or(text, |own| &text[..own.0]);
        let listed = list::lines(start);
        let listed = entries(&listed[..listed.len().min(FIRST_ROWS)]);
        let is_list = listed > count || (listed == count && sheet.separator() != Some(b'\t'));
        if count.max(listed) == 0 {
            return Ok(None);
        }
        if !is_list {
            return Ok(Some(Self::bare(lines(sheet)?, sheet)));
        }
        let lines = list::lines(text);
        limits::DICTIONARY_LINES.check(lines.len())?;
        Ok(Some(Self::bare(lines, &sheet_of(Vec::new()))))
    }

    fn new(lines: Vec<Line>, roles: Vec<Role>, sheet: &Sheet) -> Self {
        let (notation, separator) = (sheet.notation, sheet.separator());
        Self { titles: Vec::new(), headings: Vec::new(), roles, lines, notation, separator }
    }

    fn bare(lines: Vec<Line>, sheet: &Sheet) -> Self {
        let name = name_column(&lines);
        let first = &lines[..lines.len().min(FIRST_ROWS)];
        let mut roles = vec![Role::Any; width(first).clamp(name + 2, 200)];
        roles[..name].fill(Role::Harmless);
        roles[name] = Role::Name;
        let numbers = (name + 1..roles.len()).filter(|&column| holds_values(first, column));
        if let [low, high] = numbers.collect::<Vec<_>>()[..] {
            (roles[low], roles[high]) = (Role::RangeEnd(0), Role::RangeEnd(1));
        }
        Self::new(lines, roles, sheet).with_notation()
    }

    fn headed(sheet: &Sheet, header: &Header) -> Result<Self> {
        let mut titles = lines(sheet)?;
        let mut lines = titles.split_off((header.place + 1).min(titles.len()));
        let headings = titles.pop().map(|line| line.cells).unwrap_or_default();
        lines.retain(|line| line.cells != headings);
        let mut table = Self { titles, headings, ..Self::new(lines, header.roles.clone(), sheet) };
        table.settle_roles();
        Ok(table.with_notation())
    }

    /// Cells such as `0,5` show how `1,200` is meant.
    fn with_notation(mut self) -> Self {
        for line in &self.lines {
            for (cell, role) in line.cells.iter().zip(&self.roles) {
                use Role::*;
                if matches!(role, Range | Normal | RangeEnd(_) | NormalEnd(_) | Any) {
                    bounds::observe(cell, &mut self.notation);
                }
            }
        }
        self
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&own| own == role)
    }

    pub fn filled(&self, column: usize) -> impl Iterator<Item = &str> {
        filled(&self.lines, column)
    }

    /// Whether it could be a record with one measure a line.
    pub fn has_values(&self) -> bool {
        let may_hold = |role: Role| match role {
            Role::Codes => self.column(Role::CodeLabel).is_none(),
            Role::RangeEnd(_) => self.headings.is_empty(),
            Role::NormalEnd(_) | Role::Missing | Role::Harmless => false,
            _ => true,
        };
        (0..self.roles.len()).any(|at| may_hold(self.roles[at]) && holds_values(&self.lines, at))
    }
}
