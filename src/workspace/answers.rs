//! The user's answers to questions about a file. They last as long as that file and the model.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Slot, Workspace};
use crate::Result;
use crate::records::{Answers, Choice, Question};

#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct Answered {
    pub slot: Slot,
    pub question: Question,
    pub choice: Choice,
}

impl Workspace {
    pub fn answer(&mut self, answered: Answered) -> Result<()> {
        self.change(|next| {
            let slot = answered.slot;
            next.forget_answer(slot, &answered.question.id);
            next.answered.push(answered);
            next.refresh(slot)
        })
    }

    pub fn ask_again(&mut self, slot: Slot, id: &str) -> Result<()> {
        self.change(|next| {
            next.forget_answer(slot, id);
            next.refresh(slot)
        })
    }

    pub(super) fn answers_for(&self, slot: Slot) -> Answers {
        let own = self.answered.iter().filter(|answered| answered.slot == slot);
        let own = own.map(|answered| (answered.question.id.clone(), answered.choice.value.clone()));
        self.settled.clone().into_iter().chain(own).collect()
    }

    /// Call when the file in `slot` is replaced or closed.
    pub(super) fn forget_answers(&mut self, slot: Slot) {
        self.answered.retain(|answered| answered.slot != slot && slot != Slot::Model);
    }

    fn forget_answer(&mut self, slot: Slot, id: &str) {
        self.answered.retain(|answered| answered.slot != slot || answered.question.id != id);
    }
}
