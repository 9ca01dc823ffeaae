//! The files that go before a model, and the user's word on how they go together.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::{RIVAL_SLOTS, Slot, Workspace};
use crate::model::read::{ReadOptions, check_part};
use crate::model::{Assembly, Model, PartChoice, PartFile};
use crate::schema::Scaling;
use crate::words::say;
use crate::{Error, Result, limits};

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct PartsOverview {
    pub assembly: Assembly,
    /// What confirming it would choose.
    pub choices: Vec<PartChoice>,
}

impl Slot {
    /// For a place that takes several files, that of the model which they go before.
    pub(super) fn model_after(self) -> Option<Self> {
        match self {
            Self::Before => Some(Self::Model),
            _ => RIVAL_SLOTS.iter().find(|own| own.before == self).map(|own| own.model),
        }
    }
}

impl Workspace {
    /// `model` is the slot of the model, or of a rival.
    pub(super) fn options_of(&mut self, model: Slot) -> &mut ReadOptions {
        match model.rival() {
            Some(place) => &mut self.rivals[place].options,
            None => &mut self.options,
        }
    }

    /// A file takes the place of one with the same name or contents.
    pub(super) fn add_part(&mut self, model: Slot, file: PartFile) -> Result<()> {
        check_part(&file.name, &file.bytes)?;
        self.alter_parts(model, |files| {
            files.retain(|other| other.name != file.name && other.digest != file.digest);
            files.push(file);
        });
        limits::PARTS.check(self.options_of(model).before.len())?;
        if model != Slot::Model {
            return self.refresh(model);
        }
        self.refresh_after_opening(model)?;
        self.settle_by_author()
    }

    /// Without a `place`, all of them.
    pub(super) fn remove_part(&mut self, model: Slot, place: Option<usize>) -> Result<()> {
        self.alter_parts(model, |files| match place {
            Some(place) if place < files.len() => drop(files.remove(place)),
            Some(_) => {}
            None => files.clear(),
        });
        self.refresh(model)
    }

    /// With other parts it is another model, of which nothing has been confirmed.
    fn alter_parts(&mut self, model: Slot, alter: impl FnOnce(&mut Vec<PartFile>)) {
        let options = self.options_of(model);
        alter(&mut options.before);
        options.parts = None;
        options.feature_names = None;
        options.is_draft = true;
        self.forget_what_was_said_of(model);
    }

    fn forget_what_was_said_of(&mut self, model: Slot) {
        if model == Slot::Model {
            self.is_settled_by_author = false;
            self.answered.retain(|answered| !answered.question.is_of_model());
        }
    }

    pub(super) fn choose_parts(
        &mut self,
        model: Slot,
        choices: Vec<PartChoice>,
        is_confirmed: bool,
    ) -> Result<()> {
        if self.packed.is_some() {
            return Err(Error::Refused(say!(files_only_record)));
        }
        let options = self.options_of(model);
        options.parts = Some(choices);
        options.is_draft = !is_confirmed;
        if !is_confirmed {
            self.forget_what_was_said_of(model);
        }
        self.refresh(model)
    }

    /// The card keeps it.
    pub(super) fn type_scaler(&mut self, scaler: BTreeMap<String, Scaling>) -> Result<()> {
        let mut card = self.card_or_blank()?;
        card.scaler = scaler;
        self.forget_what_was_said_of(Slot::Model);
        self.amend_card(&card)?;
        self.refuse_if_unusable(Slot::Card)
    }

    pub(super) fn parts_overview(&self, slot: Slot) -> Option<PartsOverview> {
        let (model, options): (&Model, _) = match slot {
            Slot::Model => (self.model.as_ref()?, &self.options),
            _ => {
                let rival = &self.rivals[slot.rival_model()?];
                (rival.model.as_ref()?, &rival.options)
            }
        };
        let assembly = model.source.assembly.clone()?;
        let choices = assembly.choices(options.parts.as_deref().unwrap_or_default());
        Some(PartsOverview { assembly, choices })
    }
}
