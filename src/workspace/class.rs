//! What a classifier's number means: which class it is of, and whether it is a frequency.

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

    /// Call when the cohort has changed.
    pub(super) fn judge_frequencies(&mut self) {
        if let Some(model) = self.model.as_ref().filter(|model| model.schema.rebalancing.is_some())
        {
            let shown = model.as_first_shown();
            let judged = self.cohort.as_ref().map(|cohort| judged_by(&shown, &cohort.records));
            self.explainer = Some(Rc::new(Explainer::new(Rc::new(judged.unwrap_or(shown)))));
        }
    }
}
