//! A table as it is written, for drafting the card that it may need before it can pass the input check.

use std::rc::Rc;

use super::finding::{Cause, CellCause};
use super::{RecordOptions, Records, read};
use crate::schema::Schema;
use crate::{Result, limits};

impl Records {
    /// Nothing has judged these, so they must never be scored.
    pub(crate) fn as_written(
        schema: &Rc<Schema>,
        bytes: &[u8],
        parsed: &read::Parsed,
        options: RecordOptions,
    ) -> Result<Self> {
        limits::FILE_BYTES.check(bytes.len())?;
        read::read(schema, bytes, parsed, &RecordOptions { unchecked: true, ..options })
    }

    /// The cells that have a word where the model takes a number, each with its feature.
    pub(crate) fn words_for_numbers(&self) -> impl Iterator<Item = (usize, &str)> {
        self.findings.iter().filter_map(|finding| match &finding.cause {
            Cause::Cell { text, cause: CellCause::NotANumber | CellCause::NotACode } => {
                Some((finding.feature?, &**text))
            }
            _ => None,
        })
    }
}
