//! Reading the open files again after a change: the model and its card, then the tables.

use std::rc::Rc;

use super::cohort::Cohort;
use super::{Slot, Workspace, author, trees};
use crate::Result;
use crate::explain::Explainer;
use crate::model::Model;
use crate::model::read::ReadOptions;
use crate::records::{RecordOptions, Records};
use crate::schema::Card;

impl Workspace {
    /// Reads again whatever depends on the file in `changed`.
    pub(super) fn refresh(&mut self, changed: Slot) -> Result<()> {
        match changed {
            Slot::Model | Slot::Before | Slot::Card => {
                self.refresh_model()?;
                self.refresh_second_model()?;
                self.refresh_second_cohort();
                self.refresh_cohort();
            }
            Slot::Cohort => self.refresh_cohort(),
            Slot::Record => self.refresh_record(),
            Slot::SecondModel | Slot::SecondBefore => self.refresh_second_model()?,
            Slot::SecondCohort => self.refresh_second_cohort(),
            Slot::Dictionary => {}
        }
        Ok(())
    }

    pub(super) fn refresh_tables(&mut self) -> Result<()> {
        self.refresh(Slot::SecondCohort)?;
        self.refresh(Slot::Cohort)
    }

    /// Makes `model` the one that is explained.
    pub(super) fn show(&mut self, model: Model) {
        self.explainer = Some(Rc::new(Explainer::new(Rc::new(model))));
    }

    fn refresh_model(&mut self) -> Result<()> {
        self.model = self.read_model()?;
        self.explainer = None;
        if let Some(model) = &self.model {
            // A new card may lack the horizon that was chosen.
            self.show(model.at_horizon(self.horizon).unwrap_or_else(|_| model.as_first_shown()));
        }
        Ok(())
    }

    fn read_model(&mut self) -> Result<Option<Model>> {
        if let Some(packed) = &self.packed {
            let mut model = packed.model.clone();
            if let Some(names) = &self.options.feature_names {
                Rc::make_mut(&mut model.schema).name_features(names)?;
            }
            return Ok(Some(model));
        }
        let Some(file) = self.files.get(&Slot::Model) else { return Ok(None) };
        let bytes = Rc::clone(&file.bytes);
        if let Some(file) = self.files.get_mut(&Slot::Card) {
            let with_card = |card| ReadOptions { card: Some(card), ..self.options.clone() };
            let read = Card::read(&file.bytes)
                .and_then(|card| author::read_model(&bytes, &with_card(card)));
            file.problem = read.as_ref().err().cloned();
            if let Ok(model) = read {
                return Ok(Some(model));
            }
        }
        Model::read(&bytes, &self.options).map(Some)
    }

    fn refresh_second_model(&mut self) -> Result<()> {
        let trees = trees::chosen(&self.answers_for(Slot::SecondModel));
        let options = ReadOptions { trees, ..self.second_options.clone() };
        let file = self.files.get(&Slot::SecondModel);
        let model = file.map(|file| Model::read(&file.bytes, &options)).transpose()?;
        model.iter().try_for_each(|model| model.source.check_chosen())?;
        self.second_model = model.map(Rc::new);
        Ok(())
    }

    fn refresh_second_cohort(&mut self) {
        let rows = self.read_table(Slot::SecondCohort);
        self.second_cohort = self.sound_part(Slot::SecondCohort, rows);
    }

    /// The record is checked against the cohort, and so is read again too.
    fn refresh_cohort(&mut self) {
        self.cohort_file = self.read_table(Slot::Cohort);
        self.cohort = self.sound_part(Slot::Cohort, self.cohort_file.clone());
        self.judge_by_cohort();
        self.refresh_record();
    }

    fn refresh_record(&mut self) {
        self.record = self.read_table(Slot::Record);
    }

    /// `None` if there is no file, no model yet, or a problem, which the file then holds.
    fn read_table(&mut self, slot: Slot) -> Option<Rc<Records>> {
        let is_record = slot == Slot::Record;
        let options = RecordOptions {
            answers: self.answers_for(slot),
            today: self.today.clone().filter(|_| is_record),
            ..RecordOptions::default()
        };
        let cohort = self.cohort_file.as_deref().filter(|_| is_record);
        let file = self.files.get_mut(&slot)?;
        file.problem = None;
        file.questions.clear();
        match file.read_table(self.explainer.as_ref()?.model(), options, cohort) {
            Ok(records) => {
                file.questions = records.questions();
                Some(Rc::new(records))
            }
            Err(problem) => {
                file.problem = Some(problem);
                None
            }
        }
    }

    fn sound_part(&mut self, slot: Slot, rows: Option<Rc<Records>>) -> Option<Rc<Cohort>> {
        match Cohort::new(&rows?, self.schema()?) {
            Ok(cohort) => Some(Rc::new(cohort)),
            Err(problem) => {
                self.files.get_mut(&slot)?.problem = Some(problem);
                None
            }
        }
    }
}
