//! Where a row and its values came from.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Records;
use super::message::ordinal;
use crate::words::{Text, say};

/// Where a row came from. Numbers count from 1, and a typed row has none.
#[derive(Debug, Clone, Default)]
pub struct Origin {
    pub number: Option<usize>,
    pub line: Option<usize>,
    pub id: Option<String>,
    /// What it was called in an earlier file.
    pub name: Option<Text>,
    /// The features whose values were typed, and so are not the file's.
    pub typed: Vec<usize>,
}

/// A [`ValueSource`], by its feature's place.
#[derive(Debug, Clone)]
pub struct Note {
    pub row: usize,
    pub feature: usize,
    pub date: Option<String>,
    pub source: Text,
}

/// Where a value came from, in a record with times.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
#[tsify(missing_as_null)]
pub struct ValueSource {
    pub row: usize,
    pub feature: String,
    pub date: Option<String>,
    /// "LOINC 2160-0", "line 7"
    pub source: Text,
}

impl Records {
    /// `Row 3`, with the patient's identifier if the file has one. A lone patient needs only that.
    pub fn name(&self, row: usize) -> Text {
        if let Some(name) = &self.origins[row].name {
            return name.clone();
        }
        let number = ordinal(self.number(row));
        match self.id(row) {
            Some(id) if self.origins.len() == 1 && self.number(row) == 1 => Text::verbatim(id),
            Some(id) => say!(record_named, id, number),
            None => say!(record_row, number),
        }
    }

    pub fn id(&self, row: usize) -> Option<&str> {
        self.origins[row].id.as_deref()
    }

    /// A row's place in its file, which a selection keeps.
    pub fn number(&self, row: usize) -> usize {
        self.origins[row].number.unwrap_or(row + 1)
    }

    pub fn sources(&self) -> impl Iterator<Item = ValueSource> {
        self.notes.iter().map(|note| ValueSource {
            row: note.row,
            feature: self.schema.features[note.feature].name.clone(),
            date: note.date.clone(),
            source: note.source.clone(),
        })
    }

    pub(super) fn notes_of(&self, row: usize) -> &[Note] {
        let start = self.notes.partition_point(|note| note.row < row);
        let end = self.notes.partition_point(|note| note.row <= row);
        &self.notes[start..end]
    }
}
