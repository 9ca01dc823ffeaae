//! What is kept of a file between readings, so that a new card or answer does not parse it again.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::sheet::Sheet;
use super::{fhir, json, workbook, wrapping};
use crate::format::{self, archive};
use crate::records::{RecordOptions, Records};
use crate::schema::Schema;
use crate::words::say;
use crate::{Error, Result};

/// A file is read without its matches, and then with them.
const MOST_READINGS: usize = 2;

/// It belongs to one file, and must always be given with that file's bytes.
#[derive(Default)]
pub struct Parsed {
    contents: OnceCell<Contents>,
    /// Of JSON, whose parsing depends on the features. They have yet to be checked.
    readings: RefCell<Vec<(RecordOptions, Records)>>,
}

/// All that a file shows without a model.
pub(super) enum Contents {
    Workbook(Vec<Sheet>),
    /// One sheet for each separator.
    Delimited(Vec<Sheet>),
    Json,
    Fhir,
}

impl Parsed {
    pub(super) fn contents(&self, bytes: &[u8]) -> Result<&Contents> {
        if let Some(contents) = self.contents.get() {
            return Ok(contents);
        }
        let contents = Contents::of(bytes)?;
        Ok(self.contents.get_or_init(|| contents))
    }

    /// The same file, if it has been read with these options under a schema that reads it alike.
    pub(super) fn reading(&self, schema: &Rc<Schema>, options: &RecordOptions) -> Option<Records> {
        let readings = self.readings.borrow();
        let is_alike = |own: &Schema| {
            own.reads_like(schema)
                && own.named == schema.named
                && own.about.language == schema.about.language
                && own.about.outcome.column == schema.about.outcome.column
                && own.about.outcome.time_column == schema.about.outcome.time_column
        };
        let (_, records) =
            readings.iter().find(|(own, records)| own == options && is_alike(&records.schema))?;
        Some(Records { schema: Rc::clone(schema), ..records.clone() })
    }

    pub(super) fn keep(&self, options: &RecordOptions, records: &Records) {
        if matches!(self.contents.get(), Some(Contents::Json | Contents::Fhir)) {
            let mut readings = self.readings.borrow_mut();
            readings.truncate(MOST_READINGS - 1);
            readings.insert(0, (options.clone(), records.clone()));
        }
    }

    /// The same file, to be read only as its text is written.
    #[cfg(test)]
    pub fn plainly(text: &str) -> Self {
        let sheets = Sheet::under_each_separator(text).into_iter().map(Sheet::without_grid);
        Self { contents: Contents::Delimited(sheets.collect()).into(), ..Self::default() }
    }
}

impl Contents {
    fn of(bytes: &[u8]) -> Result<Self> {
        if archive::is_zip(bytes) {
            return workbook::sheets(bytes).map(Self::Workbook);
        }
        let text = format::text(bytes);
        if text.trim_start().is_empty() {
            return Err(Error::Empty);
        }
        let unfenced = wrapping::Unfenced::of(&text);
        if let Some(kind) = wrapping::Unread::of(bytes, unfenced.inside.trim_start()) {
            return Err(Error::Refused(say!(table_unread_kind, kind)));
        }
        let bare = wrapping::uncommented(unfenced.inside);
        Ok(if fhir::is_fhir(bare) {
            Self::Fhir
        } else if json::is_json(bare) {
            Self::Json
        } else {
            Self::Delimited(Sheet::under_each_separator(unfenced.to_end))
        })
    }
}
