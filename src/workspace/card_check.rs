//! All that is wrong with a card that an author is writing.

use super::Workspace;
use crate::schema::{Card, CardProblem};

impl Workspace {
    /// Judges a card by the open model and cohort, without opening it.
    pub(crate) fn check_card(&self, bytes: &[u8]) -> Vec<CardProblem> {
        let problem = |error: crate::Error| CardProblem {
            feature: None,
            key: String::new(),
            message: error.text(),
            suggestion: None,
            refuses: true,
        };
        Card::read(bytes).err().map(problem).into_iter().collect()
    }
}
