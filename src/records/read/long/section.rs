//! What the text above a table of measures, and between its lines, says of the lines that follow.

use std::collections::HashMap;

use crate::records::read::cells::Cells;
use crate::records::read::heading::{self, Heading};
use crate::words::{Text, say};
use crate::{Error, Result};

#[derive(Default)]
pub struct Section {
    /// A withdrawal of the whole report.
    titles: Vec<Heading>,
    /// From the last line that had only one text.
    current: Option<Heading>,
    /// `MRN: 301`, by its key.
    patient: HashMap<String, String>,
}

impl Section {
    pub fn under(titles: &[Cells]) -> Self {
        let mut found = Self::default();
        for (_, text) in titles.iter().flat_map(heading::texts) {
            let named = heading::patient(&text);
            found.patient.extend(named.map(|(key, name)| (key.to_owned(), name.to_owned())));
            match Heading::of(&text) {
                Some(heading) if !heading.is_specimen() => found.titles.push(heading),
                Some(heading) => found.current = Some(heading),
                None => {}
            }
        }
        found
    }

    pub fn headings(&self) -> impl Iterator<Item = &Heading> {
        self.titles.iter().chain(&self.current)
    }

    /// For a line that names no feature. `has_ids` if a column says whose each line is.
    pub fn observe(&mut self, cells: &Cells, has_ids: bool) -> Result<()> {
        let mut filled = cells.iter().map(str::trim).filter(|cell| !cell.is_empty());
        let Some(first) = filled.next() else { return Ok(()) };
        let has_key = first.starts_with(char::is_alphabetic) && first.contains(':');
        if !has_key && filled.next().is_some() {
            return Ok(());
        }
        for (_, text) in heading::texts(cells) {
            if let Some((key, name)) = heading::patient(&text).filter(|_| !has_ids) {
                let known = self.patient.entry(key.to_owned()).or_insert_with(|| name.to_owned());
                if known != name {
                    let text = Text::quoted(&text);
                    return Err(Error::Refused(say!(table_several_patients, text)));
                }
            } else {
                let heading = Heading::of(&text);
                // A note, such as `Comment: repeated`, does not end a section.
                if heading.is_some() || !text.trim_end_matches(':').contains(':') {
                    self.current = heading;
                }
            }
        }
        Ok(())
    }
}
