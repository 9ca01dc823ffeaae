//! The user's answers to questions about a file. They last as long as that file and the model.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Slot, Workspace};
use crate::Result;
use crate::records::{Answers, Choice, Question};

/// A question with its answer.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct Answered {
    /// The file that it is about. The record's also serve typed values.
    pub slot: Slot,
    /// As it was asked.
    pub question: Question,
    /// One of the question's.
    pub choice: Choice,
}

impl Answered {
    /// Its question's id and its choice's value, as a reader takes them.
    pub(super) fn entry(&self) -> (String, String) {
        (self.question.id.clone(), self.choice.value.clone())
    }
}

impl Workspace {
    pub(super) fn answers_for(&self, slot: Slot) -> Answers {
        let mut answers = self.packed.as_ref().map(|own| own.settled.clone()).unwrap_or_default();
        let given = self.answered.iter().filter(|answered| answered.slot == slot);
        answers.extend(given.map(Answered::entry));
        answers
    }

    pub(super) fn answer(&mut self, answered: Answered) -> Result<()> {
        self.remember(self.as_asked(&answered).unwrap_or_else(|| answered.clone()));
        self.refresh_after(&answered, Some(&answered.choice))
    }

    /// The page gives a question back in one language. The core's own copy can be put into any.
    fn as_asked(&self, Answered { slot, question, choice }: &Answered) -> Option<Answered> {
        let records = match slot {
            Slot::Record => self.record.as_ref(),
            Slot::Cohort => self.cohort_file.as_ref(),
            _ => None,
        };
        let of_cells = records.into_iter().flat_map(|records| records.questions());
        let of_file = self.files.get(slot).into_iter().flat_map(|file| file.questions.clone());
        let mut open = self.last_asked.take().into_iter().chain(of_file).chain(of_cells);
        let wording = question.text.to_string();
        let question = open.find(|own| own.id == question.id && own.text.to_string() == wording)?;
        let choice = question.choices.iter().find(|own| own.value == choice.value)?.clone();
        Some(Answered { slot: *slot, question, choice })
    }

    pub(super) fn ask_again(&mut self, answered: &Answered) -> Result<()> {
        self.forget(answered);
        self.refresh_after(answered, None)
    }

    pub(super) fn remember(&mut self, answered: Answered) {
        self.forget(&answered);
        self.answered.push(answered);
    }

    fn forget(&mut self, Answered { slot, question, .. }: &Answered) {
        self.answered.retain(|other| other.slot != *slot || other.question.id != question.id);
    }

    fn refresh_after(&mut self, answered: &Answered, choice: Option<&Choice>) -> Result<()> {
        match self.card_with_outcome_word(answered, choice)? {
            Some(card) => self.amend_card(&card),
            None => self.refresh(answered.slot),
        }
    }
}
