//! Reading the open files again after a change: the model and its card, then the tables.

use std::rc::Rc;

use super::cohort::Cohort;
use super::{Slot, Workspace};
use crate::Result;
use crate::explain::Explainer;
use crate::model::read::ReadOptions;
use crate::model::{Model, PartFile};
use crate::records::{RecordOptions, Records};

impl Workspace {
    /// Reads again whatever depends on the file in `changed`.
    pub(super) fn refresh(&mut self, changed: Slot) -> Result<()> {
        if self.packed.is_none() && matches!(changed, Slot::Model | Slot::Card) {
            self.refresh_either_kind(changed)
        } else if self.holds_network() {
            self.refresh_network(changed)
        } else {
            self.refresh_tabular(changed)
        }
    }

    pub(super) fn refresh_tabular(&mut self, changed: Slot) -> Result<()> {
        if matches!(changed, Slot::Model | Slot::Before | Slot::Cohort) {
            self.survey.take();
        }
        match changed {
            Slot::Model | Slot::Before | Slot::Card => {
                self.refresh_model()?;
                (0..self.rivals.len()).try_for_each(|place| self.refresh_rival(place))?;
                self.refresh_second_cohort();
                self.refresh_cohort();
            }
            Slot::Cohort => self.refresh_cohort(),
            Slot::Record => self.refresh_record(),
            Slot::SecondCohort => self.refresh_second_cohort(),
            Slot::Dictionary => {}
            _ => changed.rival().map_or(Ok(()), |place| self.refresh_rival(place))?,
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

    /// The weights that were opened beside the model's file are among its parts.
    pub(super) fn read_options(&self) -> ReadOptions {
        let mut options = self.options.clone();
        let beside = self.files.get(&Slot::Model).into_iter().flat_map(|file| file.all().skip(1));
        options.before.extend(beside.map(|file| PartFile {
            name: file.name.clone(),
            bytes: Rc::clone(&file.bytes),
            digest: file.digest.clone(),
        }));
        options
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
        self.read_with_card(&bytes, &self.read_options(), Slot::Card).map(Some)
    }

    fn refresh_second_cohort(&mut self) {
        let rows = self.read_table(Slot::SecondCohort);
        self.second_cohort = self.sound_part(Slot::SecondCohort, rows);
    }

    /// The record is checked against the cohort, and so is read again too.
    pub(super) fn refresh_cohort(&mut self) {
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
            // A network's cases were checked as recordings. This is the table of their scores.
            unchecked: self.schema().is_some_and(|own| own.about.input.is_some()),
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
