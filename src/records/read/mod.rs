//! Record files, recognised by content. One reader for each kind.
//!
//! Delimited text, workbooks and JSON all become a [`sheet::Sheet`] of cells. That holds either one
//! patient a line ([`wide`]) or one measure a line ([`long`]). In both, each other column has a
//! [`role`], by which [`qualified`] applies it to a value, passes over it, or raises a [`doubt`].

mod asker;
pub mod cells;
pub mod coded;
mod doubt;
mod fhir;
mod grid;
mod heading;
mod json;
mod long;
mod meaning;
mod measures;
mod names;
mod number_format;
mod parsed;
mod qualified;
mod qualifier;
mod raw;
mod replay;
mod role;
pub mod sheet;
mod source;
#[cfg(test)]
mod tests;
pub mod time;
mod transformed;
mod wide;
pub mod workbook;
pub mod wrapping;

use std::rc::Rc;

use super::builder::Builder;
use super::dash::Dashes;
use super::notation::Notation;
use super::timeline::History;
use super::{RecordOptions, Records};
use crate::format::{self, archive};
use crate::schema::Schema;
use crate::words::{Text, say};
use crate::{Error, Result};
use asker::Asker;
pub use fhir::FhirCause;
use names::Names;
use parsed::Contents;
pub use parsed::Parsed;
pub use raw::{first_ambiguous, headed_cells, raw_cells, written_cells};
pub use replay::Replay;
pub use role::{among, is_id, words};
use sheet::Sheet;
use transformed::Transformed;
use wide::Score;
pub use wide::{Dated, Visit, Visits};

/// What every reader needs.
#[derive(Clone, Copy)]
struct Context<'a> {
    schema: &'a Rc<Schema>,
    names: &'a Names<'a>,
    options: &'a RecordOptions,
    asker: &'a Asker<'a>,
}

/// All that is needed once a file has been parsed.
#[derive(Clone, Copy)]
struct Reading<'a> {
    schema: &'a Rc<Schema>,
    options: &'a RecordOptions,
}

impl<'a> Context<'a> {
    fn reading(self) -> Reading<'a> {
        Reading { schema: self.schema, options: self.options }
    }
}

impl<'a> Reading<'a> {
    fn builder(self, notation: Notation, dashes: Dashes) -> Builder<'a> {
        let builder = Builder::new(self.schema, notation, self.options.unchecked);
        builder.asking(&self.options.answers).with_dashes(dashes)
    }
}

pub fn read(
    schema: &Rc<Schema>,
    bytes: &[u8],
    parsed: &Parsed,
    options: &RecordOptions,
) -> Result<Records> {
    if let Some(records) = parsed.reading(schema, options) {
        return Ok(records);
    }
    let transformed = Transformed::new(schema, &options.answers);
    let context = Context {
        schema: &transformed.widened,
        names: &Names::new(&transformed, options)?,
        options,
        asker: &Asker::new(&options.answers),
    };
    let mut records = read_any(bytes, parsed, context)?;
    if let Some(History::Measures(replay)) = records.history.as_mut().and_then(Rc::get_mut) {
        replay.doubted = transformed.doubted.borrow().clone();
    }
    let records = transformed.narrowed(records);
    parsed.keep(options, &records);
    Ok(records)
}

fn read_any(bytes: &[u8], parsed: &Parsed, context: Context) -> Result<Records> {
    let read_best = |sheets: &[Sheet]| best_layouts(sheets, context)?[0].read(context);
    match parsed.contents(bytes)? {
        Contents::Workbook(sheets) => read_workbook(sheets, context),
        Contents::Delimited(sheets) => read_best(sheets),
        Contents::Json => {
            read_best(&[json::sheet(wrapping::bare(&format::text(bytes)), context.names)?])
        }
        Contents::Fhir => fhir::read(wrapping::bare(&format::text(bytes)), context),
    }
}

/// Its sheets hold different data, so one must name more features than the rest.
fn read_workbook(sheets: &[Sheet], context: Context) -> Result<Records> {
    let layouts = best_layouts(sheets, context)?;
    if layouts.len() > 1 && layouts[0].score().features > 0 {
        let names = Text::listed(layouts.iter().map(|layout| &layout.sheet.name));
        return Err(Error::Refused(say!(table_several_sheets, names)));
    }
    layouts[0].read(context)
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    archive::is_zip(bytes)
        && archive::Zip::open(bytes).is_ok_and(|archive| archive.has(workbook::MARK))
}

/// How many rows are looked at for the header: at first, and if those leave it in doubt.
const FIRST_ROWS: usize = 50;
const MOST_ROWS: usize = 1_000;

/// One way to read a sheet.
struct Layout<'a> {
    sheet: &'a Sheet,
    wide: wide::Header,
    long: Option<long::Columns>,
}

impl<'a> Layout<'a> {
    fn find(sheet: &'a Sheet, rows: usize, context: Context) -> Result<Option<Self>> {
        let top = sheet.top(rows)?;
        let Some(wide) = wide::Header::find(&top, sheet.separator(), context) else {
            return Ok(None);
        };
        let long = long::Columns::find(&top, context);
        let long = long.filter(|long| long.score > wide.score.features);
        Ok(Some(Self { sheet, wide, long }))
    }

    fn score(&self) -> Score {
        self.long.as_ref().map_or(self.wide.score, |long| Score { features: long.score, width: 0 })
    }

    /// Whether looking further down would add nothing.
    fn is_sure(&self, rows: usize, context: Context) -> bool {
        let first_row = self.long.as_ref().map_or(self.wide.first_row, |long| long.first_row);
        let names_most = 2 * self.score().features > context.schema.used().count();
        !context.schema.named || (names_most && 2 * first_row < rows)
    }

    fn read(&self, context: Context) -> Result<Records> {
        match &self.long {
            Some(columns) => long::read(self.sheet, columns, context),
            None => wide::read(self.sheet, &self.wide, context),
        }
    }
}

/// Those that name the most features. There is at least one.
fn best_layouts<'a>(sheets: &'a [Sheet], context: Context) -> Result<Vec<Layout<'a>>> {
    let mut layouts = Vec::new();
    for rows in [FIRST_ROWS, MOST_ROWS] {
        layouts.clear();
        for sheet in sheets {
            layouts.extend(Layout::find(sheet, rows, context)?);
        }
        if layouts.iter().any(|layout| layout.is_sure(rows, context)) {
            break;
        }
    }
    let best = layouts.iter().map(Layout::score).max().ok_or(Error::Empty)?;
    layouts.retain(|layout| layout.score() == best);
    Ok(layouts)
}

fn no_columns(schema: &Schema) -> Error {
    let names = Text::listed(schema.features.iter().map(|feature| &feature.name));
    Error::Refused(say!(table_no_columns, names, count = MOST_ROWS))
}
