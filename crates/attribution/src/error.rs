//! Why a map could not be made.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the network has no feature map, since it has no convolution")]
    NoFeatureMap,
    #[error("CAM needs a network that averages its last feature map and then only weighs it")]
    NoPooledHead,
    #[error("this method sets one class against the others, and the network has one output")]
    NoOtherClass,
    #[error("DeepSHAP needs reference cases")]
    NoReferences,
    #[error("this method needs a signal or an image")]
    NoPositions,
    #[error("the case and the baseline have the same score, so there is nothing to take away")]
    NoDifference,
    #[error(
        "with alpha and beta held fixed, the score is not a sum over the codes, as RETAIN's is"
    )]
    NotLinear,
    #[error("the network has no layers in which tokens attend to each other")]
    NoTransformer,
    #[error("the network has no output or layer called `{0}`")]
    NoSuchAttention(String),
    #[error("the attention does not have a weight for each position of the input")]
    Unplaced,
    #[error("the attention has values below zero, and so is not of weights")]
    NotWeights,
    #[error("the network's arithmetic overflowed, so the map is not a number")]
    NotFinite,
    #[error("the network has no feature map called `{name}`. It has: {}", known.join(", "))]
    UnknownLayer { name: String, known: Vec<String> },
    /// A program's mistake.
    #[error("{0}")]
    Argument(String),
}

impl From<bedside_engine::Error> for Error {
    fn from(error: bedside_engine::Error) -> Self {
        Self::Argument(error.to_string())
    }
}

impl Error {
    /// The method has no meaning for this network or case. Another method may well have.
    pub fn does_not_apply(&self) -> bool {
        !matches!(self, Self::NotFinite | Self::UnknownLayer { .. } | Self::Argument(_))
    }
}

pub(crate) fn require(holds: bool, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Argument(rule.into())) }
}
