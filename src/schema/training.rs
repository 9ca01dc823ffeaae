//! What a model's file shows of how it was trained.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Whether training showed the model what a missing value of a feature means.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gaps {
    /// The file does not say.
    #[default]
    Unknown,
    /// No training patient lacked it, so the model's answer for a gap is arbitrary.
    Unlearned,
    /// The author provided for a gap, as by an imputer, which fills in a usual value.
    Filled,
}

impl Gaps {
    /// A model learns what a gap means only if at least this share of patients have one.
    pub const FEWEST_SHARE: f64 = 0.01;
}

/// What made the classes' shares in training differ from the patients', so that a predicted
/// probability is no frequency.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Rebalancing {
    ClassWeights,
    Resampling,
}
