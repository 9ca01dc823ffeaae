//! xlsx workbooks. Cells are streamed, so one far from the rest costs nothing.

use std::collections::HashMap;
use std::io::Cursor;
use std::rc::Rc;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::cells::Cells;
use super::number_format::NumberFormat;
use super::sheet::{HeldRow, Look, Sheet, number_cell};
use crate::format::archive::Zip;
use crate::format::number;
use crate::records::notation::Notation;
use crate::words::{Text, say};
use crate::{Error, Result, limits};

pub const MARK: &str = "xl/workbook.xml";

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn refusal(cause: Text) -> Error {
    Error::Refused(say!(table_unreadable_workbook, cause))
}

fn unreadable(error: XlsxError) -> Error {
    refusal(Text::english(error.to_string()))
}

/// The visible sheets.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let mut archive = Zip::open(bytes)?;
    if !archive.has(MARK) {
        return Err(Error::Refused(say!(table_not_a_workbook)));
    }
    archive.check_declared_sizes().map_err(|_| refusal(say!(table_damaged_part)))?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let shown = workbook.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    let names: Vec<_> = shown.map(|sheet| sheet.name.clone()).collect();
    let mut size = 0;
    names.iter().map(|name| sheet(&mut workbook, name, &mut size)).collect()
}

/// `size` counts the bytes that all the sheets take in memory.
fn sheet(workbook: &mut Workbook, name: &str, size: &mut usize) -> Result<Sheet> {
    let styles = styled_cells(workbook, name)?;
    let mut reader = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let mut looks = HashMap::new();
    let mut rows = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula().map_err(unreadable)? {
        let line = cell.pos.0 as usize + 1;
        let column = limits::COLUMNS.check(cell.pos.1 as usize)?;
        let style = styles.get(&cell.pos);
        if let Some(style) = style {
            let is_number = matches!(cell.value, DataRef::Float(_) | DataRef::Int(_));
            let look = if is_number { &style.of_number } else { &style.of_text };
            looks.insert((line, column), Rc::clone(look));
        }
        let text = match (cell.value, cell.formula, style) {
            // A program wrote the formula, and no spreadsheet has worked it out. It is no gap.
            (DataRef::Empty, Some(formula), _) => format!("={formula}"),
            (DataRef::Float(number), _, Some(style)) => style.shown(number),
            (DataRef::Int(number), _, Some(style)) => style.shown(number as f64),
            (value, ..) => text(value),
        };
        if text.is_empty() {
            continue;
        }
        let cells = row_at(&mut rows, line);
        let gap = column.checked_sub(cells.len());
        let gap = gap.ok_or_else(|| refusal(say!(table_cells_out_of_order)))?;
        // Shared strings and gaps take no room in the file.
        *size = limits::UNPACKED_BYTES.check(*size + text.len() + 4 * (gap + 1))?;
        cells.extend(std::iter::repeat_n("", gap).chain([text.as_str()]));
    }
    let mut sheet = Sheet::held(name.to_owned(), Notation::default(), rows);
    sheet.looks = looks;
    Ok(sheet)
}

/// The last row, or a new one if that is on another line.
fn row_at(rows: &mut Vec<HeldRow>, line: usize) -> &mut Cells {
    if rows.last().is_none_or(|last| last.line != Some(line)) {
        rows.push(HeldRow { line: Some(line), cells: Cells::default() });
    }
    &mut rows.last_mut().expect("there is a row").cells
}

/// A style that bears on what its cells mean.
struct Style {
    format: NumberFormat,
    of_number: Rc<Look>,
    of_text: Rc<Look>,
}

impl Style {
    fn new(style: &calamine::Style) -> Option<Self> {
        let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
        let format = NumberFormat::parse(code);
        let is_struck = style.font.as_ref().is_some_and(|font| font.strikethrough);
        (is_struck || format != NumberFormat::default()).then(|| Self {
            of_number: Rc::new(Look { unit: format.unit.clone(), is_struck }),
            of_text: Rc::new(Look { is_struck, ..Look::default() }),
            format,
        })
    }

    /// A cell that shows 55% holds 0.55. It is read as it shows, but with all its digits.
    fn shown(&self, number: f64) -> String {
        let NumberFormat { power, sign, unit } = &self.format;
        let scaled = match power {
            0 => number,
            _ => number::rounded(number * 10_f64.powi(*power), 15).parse().unwrap_or(f64::NAN),
        };
        let percent = if *power == 2 && unit == "%" { "%" } else { "" };
        format!("{sign}{}{percent}", number_cell(scaled))
    }
}

fn styled_cells(workbook: &mut Workbook, sheet: &str) -> Result<HashMap<(u32, u32), Rc<Style>>> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let styles: Vec<_> =
        reader.styles().iter().map(|style| Style::new(style).map(Rc::new)).collect();
    let mut cells = HashMap::new();
    if styles.iter().any(Option::is_some) {
        while let Some((line, column, id)) = reader.next_style_id().map_err(unreadable)? {
            cells.extend(styles.get(id).cloned().flatten().map(|style| ((line, column), style)));
        }
    }
    Ok(cells)
}

fn text(value: DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number_cell(number),
        DataRef::Bool(truth) => if truth { "True" } else { "False" }.to_owned(),
        DataRef::SharedString(text) => text.to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            let time_of_day = format!("{hour:02}:{minute:02}:{second:02}");
            match time.as_f64() {
                ..1.0 => time_of_day,
                days if days.fract() == 0.0 => date,
                _ => format!("{date} {time_of_day}"),
            }
        }
    }
}
