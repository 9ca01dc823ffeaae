//! What is wrong with a card, and where.

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use crate::Error;
use crate::schema::nearest;
use crate::words::{Text, say};

/// Something that is wrong with a card, or looks it.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct CardProblem {
    /// The name of the entry of `features` that has it, if one does.
    pub feature: Option<String>,
    /// The key in that entry, or else in the card: `unit`, `outcome.column`. It is empty for the whole.
    pub key: String,
    /// In the author's words.
    pub message: Text,
    /// What the key's value may have been meant for.
    pub suggestion: Option<String>,
    /// Whether the card cannot be used. If it can, this is only a remark.
    pub refuses: bool,
}

impl CardProblem {
    /// `message` is a clause, which can follow "The model card cannot be used:".
    pub fn at(key: &str, message: Text) -> Self {
        Self { feature: None, key: key.to_owned(), message, suggestion: None, refuses: true }
    }

    pub fn of_feature(feature: &str, key: &str, message: Text) -> Self {
        Self { feature: Some(feature.to_owned()), ..Self::at(key, message) }
    }

    /// The card can be used all the same.
    pub fn remark(self, suggestion: Option<&str>) -> Self {
        Self { refuses: false, suggestion: suggestion.map(str::to_owned), ..self }
    }
}

impl From<CardProblem> for Error {
    fn from(problem: CardProblem) -> Self {
        Self::Card(Rc::new(problem))
    }
}

impl From<Error> for CardProblem {
    fn from(error: Error) -> Self {
        match error {
            Error::Card(problem) => Rc::unwrap_or_clone(problem),
            other => Self::at("", other.text()),
        }
    }
}

/// The known name that `name` may be a slip for. It is empty if there is none.
pub(super) fn hint<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Text {
    did_you_mean(nearest(name, known))
}

pub(super) fn did_you_mean(near: Option<&str>) -> Text {
    near.map(|near| say!(card_hint, near = Text::quoted(near))).unwrap_or_default()
}
