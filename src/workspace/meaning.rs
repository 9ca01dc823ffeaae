//! What a prediction means: which class it is of, and what the cohort shows of it.

use std::rc::Rc;

use super::{Slot, Workspace};
use crate::Result;
use crate::audit::frequencies::judged_by;
use crate::explain::Explainer;
use crate::format::json;
use crate::schema::{Card, Label};

impl Workspace {
    /// Puts the class in the card, starting one if there is none. `None` takes the answer back.
    pub fn choose_class(&mut self, class: Option<String>) -> Result<()> {
        let (name, mut card) = match self.files.get(&Slot::Card) {
            Some(file) => (file.name.clone(), Card::read(&file.bytes)?),
            None => ("card.json".to_owned(), Card { format: Card::FORMAT, ..Card::default() }),
        };
        card.outcome.class = class.map(Label::Text);
        self.open(Slot::Card, name, json::write(&card).into_bytes())
    }

    /// Call when the cohort has changed. A survival model keeps its horizon, and has nothing to judge.
    pub(super) fn judge_by_cohort(&mut self) {
        let Some(model) = self.model.as_ref().filter(|model| model.schema.about.baseline.is_none())
        else {
            return;
        };
        let judged = match &self.cohort {
            Some(cohort) => judged_by(model, &cohort.records),
            None => model.clone(),
        };
        if self.schema() != Some(&judged.schema) {
            self.explainer = Some(Rc::new(Explainer::new(Rc::new(judged))));
        }
    }
}
