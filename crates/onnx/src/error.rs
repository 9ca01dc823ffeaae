//! Why a file is refused. The detail is for the model's author, in English.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("The file was cut off.")]
    Truncated,
    /// The cause is a clause.
    #[error("The file is damaged: {0}.")]
    Damaged(String),
    /// A clause that says which shapes disagree. `Source::lower` gives the likely cause instead.
    #[error("The file is damaged: {0}.")]
    Misfit(String),
    #[error("The file has too many values.")]
    TooManyValues,
    /// The name of a file that holds weights, and was not given.
    #[error("The model keeps its weights in {}. Open that file with it.", quoted(.0))]
    MissingData(String),
    /// The name of a file that was given, and cannot be the one that the model was saved with.
    #[error("{} does not hold this model's weights. It was cut off, or is another model's.", quoted(.0))]
    WrongData(String),
    /// Whole sentences, which say what to do.
    #[error("{0}")]
    Unsupported(String),
    /// The engine's own refusal, such as of a network past its budget.
    #[error(transparent)]
    Engine(#[from] bedside_engine::Error),
}

impl Error {
    pub(crate) fn damaged(cause: impl Into<String>) -> Self {
        Self::Damaged(cause.into())
    }
}

/// A name from the file, which may be of any length.
pub fn quoted(name: &str) -> String {
    const MOST_LETTERS: usize = 60;
    let shown: String = name.chars().take(MOST_LETTERS).collect();
    format!("\"{shown}{}\"", if shown.len() < name.len() { "…" } else { "" })
}
