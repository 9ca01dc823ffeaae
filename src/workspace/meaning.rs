//! What a prediction means: which class it is of, what the outcomes' words stand for, and what the
//! cohort shows of it. The card keeps the user's answers, so that they are saved and handed over with it.

use super::file::File;
use super::{Answered, Slot, Workspace};
use crate::Result;
use crate::audit::frequencies::judged_by;
use crate::format::json;
use crate::records::Choice;
use crate::schema::{Card, Label};

/// Of a card that began with an answer.
const CARD_NAME: &str = "card.json";

impl Workspace {
    /// The card that is in use.
    pub(super) fn card(&self) -> Result<Option<Card>> {
        let file = self.files.get(&Slot::Card).filter(|file| file.problem.is_none());
        file.map(|file| Card::read(&file.bytes)).transpose()
    }

    pub(super) fn card_or_blank(&self) -> Result<Card> {
        match self.files.get(&Slot::Card) {
            Some(file) => Card::read(&file.bytes),
            None => Ok(Card { format: Card::FORMAT, ..Card::default() }),
        }
    }

    /// Puts `card` in the open one's place, under its name.
    pub(super) fn amend_card(&mut self, card: &Card) -> Result<()> {
        let name = self.files.get(&Slot::Card).map_or(CARD_NAME, |file| &file.name).to_owned();
        self.files.insert(Slot::Card, File::new(name, json::write(card).into_bytes()));
        self.refresh(Slot::Card)
    }

    pub(super) fn choose_class(&mut self, class: Option<String>) -> Result<()> {
        let mut card = self.card_or_blank()?;
        card.outcome.class = class.map(Label::Text);
        self.amend_card(&card)?;
        self.refuse_if_unusable(Slot::Card)
    }

    /// The card with what a word of its outcome column means, or without it if `choice` is `None`.
    /// There is none if the question is about anything else.
    pub(super) fn card_with_outcome_word(
        &self,
        answered: &Answered,
        choice: Option<&Choice>,
    ) -> Result<Option<Card>> {
        let is_editable = self.packed.is_none() && self.refuse_if_unusable(Slot::Card).is_ok();
        let scores = (self.holds_network() && answered.slot == Slot::Cohort)
            .then(|| self.scored_cases().ok())
            .flatten();
        let table = scores.as_deref().unwrap_or(self);
        let cohort = table.cohort.as_ref().filter(|_| is_editable && answered.slot == Slot::Cohort);
        let Some(cohort) = cohort.map(|cohort| &cohort.records) else { return Ok(None) };
        let Some((column, word)) = cohort.outcome_word(&answered.question) else { return Ok(None) };
        let mut card = self.card_or_blank()?;
        // A survival model's outcome column means nothing without its column of times.
        let is_classifier = !table.described()?.schema.classes().is_empty();
        if card.outcome.column.is_none() && is_classifier {
            card.outcome.column = Some(column.to_owned());
        }
        let cards_column = card.outcome.column.as_deref().and_then(|own| cohort.column_name(own));
        if cards_column != Some(column) {
            return Ok(None);
        }
        match choice {
            Some(choice) => card.outcome.values.insert(word.to_owned(), choice.value.clone()),
            None => card.outcome.values.remove(word),
        };
        Ok(Some(card))
    }

    /// Call when the cohort has changed. A survival model keeps its horizon, and has nothing to judge.
    pub(super) fn judge_by_cohort(&mut self) {
        let Some(model) = &self.model else { return };
        if model.follow_up().is_some() {
            return;
        }
        let judged = match &self.cohort {
            Some(cohort) => judged_by(model, &cohort.records),
            None => model.clone(),
        };
        if self.schema() != Some(&judged.schema) {
            self.show(judged);
        }
    }
}
