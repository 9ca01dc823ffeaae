//! The two ways to alter a workspace: open a file, or make a [`WorkspaceChange`].

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use tsify::Tsify;

use super::file::{File, Matches};
use super::recalibration::RecalibrationChoice;
use super::saved::SavedResult;
use super::{Answered, OutcomeColumns, RIVAL_SLOTS, Slot, Workspace};
use crate::model::read::ReadOptions;
use crate::model::{PartChoice, PartFile, TreeChoice};
use crate::records::dictionary::Dictionary;
use crate::schema::{Card, Scaling};
use crate::words::say;
use crate::{Error, Result, limits};

const COHORTS: [Slot; 2] = [Slot::Cohort, Slot::SecondCohort];

/// Something that the user decides about the open files.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null, hashmap_as_object)]
pub enum WorkspaceChange {
    /// Closes a file, with all that was said of it.
    Close(Slot),
    /// Which trees of an early-stopped model count.
    Trees(TreeChoice),
    /// Which model, of a file that holds several.
    Pick(String),
    /// Which penalty of glmnet's path.
    Lambda(String),
    /// Which class is the outcome. The card keeps it, and `None` takes it back.
    Class(Option<String>),
    /// Names a nameless model's features after a file's columns. `None` takes that back.
    Order(Option<Vec<String>>),
    /// Which of a model's parts are used, in order.
    Parts {
        /// The model's, or a rival's.
        slot: Slot,
        /// The steps, and the model.
        choices: Vec<PartChoice>,
        /// Until they are, they are only shown.
        confirmed: bool,
    },
    /// Closes one of the files that go before a model.
    ClosePart {
        /// The model's, or a rival's.
        slot: Slot,
        /// The file's, among them.
        place: usize,
    },
    /// The means and deviations of a scaler that has no file. The card keeps them.
    Scaler(BTreeMap<String, Scaling>),
    /// The cohort's column of the author's own predictions. The card keeps it.
    PredictionColumn(Option<String>),
    /// The time by which a survival model's risk is shown.
    Horizon(f64),
    /// Estimates a baseline from these columns of the cohort. The card keeps it, and `None` takes it back.
    Baseline(Option<OutcomeColumns>),
    /// Fits a recalibration on the cohort. The card keeps it, and `None` takes it back.
    Recalibration(Option<RecalibrationChoice>),
    /// The date to read the record up to. `None` is its latest entry.
    Date(Option<String>),
    /// A column of the record that holds a feature under another name.
    Match {
        /// The feature's name.
        feature: String,
        /// The column's.
        column: String,
    },
    /// Takes back a file's matches.
    Unmatch(Slot),
    /// Answers a question about a file.
    Answer(Answered),
    /// Takes an answer back.
    AskAgain(Answered),
}

impl Workspace {
    /// A file that cannot be used is refused, unless a later model or answer may yet make it fit.
    pub fn open(&mut self, slot: Slot, name: String, bytes: Vec<u8>) -> Result<()> {
        self.open_files(slot, vec![(name, bytes)])
    }

    /// The same for files that belong together, each with its name: a network and its weights, or recordings
    /// and their table. Files that complete those in the slot are added to them.
    pub fn open_files(&mut self, slot: Slot, files: Vec<(String, Vec<u8>)>) -> Result<()> {
        // A table's model has its own limit, which is checked as it is read.
        let limit = if slot == Slot::Model { limits::NETWORK_BYTES } else { limits::FILE_BYTES };
        files.iter().try_for_each(|file| limit.check(file.1.len()).map(drop))?;
        let is_of_case = slot == Slot::Record || (slot == Slot::Marks && self.holds_network());
        if self.packed.is_some() && !is_of_case {
            return Err(Error::Refused(say!(files_only_record)));
        }
        let is_for_tables =
            slot.model_after().is_some() || matches!(slot, Slot::SecondCohort | Slot::Dictionary);
        if let Some(slot) = self.slot_for_items(slot, &files) {
            return self.open_files(slot, files);
        }
        if slot == Slot::Vocabulary && self.explainer.is_some() {
            return Err(Error::Refused(say!(vocabulary_needs_card)));
        }
        if self.holds_network() && is_for_tables {
            return Err(Error::Refused(say!(network_only_tabular)));
        }
        if let Some(model) = slot.model_after() {
            return self.all_or_nothing(|next| {
                files
                    .into_iter()
                    .try_for_each(|(name, bytes)| next.add_part(model, PartFile::new(name, bytes)))
            });
        }
        let files = files.into_iter().map(|(name, bytes)| File::new(name, bytes));
        let mut file = File::of_all(files.collect()).ok_or(Error::Empty)?;
        if self.explainer.is_none()
            && let Some(joined) = self.joined(slot, &file)
        {
            return self.all_or_nothing(|next| {
                next.files.insert(slot, joined);
                next.refresh(slot)?;
                if next.may_fit_later(slot) { Ok(()) } else { next.refuse_if_unusable(slot) }
            });
        }
        match slot {
            Slot::Card => drop(Card::read(&file.bytes)?),
            _ if file.bytes.is_empty() => return Err(Error::Empty),
            Slot::Dictionary => drop(Dictionary::read(&file.bytes)?),
            Slot::Record => file.saved = SavedResult::recognise(&file.bytes)?.map(Rc::new),
            // A cohort often comes from the same export as the record, and has no controls of its own.
            Slot::Cohort => file.matches = self.matches(Slot::Record),
            Slot::SecondCohort => file.matches = self.matches(Slot::Cohort),
            _ => {}
        }
        self.all_or_nothing(|next| {
            next.remove(slot);
            next.files.insert(slot, file);
            next.refresh_after_opening(slot)?;
            next.settle_by_author()?;
            if next.may_fit_later(slot) { Ok(()) } else { next.refuse_if_unusable(slot) }
        })
    }

    /// A refused change leaves everything as it was.
    pub fn change(&mut self, change: WorkspaceChange) -> Result<()> {
        self.all_or_nothing(|next| match change {
            WorkspaceChange::Close(slot) => match slot.model_after() {
                Some(model) => next.remove_part(model, None),
                None => {
                    next.remove(slot);
                    next.refresh(slot)
                }
            },
            WorkspaceChange::ClosePart { slot, place } => next.remove_part(slot, Some(place)),
            WorkspaceChange::Parts { slot, choices, confirmed } => {
                next.choose_parts(slot, choices, confirmed)
            }
            WorkspaceChange::Scaler(scaler) => next.type_scaler(scaler),
            WorkspaceChange::PredictionColumn(column) => next.choose_prediction_column(column),
            WorkspaceChange::Trees(trees) => {
                next.options.trees = Some(trees);
                next.refresh(Slot::Model)
            }
            WorkspaceChange::Pick(name) => {
                next.options.pick = Some(name);
                (next.options.lambda, next.options.feature_names, next.options.trees) =
                    (None, None, None);
                next.horizon = None;
                next.refresh(Slot::Model)
            }
            WorkspaceChange::Lambda(lambda) => {
                next.options.lambda = Some(lambda);
                next.refresh(Slot::Model)
            }
            WorkspaceChange::Order(columns) => {
                next.options.feature_names = columns;
                next.is_settled_by_author = false;
                next.refresh(Slot::Model)
            }
            WorkspaceChange::Class(class) => next.choose_class(class),
            WorkspaceChange::Horizon(time) => next.choose_horizon(time),
            WorkspaceChange::Baseline(columns) => next.choose_baseline(columns),
            WorkspaceChange::Recalibration(choice) => next.choose_recalibration(choice),
            WorkspaceChange::Date(date) => next.choose_date(date),
            WorkspaceChange::Match { feature, column } => next.match_column(feature, column),
            WorkspaceChange::Unmatch(slot) => next.unmatch(slot),
            WorkspaceChange::Answer(answered) => next.answer(answered),
            WorkspaceChange::AskAgain(answered) => next.ask_again(&answered),
        })
    }

    pub(super) fn all_or_nothing(
        &mut self,
        alter: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut next = self.clone();
        alter(&mut next)?;
        next.refresh_scores();
        *self = next;
        Ok(())
    }

    /// Every answer and match was given for one model, so all of them go with it.
    fn remove(&mut self, slot: Slot) {
        let was_open = self.files.remove(&slot).is_some();
        if let Some(place) = slot.rival_model().filter(|_| was_open) {
            self.files.remove(&RIVAL_SLOTS[place].card);
        }
        if slot == Slot::Model || slot.rival_model().is_some() {
            // Steps that were opened first have been waiting for this model.
            let options = self.options_of(slot);
            let before = if was_open { Vec::new() } else { std::mem::take(&mut options.before) };
            *options = ReadOptions { before, is_draft: true, ..ReadOptions::default() };
        }
        self.answered.retain(|answered| answered.slot != slot && slot != Slot::Model);
        if slot == Slot::Record && was_open {
            self.files.remove(&Slot::Marks);
        }
        if slot == Slot::Model {
            // A card names one model's outcome, and would mislabel its successor's.
            if self.explainer.is_some() || self.network.as_ref().is_some_and(|own| own.is_usable())
            {
                self.files.remove(&Slot::Card);
                self.files.remove(&Slot::Vocabulary);
                self.files.retain(|slot, _| !matches!(slot, Slot::Encoder | Slot::Decoder));
            }
            self.is_settled_by_author = false;
            self.horizon = None;
            for file in self.files.values_mut() {
                file.matches.clear();
            }
        }
    }

    fn may_fit_later(&self, slot: Slot) -> bool {
        if let Some(opened) = &self.network {
            return opened.is_waiting(slot);
        }
        // Until its columns are confirmed and its trees chosen, a model cannot judge a card or a cohort.
        let is_unsettled = self.schema().is_some_and(|own| !own.named || own.trees_unchosen);
        let is_withheld = self.schema().is_some_and(|own| own.withheld.is_some());
        // A cohort whose predictions the model does not give must stay, to withhold the results.
        let agreement = self.cohort_file.as_ref().and_then(|cohort| cohort.agreement());
        let refutes = slot == Slot::Cohort && agreement.is_some_and(|own| !own.matches);
        (is_unsettled && slot != Slot::Record)
            || is_withheld
            || refutes
            || !self.files[&slot].questions.is_empty()
    }

    pub(super) fn refuse_if_unusable(&self, slot: Slot) -> Result<()> {
        let problem = self.files.get(&slot).and_then(|file| file.problem.clone());
        problem.map_or(Ok(()), Err)
    }

    pub(super) fn matches(&self, slot: Slot) -> Matches {
        self.files.get(&slot).map(|file| file.matches.clone()).unwrap_or_default()
    }

    fn choose_horizon(&mut self, time: f64) -> Result<()> {
        self.show(self.described()?.at_horizon(Some(time))?);
        self.horizon = Some(time);
        Ok(())
    }

    fn choose_date(&mut self, date: Option<String>) -> Result<()> {
        self.record_file()?.as_of = date;
        self.refresh(Slot::Record)?;
        self.refuse_if_unusable(Slot::Record)
    }

    /// An open cohort takes the match too, if it needs it, and keeps it when the record is replaced.
    fn match_column(&mut self, feature: String, column: String) -> Result<()> {
        for slot in COHORTS {
            if let Some(cohort) = self.files.get_mut(&slot) {
                cohort.matches.entry(feature.clone()).or_insert_with(|| column.clone());
            }
        }
        self.record_file()?.matches.insert(feature, column);
        self.refresh_tables()?;
        self.refuse_if_unusable(Slot::Record)
    }

    /// A match that was wrong in one file is wrong in any that took it over.
    fn unmatch(&mut self, slot: Slot) -> Result<()> {
        let wrong = self.matches(slot);
        for file in self.files.values_mut() {
            file.matches.retain(|feature, column| wrong.get(feature) != Some(column));
        }
        self.refresh_tables()
    }

    fn record_file(&mut self) -> Result<&mut File> {
        self.files.get_mut(&Slot::Record).ok_or_else(|| Error::Refused(say!(needs_record_first)))
    }
}
