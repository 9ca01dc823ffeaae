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
    #[error("the network's arithmetic overflowed, so the map is not a number")]
    NotFinite,
    #[error("the network has no feature map called `{name}`. It has: {}", known.join(", "))]
    UnknownLayer { name: String, known: Vec<String> },
    /// A program's mistake.
    #[error("{0}")]
    Argument(String),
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
