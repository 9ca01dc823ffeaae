//! Record files, recognised by content. One reader for each kind.
//!
//! Delimited text, workbooks and JSON all become a [`sheet::Sheet`] of cells. That holds either one
//! patient a line ([`wide`]) or one measure a line ([`long`]). In both, each other column has a
//! [`role`], by which [`qualifier`] applies it to a value, passes over it, or asks.

mod asker;
mod fhir;
mod heading;
mod json;
mod long;
mod meaning;
mod measures;
mod names;
mod number_format;
mod qualifier;
mod role;
mod sheet;
pub mod time;
mod wide;
mod workbook;
mod wrapping;

use std::rc::Rc;

use super::{RecordOptions, Records};
use crate::error::listed;
use crate::format::{self, archive};
use crate::schema::Schema;
use crate::{Error, Result};
use asker::Asker;
pub use fhir::FhirProblem;
use names::Names;
pub use role::is_id;
use sheet::Sheet;

/// What every reader needs.
#[derive(Clone, Copy)]
struct Context<'a> {
    schema: &'a Rc<Schema>,
    names: &'a Names<'a>,
    options: &'a RecordOptions,
    asker: &'a Asker<'a>,
}

pub fn read(schema: &Rc<Schema>, bytes: &[u8], options: &RecordOptions) -> Result<Records> {
    let context = Context {
        schema,
        names: &Names::new(schema, options)?,
        options,
        asker: &Asker::new(&options.answers),
    };
    if archive::is_zip(bytes) {
        return from_best(workbook::sheets(bytes)?, context, true);
    }
    let text = format::text(bytes);
    let (fenced, table) = wrapping::unfenced(&text);
    if text.trim_start().is_empty() {
        return Err(Error::Empty);
    }
    if let Some(kind) = wrapping::unread_kind(bytes, fenced.trim_start()) {
        return Err(Error::Records(format!(
            "This file is {kind}. Save the patient's values as CSV, xlsx or JSON."
        )));
    }
    match wrapping::uncommented(fenced) {
        text if fhir::is_fhir(text) => fhir::read(text, context),
        text if json::is_json(text) => {
            from_best(vec![json::sheet(text, context.names)?], context, false)
        }
        _ => from_best(Sheet::under_each_separator(table), context, false),
    }
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    archive::is_zip(bytes)
        && archive::Zip::open(bytes).is_ok_and(|archive| archive.has(workbook::MARK))
}

/// How many rows are looked at for the header: at first, and if those leave it in doubt.
const TOP_ROWS: [usize; 2] = [50, 1_000];

/// One way to read a sheet.
struct Layout<'a> {
    sheet: &'a Sheet<'a>,
    wide: wide::Header,
    long: Option<long::Columns>,
}

impl<'a> Layout<'a> {
    fn find(sheet: &'a Sheet, rows: usize, context: Context) -> Result<Option<Self>> {
        let top = sheet.top(rows)?;
        Ok(wide::Header::find(&top, sheet.separator(), context).map(|wide| {
            let long = long::Columns::find(&top, context).filter(|long| long.score > wide.score.0);
            Self { sheet, wide, long }
        }))
    }

    fn score(&self) -> (usize, usize) {
        self.long.as_ref().map_or(self.wide.score, |long| (long.score, 0))
    }

    /// Whether looking further down would add nothing.
    fn is_sure(&self, rows: usize, context: Context) -> bool {
        let first_row = self.long.as_ref().map_or(self.wide.first_row, |long| long.first_row);
        !context.schema.named
            || (2 * self.score().0 > context.schema.used().count() && 2 * first_row < rows)
    }
}

/// Reads the sheet that names the most features. `are_rivals` if they hold different data.
fn from_best(sheets: Vec<Sheet>, context: Context, are_rivals: bool) -> Result<Records> {
    let mut layouts = Vec::new();
    for rows in TOP_ROWS {
        layouts.clear();
        for sheet in &sheets {
            layouts.extend(Layout::find(sheet, rows, context)?);
        }
        if layouts.iter().any(|layout| layout.is_sure(rows, context)) {
            break;
        }
    }
    let best = layouts.iter().map(Layout::score).max().ok_or(Error::Empty)?;
    layouts.retain(|layout| layout.score() == best);
    if are_rivals && layouts.len() > 1 && best.0 > 0 {
        let names = listed(layouts.iter().map(|layout| &layout.sheet.name));
        return Err(Error::Records(format!(
            "Several sheets have the model's columns: {names}. Save the one to read as a file of its own."
        )));
    }
    let Layout { sheet, wide, long } = layouts.swap_remove(0);
    match long {
        Some(columns) => long::read(sheet, &columns, context),
        None => wide::read(sheet, &wide, context),
    }
}

fn no_columns(schema: &Schema) -> Error {
    Error::Records(format!(
        "The model's columns are all absent from this file. Its header row must name {}, \
         and be among the first {} rows.",
        listed(schema.features.iter().map(|feature| &feature.name)),
        format::number::grouped(TOP_ROWS[1])
    ))
}
