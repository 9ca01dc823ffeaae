//! The answer to "which class is the outcome?", which is kept in the card.

use super::{Slot, Workspace};
use crate::Result;
use crate::format::json;
use crate::schema::{Card, Label};

impl Workspace {
    /// Starts a card if there is none. `None` takes the answer back.
    pub fn choose_class(&mut self, class: Option<String>) -> Result<()> {
        let (name, mut card) = match self.files.get(&Slot::Card) {
            Some(file) => (file.name.clone(), Card::read(&file.bytes)?),
            None => ("card.json".to_owned(), Card { format: Card::FORMAT, ..Card::default() }),
        };
        card.outcome.class = class.map(Label::Text);
        self.open(Slot::Card, name, json::write(&card).into_bytes())
    }
}
