//! xlsx workbooks. Cells are streamed, so one far from the rest costs nothing.

use std::collections::HashMap;
use std::io::Cursor;
use std::rc::Rc;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use csv::StringRecord;

use super::number_format::NumberFormat;
use super::sheet::{Look, Sheet, number_cell};
use crate::format::archive::Zip;
use crate::format::number;
use crate::records::notation::Notation;
use crate::{Error, Result, limits};

pub const MARK: &str = "xl/workbook.xml";

fn unreadable(error: XlsxError) -> Error {
    Error::Records(format!("The workbook cannot be read ({error}). Save it again as xlsx or CSV."))
}

/// The visible sheets.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet<'static>>> {
    let mut archive = Zip::open(bytes)?;
    if !archive.has(MARK) {
        return Err(Error::Records(
            "This zip archive is not an xlsx workbook. Save the patient's values as xlsx or CSV."
                .to_owned(),
        ));
    }
    archive
        .check_declared_sizes()
        .map_err(|_| unreadable(XlsxError::Unexpected("a damaged part")))?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let shown = workbook.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    let (names, mut sheets, mut size): (Vec<_>, _, _) =
        (shown.map(|sheet| sheet.name.clone()).collect(), Vec::new(), 0);
    for name in names {
        let styles = styled_cells(&mut workbook, &name)?;
        let mut looks = HashMap::new();
        let (mut reader, mut rows) = (
            workbook.worksheet_cells_reader(&name).map_err(unreadable)?,
            Vec::<(Option<usize>, StringRecord)>::new(),
        );
        while let Some(cell) = reader.next_cell_with_formula().map_err(unreadable)? {
            let (line, column) =
                (cell.pos.0 as usize + 1, limits::COLUMNS.check(cell.pos.1 as usize)?);
            let style = styles.get(&cell.pos);
            let is_number = matches!(cell.value, DataRef::Float(_) | DataRef::Int(_));
            let text = match (cell.value, cell.formula, style) {
                // A program wrote the formula, and no spreadsheet has worked it out. It is no gap.
                (DataRef::Empty, Some(formula), _) => format!("={formula}"),
                (DataRef::Float(number), _, Some(style)) => style.shown(number),
                (DataRef::Int(number), _, Some(style)) => style.shown(number as f64),
                (value, ..) => text(value),
            };
            if let Some(style) = style {
                let look = if is_number { &style.of_number } else { &style.of_text };
                looks.insert((line, column), Rc::clone(look));
            }
            if text.is_empty() {
                continue;
            }
            if rows.last().is_none_or(|(last, _)| *last != Some(line)) {
                rows.push((Some(line), StringRecord::new()));
            }
            let (_, cells) = rows.last_mut().expect("a row was just added");
            let gap = column
                .checked_sub(cells.len())
                .ok_or_else(|| unreadable(XlsxError::Unexpected("cells out of order")))?;
            // Shared strings and gaps take no room in the file.
            size = limits::UNPACKED_BYTES.check(size + text.len() + 4 * (gap + 1))?;
            cells.extend(std::iter::repeat_n("", gap).chain([text.as_str()]));
        }
        let mut sheet = Sheet::held(name.clone(), Notation::default(), rows);
        sheet.looks = looks;
        sheets.push(sheet);
    }
    Ok(sheets)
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

fn styled_cells(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
) -> Result<HashMap<(u32, u32), Rc<Style>>> {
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
            match (time.as_f64() < 1.0, time.as_f64().fract() == 0.0) {
                (true, _) => format!("{hour:02}:{minute:02}:{second:02}"),
                (_, true) => format!("{year}-{month:02}-{day:02}"),
                _ => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"),
            }
        }
    }
}
