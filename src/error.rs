//! Why Bedside refused. Each message says what is wrong and what to do.

use std::rc::Rc;

use crate::schema::CardProblem;
use crate::words::{ENGLISH, MOST_LISTED, Text, abridged, say};

/// A result, or why Bedside refused.
pub type Result<T> = std::result::Result<T, Error>;

/// Why Bedside refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    /// A file with nothing in it.
    #[error("{}", self.text())]
    Empty,
    /// A file that was cut off.
    #[error("{}", self.text())]
    Truncated,
    /// What is wrong with a model file, for its author.
    #[error("{}", self.text())]
    Damaged(String),
    /// A sound file of a kind, or with an option, that Bedside does not read.
    #[error("{}", self.text())]
    Unsupported(String),
    /// What the person at the page is told, in their language.
    #[error("{0}")]
    Refused(Text),
    /// A model card that cannot be used, with the place in it.
    #[error("{}", self.text())]
    Card(Rc<CardProblem>),
    /// A program's argument.
    #[error("{0}")]
    Argument(String),
}

impl Error {
    /// As a part of a longer message.
    pub(crate) fn text(&self) -> Text {
        match self {
            Self::Empty => say!(error_empty),
            Self::Truncated => say!(error_truncated),
            Self::Damaged(cause) => say!(error_damaged, cause = Text::english(cause)),
            Self::Unsupported(detail) => say!(error_unsupported, detail = Text::english(detail)),
            Self::Card(problem) => say!(card_unusable, reason = &problem.message),
            Self::Refused(reason) => reason.clone(),
            Self::Argument(detail) => Text::english(detail),
        }
    }

    /// As a part of a refusal's detail, which is English in every locale.
    pub(crate) fn in_english(&self) -> String {
        match self {
            Self::Unsupported(detail) | Self::Argument(detail) => detail.clone(),
            other => other.text().in_language(ENGLISH),
        }
    }

    /// The same refusal, of one file among several.
    pub(crate) fn within(&self, file: &str) -> Self {
        Self::Refused(say!(error_in_file, file = Text::quoted(file), reason = self.text()))
    }

    pub(crate) fn damaged(cause: impl Into<String>) -> Self {
        Self::Damaged(cause.into())
    }
}

/// As [`Text::quoted`], for a refusal that is English in every locale.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", abridged(text))
}

/// As [`Text::listed`], likewise.
pub(crate) fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> =
        items.by_ref().take(MOST_LISTED).map(|item| quoted(item.as_ref())).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
