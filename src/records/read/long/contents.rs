//! A table's lines, sorted by patient.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Table;
use super::line::{Entry, Line};
use super::section::Section;
use crate::format::normal_form;
use crate::records::read::cells::Cells;
use crate::records::read::qualified::ValueReader;
use crate::records::read::sheet::trimmed_cell;
use crate::{Result, limits};

/// A patient's cell in each column that identifies them.
type Ids = Vec<String>;

#[derive(Default)]
pub struct Contents {
    pub charts: Vec<Chart>,
    /// Of each patient's chart.
    pub places: HashMap<Ids, usize>,
    /// The names on lines that are no feature's.
    pub spare: BTreeSet<String>,
    /// Those of them that may be.
    pub doubtful: BTreeMap<String, Doubtful>,
    /// The times of those lines, which show how far each record runs.
    pub other_times: BTreeSet<(Ids, String)>,
    /// Some line names its patient although the one above it did.
    pub repeats_ids: bool,
}

#[derive(Default)]
pub struct Chart {
    pub id: String,
    pub entries: Vec<Entry>,
}

pub struct Doubtful {
    pub feature: usize,
    /// Who has a line with that name.
    pub patients: BTreeSet<Ids>,
}

impl Contents {
    pub fn gather(table: Table, id_columns: &[usize]) -> Result<Self> {
        let values = ValueReader::new(table.context);
        let mut contents = Self::default();
        let mut section = Section::under(&table.columns.titles);
        let mut ids = vec![String::new(); id_columns.len()];
        let mut was_named = false;
        table.each_line(|row| {
            let id_cells = || id_columns.iter().map(|&column| trimmed_cell(row.cells, column));
            let is_nameless = !ids.is_empty() && id_cells().all(str::is_empty);
            contents.repeats_ids |= was_named && id_cells().eq(&ids);
            was_named = !is_nameless;
            // A sheet often names the patient only on the first of their lines.
            for (id, cell) in ids.iter_mut().zip(id_cells()).filter(|(_, cell)| !cell.is_empty()) {
                (*normal_form(cell)).clone_into(id);
            }
            let Some(named) = table.columns.feature(row.cells, table.context) else {
                contents.add_spare(table, row.cells, &ids);
                return section.observe(row.cells, !ids.is_empty());
            };
            let line = Line { table, row, is_nameless, values: &values };
            line.add_entries(&named, &section, &mut contents.chart(&ids)?.entries)
        })?;
        Ok(contents)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.charts.iter().flat_map(|chart| &chart.entries)
    }

    fn chart(&mut self, ids: &Ids) -> Result<&mut Chart> {
        let place = self.places.get(ids).copied().unwrap_or(self.charts.len());
        if place == self.charts.len() {
            limits::ROWS.check(place + 1)?;
            self.places.insert(ids.clone(), place);
            self.charts.push(Chart { id: ids.join(" "), entries: Vec::new() });
        }
        Ok(&mut self.charts[place])
    }

    fn add_spare(&mut self, table: Table, cells: &Cells, ids: &Ids) {
        let name = trimmed_cell(cells, table.columns.measures[0]);
        let is_new = self.spare.len() < limits::COLUMNS.most && self.spare.insert(name.to_owned());
        if is_new && let Some(named) = table.context.names.doubtful(name) {
            let doubtful = Doubtful { feature: named.feature, patients: BTreeSet::new() };
            self.doubtful.insert(name.to_owned(), doubtful);
        }
        if let Some(doubtful) = self.doubtful.get_mut(name) {
            doubtful.patients.insert(ids.clone());
        }
        self.other_times.insert((ids.clone(), table.columns.time(cells)));
    }
}
