use crate::Limit;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("The network is too large: it needs more than {} million {}.", .0.most() / 1_000_000, .0.unit())]
    TooLarge(Limit),
    /// Shapes or settings that do not fit together.
    #[error("{0}")]
    Invalid(String),
    #[error("{0} is not supported")]
    Unsupported(&'static str),
    #[error("the network takes {expected} inputs, and was given {given}")]
    InputCount { expected: usize, given: usize },
    #[error("the input {name} takes {expected} values, and was given {given}")]
    InputLength { name: String, expected: usize, given: usize },
    #[error("the network was given the index {index}, and takes only whole numbers from 0 to {}", .rows - 1)]
    Index { index: f32, rows: usize },
}

pub(crate) fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid(otherwise.into())) }
}

pub(crate) fn mismatch(what: &str, a: &[usize], b: &[usize]) -> Error {
    Error::Invalid(format!("the shapes {a:?} and {b:?} do not fit {what}"))
}
