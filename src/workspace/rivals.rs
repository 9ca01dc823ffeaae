//! The models that the first is compared with, each with its own card and its own parts.

use std::rc::Rc;

use super::{Slot, Workspace, author, trees};
use crate::Result;
use crate::explain::Explainer;
use crate::limits::RIVALS;
use crate::model::Model;
use crate::model::read::ReadOptions;
use crate::records::Records;
use crate::schema::Card;

/// Where one rival's files go.
#[derive(Clone, Copy)]
pub struct RivalSlots {
    pub model: Slot,
    pub card: Slot,
    pub before: Slot,
}

pub const RIVAL_SLOTS: [RivalSlots; RIVALS.most] = [
    RivalSlots { model: Slot::SecondModel, card: Slot::SecondCard, before: Slot::SecondBefore },
    RivalSlots { model: Slot::ThirdModel, card: Slot::ThirdCard, before: Slot::ThirdBefore },
    RivalSlots { model: Slot::FourthModel, card: Slot::FourthCard, before: Slot::FourthBefore },
    RivalSlots { model: Slot::FifthModel, card: Slot::FifthCard, before: Slot::FifthBefore },
    RivalSlots { model: Slot::SixthModel, card: Slot::SixthCard, before: Slot::SixthBefore },
];

#[derive(Clone, Default)]
pub struct Rival {
    /// With the files that go before it.
    pub options: ReadOptions,
    /// With its own card, if it has one.
    pub model: Option<Rc<Model>>,
    /// `None` on the page, which reads the cohort's file again.
    pub given: Option<Given>,
}

/// What a program says of a rival.
#[derive(Clone)]
pub struct Given {
    /// The cohort's rows, as the rival read them.
    pub rows: Rc<Records>,
    pub name: Option<String>,
    /// Its class for the first model's output.
    pub class: Option<String>,
}

impl Slot {
    /// Which rival's file it holds, if any.
    pub(super) fn rival(self) -> Option<usize> {
        RIVAL_SLOTS.iter().position(|own| [own.model, own.card, own.before].contains(&self))
    }

    /// The same, for the model itself.
    pub(super) fn rival_model(self) -> Option<usize> {
        RIVAL_SLOTS.iter().position(|own| own.model == self)
    }
}

impl Workspace {
    /// For a program.
    pub(crate) fn add_rival(&mut self, explainer: &Explainer, given: Given) -> Result<()> {
        given.rows.belongs_to(&explainer.model().schema)?;
        let free = self.rivals.iter_mut().find(|rival| rival.model.is_none());
        let rival = free.ok_or_else(|| RIVALS.exceeded())?;
        rival.model = Some(Rc::new(explainer.model().clone()));
        rival.given = Some(given);
        Ok(())
    }

    pub(super) fn refresh_rival(&mut self, place: usize) -> Result<()> {
        let model = self.read_rival(place)?;
        model.iter().try_for_each(|model| model.source.check_chosen())?;
        self.rivals[place].model = model.map(Rc::new);
        Ok(())
    }

    fn read_rival(&mut self, place: usize) -> Result<Option<Model>> {
        let slots = RIVAL_SLOTS[place];
        let Some(file) = self.files.get(&slots.model) else { return Ok(None) };
        let bytes = Rc::clone(&file.bytes);
        let trees = trees::chosen(&self.answers_for(slots.model));
        let options = ReadOptions { trees, ..self.rivals[place].options.clone() };
        self.read_with_card(&bytes, &options, slots.card).map(Some)
    }

    /// A card that does not fit is left out, and its file says why.
    pub(super) fn read_with_card(
        &mut self,
        bytes: &[u8],
        options: &ReadOptions,
        card: Slot,
    ) -> Result<Model> {
        if let Some(file) = self.files.get_mut(&card) {
            let with_card = |card| ReadOptions { card: Some(card), ..options.clone() };
            let read = Card::read(&file.bytes)
                .and_then(|card| author::read_model(bytes, &with_card(card)));
            file.problem = read.as_ref().err().cloned();
            if read.is_ok() {
                return read;
            }
        }
        Model::read(bytes, options)
    }
}
