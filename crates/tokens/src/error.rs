pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    /// Holds the key.
    #[error("the card does not give {0}")]
    Unsaid(&'static str),
    /// Holds the key.
    #[error("{0} does not suit the rest of the card")]
    Unsuited(&'static str),
    /// Holds a token that the card names.
    #[error("the vocabulary has no {0}")]
    NoToken(String),
    /// Holds the feature's name, in plain English.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// Holds the part that is wrong, in plain English.
    #[error("the file is damaged: {0}")]
    Damaged(&'static str),
    #[error("more than {most} {what}")]
    TooLarge { what: &'static str, most: usize },

    #[error("there is nothing that the model can read")]
    Empty,
    /// In tokens or bases. The card does not say which end is cut off.
    #[error("the length is {found}, and the model takes at most {expected}")]
    TooLong { found: usize, expected: usize },
    /// The card does not say which end is padded.
    #[error("the length is {found}, and the model takes {expected}")]
    TooShort { found: usize, expected: usize },
    /// The card does not say what stands for a word or base that the model does not know.
    #[error("{count} are not known to the model")]
    Unknown { count: usize },
    /// Both count from 1.
    #[error("line {line}, column {column} is not a base")]
    NotABase { line: usize, column: usize },
    /// Lines with no FASTA header could be one sequence or several.
    #[error("it is not clear whether {lines} lines are one sequence")]
    UnclearLines { lines: usize },
}

impl Error {
    pub(crate) fn unsupported(feature: impl Into<String>) -> Self {
        Self::Unsupported(feature.into())
    }
}
