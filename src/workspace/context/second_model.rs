//! A second model beside the first: matched to it by class, on the patients that both can take.

use std::rc::Rc;

use super::{CohortContext, Side};
use crate::audit::counterpart::{self, counterpart};
use crate::explain::Explainer;
use crate::model::Model;
use crate::records::{Checked, Question, RecordOptions, Records, not_this_models};
use crate::schema::{Card, Outcome, Schema};
use crate::words::{Text, say};
use crate::workspace::scored::ScoredCohort;
use crate::workspace::{Slot, trees};
use crate::{Error, Result};

pub enum Matching {
    Matched(Box<[Side; 2]>),
    /// The user must first say which of its trees to use.
    NeedsTrees(Question),
    /// Or which of its classes is the first model's.
    NeedsClass(Question),
}

/// What came up as the page read the second model and the cohort for it.
#[derive(Debug, Clone, Default)]
pub struct SecondModelNotes {
    /// Why the first model's card does not fit it.
    pub card_problem: Option<Text>,
    /// About the cohort's file, as it reads it.
    pub questions: Vec<Question>,
    /// Rows that it cannot take.
    pub left_out: usize,
}

impl CohortContext {
    pub fn has_second_model(&self) -> bool {
        self.workspace.second_model.is_some()
    }

    /// `class` is the second model's for the first's output, if a program names it.
    pub fn match_models(&self, class: Option<&str>) -> Result<(Matching, SecondModelNotes)> {
        let second = self.workspace.second_model.as_deref();
        let second = second.ok_or_else(|| Error::Refused(say!(compare_needs_model)))?;
        let mut notes = SecondModelNotes::default();
        let matching = match &self.workspace.second_model_rows {
            Some(rows) => self.match_given(second, rows, class)?,
            None => self.match_opened(second.clone(), &mut notes)?,
        };
        Ok((matching, notes))
    }

    /// A program has described the model, and read the patients for it.
    fn match_given(&self, second: &Model, rows: &Checked, class: Option<&str>) -> Result<Matching> {
        let (second, their_output) = counterpart(self.schema(), self.output(), second, class)?;
        let outcomes = self.own.outcomes.clone();
        let ours = Side { cohort: Rc::clone(&self.own.cohort), output: self.output(), outcomes };
        let theirs = ours.under(second, their_output, rows.clone());
        Ok(Matching::Matched(Box::new([ours, theirs])))
    }

    /// The page has only its file.
    fn match_opened(&self, mut second: Model, notes: &mut SecondModelNotes) -> Result<Matching> {
        if let Some(reason) = second.schema.withheld.clone() {
            return Err(Error::Refused(reason));
        }
        if second.schema.trees_unchosen {
            return Ok(Matching::NeedsTrees(trees::question()));
        }
        if let Some(card) = self.workspace.card()? {
            let shared = shared_part(&card, self.schema(), &second);
            notes.card_problem = second.describe(&shared).err().map(|problem| problem.text());
        }
        // Before any horizon, which the second model has no baseline for.
        let first = self.workspace.described()?;
        let answers = self.workspace.answers_for(Slot::SecondModel);
        let mut class = None;
        if let Some(question) = counterpart::question(&first.schema, self.output(), &second.schema)
        {
            class = question.answer(&answers)?;
            if class.is_none() {
                return Ok(Matching::NeedsClass(question));
            }
        }
        let (second, their_output) = counterpart(&first.schema, self.output(), &second, class)?;

        let (rows, their_patients) = self.rows_read_by(&second, notes)?;
        let shared = self.part(&rows)?;
        let ours = shared.under(first.clone(), self.output(), shared.cohort.patients.clone());
        let theirs = shared.under(second, their_output, their_patients);
        Ok(Matching::Matched(Box::new([ours, theirs])))
    }

    /// The cohort's rows that `second` can take too, and those patients as it reads them.
    fn rows_read_by(
        &self,
        second: &Model,
        notes: &mut SecondModelNotes,
    ) -> Result<(Vec<usize>, Checked)> {
        let mut options = RecordOptions {
            columns: self.workspace.matches(Slot::Cohort),
            answers: self.workspace.answers_for(Slot::Cohort),
            ..RecordOptions::default()
        };
        options.answers.extend([not_this_models()]);
        options.columns.retain(|feature, _| second.schema.feature(feature).is_ok());
        let file = Records::read(second, &self.workspace.files[&Slot::Cohort].bytes, &options)?;
        notes.questions = file.questions();

        let ours = self.patients();
        let row_in_file = |row: usize| ours.number(row) - 1;
        let sound = file.sound_rows();
        let mut shared: Vec<_> = (0..ours.len()).collect();
        shared.retain(|&row| sound.binary_search(&row_in_file(row)).is_ok());
        if shared.is_empty() {
            let reason = file.blocker(row_in_file(0));
            return Err(Error::Refused(say!(compare_model_cannot_read).then(reason)));
        }
        notes.left_out = ours.len() - shared.len();
        let their_rows: Vec<_> = shared.iter().map(|&row| row_in_file(row)).collect();
        Ok((shared, Checked::new(file.select(&their_rows)?, &second.schema)?))
    }
}

impl Side {
    /// The same patients and outcomes, under another model. `patients` are as it reads them.
    fn under(&self, model: Model, output: usize, patients: Checked) -> Self {
        let explainer = Rc::new(Explainer::new(Rc::new(model)));
        let cohort = Rc::new(ScoredCohort::new(explainer, patients));
        Self { cohort, output, outcomes: self.outcomes.clone() }
    }

    pub fn model(&self) -> &Model {
        self.cohort.explainer.model()
    }
}

/// What the first model's card says of the features that a second has too. Its outcome's class, its thresholds
/// and its baseline are the first's alone.
fn shared_part(card: &Card, first: &Schema, second: &Model) -> Card {
    let outcome = Outcome { unit: card.outcome.unit.clone(), ..Outcome::default() };
    Card { outcome, ..card.shared_with(first, &second.schema) }
}
