//! Why a card does not suit a model, or a history does not suit them.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    /// Holds a card's key, which would change the number.
    #[error("the card needs {0}")]
    Unsaid(&'static str),
    /// A mistake in the card. `why` is plain English.
    #[error("input.{key} does not fit: {why}")]
    Unfit { key: &'static str, why: String },
    #[error("the history has nothing that the model takes")]
    Empty,
    #[error("the model takes the days between visits, and the history has no dates")]
    NoDates,
    #[error("the model takes the age at each visit, and the history has no date of birth")]
    NoBirth,
    /// The card does not say how a gap in it is filled.
    #[error("{measure} is missing at a visit")]
    Gap { measure: String },
    /// The card does not say which end is cut off.
    #[error("the history needs {found} places, and the model has {most}")]
    TooLong { found: usize, most: usize },
    #[error("more than {most} {what}")]
    TooLarge { what: &'static str, most: usize },
    /// In plain English.
    #[error("the history cannot be changed so: {0}")]
    BadEdit(&'static str),
}

impl Error {
    pub(crate) fn unfit(key: &'static str, why: impl Into<String>) -> Self {
        Self::Unfit { key, why: why.into() }
    }
}
