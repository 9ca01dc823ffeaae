//! All that is wrong with a card that an author is writing.

use super::{Slot, Workspace};
use crate::model::Model;
use crate::model::read::ReadOptions;
use crate::schema::{Card, CardProblem};

impl Workspace {
    /// Judges a card by the open model and cohort, without opening it. Refusals come first.
    pub(crate) fn check_card(&self, bytes: &[u8]) -> Vec<CardProblem> {
        let (card, mut problems) =
            Card::read_partly(bytes).unwrap_or_else(|error| (None, vec![error.into()]));
        if let Some(card) = card {
            // What the model says of a card that is unsound in itself would only follow from that.
            if problems.is_empty() {
                problems.extend(self.refusal_by_model(&card));
            }
            // Invented patients have no outcomes, whatever the card calls that column.
            let cohort = self.cohort_file.as_ref().filter(|own| !own.is_invented());
            let columns: Option<Vec<_>> = cohort.map(|own| own.other_columns().collect());
            problems.extend(card.remarks(columns.as_deref()));
        }
        let as_sentence =
            |own: CardProblem| CardProblem { message: own.message.capitalised(), ..own };
        problems.into_iter().map(as_sentence).collect()
    }

    fn refusal_by_model(&self, card: &Card) -> Option<CardProblem> {
        let file = self.files.get(&Slot::Model)?;
        // The card in use has been judged already, and a large model is slow to read.
        if self.card().ok().flatten().as_ref() == Some(card) {
            return None;
        }
        if self.holds_network() || card.input.is_some() {
            return self.refusal_by_network(card);
        }
        let options = ReadOptions { card: Some(card.clone()), ..self.read_options() };
        Model::read(&file.bytes, &options).err().map(CardProblem::from)
    }
}
