//! What a set of files holds: recordings, and perhaps a table with a row for each.

use std::rc::Rc;

use bedside_recording::prepare::lead;
use bedside_recording::{self as recording, Recording, Signal};

use super::fault::unread;
use super::table::naming_column;
use crate::format::label::folded;
use crate::records::{first_ambiguous, is_workbook, raw_cells};
use crate::schema::Card;
use crate::words::{Text, say};
use crate::{Error, Result};

/// A file's name, and its contents.
pub type Held<'a> = (&'a str, &'a [u8]);

/// Enough of a file to tell text from samples.
const TOP_BYTES: usize = 4096;

pub struct Contents {
    pub recordings: Vec<Named>,
    /// With its header.
    pub table: Option<Vec<Vec<String>>>,
    /// Files of histories, texts or sequences, each with its name. Only a network's coder can read them.
    written: Vec<(String, Vec<u8>)>,
}

pub struct Named {
    /// It may be a patient's name, so it is only ever shown on the screen.
    pub file: String,
    /// An `.npz` member's name.
    pub part: Option<String>,
    pub recording: Rc<Recording>,
}

/// Whether it is in one of the formats that only a signal or an image has.
pub fn is_recording((name, bytes): Held) -> bool {
    recording::recognise(name, bytes).is_some()
}

/// Whether it is an array, a signal or an image. Text may be in a file of any name.
fn is_in_binary(file: Held) -> bool {
    is_recording(file) && file.1.iter().take(TOP_BYTES).any(|&byte| byte < b'\t')
}

pub fn is_table((name, bytes): Held) -> bool {
    let top = &bytes[..bytes.len().min(TOP_BYTES)];
    let is_text = top.starts_with(b"\xff\xfe") || top.iter().all(|&byte| byte >= b'\t');
    !is_recording((name, bytes)) && (is_text || is_workbook(bytes)) && !top.starts_with(b"<")
}

/// Whether a WFDB record among them lacks its header or its samples.
// Hand-over pages are cut here: see scripts/wasm/parts.js.
#[inline(never)]
pub fn lacks_companion(files: &[Held]) -> bool {
    let files: Vec<_> = files.iter().copied().filter(|&file| !is_table(file)).collect();
    recording::read(&files)
        .is_err_and(|own| matches!(own.error, recording::Error::MissingFile { .. }))
}

impl Contents {
    // Hand-over pages are cut here: see scripts/wasm/parts.js.
    #[inline(never)]
    pub fn read(files: &[Held], card: &Card) -> Result<Self> {
        let kind = card.input.as_ref().and_then(|own| own.kind).filter(|own| own.has_items());
        if kind.is_some() && !files.iter().copied().any(is_in_binary) {
            let written = files.iter().map(|own| (own.0.to_owned(), own.1.to_vec())).collect();
            return Ok(Self { recordings: Vec::new(), table: None, written });
        }
        let (texts, others): (Vec<Held>, Vec<Held>) = files.iter().partition(|&&own| is_table(own));
        let in_file = |error: Error, name: &str| {
            if files.len() > 1 && !name.is_empty() { error.within(name) } else { error }
        };
        let read =
            recording::read(&others).map_err(|own| in_file(unread(&own.error), &own.file))?;
        let named = |own: recording::Named| Named {
            file: own.file,
            part: own.part,
            recording: Rc::new(own.recording),
        };
        let recordings: Vec<_> = read.into_iter().map(named).collect();
        if let Some(kind) = kind.filter(|_| recordings.iter().any(|own| own.array().is_none())) {
            return Err(Error::Refused(say!(cases_not_items, kind = kind.name())));
        }
        let mut contents = Self { recordings, table: None, written: Vec::new() };
        for &(name, bytes) in &texts {
            let cells = raw_cells(bytes).map_err(|error| in_file(error, name))?;
            let rest: Vec<_> = texts.iter().map(|own| own.0).filter(|own| *own != name).collect();
            let lists_rest = !rest.is_empty() && naming_column(&cells, &rest).is_some();
            let may_be_signal =
                kind.is_none() && (others.is_empty() || contents.is_another_signal(&cells));
            if may_be_signal && !lists_rest && !names_a_column(&cells, card) {
                let signal = signal(&cells).map_err(|error| in_file(error, name))?;
                let recording = Rc::new(Recording::Signal(signal));
                contents.recordings.push(Named { file: name.to_owned(), part: None, recording });
            } else if contents.table.replace(cells).is_some() {
                return Err(Error::Refused(say!(cases_several_tables)));
            }
        }
        Ok(contents)
    }

    /// The files of histories, texts or sequences.
    pub fn held(&self) -> Vec<Held<'_>> {
        self.written.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect()
    }

    /// Whether cells beside signals in other formats are one more, and no list of those.
    fn is_another_signal(&self, cells: &[Vec<String>]) -> bool {
        let is_signal = |own: &Named| matches!(*own.recording, Recording::Signal(_));
        let files: Vec<_> = self.recordings.iter().map(|own| own.file.as_str()).collect();
        let has_lead = |own: Signal| own.channels.iter().any(|own| lead(&own.name).is_some());
        self.recordings.iter().all(is_signal)
            && cells.len() > self.recordings.len() + 1
            && naming_column(cells, &files).is_none()
            && signal(cells).is_ok_and(has_lead)
    }

    /// Whether a table says something of recordings that the card asks for, and so is not one itself.
    pub fn describes_cases(file: Held, card: &Card) -> bool {
        is_table(file) && raw_cells(file.1).is_ok_and(|cells| names_a_column(&cells, card))
    }
}

fn names_a_column(cells: &[Vec<String>], card: &Card) -> bool {
    let others = card.input.iter().flat_map(|input| input.others.values().flatten());
    let columns = card.outcome.column.iter().chain(&card.author_predictions.column);
    let mut names = others.chain(card.features.keys()).chain(columns).filter(|own| !own.is_empty());
    let header = cells.first().map_or(&[][..], |own| own);
    names.any(|name| header.iter().any(|cell| folded(cell) == folded(name)))
}

fn signal(cells: &[Vec<String>]) -> Result<Signal> {
    if let Some(cell) = first_ambiguous(cells) {
        return Err(Error::Refused(say!(recording_ambiguous_comma, cell = Text::quoted(cell))));
    }
    let columns = cells.iter().map(Vec::len).max().unwrap_or_default();
    let cell = |row: usize, column: usize| cells[row].get(column).map_or("", String::as_str);
    Signal::from_cells(cells.len(), columns, &cell).map_err(|error| unread(&error))
}
