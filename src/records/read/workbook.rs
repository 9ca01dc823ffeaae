//! xlsx workbooks. Cells are streamed, so one far from the rest costs nothing.

use std::collections::HashSet;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use csv::StringRecord;

use super::sheet::{Sheet, number_cell};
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
        let percents = percent_cells(&mut workbook, &name)?;
        let (mut reader, mut rows) = (
            workbook.worksheet_cells_reader(&name).map_err(unreadable)?,
            Vec::<(Option<usize>, StringRecord)>::new(),
        );
        while let Some(cell) = reader.next_cell_with_formula().map_err(unreadable)? {
            let (line, column) =
                (cell.pos.0 as usize + 1, limits::COLUMNS.check(cell.pos.1 as usize)?);
            let text = match (cell.value, cell.formula) {
                // A program wrote the formula, and no spreadsheet has worked it out. It is no gap.
                (DataRef::Empty, Some(formula)) => format!("={formula}"),
                (DataRef::Float(share), _) if percents.contains(&cell.pos) => {
                    number_cell(number::rounded(100.0 * share, 15).parse().unwrap_or(f64::NAN))
                        + "%"
                }
                (value, _) => text(value),
            };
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
        sheets.push(Sheet::held(name.clone(), Notation::default(), rows));
    }
    Ok(sheets)
}

/// A cell that shows 55% holds 0.55. It is read as it shows, as it would be saved in a CSV.
fn percent_cells(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<HashSet<(u32, u32)>> {
    let (mut reader, mut places) =
        (workbook.worksheet_cells_reader(sheet).map_err(unreadable)?, HashSet::new());
    // A quoted or escaped sign is only a suffix.
    let scales =
        |code: &str| code.split('"').step_by(2).any(|bare| bare.replace("\\%", "").contains('%'));
    let is_percent: Vec<_> = reader
        .styles()
        .iter()
        .map(|style| style.number_format.as_ref().is_some_and(|format| scales(&format.format_code)))
        .collect();
    if is_percent.contains(&true) {
        while let Some((line, column, style)) = reader.next_style_id().map_err(unreadable)? {
            places.extend((is_percent.get(style) == Some(&true)).then_some((line, column)));
        }
    }
    Ok(places)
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
