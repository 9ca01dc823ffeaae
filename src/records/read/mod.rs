//! Record files, recognised by content. One reader for each kind.
//!
//! Delimited text, workbooks and JSON all become a [`sheet::Sheet`] of cells. That holds either one
//! patient a line ([`wide`]) or one measure a line ([`long`]).

mod fhir;
mod header;
mod json;
mod long;
mod measures;
mod names;
mod sheet;
pub mod time;
mod wide;
mod workbook;

use std::rc::Rc;

use super::{RecordOptions, Records};
use crate::error::listed;
use crate::format::{self, archive};
use crate::schema::Schema;
use crate::{Error, Result};
pub use fhir::FhirProblem;
use names::Names;
pub use names::is_id;
use sheet::Sheet;

/// What every reader needs.
#[derive(Clone, Copy)]
struct Context<'a> {
    schema: &'a Rc<Schema>,
    names: &'a Names<'a>,
    options: &'a RecordOptions,
}

pub fn read(schema: &Rc<Schema>, bytes: &[u8], options: &RecordOptions) -> Result<Records> {
    let context = Context { schema, names: &Names::new(schema, &options.columns)?, options };
    if archive::is_zip(bytes) {
        return from_best(workbook::sheets(bytes)?, context, true);
    }
    let text = format::text(bytes);
    let kind = match text.trim_start() {
        "" => return Err(Error::Empty),
        _ if bytes.starts_with(b"\xd0\xcf\x11\xe0") => "an old or encrypted Excel workbook",
        text if text.contains('\0') => "not text",
        text if fhir::is_fhir(text) => return fhir::read(text, context),
        text if json::is_json(text) => {
            return from_best(vec![json::sheet(text, context.names)?], context, false);
        }
        _ => return from_best(Sheet::under_each_separator(&text), context, false),
    };
    Err(Error::Records(format!(
        "This file is {kind}. Save the patient's values as CSV, xlsx or JSON."
    )))
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    archive::is_zip(bytes)
        && archive::Zip::open(bytes).is_ok_and(|archive| archive.has(workbook::MARK))
}

/// Reads the sheet that names the most features. `are_rivals` if they hold different data.
fn from_best(sheets: Vec<Sheet>, context: Context, are_rivals: bool) -> Result<Records> {
    let mut candidates = Vec::new();
    for sheet in &sheets {
        let top = sheet.top()?;
        let wide = wide::Header::find(&top, sheet.separator(), context);
        let long = long::Columns::find(&top, context)
            .filter(|long| long.score > wide.as_ref().map_or(0, |wide| wide.score.0));
        candidates.extend(wide.map(|wide| {
            (long.as_ref().map_or(wide.score, |long| (long.score, 0)), sheet, wide, long)
        }));
    }
    let best = candidates.iter().map(|&(score, ..)| score).max().ok_or(Error::Empty)?;
    candidates.retain(|&(score, ..)| score == best);
    if are_rivals && candidates.len() > 1 && best.0 > 0 {
        let names = listed(candidates.iter().map(|(_, sheet, ..)| &sheet.name));
        return Err(Error::Records(format!(
            "Several sheets have the model's columns: {names}. Save the one to read as a file of its own."
        )));
    }
    match candidates.swap_remove(0) {
        (_, sheet, _, Some(columns)) => long::read(sheet, &columns, context),
        (_, sheet, header, None) => wide::read(sheet, &header, context),
    }
}

fn no_columns(schema: &Schema) -> Error {
    Error::Records(format!(
        "The model's columns are all absent from this file. Its header row must name {}.",
        listed(schema.features.iter().map(|feature| &feature.name))
    ))
}
