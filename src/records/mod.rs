//! Patients bound to a model's features, with what is wrong with each.

mod cell;
mod csv;
mod finding;
mod header;
mod notation;

use std::collections::HashSet;
use std::rc::Rc;

use ndarray::{Array2, ArrayView2, Axis};

pub use finding::{Finding, Severity};

use crate::schema::Schema;
use crate::{Error, Result};
use cell::CellReader;
use finding::{Flaw, Problem};
use notation::Notation;

#[derive(Clone)]
pub struct Records {
    schema: Rc<Schema>,
    /// `[row][feature]`, with categories as codes and NaN for missing.
    values: Array2<f64>,
    origins: Vec<Origin>,
    /// Those of the whole file first, then in order of row.
    flaws: Vec<Flaw>,
}

/// Where a row came from.
#[derive(Debug, Clone, Default)]
struct Origin {
    /// Its number among the patients and its line, both from 1. A typed row has none.
    place: Option<(usize, usize)>,
    id: Option<String>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct RecordOptions {
    /// Accept whatever the training library accepts, and treat it as that library does.
    pub unchecked: bool,
}

impl Records {
    /// A file that is no table of this model's patients is an error. A bad row is a [`Finding`].
    pub fn read(schema: &Rc<Schema>, bytes: &[u8], options: RecordOptions) -> Result<Self> {
        csv::read(schema, bytes, options)
    }

    /// One patient with nothing filled in.
    pub fn blank(schema: &Rc<Schema>) -> Self {
        Self {
            schema: Rc::clone(schema),
            values: Array2::from_elem((1, schema.features.len()), f64::NAN),
            origins: vec![Origin::default()],
            flaws: vec![Flaw::of_row(0, Problem::Blank)],
        }
    }

    pub fn len(&self) -> usize {
        self.values.nrows()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The columns to put in order, when the model has no names to match them by.
    pub fn unordered_columns(&self) -> Option<&[String]> {
        self.flaws_of(None).iter().find_map(|flaw| match &flaw.problem {
            Problem::OrderUnconfirmed { columns } => Some(&**columns),
            _ => None,
        })
    }

    /// `Row 3`, with the patient's identifier if the file has a column that looks like one.
    pub fn name(&self, row: usize) -> String {
        let Origin { place, id } = &self.origins[row];
        let number = place.map_or(row + 1, |(number, _)| number);
        id.as_ref().map_or_else(|| format!("Row {number}"), |id| format!("{id} (row {number})"))
    }

    pub fn id(&self, row: usize) -> Option<&str> {
        self.origins[row].id.as_deref()
    }

    /// The first reason for withholding a row's result, if there is one.
    pub fn blocker(&self, row: usize) -> Option<String> {
        let blocking = self
            .flaws_of(None)
            .iter()
            .chain(self.flaws_of(Some(row)))
            .find(|flaw| flaw.is_blocking());
        blocking.map(|flaw| flaw.describe(self).message)
    }

    /// Every row, sound or not. A cell that could not be read is NaN here.
    pub fn unscreened(&self) -> ArrayView2<'_, f64> {
        self.values.view()
    }

    /// The features that have a blocking finding of their own.
    pub fn faulty_features(&self) -> impl Iterator<Item = usize> {
        self.flaws.iter().filter(|flaw| flaw.is_blocking()).filter_map(|flaw| flaw.feature)
    }

    pub fn cell(&self, row: usize, feature: usize) -> String {
        self.schema.features[feature].cell(self.values[(row, feature)])
    }

    /// A row as text for a form. A cell that could not be read keeps its own text.
    pub fn cells(&self, row: usize) -> Vec<String> {
        let features = self.schema.features.iter();
        let mut cells: Vec<_> =
            features.zip(self.values.row(row)).map(|(f, &value)| f.cell(value)).collect();
        for flaw in self.flaws_of(Some(row)) {
            if let (Some(feature), Problem::Cell { text, .. }) = (flaw.feature, &flaw.problem) {
                cells[feature] = text.to_string();
            }
        }
        cells
    }

    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        self.flaws.iter().map(|flaw| flaw.describe(self))
    }

    /// The only way to rows that a model may score: it fails if any finding is blocking.
    pub fn checked(&self, schema: &Schema) -> Result<ArrayView2<'_, f64>> {
        if !std::ptr::eq(schema, &*self.schema) && !schema.reads_like(&self.schema) {
            return Err(Error::Argument(
                "These records were read for another model. Read them again with this one."
                    .to_owned(),
            ));
        }
        let mut blocking = self.flaws.iter().filter(|flaw| flaw.is_blocking());
        let Some(first) = blocking.next() else { return Ok(self.values.view()) };
        let message = first.describe(self).message;
        Err(Error::Records(match blocking.count() {
            0 => message,
            1 => format!("{message} There is 1 more problem."),
            more => format!("{message} There are {more} more problems."),
        }))
    }

    /// The rows with no blocking finding.
    pub fn sound_rows(&self) -> Vec<usize> {
        let is_sound = |row| !self.flaws_of(row).iter().any(Flaw::is_blocking);
        if !is_sound(None) {
            return Vec::new();
        }
        (0..self.len()).filter(|&row| is_sound(Some(row))).collect()
    }

    pub fn select(&self, rows: &[usize]) -> Result<Self> {
        if let Some(row) = rows.iter().find(|&&row| row >= self.len()) {
            return Err(Error::Argument(format!(
                "There is no row {row}: there are {}.",
                self.len()
            )));
        }
        crate::limits::CELLS.check_product(&[rows.len(), self.values.ncols()])?;
        let mut flaws = self.flaws_of(None).to_vec();
        for (place, &row) in rows.iter().enumerate() {
            flaws.extend(
                self.flaws_of(Some(row)).iter().map(|f| Flaw { row: Some(place), ..f.clone() }),
            );
        }
        Ok(Self {
            schema: Rc::clone(&self.schema),
            values: self.values.select(Axis(0), rows),
            origins: rows.iter().map(|&row| self.origins[row].clone()).collect(),
            flaws,
        })
    }

    /// One patient, with some features' cells typed anew. Findings on other cells stand.
    pub fn edited(&self, row: usize, edits: &[(usize, String)]) -> Result<Self> {
        let mut patient = self.select(&[row])?;
        if edits.is_empty() {
            return Ok(patient);
        }
        let reader = CellReader::new(&self.schema, Notation::TYPED, RecordOptions::default());
        patient.flaws.retain(|flaw| !flaw.problem.is_about_gaps());
        for (feature, text) in edits {
            let value = patient.values.get_mut((0, *feature));
            let value =
                value.ok_or_else(|| Error::Argument(format!("There is no feature {feature}.")))?;
            patient.flaws.retain(|flaw| flaw.feature != Some(*feature));
            *value = reader.read(0, *feature, text, &mut patient.flaws);
        }
        if self.origins[row].place.is_none() {
            // In a form, a field that has not been touched is as empty as one that was cleared.
            let touched: HashSet<_> = edits.iter().map(|(feature, _)| *feature).collect();
            for feature in (0..self.values.ncols()).filter(|feature| !touched.contains(feature)) {
                patient.values[(0, feature)] = reader.read(0, feature, "", &mut patient.flaws);
            }
        }
        let gaps = finding::gaps(&self.schema, 0, patient.values.row(0), &patient.flaws);
        patient.flaws.extend(gaps);
        patient.flaws.sort_by_key(|flaw| flaw.row);
        Ok(patient)
    }

    fn flaws_of(&self, row: Option<usize>) -> &[Flaw] {
        let start = self.flaws.partition_point(|flaw| flaw.row < row);
        &self.flaws[start..self.flaws.partition_point(|flaw| flaw.row <= row)]
    }
}
