//! One patient in a form: typed afresh, or read from a file and then edited.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::builder::Builder;
use super::finding::{Cause, RawFinding};
use super::notation::Notation;
use super::{Answers, Records};
use crate::model::Model;
use crate::schema::Schema;
use crate::words::say;
use crate::{Error, Result};

/// What was typed, by the name of its feature.
type Edits = BTreeMap<String, String>;

impl Records {
    /// One patient from the form alone, in which an untouched field is empty.
    pub fn typed(
        model: &Model,
        edits: &Edits,
        answers: &Answers,
        cohort: Option<&Self>,
    ) -> Result<Self> {
        let mut patient = Self::entered(&model.schema, edits)?;
        patient.check_whole(model, answers, cohort)?;
        Ok(patient)
    }

    /// One value, as it would be read from the form.
    pub fn typed_value(schema: &Rc<Schema>, feature: usize, text: &str) -> Result<f64> {
        let edits = [(schema.features[feature].name.clone(), text.to_owned())].into();
        let patient = Self::entered(schema, &edits)?;
        match patient.blocking(0).find(|finding| finding.feature == Some(feature)) {
            Some(finding) => Err(Error::Refused(finding.message(&patient))),
            None => Ok(patient.value(0, feature)),
        }
    }

    /// One patient, with some cells typed anew and checked as the row was. Findings on other cells stand.
    pub fn edited(&self, row: usize, edits: &Edits) -> Result<Self> {
        self.changed(row, edits, false)
    }

    /// The same for a scenario, in which a derived value takes its sources along. An edit is about
    /// the real patient, and so never alters a measurement that was not typed.
    pub fn supposed(&self, row: usize, changes: &Edits) -> Result<Self> {
        self.changed(row, changes, true)
    }

    fn changed(&self, row: usize, edits: &Edits, is_supposed: bool) -> Result<Self> {
        let mut patient = self.select(&[row])?;
        let typed = Self::entered(&self.schema, edits)?;
        let is_edited = |feature: usize| edits.contains_key(&self.schema.features[feature].name);
        let is_of_edit = |finding: &RawFinding| finding.feature.is_some_and(is_edited);
        let edited: Vec<_> = (0..self.values.ncols()).filter(|&own| is_edited(own)).collect();
        for &feature in &edited {
            patient.values[(0, feature)] = typed.values[(0, feature)];
            patient.has_unit[(0, feature)] = typed.has_unit[(0, feature)];
        }
        let before = self.values.row(row);
        if !is_supposed {
            self.relations.follow(before, patient.values.row_mut(0), &edited);
        } else if !self.relations.suppose(before, patient.values.row_mut(0), &edited) {
            return Err(Error::Refused(say!(derived_out_of_step)));
        }
        patient.forget_replaced(before, &edited);
        patient.notes.retain(|note| !is_edited(note.feature));
        patient.findings.retain(|finding| !is_of_edit(finding));
        patient.findings.extend(typed.findings.into_iter().filter(is_of_edit));
        patient.origins[0].typed.extend(edited);
        patient.check_again()?;
        Ok(patient)
    }

    /// A value as text that reads back as the same value, in any locale.
    pub fn cell(&self, row: usize, feature: usize) -> String {
        self.schema.features[feature].cell(self.value(row, feature))
    }

    /// A row as text for a form. A cell that could not be read keeps its own text.
    pub fn cells(&self, row: usize) -> Vec<String> {
        let mut cells: Vec<_> =
            (0..self.values.ncols()).map(|feature| self.cell(row, feature)).collect();
        for finding in self.findings_of(Some(row)).iter().filter(|finding| finding.is_blocking()) {
            if let (Some(feature), Cause::Cell { text, .. }) = (finding.feature, &finding.cause) {
                cells[feature] = text.to_string();
            }
        }
        cells
    }

    /// The form's cells as they are read, before the input check.
    fn entered(schema: &Rc<Schema>, edits: &Edits) -> Result<Self> {
        let mut builder = Builder::new(schema, Notation::TYPED, false);
        builder.row(None, None)?;
        for (index, feature) in schema.features.iter().enumerate() {
            builder.cell(index, edits.get(&feature.name).map_or("", String::as_str), "");
        }
        let mut patient = builder.finish(Vec::new())?;
        patient.origins[0].number = None;
        patient.origins[0].typed = (0..schema.features.len()).collect();
        Ok(patient)
    }
}
